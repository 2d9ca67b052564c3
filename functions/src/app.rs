//! What lasts as long as the process, and what lasts as long as one request.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use jsonwebtoken::jwk::Jwk;
use maeul_api::Problem;
use maeul_rules::Timestamp;

use crate::{
    BuiltIn, Config,
    ads::keys::AdKey,
    history::query::Engine,
    key_cache::KeyCache,
    live::{cache::LiveCache, config::LiveConfig},
    store::Store,
    telemetry::Trace,
};

/// Tells the time. The local server's can be moved.
pub type Clock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

/// Built once. A clone shares its caches.
#[derive(Clone)]
pub struct App {
    pub store: Store,
    pub built_in: BuiltIn,
    pub config: Config,
    pub clock: Clock,
    /// What answers queries of the history. Only `admin` and the local server have one.
    pub history: Option<Arc<dyn Engine>>,
    pub(crate) live_cache: Arc<LiveCache>,
    pub(crate) provider_keys: Arc<KeyCache<Jwk>>,
    pub(crate) ad_keys: Arc<KeyCache<AdKey>>,
}

impl App {
    pub fn new(store: Store, built_in: BuiltIn, config: Config, clock: Clock) -> Self {
        Self {
            store,
            built_in,
            config,
            clock,
            history: None,
            live_cache: Arc::default(),
            provider_keys: Arc::default(),
            ad_keys: Arc::default(),
        }
    }
}

pub fn system_time() -> Timestamp {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp(u64::try_from(since_epoch.as_millis()).unwrap_or(u64::MAX))
}

/// One request's work, apart from HTTP.
pub(crate) struct Context<'a> {
    pub app: &'a App,
    pub request_id: &'a str,
    /// The route's name, which is the cause of any change of balances.
    pub action: &'static str,
    /// Who makes the request, for the history. None for the player.
    pub actor: Option<String>,
    /// Empty until [`Context::load_live`].
    pub live: Arc<LiveConfig>,
    pub trace: Trace,
}

impl<'a> Context<'a> {
    pub fn new(app: &'a App, request_id: &'a str, action: &'static str) -> Self {
        Self { app, request_id, action, actor: None, live: Arc::default(), trace: Trace::default() }
    }

    pub fn store(&self) -> &'a Store {
        &self.app.store
    }

    pub fn config(&self) -> &'a Config {
        &self.app.config
    }

    pub fn now(&self) -> Timestamp {
        (self.app.clock)()
    }

    /// From the cache, if that is fresh enough.
    pub async fn load_live(&mut self) -> Result<(), Problem> {
        let cache = &self.app.live_cache;
        self.live = cache.live(self.store(), self.now(), &mut self.trace.usage).await?;
        Ok(())
    }

    /// From the table, whatever the cache holds.
    pub async fn reload_live(&mut self) -> Result<(), Problem> {
        self.app.live_cache.forget_live();
        self.load_live().await
    }
}
