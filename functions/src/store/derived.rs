//! Items that only save time, and can be made again from others: an edition's compiled catalog, a
//! copy of the active one, and a returning player's progress. One that is missing or damaged is passed over.

use std::collections::{BTreeSet, HashMap};

use aws_sdk_dynamodb::types::AttributeValue;
use data_encoding::HEXLOWER;
use maeul_api::encoding::checks::Unreadable;
use maeul_data::GameData;
use maeul_rules::{Catalog, Millis, Player, Timestamp, catalog::COMPILED_FORMAT};
use prost::Message;
use sha2::{Digest, Sha256};

use super::{
    Item, Revision, Store, StoreError, Write,
    attributes::read_state,
    format::live::{self, StoredProgress, decode_progress, encode_progress},
    live::LIVE,
    packing::{MAX_STATE, unpack},
    revision::with_state,
};
use crate::{live::config::LiveConfig, player::PlayerId, telemetry::Usage};

/// The most keys of one `BatchGetItem`.
pub(crate) const MAX_BATCH: usize = 100;
const MAX_COMPILED_BYTES: usize = 4 << 20;
const PROGRESS_KEPT_FOR: Millis = Millis(24 * 60 * 60 * 1000);

/// Editions of one version share these items. Releases of different formats do not.
fn compiled_key(part: &str, version: &str) -> String {
    format!("edition#{part}-{COMPILED_FORMAT}-{version}")
}

fn catalog_of(item: &Item) -> Option<Catalog> {
    Catalog::from_bytes(&unpack(read_state(item), MAX_COMPILED_BYTES).ok()?).ok()
}

/// Its key names no edition, so a cold start can ask for it before it knows which is active.
fn last_tables_key() -> String {
    format!("deployed#textless-{COMPILED_FORMAT}")
}

/// A copy of the compiled catalog that was active when a function last started, without its texts.
pub(crate) struct LastTables(Item);

impl LastTables {
    const VERSION: &str = "catalogVersion";

    /// None unless they are of this version.
    pub fn of_version(&self, version: &str) -> Option<GameData> {
        self.0.get(Self::VERSION)?.as_s().ok().filter(|stored| *stored == version)?;
        Some(GameData { catalog: catalog_of(&self.0)?, version: version.to_owned() })
    }
}

/// A hash of whose game it is, as it was stored, and of the edition that it was stored under.
pub(crate) struct ProgressKey(String);

impl ProgressKey {
    pub fn of(owner: &PlayerId, player: &Player, edition: u32) -> Self {
        // Each try to restore a deleted player starts with a new seed, and must still get further.
        let game = encode_progress(&Player { seed: 0, ..player.clone() }, edition).encode_to_vec();
        let hash = Sha256::new().chain_update(Sha256::digest(owner.as_str())).chain_update(game);
        Self(format!("progress#{}", HEXLOWER.encode(&hash.finalize())))
    }
}

impl Store {
    pub(crate) async fn compiled(
        &self,
        version: &str,
        usage: &mut Usage,
    ) -> Result<Option<Catalog>, StoreError> {
        Ok(self.get(&compiled_key("whole", version), usage).await?.as_ref().and_then(catalog_of))
    }

    /// Of up to [`MAX_BATCH`] versions, in one call.
    pub(crate) async fn offline_parts<'a>(
        &self,
        versions: BTreeSet<&'a str>,
        usage: &mut Usage,
    ) -> Result<HashMap<&'a str, Catalog>, StoreError> {
        let key = |version| compiled_key("offline", version);
        let keys = Vec::from_iter(versions.iter().copied().map(key));
        let items = self.get_many(keys, usage).await?;
        let part = |version| Some((version, catalog_of(items.get(&key(version))?)?));
        Ok(versions.into_iter().filter_map(part).collect())
    }

    /// The live config, and in the same call the tables that a function last started with.
    pub(crate) async fn live_and_last_tables(
        &self,
        usage: &mut Usage,
    ) -> Result<(LiveConfig, Option<LastTables>), StoreError> {
        let mut items = self.get_many([LIVE.to_owned(), last_tables_key()], usage).await?;
        let (live, _) =
            with_state(LIVE.into(), items.remove(LIVE), MAX_STATE, live::decode, usage)?;
        Ok((live?.unwrap_or_default(), items.remove(&last_tables_key()).map(LastTables)))
    }

    /// The game as far as it has been carried, and the edition that it has reached.
    pub(crate) async fn progress(
        &self,
        key: &ProgressKey,
        usage: &mut Usage,
    ) -> Result<Option<(Player, u32)>, StoreError> {
        let decode = |item: Item| {
            let stored =
                StoredProgress::decode(&*unpack(read_state(&item), MAX_STATE).ok()?).ok()?;
            decode_progress(stored).ok()
        };
        Ok(self.get(&key.0, usage).await?.and_then(decode))
    }
}

impl Write {
    pub(crate) fn compiled(
        version: &str,
        whole: &[u8],
        offline: &[u8],
    ) -> Result<Vec<Self>, Unreadable> {
        let write = |(part, bytes)| {
            Self::packed(compiled_key(part, version), bytes, MAX_COMPILED_BYTES)
                .map(Self::over_anything)
        };
        [("whole", whole), ("offline", offline)].into_iter().map(write).collect()
    }

    pub(crate) fn last_tables(
        GameData { catalog, version }: &GameData,
    ) -> Result<Self, Unreadable> {
        let mut write = Self::packed(last_tables_key(), &catalog.to_bytes(), MAX_COMPILED_BYTES)?;
        write.item.insert(LastTables::VERSION.into(), AttributeValue::S(version.clone()));
        Ok(write.over_anything())
    }

    pub(crate) fn progress(
        key: &ProgressKey,
        player: &Player,
        edition: u32,
        now: Timestamp,
    ) -> Result<Self, Unreadable> {
        let stored = encode_progress(player, edition);
        // A field that a player gains one day must not be lost on the way.
        if decode_progress(stored.clone())?.0 != *player {
            return Err(Unreadable::Damaged("progress"));
        }
        let revision = Revision::absent(key.0.clone());
        Ok(revision.next_with_state(&stored, Some(now + PROGRESS_KEPT_FOR))?.over_anything())
    }
}
