//! The checks that the rows of every table share.

use super::fault::{Fault, Flaw, Place};
use crate::{
    catalog::{Catalog, Cost, Items, Reward, Table, bounds, bounds::Bounds},
    ids::UnlockId,
};

/// Goes through a catalog row by row, and notes every fault.
pub(super) struct Inspector<'a> {
    pub catalog: &'a Catalog,
    /// The row that is being looked at.
    pub place: Place,
    pub faults: Vec<Fault>,
}

impl Inspector<'_> {
    pub fn fault(&mut self, field: &'static str, flaw: Flaw) {
        self.faults.push(Fault { place: self.place, field, flaw });
    }

    /// Checks a table's ids, and each of its rows with `check`.
    pub fn table<Id: Copy + Ord + Into<u32>, Row>(
        &mut self,
        table: &Table<Id, Row>,
        place: fn(Id) -> Place,
        check: impl Fn(&mut Self, &Row),
    ) {
        let mut previous = None;
        for (id, row) in table.iter() {
            self.place = place(id);
            self.within("id", id.into(), bounds::ID);
            if previous >= Some(id) {
                self.fault("id", Flaw::OutOfOrder);
            }
            previous = Some(id);
            check(self, row);
        }
    }

    /// Each row of `table` says more about the row of `subjects` that has its id.
    pub fn describes<Id: Copy + Ord + Into<u32>, Row, Subject>(
        &mut self,
        table: &Table<Id, Row>,
        place: fn(Id) -> Place,
        subjects: &Table<Id, Subject>,
    ) {
        for (id, _) in table.iter() {
            self.place = place(id);
            self.names("id", [id], subjects);
        }
    }

    pub fn within(&mut self, field: &'static str, value: impl Into<u64>, bounds: Bounds) {
        let value = value.into();
        if !bounds.contains(value) {
            self.fault(field, Flaw::OutOfBounds { value, bounds });
        }
    }

    /// Each of `ids` must be a row of `table`.
    pub fn names<Id: Copy + Ord + Into<u32>, Row>(
        &mut self,
        field: &'static str,
        ids: impl IntoIterator<Item = Id>,
        table: &Table<Id, Row>,
    ) {
        for id in ids {
            if table.get(id).is_none() {
                self.fault(field, Flaw::Dangling { id: id.into() });
            }
        }
    }

    pub fn gate(&mut self, unlock: Option<UnlockId>) {
        self.names("unlock", unlock, &self.catalog.unlocks);
    }

    pub fn items(&mut self, field: &'static str, items: &Items) {
        self.names(field, items.keys().copied(), &self.catalog.items);
        for &count in items.values() {
            self.within(field, count, bounds::COUNT);
        }
    }

    pub fn cost(&mut self, cost: &Cost) {
        self.within("gold", cost.gold.0, bounds::AMOUNT);
        self.items("items", &cost.items);
    }

    pub fn reward(&mut self, reward: &Reward) {
        self.within("gold", reward.gold.0, bounds::AMOUNT);
        self.within("seals", reward.seals.0, bounds::AMOUNT);
        self.items("items", &reward.items);
    }
}
