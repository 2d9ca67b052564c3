//! Worksites and hunting grounds.

use maeul_rules::catalog::JobKind;

use super::checker::Checker;
use crate::tables::schema::{GroundRow, WorksiteRow};

impl Checker<'_> {
    pub(super) fn sites(&mut self) {
        let tables = self.tables;
        self.jobs_are(JobKind::Gatherer, tables.rows().map(|row: WorksiteRow| row.job));
        self.jobs_are(JobKind::Warrior, tables.rows().map(|row: GroundRow| row.job));
        for row in tables.sites() {
            self.level(row.level);
            self.filled_if(row.trait_gate.is_filled(), row.trait_rank, row.trait_gate);
            if !row.rare_item.is_filled() {
                self.filled_if(false, row.rare_chance, row.rare_item);
            }
            if let Some(gate) = row.trait_gate.maybe().and_then(|id| self.catalog.traits.get(id))
                && (1..row.trait_rank.get()).contains(&gate.max_rank)
            {
                let cause = format!("is above {}'s MaxRank of {}", gate.key, gate.max_rank);
                self.fail(row.trait_rank, cause);
            }
        }
    }
}
