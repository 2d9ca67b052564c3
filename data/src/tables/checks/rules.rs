//! What the rules themselves find wrong with the catalog.

use maeul_rules::{Flaw, Place, catalog::bounds::MAX_BUFF_SLOTS};

use super::checker::Checker;
use crate::tables::{
    choices::{Choice, EffectType},
    problem::Problem,
    schema::{DishRow, EventRow},
};

impl Checker<'_> {
    /// Runs last. The other checks name the cell for all but buff slots and crowded events, so any
    /// other fault is an echo, unless they found nothing.
    pub(super) fn rules(&mut self) {
        let Err(faults) = self.catalog.validate() else { return };
        let is_first_to_find = self.errors.is_empty();
        let dishes = self.tables.rows_by(|row: DishRow| row.item);
        let events = self.tables.rows_by(|row: EventRow| row.tid);
        for fault in faults {
            if let Flaw::TooManySlots { job } = fault.flaw
                && let Place::Item(item) = fault.place
                && let Some(row) = dishes.get(&item.0)
                && let Some(dish) = self.catalog.items.get(item).and_then(|item| item.dish())
            {
                let job = self.catalog.jobs.key(job).unwrap_or_default();
                let effect = EffectType::from(dish.effect).name();
                self.fail(
                    row.roles,
                    format!("gives {job} more than {MAX_BUFF_SLOTS} {effect} slots"),
                );
            } else if let Flaw::TooManyEvents | Flaw::TooManyEventsAtOnce = fault.flaw
                && let Place::Event(event) = fault.place
                && let Some(row) = events.get(&event.0)
            {
                self.fail(row.key, fault.flaw.to_string());
            } else if is_first_to_find {
                self.errors.push(Problem::in_file("the catalog", fault.to_string()));
            }
        }
    }
}
