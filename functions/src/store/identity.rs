//! An identity's item, which leads to the guest who has linked it.

use data_encoding::HEXLOWER;
use maeul_rules::Timestamp;

use super::{
    format::{checks::Unreadable, packing::MAX_STATE, ways_in::StoredLink},
    revision::Revision,
    table::{Store, StoreError, Write},
};
use crate::base::{
    record::{KEPT_AFTER_USE, PlayerId, SecretHash},
    telemetry::Usage,
};

impl Store {
    pub(crate) async fn linked_player(
        &self,
        identity: &SecretHash,
        usage: &mut Usage,
    ) -> Result<(Option<PlayerId>, Revision), StoreError> {
        let key = format!("identity#{}", HEXLOWER.encode(&identity.0));
        let decode = |link: StoredLink| Ok(link.player_id.map(PlayerId::Guest));
        let (player, revision) = self.get_with_state(key, MAX_STATE, decode, usage).await?;
        Ok((player.flatten(), revision))
    }
}

impl Write {
    pub(crate) fn link(revision: &Revision, player: &PlayerId) -> Result<Self, Unreadable> {
        revision.next_with_state(&StoredLink { player_id: Some(player.as_str().to_owned()) }, None)
    }

    pub(crate) fn unlink(revision: &Revision, now: Timestamp) -> Result<Self, Unreadable> {
        revision.next_with_state(&StoredLink { player_id: None }, Some(now + KEPT_AFTER_USE))
    }
}
