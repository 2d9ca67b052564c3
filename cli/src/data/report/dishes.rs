use maeul_data::tables::{Staff, Trial};
use maeul_rules::{
    Catalog, Health, ItemId, Timestamp,
    catalog::{Boost, Dish, Effect, Item},
};
use maud::{Markup, html};

use super::{
    html::{name, table, whole},
    study::Study,
};
use crate::data::words::{effect, grouped, keys};

/// The richest site is not always where a dish does most: a ward needs an enemy that hurts.
const SITES_TRIED: usize = 8;

impl Study<'_> {
    pub(super) fn dishes(&self) -> Markup {
        let headings = [
            "Dish",
            "Effect",
            ">Ingredients",
            ">Sells for",
            ">Worth at first",
            ">× cost",
            ">Worth at the peak",
            ">× cost",
        ];
        let mut richest: Vec<_> = (self.staff.iter())
            .filter_map(|at| Some((at, Trial::at_peak(self.roomy, at.strongest, at.site)?)))
            .map(|(at, peak)| (at, self.gold_per_hour(&peak)))
            .collect();
        richest.sort_by(|a, b| b.1.total_cmp(&a.1));
        let richest: Vec<_> = richest.into_iter().map(|(at, _)| *at).collect();
        let body = html! {
            @for (id, item) in self.catalog.items.iter() {
                @if let Some(dish) = item.dish() { (self.dish(id, item, dish, &richest)) }
            }
        };
        html! {
            p {
                b { "Worth" } " is the gold that eating one adds, against the same villager without it.
                " b { "At first" } " is the cheapest eater at the lowest-numbered site that suits the
                dish, and " b { "the peak" } " is the best of the " (SITES_TRIED) " richest sites.
                " b { "Cost" } " is what the
                ingredients sell for, or the dish itself if it has no recipe. A pouch dish is left
                uncollected while it lasts, and a heal raises a warrior who has just fallen."
            }
            (table(&headings, body))
        }
    }

    fn dish(&self, id: ItemId, item: &Item, dish: &Dish, richest: &[Staff]) -> Markup {
        let ingredients = item.recipe.as_ref().map(|recipe| {
            recipe.ingredients.iter().map(|(id, count)| self.price(*id) * *count as f64).sum()
        });
        let cost = ingredients.unwrap_or(self.price(id));
        let eats = |at: &&Staff| {
            self.catalog.jobs.get(at.job).is_some_and(|job| dish.suits(at.job, job.kind))
        };
        let catalog = self.catalog_for(dish);
        let first = self.staff.iter().find(eats);
        let first = first.and_then(|at| Trial::entering(catalog, at.cheapest, at.site));
        let first = first.and_then(|eater| self.worth(id, dish, eater));
        let peak = (richest.iter().filter(eats).take(SITES_TRIED))
            .filter_map(|at| self.worth(id, dish, Trial::at_peak(catalog, at.strongest, at.site)?))
            .max_by(f64::total_cmp);
        html! { tr {
            td { (item.icon) " " (name(&item.name)) }
            td {
                (effect(dish.effect))
                @if !dish.roles.is_empty() { " " small { (keys(&self.catalog.jobs, &dish.roles)) } }
            }
            td.n { (ingredients.map_or("—".into(), whole)) }
            td.n { (grouped(item.price.0)) }
            @for worth in [first, peak] {
                @if let Some(worth) = worth {
                    td.n.derived { (whole(worth)) }
                    td.n.derived.loss[worth < cost] { (format!("×{:.1}", worth / cost)) }
                } @else {
                    td.n.derived colspan="2" { small { "no eater" } }
                }
            }
        } }
    }

    /// A larger pouch is worth something only where pouches fill.
    fn catalog_for(&self, dish: &Dish) -> &Catalog {
        match dish.effect {
            Effect::Buff { boost: Boost::PouchCap(_), .. } => self.catalog,
            _ => self.roomy,
        }
    }

    fn worth(&self, id: ItemId, dish: &Dish, eater: Trial) -> Option<f64> {
        let gain = |eater: &Trial, time| {
            Some(eater.fed(id)?.units_after(time) as f64 - eater.units_after(time) as f64)
        };
        let units = match dish.effect {
            Effect::Harvest(_) | Effect::BattleDamage(_) => eater.units_from(id)?,
            Effect::Buff { duration, .. } => gain(&eater, duration)?,
            Effect::Gold(gold) => return Some(gold.0 as f64),
            Effect::Heal(_) => {
                let fallen = eater.clone().with_health(Health::Fallen { at: Timestamp(0) });
                gain(&fallen, self.catalog.settings.recovery)?
            }
        };
        Some(units * self.gold_per_unit(&eater))
    }
}
