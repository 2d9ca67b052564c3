//! What the buildings open.

use super::{
    fault::{Flaw, Place},
    inspector::Inspector,
};
use crate::{
    catalog::{Artifact, Find, Order, Relic, bounds::*},
    ids::ItemId,
};

impl Inspector<'_> {
    pub fn features(&mut self) {
        let catalog = self.catalog;
        let features = &catalog.features;
        self.place = Place::Settings;
        self.within("trait_reset_gold", features.trait_reset_gold.0, AMOUNT);
        self.table(&features.orders, Place::Order, Self::order);
        self.table(&features.relics, Place::Relic, Self::relic);
        self.table(&features.artifacts, Place::Artifact, Self::artifact);
        self.table(&features.excluded_by, Place::Unlock, |inspector, rows| {
            inspector.names("excluded_by", rows.iter().copied(), &catalog.unlocks);
        });
        self.describes(&features.orders, Place::Order, &catalog.items);
        self.describes(&features.relics, Place::Relic, &catalog.items);
        self.describes(&features.excluded_by, Place::Unlock, &catalog.unlocks);
        for gate in &features.facility_gates {
            self.place = Place::FacilityRank(gate.facility, gate.rank.into());
            self.gate(Some(gate.unlock));
        }
    }

    fn order(&mut self, order: &Order) {
        self.enemy(&order.enemy);
        self.reward(&order.reward);
        self.gate(order.unlock);
    }

    fn relic(&mut self, relic: &Relic) {
        self.within("gold", relic.gold.0, AMOUNT);
        self.gate(relic.unlock);
        self.weights("finds", &relic.finds);
        for (find, _) in &relic.finds {
            match *find {
                Find::Items { item, count } => {
                    self.names("finds", [item], &self.catalog.items);
                    self.within("finds", count, COUNT);
                    self.not_a_relic("finds", item);
                }
                Find::Artifact(id) => self.names("finds", [id], &self.catalog.features.artifacts),
            }
        }
    }

    fn artifact(&mut self, artifact: &Artifact) {
        self.names("industry", artifact.industry, &self.catalog.industries);
        self.within("add", artifact.add.0, ADD);
        self.reward(&artifact.consolation);
        for &item in artifact.consolation.items.keys() {
            self.not_a_relic("consolation", item);
        }
    }

    fn not_a_relic(&mut self, field: &'static str, item: ItemId) {
        if self.catalog.features.relics.get(item).is_some() {
            self.fault(field, Flaw::Forbidden("a relic, which no appraisal may give"));
        }
    }
}
