//! The cells that a workbook has ever changed, by which a copy of it is checked.
//!
//! If a copy has another value in one of them, it may have been made before that change, or have
//! been edited since. Only its owner knows which, so that is a conflict.

use maeul_data::{
    Files,
    tables::{Side, Tables},
};
use serde::{Deserialize, Serialize};

use super::Book;

#[derive(Serialize, Deserialize)]
pub struct Edits {
    /// What the workbook held at its last import or publish.
    last: Files,
    /// The same, but each cell that has ever changed has the value that it had before.
    earlier: Files,
}

impl Edits {
    pub fn none(exported: Files) -> Self {
        Self { last: exported.clone(), earlier: exported }
    }

    /// Once the workbook holds these tables.
    pub fn then(self, held: &Tables) -> Self {
        let [last, earlier] = self.tables();
        let earlier = earlier.with_changes([held, &last], Side::Theirs);
        Self { last: held.files(), earlier: earlier.files() }
    }

    /// A line for each.
    pub fn conflicts(&self, copy: &Book, original: &str) -> String {
        let [last, earlier] = self.tables();
        let held = copy.laid_over(&last);
        let in_step = held.with_changes([&earlier, &last], Side::Theirs);
        let words = format!("would change what came from {original}");
        let changes = in_step.changes_to(&held);
        changes.iter().map(|change| format!("conflict: {}\n", change.told(&words))).collect()
    }

    /// `agreed`, with each cell in which `folder` already has what the workbook last held. A pull can
    /// bring a workbook's published edits there.
    pub fn agreed_with(&self, folder: &Tables, agreed: &Tables) -> Tables {
        let without = folder.with_changes([&Tables::from_files(&self.last), agreed], Side::Ours);
        agreed.with_changes([&without, folder], Side::Theirs)
    }

    fn tables(&self) -> [Tables; 2] {
        [&self.last, &self.earlier].map(Tables::from_files)
    }
}
