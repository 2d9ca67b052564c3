//! What every request needs, built once for the life of the process.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use maeul_data::GameData;
use maeul_rules::Timestamp;

use crate::{base::settings::Settings, store::Store};

/// Tells the time. The local server's can be moved.
pub type Clock = Arc<dyn Fn() -> Timestamp + Send + Sync>;

#[derive(Clone)]
pub struct App {
    pub store: Store,
    pub data: Arc<GameData>,
    pub settings: Settings,
    pub clock: Clock,
}

pub fn system_time() -> Timestamp {
    let since_epoch = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp(u64::try_from(since_epoch.as_millis()).unwrap_or(u64::MAX))
}
