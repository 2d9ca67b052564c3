//! A buyer's item. Purchases are kept for ever, so they hold only a hash of the
//! buyer's id. This item turns it back into the id, and expires with the player's.

use data_encoding::HEXLOWER;

use super::{
    format::{buyer, checks::Unreadable, packing::MAX_STATE},
    revision::Revision,
    table::{Store, StoreError, Write},
};
use crate::base::{purchase::Buyer, secrets::SecretHash, telemetry::Usage};

pub(super) fn hash_of(id: &str) -> String {
    HEXLOWER.encode(&SecretHash::of_parts(&[b"buyer", id.as_bytes()]).0)
}

impl Store {
    pub(crate) async fn buyer(
        &self,
        id: &str,
        usage: &mut Usage,
    ) -> Result<(Option<Buyer>, Revision), StoreError> {
        self.buyer_by_hash(&hash_of(id), usage).await
    }

    pub(super) async fn buyer_by_hash(
        &self,
        hash: &str,
        usage: &mut Usage,
    ) -> Result<(Option<Buyer>, Revision), StoreError> {
        self.get_with_state(format!("buyer#{hash}"), MAX_STATE, buyer::decode, usage).await
    }
}

impl Write {
    pub(crate) fn buyer(revision: &Revision, buyer: &Buyer) -> Result<Self, Unreadable> {
        revision.next_with_state(&buyer::encode(buyer), buyer.expires_at)
    }
}
