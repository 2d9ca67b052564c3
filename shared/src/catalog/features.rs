//! What the buildings open, beyond speed, yield and sites.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Enemy, Facility, Reward, Table, Text};
use crate::{
    ids::{ArtifactId, IndustryId, ItemId, UnlockId},
    units::{Gold, Permille},
};

/// The default has none of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Features {
    /// Recipes that every crafter of their job knows, whatever their repertoire.
    pub shared_recipes: BTreeSet<ItemId>,
    pub orders: Table<ItemId, Order>,
    pub relics: Table<ItemId, Relic>,
    pub artifacts: Table<ArtifactId, Artifact>,
    pub facility_gates: Vec<FacilityGate>,
    /// For an unlock, the rows that shut it for good once any of them is open.
    pub excluded_by: Table<UnlockId, Vec<UnlockId>>,
    /// What a reset of traits costs for each rank that it frees.
    pub trait_reset_gold: Gold,
}

impl Default for Features {
    fn default() -> Self {
        Self {
            shared_recipes: BTreeSet::new(),
            orders: Table::default(),
            relics: Table::default(),
            artifacts: Table::default(),
            facility_gates: Vec::new(),
            excluded_by: Table::default(),
            trait_reset_gold: Gold(1000),
        }
    }
}

/// An item that sends a warrior against one named monster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub enemy: Enemy,
    pub reward: Reward,
    /// A feature node that must be open.
    pub unlock: Option<UnlockId>,
}

/// An item that can be appraised.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relic {
    /// The fee for each one.
    pub gold: Gold,
    /// A feature node that must be open.
    pub unlock: Option<UnlockId>,
    /// Each with its weight. Never empty.
    pub finds: Vec<(Find, u32)>,
}

/// What one random draw can give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Find {
    Items { item: ItemId, count: u64 },
    Artifact(ArtifactId),
}

/// A find that is kept for ever, and adds to the same sum as traits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Artifact {
    pub key: String,
    pub name: Text,
    pub icon: String,
    pub stat: ArtifactStat,
    /// None for every industry.
    pub industry: Option<IndustryId>,
    pub add: Permille,
    /// What each further copy pays.
    pub consolation: Reward,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ArtifactStat {
    Speed,
    Yield,
}

/// A rank of a facility that waits for a feature node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacilityGate {
    pub facility: Facility,
    pub rank: u32,
    pub unlock: UnlockId,
}

impl Order {
    /// Whether this much damage, dealt before the warrior falls, fells the monster.
    pub fn is_won_by(&self, damage: u64) -> bool {
        damage >= self.enemy.health.into()
    }
}

impl Artifact {
    pub fn helps(&self, industry: IndustryId) -> bool {
        self.industry.is_none_or(|only| only == industry)
    }
}

impl Features {
    /// The node that a rank waits for. Ranks count from 1.
    pub fn facility_gate(&self, facility: Facility, rank: u32) -> Option<UnlockId> {
        let mut gates = self.facility_gates.iter();
        let gate = gates.find(|gate| gate.facility == facility && gate.rank == rank)?;
        Some(gate.unlock)
    }
}
