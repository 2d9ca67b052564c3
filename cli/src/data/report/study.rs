//! What every section of the report works from.

use maeul_data::tables::{Staff, Trial};
use maeul_rules::{Catalog, ItemId, Millis};

const HOUR: Millis = Millis(3_600_000);
/// Between three visits a day: twice by day, and the night.
const ABSENCES: [Millis; 3] = [Millis(19_200_000), Millis(19_200_000), Millis(48_000_000)];
/// Long enough for a warrior's falls and rests to even out.
pub const HOURS_PLAYED: u64 = 24;

pub struct Study<'a> {
    pub catalog: &'a Catalog,
    /// The same with pouches that never fill, as for a player who always collects in time.
    pub roomy: &'a Catalog,
    pub staff: Vec<Staff>,
}

impl Study<'_> {
    /// What one unit or drop sells for, on average, rare finds and yield included.
    pub fn gold_per_unit(&self, trial: &Trial) -> f64 {
        trial.items_per_unit().into_iter().map(|(item, count)| count * self.price(item)).sum()
    }

    pub fn gold_per_hour(&self, trial: &Trial) -> f64 {
        units_per_hour(trial) * self.gold_per_unit(trial)
    }

    /// The average of a day's three visits. The trial must have pouches that fill.
    pub fn gold_per_visit(&self, trial: &Trial) -> f64 {
        let units: u64 = ABSENCES.iter().map(|absence| trial.units_after(*absence)).sum();
        units as f64 / ABSENCES.len() as f64 * self.gold_per_unit(trial)
    }

    pub fn price(&self, item: ItemId) -> f64 {
        self.catalog.items.get(item).map_or(0.0, |item| item.price.0 as f64)
    }
}

pub fn units_per_hour(trial: &Trial) -> f64 {
    trial.units_after(HOUR.times(HOURS_PLAYED)) as f64 / HOURS_PLAYED as f64
}
