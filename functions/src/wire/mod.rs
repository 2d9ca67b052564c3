//! The JSON that clients see. It names rows by their keys, and leaves out the
//! ids that the catalog no longer has.

mod gates;
mod job_lists;
mod names;
mod recurring;

pub(crate) mod account;
pub(crate) mod catalog;
pub(crate) mod effects;
pub(crate) mod fields;
pub(crate) mod live;
pub(crate) mod mail;
pub(crate) mod player;
pub(crate) mod purchase;
pub(crate) mod results;
pub(crate) mod villager;

use serde::Serialize;

pub use self::catalog::CatalogView;
use self::names::{counts, key, keys, named_counts};

/// One JSON object with the fields of two.
pub(crate) fn both(first: impl Serialize, second: impl Serialize) -> impl Serialize {
    #[derive(Serialize)]
    struct Both<A, B> {
        #[serde(flatten)]
        first: A,
        #[serde(flatten)]
        second: B,
    }
    Both { first, second }
}
