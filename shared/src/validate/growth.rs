//! Buildings, traits, ranks and missions.

use super::{fault::Place, inspector::Inspector};
use crate::catalog::{
    Facility, Goal, Mission, Node, NodeEffect, Trait, TraitEffect, Unlock, bounds::*,
};

impl Inspector<'_> {
    pub fn growth(&mut self) {
        let catalog = self.catalog;
        self.table(&catalog.unlocks, Place::Unlock, Self::unlock);
        self.table(&catalog.buildings, Place::Building, |_, _| {});
        self.table(&catalog.nodes, Place::Node, Self::node);
        self.table(&catalog.traits, Place::Trait, Self::account_trait);
        self.table(&catalog.missions, Place::Mission, Self::mission);
        self.describes(&catalog.buildings, Place::Building, &catalog.industries);
        self.describes(&catalog.nodes, Place::Node, &catalog.unlocks);
        self.ranks();
    }

    fn unlock(&mut self, unlock: &Unlock) {
        self.names("requires", unlock.requires.iter().copied(), &self.catalog.unlocks);
        self.cost(&unlock.cost);
    }

    fn node(&mut self, node: &Node) {
        self.names("building", [node.building], &self.catalog.buildings);
        match node.effect {
            NodeEffect::Level(level) => self.within("effect", level, LEVEL),
            NodeEffect::Add(_, add) => self.within("effect", add.0, ADD),
            NodeEffect::Feature => {}
        }
    }

    fn account_trait(&mut self, row: &Trait) {
        let industries = &self.catalog.industries;
        self.within("max_rank", row.max_rank, LEVEL);
        match row.effect {
            TraitEffect::Speed(industry, add) | TraitEffect::Yield(industry, add) => {
                self.names("effect", [industry], industries);
                self.within("effect", add.0, ADD);
            }
            TraitEffect::CommonYield(add) => self.within("effect", add.0, ADD),
            TraitEffect::Sites(industry) => self.names("effect", [industry], industries),
        }
    }

    fn mission(&mut self, mission: &Mission) {
        match &mission.goal {
            Goal::Reach { target, reward, .. } => {
                self.within("target", *target, COUNT);
                self.reward(reward);
            }
            Goal::Stranded => {}
        }
    }

    fn ranks(&mut self) {
        let catalog = self.catalog;
        for facility in Facility::ALL {
            for (rank, row) in (1_u64..).zip(catalog.facility_ranks(facility)) {
                self.place = Place::FacilityRank(facility, rank);
                self.within("rank", rank, FACILITY_RANK);
                self.within("add", row.add.0, ADD);
                self.cost(&row.cost);
            }
        }
        for (rank, cost) in (1_u64..).zip(&catalog.enchant_ranks) {
            self.place = Place::EnchantRank(rank);
            self.within("rank", rank, ENCHANT_RANK);
            self.cost(cost);
        }
    }
}
