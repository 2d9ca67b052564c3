//! Dishes that nobody eats, and dishes that give too much.

use std::collections::{BTreeMap, BTreeSet};

use maeul_rules::{
    Catalog, ItemId,
    catalog::{Effect, Items, JobKind},
};

use super::{
    reach::{Thing, Ways, finds},
    reviewer::Reviewer,
};
use crate::tables::{problem::Problem, schema::JobRow, staff::Staff, trial::Trial};

/// The most that the design says food can multiply gathering by. No rule holds it there.
const STATED_FOOD_CEILING: f64 = 2.4;

/// A dish that turns into items at once.
struct InstantDish<'a> {
    id: ItemId,
    ingredients: &'a Items,
    /// What eating it can give more of than it costs.
    surplus: BTreeSet<ItemId>,
}

impl Reviewer<'_> {
    pub(super) fn eaters(&mut self) {
        let catalog = self.catalog;
        let jobs: BTreeMap<_, _> =
            catalog.candidates.iter().map(|(_, one)| (one.job, one.talent.kind())).collect();
        for (id, dish) in catalog.items.iter().filter_map(|(id, item)| Some((id, item.dish()?))) {
            if !jobs.iter().any(|(job, kind)| dish.suits(*job, *kind)) {
                self.warn_of_item(id, "has no eater among the candidates");
            }
        }
    }

    pub(super) fn food_ceilings(&mut self) {
        let catalog = self.catalog;
        let by_job: BTreeMap<_, _> = self.staff.iter().map(|staff| (staff.job, *staff)).collect();
        for row in self.tables.rows::<JobRow>() {
            let gathers =
                catalog.jobs.get(row.tid.get()).is_some_and(|job| job.kind == JobKind::Gatherer);
            let Some(staff) = by_job.get(&row.tid.get()).filter(|_| gathers) else { continue };
            let Some(trial) = Trial::entering(catalog, staff.cheapest, staff.site) else {
                continue;
            };
            let (dishes, pace) = trial.feasted().pace_of_food();
            let pace = (pace * 1000.0).round() / 1000.0;
            if pace > STATED_FOOD_CEILING {
                let dishes: Vec<_> =
                    dishes.iter().filter_map(|id| catalog.items.key(*id)).collect();
                let cause = format!(
                    "gathers at ×{pace} on {}, above the design's food ceiling of ×{STATED_FOOD_CEILING}",
                    dishes.join(" with "),
                );
                self.warn(row.key, cause);
            }
        }
    }

    /// Finds the instant dishes that, alone or together, return all that they are made of.
    /// Cooking and eating take no time, so such a loop makes items without end.
    pub(super) fn loops(&mut self) {
        let catalog = self.catalog;
        let sites = self.staff.iter().filter_map(|staff| {
            Some((
                *staff,
                catalog.jobs.get(staff.job)?.kind,
                finds(catalog, catalog.sites.get(staff.site)?),
            ))
        });
        let sites: Vec<_> = sites.collect();
        let mut looping: Vec<_> = catalog
            .items
            .iter()
            .filter_map(|(id, _)| InstantDish::of(catalog, id, &sites))
            .collect();
        loop {
            let mut ways = Ways::default();
            let surplus: BTreeSet<_> = looping.iter().flat_map(|dish| &dish.surplus).collect();
            surplus.into_iter().for_each(|item| ways.add(Thing::Item(*item), &Items::new(), &[]));
            for (id, item) in catalog.items.iter() {
                item.recipe
                    .iter()
                    .for_each(|made| ways.add(Thing::Item(id), &made.ingredients, &[]));
            }
            let free = ways.reached();
            let before = looping.len();
            looping
                .retain(|dish| dish.ingredients.keys().all(|id| free.contains(&Thing::Item(*id))));
            if looping.len() == before {
                break;
            }
        }
        for dish in looping {
            let cause = "can pay for its own ingredients: instant dishes return more of each \
                         than it takes, so a player can make items from nothing";
            self.warnings.extend(self.about_item(dish.id, cause).map(Problem::serious));
        }
    }
}

impl<'a> InstantDish<'a> {
    fn of(
        catalog: &'a Catalog,
        id: ItemId,
        sites: &[(Staff, JobKind, Vec<ItemId>)],
    ) -> Option<Self> {
        let item = catalog.items.get(id)?;
        let dish = item.dish()?;
        let ingredients = &item.recipe.as_ref()?.ingredients;
        if !matches!(dish.effect, Effect::Harvest(_) | Effect::BattleDamage(_)) {
            return None;
        }
        let mut surplus = BTreeSet::new();
        for (staff, _, finds) in sites.iter().filter(|(at, kind, _)| dish.suits(at.job, *kind)) {
            for find in finds {
                let repays = |cost: &u64| most_of(catalog, *find, id, staff) >= Some(*cost as f64);
                if !surplus.contains(find) && ingredients.get(find).is_none_or(repays) {
                    surplus.insert(*find);
                }
            }
        }
        Some(Self { id, ingredients, surplus })
    }
}

/// The most of an item that one dish can return at a site, on average.
fn most_of(catalog: &Catalog, item: ItemId, dish: ItemId, staff: &Staff) -> Option<f64> {
    let peak = Trial::at_peak(catalog, staff.strongest, staff.site)?.feasted();
    let per_unit = |trial: &Trial| trial.items_per_unit().get(&item).copied().unwrap_or(0.0);
    Some(peak.units_from(dish)? * per_unit(&peak).max(per_unit(&peak.clone().without_rarity())))
}
