//! What a command did.

use crate::{
    Buff,
    catalog::{Items, Reward},
    units::{Gold, Seals, count_up},
};

/// What a command did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// What came out of pouches.
    pub collected: Items,
    pub paid: Payment,
    /// Everything else that the player received.
    pub gained: Reward,
    pub meal: Option<Meal>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Payment {
    pub gold: Gold,
    pub seals: Seals,
    pub bag: Items,
    pub warehouse: Items,
}

/// What a dish did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meal {
    /// The items are among the outcome's gains.
    Harvest,
    Damage(u64),
    Healed(u64),
    Buff(Buff),
}

impl Outcome {
    /// Adds another outcome's amounts to these totals. Each stops at
    /// [`MAX_AMOUNT`](crate::MAX_AMOUNT). A meal is no amount, and is left out.
    pub fn add(&mut self, other: &Self) {
        let Self { collected, paid, gained, meal: _ } = other;
        merge(&mut self.collected, collected);
        count_up(&mut self.paid.gold.0, paid.gold.0);
        count_up(&mut self.paid.seals.0, paid.seals.0);
        merge(&mut self.paid.bag, &paid.bag);
        merge(&mut self.paid.warehouse, &paid.warehouse);
        self.gained.add(gained);
    }
}

impl Reward {
    pub(crate) fn add(&mut self, other: &Self) {
        count_up(&mut self.gold.0, other.gold.0);
        count_up(&mut self.seals.0, other.seals.0);
        merge(&mut self.items, &other.items);
    }
}

/// Adds to a report, whose counts stop at the limit.
pub(crate) fn merge(report: &mut Items, items: &Items) {
    for (&item, &count) in items.iter().filter(|(_, count)| **count > 0) {
        count_up(report.entry(item).or_default(), count);
    }
}
