//! What one process remembers of the live config, so that a warm command reads only its player.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use maeul_data::GameData;
use maeul_rules::{Millis, Timestamp};

use super::config::{Edition, LiveConfig};
use crate::{
    store::{MAX_BATCH, Store, StoreError},
    telemetry::Usage,
};

/// How long what was read is trusted, counted from before the read was sent.
const FRESH_FOR: Millis = Millis(45_000);
/// How far ahead an edition starts. The 15 s beyond `FRESH_FOR` cover the
/// publisher's request, a player's request, and the clocks' difference.
pub(crate) const LEAD: Millis = Millis(60_000);
/// The active edition, the next, and those that a purchase of a retired product searches.
const EDITIONS_KEPT: usize = 24;
/// Enough for all that one request crosses. Each is a small part of a catalog.
const OFFLINE_PARTS_KEPT: usize = MAX_BATCH;

#[derive(Default)]
pub(crate) struct LiveCache(Mutex<Remembered>);

#[derive(Default)]
struct Remembered {
    live: Option<(Timestamp, Arc<LiveConfig>)>,
    /// Rises with each forgetting, so that a read from before it is not kept.
    generation: u64,
    /// The most recently used first. They have no texts.
    editions: VecDeque<Arc<GameData>>,
    /// Likewise. Each holds only the offline part of its catalog.
    offline_parts: VecDeque<Arc<GameData>>,
    /// The last edition whose texts were needed.
    with_texts: Option<Arc<GameData>>,
    /// They never change once they are recorded.
    first_tables: Option<Arc<Edition>>,
}

impl LiveCache {
    pub async fn live(
        &self,
        store: &Store,
        now: Timestamp,
        usage: &mut Usage,
    ) -> Result<Arc<LiveConfig>, StoreError> {
        let generation = {
            let remembered = self.lock();
            if let Some((read_at, live)) = &remembered.live
                && (*read_at..*read_at + FRESH_FOR).contains(&now)
            {
                return Ok(Arc::clone(live));
            }
            remembered.generation
        };
        let mut live = store.live(usage).await?.0;
        if live.editions.is_empty() {
            live.first_tables = self.lock().first_tables.clone();
            if live.first_tables.is_none() {
                live.first_tables = store.first_tables(usage).await?.map(Arc::new);
            }
        }
        let live = Arc::new(live);
        let mut remembered = self.lock();
        remembered.first_tables.clone_from(&live.first_tables);
        if remembered.generation == generation {
            remembered.live = Some((now, Arc::clone(&live)));
        }
        Ok(live)
    }

    /// For the read that a process starts with. `read_at` is from before it was sent.
    pub fn start_with(&self, live: LiveConfig, read_at: Timestamp) {
        // Until the first publish, edition 0 takes a read of its own.
        if !live.editions.is_empty() {
            self.lock().live = Some((read_at, Arc::new(live)));
        }
    }

    pub fn forget_live(&self) {
        let mut remembered = self.lock();
        remembered.live = None;
        remembered.generation += 1;
    }

    pub fn edition(&self, version: &str) -> Option<Arc<GameData>> {
        recall(&mut self.lock().editions, version)
    }

    pub fn keep_edition(&self, data: &Arc<GameData>) {
        keep(&mut self.lock().editions, data, EDITIONS_KEPT);
    }

    pub fn with_texts(&self, version: &str) -> Option<Arc<GameData>> {
        self.lock().with_texts.clone().filter(|data| data.version == version)
    }

    pub fn keep_with_texts(&self, data: &Arc<GameData>) {
        self.lock().with_texts = Some(Arc::clone(data));
    }

    pub fn offline_part(&self, version: &str) -> Option<Arc<GameData>> {
        recall(&mut self.lock().offline_parts, version)
    }

    pub fn keep_offline_part(&self, data: &Arc<GameData>) {
        keep(&mut self.lock().offline_parts, data, OFFLINE_PARTS_KEPT);
    }

    fn lock(&self) -> MutexGuard<'_, Remembered> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn recall(kept: &mut VecDeque<Arc<GameData>>, version: &str) -> Option<Arc<GameData>> {
    let data = kept.remove(kept.iter().position(|data| data.version == version)?)?;
    kept.push_front(Arc::clone(&data));
    Some(data)
}

fn keep(kept: &mut VecDeque<Arc<GameData>>, data: &Arc<GameData>, most: usize) {
    kept.push_front(Arc::clone(data));
    kept.truncate(most);
}
