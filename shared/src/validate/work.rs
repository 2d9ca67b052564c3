//! Settings, the roster and the sites.

use super::{
    fault::{Flaw, Place},
    inspector::Inspector,
};
use crate::catalog::{Candidate, Enemy, Settings, Site, Talent, Work, bounds::*};

impl Inspector<'_> {
    pub fn work(&mut self) {
        let catalog = self.catalog;
        self.settings(&catalog.settings);
        self.table(&catalog.industries, Place::Industry, |_, _| {});
        self.table(&catalog.jobs, Place::Job, |_, _| {});
        self.table(&catalog.candidates, Place::Candidate, Self::candidate);
        self.table(&catalog.sites, Place::Site, Self::site);
    }

    fn settings(&mut self, settings: &Settings) {
        self.place = Place::Settings;
        self.within("starting_gold", settings.starting_gold.0, AMOUNT);
        self.within("seal_price_cap", settings.seal_price_cap.0, COUNT);
        self.within("dismiss_refund", settings.dismiss_refund.0, SHARE);
        self.within("level_cap", settings.level_cap, LEVEL);
        self.within("level_cost_factor", settings.level_cost_factor, STRENGTH);
        self.within("level_cost_offset", settings.level_cost_offset, STRENGTH_OR_0);
        self.within("base_ms_per_unit", settings.base_ms_per_unit.0, MS_PER_UNIT);
        self.within("min_ms_per_unit", settings.min_ms_per_unit.0, MS_PER_UNIT);
        self.within("pouch_base", settings.pouch_base, STRENGTH);
        self.within("pouch_per_level", settings.pouch_per_level, STRENGTH_OR_0);
        self.within("buff_stack_factor", settings.buff_stack_factor, BUFF_STACK_FACTOR);
        self.within("buff_min_gain", settings.buff_min_gain.0, DURATION);
        self.within("atk_base", settings.atk_base, STRENGTH);
        self.within("atk_per_level", settings.atk_per_level, STRENGTH_OR_0);
        self.within("health_per_level", settings.health_per_level, STRENGTH_OR_0);
        self.within("hit_interval", settings.hit_interval.0, HIT_INTERVAL);
        self.within("recovery", settings.recovery.0, DURATION);
        self.within("enchant_step", settings.enchant_step.0, BONUS);
        self.within("bag_stack", settings.bag_stack, COUNT);
        self.within("account_level_step", settings.account_level_step, COUNT);
        self.within("account_level_cap", settings.account_level_cap, LEVEL);
    }

    fn candidate(&mut self, candidate: &Candidate) {
        self.names("job", [candidate.job], &self.catalog.jobs);
        self.within("gold", candidate.gold.0, COUNT);
        self.within("seals", candidate.seals.0, AMOUNT);
        self.within("level", candidate.level, LEVEL);
        self.within("health", candidate.health, STRENGTH);
        self.within("atk", candidate.atk, STRENGTH_OR_0);
        match &candidate.talent {
            Talent::Gatherer { gather, pouch } => {
                self.within("gather", gather.0, MULTIPLIER);
                self.within("pouch", pouch.0, MULTIPLIER);
            }
            Talent::Warrior => {}
            Talent::Crafter { repertoire } => {
                self.names("repertoire", repertoire.iter().copied(), &self.catalog.items);
            }
        }
    }

    fn site(&mut self, site: &Site) {
        let catalog = self.catalog;
        self.names("job", [site.job], &catalog.jobs);
        self.names("industry", [site.industry], &catalog.industries);
        self.within("level", site.level, LEVEL);
        self.gate(site.unlock);
        if let Some((id, rank)) = site.trait_rank {
            self.names("trait_rank", [id], &catalog.traits);
            self.within("trait_rank", rank, LEVEL);
        }
        if let Some(rare) = site.rare {
            self.names("rare", [rare.item], &catalog.items);
            self.within("chance", rare.chance.0, SHARE);
        }
        match &site.work {
            Work::Gather { item, speed, .. } => {
                self.names("item", [*item], &catalog.items);
                self.within("speed", speed.0, MULTIPLIER);
            }
            Work::Hunt { enemy, drops } => {
                self.enemy(enemy);
                self.names("drops", drops.iter().map(|(item, _)| *item), &catalog.items);
                self.weights("drops", drops);
            }
        }
    }

    pub fn enemy(&mut self, enemy: &Enemy) {
        self.within("health", enemy.health, STRENGTH);
        self.within("damage", enemy.damage, STRENGTH_OR_0);
    }

    /// A table to draw from.
    pub fn weights<T>(&mut self, field: &'static str, rows: &[(T, u32)]) {
        if rows.is_empty() {
            self.fault(field, Flaw::Empty);
        }
        for (_, weight) in rows {
            self.within(field, *weight, STRENGTH);
        }
    }
}
