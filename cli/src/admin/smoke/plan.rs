//! What the throwaway player buys. It is chosen from the catalog, as any tables may be live.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::{
    call::{CHANGED_ON_THE_WAY, REASON},
    report::{NotPassed, failed, skipped},
};

pub struct Plan {
    /// The cheapest.
    pub villager_id: String,
    /// One that needs no other.
    pub unlock_tid: u32,
    /// Support's request that pays for both, and gives one of each dish.
    pub grant: Value,
}

#[derive(Deserialize)]
struct Catalog {
    candidates: Vec<Candidate>,
    unlocks: Vec<Unlock>,
    items: Vec<Item>,
}

#[derive(Deserialize)]
struct Candidate {
    id: String,
    gold: u64,
    seals: u64,
}

#[derive(Deserialize)]
struct Unlock {
    tid: u32,
    requires: Vec<u32>,
    cost: Cost,
}

#[derive(Deserialize)]
struct Cost {
    gold: u64,
    items: BTreeMap<String, u64>,
}

#[derive(Deserialize)]
struct Item {
    id: String,
    dish: Option<Value>,
}

impl Plan {
    pub fn from_catalog(catalog: Value) -> Result<Self, NotPassed> {
        let Catalog { candidates, unlocks, items } =
            serde_json::from_value(catalog).map_err(|cause| {
                failed(format!("the catalog is not whole: {cause}"), CHANGED_ON_THE_WAY)
            })?;
        let villager = candidates.into_iter().min_by_key(|one| (one.seals, one.gold));
        let unlock = unlocks.into_iter().find(|one| one.requires.is_empty());
        let (Some(villager), Some(unlock)) = (villager, unlock) else {
            return Err(skipped("the tables have no villager, or no first unlock"));
        };
        let mut goods = unlock.cost.items;
        for dish in items.into_iter().filter(|item| item.dish.is_some()) {
            goods.entry(dish.id).or_insert(1);
        }
        let gold = villager.gold.saturating_add(unlock.cost.gold);
        let grant =
            json!({"gold": gold, "seals": villager.seals, "items": goods, "reason": REASON});
        Ok(Self { villager_id: villager.id, unlock_tid: unlock.tid, grant })
    }
}
