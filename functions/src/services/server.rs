use std::sync::Arc;

use super::{app::App, identity::keys::KeyCache, live::cache::LiveCache};
use crate::base::options::Options;

/// An [`App`], with what one process remembers between requests: what is live,
/// and identity providers' keys. A clone shares that memory.
#[derive(Clone)]
#[non_exhaustive]
pub struct Server {
    pub app: App,
    pub options: Arc<Options>,
    pub(crate) live_cache: Arc<LiveCache>,
    pub(crate) key_cache: Arc<KeyCache>,
}

impl Server {
    pub fn new(app: App, options: Options) -> Self {
        Self {
            app,
            options: Arc::new(options),
            live_cache: Arc::default(),
            key_cache: Arc::default(),
        }
    }
}
