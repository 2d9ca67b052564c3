//! What a later release has stored and this one does not know. It is written back untouched.

use std::collections::{BTreeMap, HashMap};

use aws_sdk_dynamodb::types::AttributeValue;

/// The unknown fields of a stored message, still encoded, by the place where they were found.
pub(crate) type UnknownFields = BTreeMap<Vec<u8>, Vec<u8>>;

/// The unknown parts of a player's item. Only the store looks inside.
#[derive(Clone, Debug, Default)]
pub struct Carried {
    /// The reader that the item asked for, which may be for the sake of these parts.
    pub(crate) reader: u32,
    pub(crate) attributes: HashMap<String, AttributeValue>,
    pub(crate) state: UnknownFields,
    pub(crate) game: UnknownFields,
    pub(crate) account: UnknownFields,
}

impl Carried {
    pub(crate) fn is_empty(&self) -> bool {
        self.attributes.is_empty()
            && self.state.is_empty()
            && self.game.is_empty()
            && self.account.is_empty()
    }
}

/// Carried parts mean nothing to this release, so they never tell two records apart.
impl PartialEq for Carried {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Carried {}
