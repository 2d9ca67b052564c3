//! The changes that one publish made, and the edition that holds them.

use maeul_data::{
    Files,
    tables::{Side, Tables},
};
use serde::{Deserialize, Serialize};

use super::deployment::EditionId;

/// How many a source keeps apart, to tell a rollback of them from somebody's later change.
pub const MAX_PUBLICATIONS: usize = 32;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Publication {
    pub edition: EditionId,
    /// Once it has, it cannot be withdrawn, and the deployment is not asked again.
    pub has_started: bool,
    /// Only the files that it changed.
    before: Files,
    after: Files,
}

impl Publication {
    pub fn new(edition: EditionId, changes: [&Tables; 2]) -> Self {
        let [before, after] = changes.map(Tables::files);
        let differing = |files: &Files, other: &Files| -> Files {
            files.clone().into_iter().filter(|(name, text)| other.get(name) != Some(text)).collect()
        };
        let (before, after) = (differing(&before, &after), differing(&after, &before));
        Self { edition, has_started: false, before, after }
    }

    pub fn is_empty(&self) -> bool {
        let [before, after] = self.tables();
        before.has_rows_of(&after)
    }

    /// Where `tables` have a third value, [`Side::Ours`] keeps it.
    pub fn applied_to(&self, tables: &Tables, winner: Side) -> Tables {
        tables.with_changes(self.tables().each_ref(), winner)
    }

    pub fn taken_from(&self, tables: &Tables) -> Tables {
        let [before, after] = self.tables();
        tables.with_changes([&after, &before], Side::Theirs)
    }

    /// Only the changes that `tables` have too.
    pub fn shared_with(&self, tables: &Tables) -> Self {
        let [before, after] = self.tables();
        let before = before.with_changes([tables, &after], Side::Theirs);
        Self::new(self.edition.clone(), [&before, &after])
    }

    fn tables(&self) -> [Tables; 2] {
        [&self.before, &self.after].map(Tables::from_files)
    }
}
