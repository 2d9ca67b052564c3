//! The items that the bot is saving up. It sells the rest.

use maeul_rules::{
    ItemId, Village,
    catalog::{Cost, Items},
};

/// A comfort may take from a goal that is this many times its size.
const SMALL_BESIDE_A_GOAL: u64 = 5;

pub struct Needs {
    /// For what the player has not seen yet: unlocks, recipes and dishes.
    pub goals: Items,
    /// The goals, and the comforts on top: meals, tools, facilities, tributes and the like.
    pub all: Items,
    /// Not worth an errand, but not sold either: the ingredients of the coming visits' meals.
    pub larder: Items,
}

impl Needs {
    /// How many can go to a comfort.
    pub fn beyond_goals(&self, village: &Village<'_>, item: ItemId) -> u64 {
        let owned = village.owned(item);
        let saved = count(&self.goals, item);
        owned.saturating_sub(saved).max(owned.min(saved / SMALL_BESIDE_A_GOAL))
    }

    pub fn can_spare(&self, village: &Village<'_>, cost: &Cost) -> bool {
        cost.items.iter().all(|(&item, &count)| self.beyond_goals(village, item) >= count)
    }

    /// How many can be sold.
    pub fn surplus(&self, village: &Village<'_>, item: ItemId) -> u64 {
        let kept = count(&self.all, item).saturating_add(count(&self.larder, item));
        village.owned(item).saturating_sub(kept)
    }
}

pub fn count(items: &Items, item: ItemId) -> u64 {
    items.get(&item).copied().unwrap_or(0)
}
