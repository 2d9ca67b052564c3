//! Units become items, through rare finds, drop tables and yield.

use std::mem::take;

use crate::{
    Labor, Tally, Trade, Villager, Worker,
    catalog::Items,
    draws::{DrawKind, Draws, row_of, total_weight},
    outcome::merge,
    player::Packed,
    units::{Permille, count_up},
};

impl Villager {
    /// Draws what is still undrawn in the pouch, by the worker's present figures.
    pub(crate) fn pack(&mut self, worker: &Worker<'_>, seed: u64) {
        let Some(post) = &mut self.post else { return };
        let units = post.units.saturating_sub(self.packed.units);
        let mut haul = Haul::new(worker, seed, self.recruitment);
        haul.find(units, &mut post.finds);
        if let Labor::Fighting(fight) = &mut post.labor {
            haul.find_bonus(take(&mut fight.bonus_drops), &mut fight.bonus_finds);
        }
        haul.find_bonus(take(&mut self.windfall.units), &mut self.windfall.finds);
        haul.add_to(&mut self.packed);
    }
}

/// The items that one worker is bringing in.
pub(crate) struct Haul<'a> {
    worker: &'a Worker<'a>,
    seed: u64,
    recruitment: u64,
    units: u64,
    items: Items,
}

impl<'a> Haul<'a> {
    pub fn new(worker: &'a Worker<'a>, seed: u64, recruitment: u64) -> Self {
        Self { worker, seed, recruitment, units: 0, items: Items::new() }
    }

    pub fn find(&mut self, units: u64, tally: &mut Tally) {
        self.units += units;
        self.draw(units, tally, DrawKind::Rare, DrawKind::Drop);
    }

    /// What a loot bonus adds has draws of its own, and is no experience.
    fn find_bonus(&mut self, units: u64, tally: &mut Tally) {
        self.draw(units, tally, DrawKind::BonusRare, DrawKind::BonusDrop);
    }

    pub fn add_to(self, packed: &mut Packed) {
        count_up(&mut packed.units, self.units);
        match self.worker.trade {
            Trade::Gatherer(_) => count_up(&mut packed.resources, self.items.values().sum()),
            Trade::Warrior(_) => count_up(&mut packed.clears, self.units),
        }
        merge(&mut packed.items, &self.items);
    }

    /// Unit by unit, so that the sum is the same however collections split them.
    fn draw(&mut self, units: u64, tally: &mut Tally, rare: DrawKind, drop: DrawKind) {
        let [rares, drops] = [rare, drop].map(|kind| Draws::new(self.seed, self.recruitment, kind));
        let table = match self.worker.trade {
            Trade::Gatherer(gatherer) => &[(gatherer.item, 1)],
            Trade::Warrior(warrior) => warrior.drops,
        };
        let total_weight = total_weight(table);
        let rare_chance = self.worker.rare.map_or(0, |rare| rare.chance.0.into());
        let yields = self.worker.yields.total();
        let one = Permille::ONE.0;

        let mut rare_finds = 0;
        let mut finds_by_row = vec![0; table.len()];
        for _ in 0..units {
            let count = tally.drawn;
            let earned = (tally.carry + yields).0;
            *tally = Tally { drawn: count.wrapping_add(1), carry: Permille(earned % one) };
            let finds = if rares.below(count, one.into()) < rare_chance {
                Some(&mut rare_finds)
            } else if table.len() == 1 {
                finds_by_row.first_mut()
            } else {
                finds_by_row.get_mut(row_of(table, drops.below(count, total_weight)))
            };
            if let Some(finds) = finds {
                *finds += u64::from(earned / one);
            }
        }
        let ordinary = table.iter().map(|(item, _)| *item).zip(finds_by_row);
        let found = ordinary.chain(self.worker.rare.map(|rare| (rare.item, rare_finds)));
        for (item, finds) in found.filter(|(_, finds)| *finds > 0) {
            *self.items.entry(item).or_default() += finds;
        }
    }
}
