//! The DynamoDB table. Items are only ever got and put, by key.

mod attributes;
mod buyer;
mod client;
mod format;
#[cfg(fuzzing)]
pub mod fuzzing;
mod identity;
mod item;
mod live;
mod player;
mod purchase;
mod revision;
mod table;

pub use self::{
    attributes::Item,
    client::Connection,
    format::checks::Unreadable,
    item::{Expected, decode_item, encode_item},
    player::Put,
    table::{Store, StoreError},
};
pub(crate) use self::{
    format::{
        export::SavedGame,
        outcome::{decode_outcome, encode_outcome},
        state::Purpose,
    },
    live::MAX_EDITION_TEXT,
    revision::Revision,
    table::{Transacted, Write},
};
pub use crate::base::telemetry::Usage;
