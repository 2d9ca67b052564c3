//! The tables that a deployment is built with. The first deployment's are recorded, and are edition
//! 0. A later one's play only once an operator publishes them, and raise an alarm until then.

use std::{sync::Arc, time::Duration};

use maeul_api::Problem;

use super::editions;
use crate::{
    App,
    app::Context,
    store::{LastTables, Write},
    telemetry::{Metric, Metrics},
};

/// Lambda allows initialisation ten seconds, and the first request is waiting meanwhile.
const PATIENCE: Duration = Duration::from_secs(2);

impl App {
    /// Connects to the database, records the built-in tables if none are, and loads the active
    /// edition. Call it before the first request. Returns the metrics to publish.
    ///
    /// Lambda gives initialisation more processor time than a small function's requests.
    /// A failure is left to the first request, which tries again and reports it.
    pub async fn warm_up(&self) -> Metrics {
        let mut context = Context::new(self, "warm-up", "warm-up");
        let load = async {
            let read_at = context.now();
            let (live, last) = self.store.live_and_last_tables(&mut context.trace.usage).await?;
            self.live_cache.start_with(live, read_at);
            context.load_live().await?;
            if context.live.editions.is_empty() && context.live.first_tables.is_none() {
                record(&mut context).await?;
            }
            load_active(&mut context, last).await?;
            Ok::<_, Problem>(unpublished_tables(&mut context).await.is_some())
        };
        let loaded = tokio::time::timeout(PATIENCE, Box::pin(load)).await;
        let mut metrics = Metrics::default();
        metrics.add(Metric::UnpublishedTables, matches!(loaded, Ok(Ok(true))).into());
        metrics
    }
}

/// The first function to start under an edition leaves a copy of it, which saves the others a read.
async fn load_active(context: &mut Context<'_>, last: Option<LastTables>) -> Result<(), Problem> {
    let version = editions::version_of(context, context.live.active(context.now()));
    let version = version.filter(|version| *version != context.app.built_in.version());
    let Some(version) = version else { return editions::active(context).await.map(drop) };
    if let Some(data) = last.and_then(|last| last.of_version(version)).map(Arc::new) {
        context.app.live_cache.keep_edition(&data);
        return Ok(());
    }
    let data = editions::active(context).await?;
    if let Ok(write) = Write::last_tables(&data) {
        // If this fails, the next function to start tries again.
        context.store().transact(vec![write], &mut context.trace.usage).await.ok();
    }
    Ok(())
}

/// Of several functions that start at once, one succeeds, and all read what it wrote.
async fn record(context: &mut Context<'_>) -> Result<(), Problem> {
    let write = Write::first_tables(&editions::built_in(context))?;
    context.store().transact(vec![write], &mut context.trace.usage).await?;
    context.reload_live().await
}

/// The version of this deployment's own tables, if no edition has them and no operator has declined
/// them.
pub(crate) async fn unpublished_tables<'a>(context: &mut Context<'a>) -> Option<&'a str> {
    let (live, built_in) = (&context.live, &context.app.built_in);
    let version = built_in.version();
    let is_known = live.declined_tables == version
        || live.standing().any(|(_, listing)| listing.version == version)
        || editions::version_of(context, live.active(context.now())) == Some(version);
    if is_known {
        return None;
    }
    let active = editions::active(context).await.ok()?;
    let Ok(own) = built_in.data() else { return Some(version) };
    // The texts take another read, so they are compared only if all else is equal.
    let is_active = own.catalog.clone().without_texts() == active.catalog
        && own.catalog == editions::active_with_texts(context).await.ok()?.catalog;
    (!is_active).then_some(version)
}
