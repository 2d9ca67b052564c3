use std::collections::BTreeMap;

use maeul_data::tables::{Staff, Trial};
use maeul_rules::{ItemId, Millis, Trade};
use maud::{Markup, html};

use super::{
    html::{name, table, whole},
    study::Study,
};
use crate::data::words::{grouped, key, keys, times};

/// A job's strongest candidate at their peak, on the best food.
struct Ceiling {
    staff: Staff,
    cells: Markup,
    is_warrior: bool,
    /// Units a minute, or attack.
    most: f64,
}

impl Study<'_> {
    pub(super) fn ceilings(&self) -> Markup {
        let mut best: BTreeMap<_, Ceiling> = BTreeMap::new();
        for ceiling in self.staff.iter().filter_map(|staff| self.ceiling(*staff)) {
            if best.get(&ceiling.staff.job).is_none_or(|known| ceiling.most > known.most) {
                best.insert(ceiling.staff.job, ceiling);
            }
        }
        let rows = |of_warriors| {
            html! {
                @for (job, ceiling) in best.iter().filter(|(_, it)| it.is_warrior == of_warriors) {
                    @if let Some(job) = self.catalog.jobs.get(*job) { tr {
                        td { (job.icon) " " (name(&job.name)) }
                        td { code { (key(&self.catalog.candidates, ceiling.staff.strongest)) } }
                        (ceiling.cells)
                        td.n.derived { b { (whole(ceiling.most)) } }
                    } }
                }
            }
        };
        let speed = [
            "Job",
            "Candidate",
            "Best food",
            ">Food",
            ">Equipment",
            ">Together",
            ">Adds",
            ">ms a unit",
            ">Units a minute",
        ];
        let attack = ["Job", "Candidate", "Best food", ">Food", ">ATK", ">Adds", ">ATK with all"];
        html! {
            p {
                "The most that the rules allow: each job at its peak, under the strongest dish of
                every buff slot. Equipment is fully enchanted, and includes what only a grant can
                give. Adds are traits, nodes and facilities. No unit takes less than "
                (grouped(self.catalog.settings.min_ms_per_unit.0)) " ms, but food works past that."
            }
            (table(&speed, rows(false)))
            (table(&attack, rows(true)))
        }
    }

    fn ceiling(&self, staff: Staff) -> Option<Ceiling> {
        let trial = Trial::at_peak(self.catalog, staff.strongest, staff.site)?.feasted();
        let (dishes, food) = trial.pace_of_food();
        trial.look(|worker| {
            let adds = worker.speed.total();
            let (figures, most) = match worker.trade {
                Trade::Gatherer(it) => {
                    let Millis(ms) = it.ms_per_unit;
                    let together = multiplier(food * f64::from(it.equipment.0) / 1000.0);
                    let figures = vec![times(it.equipment), together, times(adds), grouped(ms)];
                    (figures, food * 60_000.0 / ms as f64)
                }
                Trade::Warrior(it) => {
                    let most = it.atk as f64 * food * f64::from(adds.0) / 1000.0;
                    (vec![grouped(it.atk), times(adds)], most)
                }
            };
            let cells = self.cells(&dishes, food, &figures);
            Ceiling { staff, cells, is_warrior: worker.warrior().is_some(), most }
        })
    }

    fn cells(&self, dishes: &[ItemId], food: f64, figures: &[String]) -> Markup {
        html! {
            td.wrap { (keys(&self.catalog.items, dishes)) }
            td.n { (multiplier(food)) }
            @for figure in figures { td.n { (figure) } }
        }
    }
}

fn multiplier(by: f64) -> String {
    format!("×{}", (by * 1000.0).round() / 1000.0)
}
