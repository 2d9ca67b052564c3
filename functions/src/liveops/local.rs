//! The local server's way to publish: at once, whenever its folder of tables changes.

use maeul_api::Problem;
use maeul_data::Files;
use maeul_rules::Timestamp;

use super::{
    change::{LiveDraft, change_live},
    prepare::{Prepared, invalid, signed},
};
use crate::{App, app::Context, live::editions, write::idempotency::Idempotency};

const PUBLISHER: &str = "maeul serve";

impl App {
    /// Makes these tables the live ones at once, in place of any that are scheduled.
    /// That is sound only for a server that is alone on its table, as the local one is.
    ///
    /// Unless `over_published` is set, it leaves alone an edition that an operator has published.
    pub async fn follow_tables(&self, files: Files, over_published: bool) -> Result<(), Problem> {
        let mut context = Context::new(self, "follow-tables", "follow-tables");
        context.reload_live().await?;
        let newest = context.live.newest();
        if let Some(starts_at) = context.live.listing(newest).map(|listing| listing.starts_at) {
            let stored = editions::fetch(&mut context, newest).await;
            // By content, as format 2 listed the same tables under another version.
            let version = |files| maeul_data::read_edition(files).map(|data| data.version);
            let ours = version(&files).map_err(invalid)?;
            let is_same = stored.as_ref().is_ok_and(|it| version(&it.files) == Ok(ours));
            // A damaged edition is left for the operator to repair, as it would be in a deployment.
            let is_operators = stored.as_ref().ok().is_none_or(|it| it.published_by != PUBLISHER);
            if is_same && starts_at <= context.now() || is_operators && !over_published {
                return Ok(());
            }
        }

        let like =
            signed(PUBLISHER.to_owned(), "the local server's tables".to_owned(), context.now());
        let prepared = Prepared::of(&mut context, files, like).await?;
        let edit = |draft: &mut LiveDraft| {
            let now = draft.now;
            for listing in &mut draft.live.editions {
                listing.withdrawn |= listing.starts_at > now;
            }
            draft.live.declined_tables = self.built_in.version().to_owned();
            let starts_at = if draft.live.editions.is_empty() { Timestamp(0) } else { now };
            prepared.add_to(draft, starts_at)
        };
        change_live(&mut context, &Idempotency::unkeyed()?, &edit).await.map(drop)
    }
}
