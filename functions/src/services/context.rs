//! What a service knows of the request that it works for.

use std::sync::Arc;

use maeul_rules::Timestamp;

use super::server::Server;
use crate::{
    base::{Problem, live::Live, settings::Settings, telemetry::Trace},
    store::Store,
};

pub(crate) struct Context<'a> {
    pub server: &'a Server,
    pub request_id: &'a str,
    /// The route's name, which is the cause of any change of balances.
    pub action: &'static str,
    /// Empty until [`Context::load_live`].
    pub live: Arc<Live>,
    pub trace: Trace,
}

impl<'a> Context<'a> {
    pub fn new(server: &'a Server, request_id: &'a str, action: &'static str) -> Self {
        Self { server, request_id, action, live: Arc::default(), trace: Trace::default() }
    }

    pub fn store(&self) -> &'a Store {
        &self.server.app.store
    }

    pub fn settings(&self) -> &'a Settings {
        &self.server.app.settings
    }

    pub fn now(&self) -> Timestamp {
        (self.server.app.clock)()
    }

    /// From the cache, if that is fresh enough.
    pub async fn load_live(&mut self) -> Result<(), Problem> {
        let cache = &self.server.live_cache;
        self.live = cache.live(self.store(), self.now(), &mut self.trace.usage).await?;
        Ok(())
    }

    /// From the table, whatever the cache holds.
    pub async fn reload_live(&mut self) -> Result<(), Problem> {
        self.server.live_cache.forget_live();
        self.load_live().await
    }
}
