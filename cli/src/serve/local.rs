//! What the local server keeps between requests.

use std::sync::{Arc, PoisonError, RwLock};

use maeul_functions::App;

use super::{clock::DevClock, findings::Findings, guard::Guard, retry_after::Waits};

pub struct Local {
    /// Replaced when the tables are reloaded.
    app: RwLock<Arc<App>>,
    pub clock: Arc<DevClock>,
    pub guard: Guard,
    pub waits: Waits,
    pub findings: Findings,
}

impl Local {
    pub fn new(app: App, clock: Arc<DevClock>, guard: Guard, findings: Findings) -> Self {
        Self { app: RwLock::new(Arc::new(app)), clock, guard, waits: Waits::default(), findings }
    }

    pub fn app(&self) -> Arc<App> {
        Arc::clone(&self.app.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn use_data(&self, data: maeul_data::GameData) {
        let app = App { data: Arc::new(data), ..App::clone(&self.app()) };
        *self.app.write().unwrap_or_else(PoisonError::into_inner) = Arc::new(app);
    }
}
