//! Items and products.

use std::{
    collections::{HashMap, HashSet},
    mem::discriminant,
};

use super::{
    fault::{Flaw, Place},
    inspector::Inspector,
};
use crate::catalog::{Boost, Dish, Effect, Equipment, Item, ItemKind, JobKind, bounds::*};

impl Inspector<'_> {
    pub fn goods(&mut self) {
        let catalog = self.catalog;
        self.table(&catalog.items, Place::Item, Self::item);
        self.buff_slots();
        for (index, product) in catalog.products.iter().enumerate() {
            self.place = Place::Product(index);
            self.within("seals", product.seals.0, COUNT);
            self.within("price_cents", product.price_cents, COUNT);
        }
    }

    fn item(&mut self, item: &Item) {
        self.within("price", item.price.0, COUNT);
        if let Some(level) = item.craft_level {
            self.within("craft_level", level, LEVEL);
        }
        if let Some(recipe) = &item.recipe {
            self.names("job", [recipe.job], &self.catalog.jobs);
            self.within("tier", recipe.tier, TIER);
            self.items("ingredients", &recipe.ingredients);
            self.gate(recipe.unlock);
        }
        match &item.kind {
            ItemKind::Material | ItemKind::Tribute => {}
            ItemKind::Dish(dish) => self.dish(dish),
            ItemKind::Equipment(equipment) => self.equipment(equipment),
        }
    }

    fn dish(&mut self, dish: &Dish) {
        self.names("roles", dish.roles.iter().copied(), &self.catalog.jobs);
        match dish.effect {
            Effect::Harvest(time) | Effect::BattleDamage(time) => {
                self.within("duration", time.0, DURATION);
            }
            Effect::Heal(share) => self.within("effect", share.0, HEAL),
            Effect::Gold(gold) => self.within("effect", gold.0, COUNT),
            Effect::Buff { boost, duration } => {
                self.boost(boost);
                self.within("duration", duration.0, DURATION);
            }
        }
    }

    pub fn boost(&mut self, boost: Boost) {
        match boost {
            Boost::GatherRate(by) | Boost::PouchCap(by) | Boost::WarriorAtk(by) => {
                self.within("boost", by.0, BUFF_MULTIPLIER);
            }
            Boost::LootBonus(extra) => self.within("boost", extra, EXTRA_DROPS),
            Boost::DamageReduction(left) => self.within("boost", left.0, SHARE),
        }
    }

    fn equipment(&mut self, equipment: &Equipment) {
        self.names("jobs", equipment.jobs.iter().copied(), &self.catalog.jobs);
        self.within("speed", equipment.speed.0, BONUS);
        self.within("pouch", equipment.pouch.0, BONUS);
        self.within("attack", equipment.attack.0, BONUS);
        self.within("health", equipment.health.0, BONUS);
    }

    /// Blames each dish that gives a job a slot past the limit.
    fn buff_slots(&mut self) {
        let catalog = self.catalog;
        let mut buffs = Vec::new();
        for (id, item) in catalog.items.iter() {
            if let Some(Dish { effect: Effect::Buff { boost, .. }, roles }) = item.dish() {
                buffs.push((id, discriminant(boost), roles));
            }
        }
        // The slot with no roles is every job's, so it is counted apart.
        let for_everyone = buffs.iter().filter(|(_, _, roles)| roles.is_empty());
        let for_everyone: HashSet<_> = for_everyone.map(|(_, kind, _)| *kind).collect();
        let mut slots: HashMap<_, HashSet<_>> = HashMap::new();
        for (id, kind, roles) in buffs {
            self.place = Place::Item(id);
            let room = MAX_BUFF_SLOTS - usize::from(for_everyone.contains(&kind));
            for &job in roles {
                let eats = catalog.jobs.get(job).is_some_and(|job| job.kind != JobKind::Crafter);
                let taken = slots.entry((kind, job)).or_default();
                if eats && taken.insert(roles) && taken.len() > room {
                    self.fault("roles", Flaw::TooManySlots { job });
                }
            }
        }
    }
}
