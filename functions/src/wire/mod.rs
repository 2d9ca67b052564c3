//! The JSON that clients see. It names rows by their keys, and leaves out the
//! ids that the catalog no longer has.

mod gates;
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

use std::collections::BTreeMap;

use maeul_rules::{
    Catalog, ItemId,
    catalog::{Items, Keyed, Table},
};
use serde::Serialize;

pub use self::catalog::CatalogView;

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

/// Counts by item key.
pub(crate) fn counts<'a, K: From<&'a str> + Ord>(
    catalog: &'a Catalog,
    items: &Items,
) -> BTreeMap<K, u64> {
    named_counts(catalog, items.iter().map(|(id, count)| (*id, *count)))
}

pub(crate) fn named_counts<'a, K: From<&'a str> + Ord>(
    catalog: &'a Catalog,
    items: impl Iterator<Item = (ItemId, u64)>,
) -> BTreeMap<K, u64> {
    items.filter_map(|(id, count)| Some((catalog.items.key(id)?.into(), count))).collect()
}

pub(crate) fn keys<Id: Copy + Ord, Row: Keyed>(
    table: &Table<Id, Row>,
    ids: impl IntoIterator<Item = Id>,
) -> Vec<&str> {
    ids.into_iter().filter_map(|id| table.key(id)).collect()
}

/// The key of a row that the catalog's own checks guarantee.
pub(crate) fn key<Id: Copy + Ord, Row: Keyed>(table: &Table<Id, Row>, id: Id) -> &str {
    table.key(id).unwrap_or_default()
}
