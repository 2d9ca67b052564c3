//! What the tables said when a workbook last agreed with them. Against it, the workbook's own
//! changes can be told from those that others have made to the tables since.
//!
//! An export records it in a hidden sheet. A workbook is never rewritten, so an import or a publish
//! records the next one in a file beside it.
//!
//! A workbook that is saved under a new name continues from the old name's file. If it lacks a change
//! that the file records, it may have been copied before that change, or have been edited back since.
//! Only its owner knows which, so that is a conflict.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use maeul_data::{
    Files,
    tables::{Side, Tables},
};
use serde::{Deserialize, Serialize};

use super::Book;
use crate::data::{
    base::{Base, pack, unpack},
    folder,
};

pub const SHEET: &str = "_Exported";
pub const BASE_SHEET: &str = "_Base";
const DAMAGED: &str =
    "the workbook's record of its export is damaged; export it again, or add --overwrite";

/// Forgets the imports of the workbook that was at this path.
pub fn forget(workbook: &Path) {
    fs::remove_file(imports_file(workbook)).ok();
}

fn imports_file(workbook: &Path) -> PathBuf {
    let name = workbook.file_name().unwrap_or_default().to_string_lossy();
    workbook.with_file_name(format!(".{name}.imported"))
}

#[derive(Serialize, Deserialize)]
struct Imports {
    /// Tells this workbook from another that has taken its name.
    exported: String,
    /// The record of the last import into each folder. Format 2 kept one for each server too.
    targets: BTreeMap<String, String>,
    /// The workbook's base, once it has been published from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base: Option<String>,
}

/// Of one workbook, for one folder or server.
pub struct Baseline {
    file: PathBuf,
    exported: String,
    target: String,
}

impl Baseline {
    pub fn new(workbook: &Path, exported: &str, target: &str) -> Self {
        Self { file: imports_file(workbook), exported: exported.into(), target: target.into() }
    }

    /// For an import.
    pub fn tables(&self, book: &Book) -> Result<Tables> {
        if let Some(record) = self.imports().targets.get(&self.target) {
            return tables_of(record);
        }
        let Some((original, record)) = self.of_original(|it| it.targets.get(&self.target).cloned())
        else {
            return tables_of(&self.exported);
        };
        let imported = tables_of(&record)?;
        let conflicts = self.lacked(book, &imported, &original)?;
        if !conflicts.is_empty() {
            bail!(
                "this is a copy of {original}, so nothing was written\n{conflicts}\
                 Make those rows agree, or add --overwrite to take the workbook as it is."
            );
        }
        Ok(imported)
    }

    pub fn move_to(&self, files: &Files) -> Result<()> {
        let mut imports = self.imports();
        let record = pack(files)?;
        if imports.targets.insert(self.target.clone(), record.clone()) == Some(record) {
            return Ok(());
        }
        self.save(&imports)
    }

    /// For a publish.
    pub fn base(&self, book: &Book, winner: Option<Side>) -> Result<Base> {
        let imports = self.imports();
        if let Some(record) = &imports.base {
            return unpack(record).context(DAMAGED);
        }
        if let Some(base) = self.base_of_original(book, winner)? {
            return Ok(base);
        }
        // That of the folder which the workbook came from.
        if let Some(record) = &book.base {
            return unpack(record).context(DAMAGED);
        }
        let records = imports.targets.get(&self.target).into_iter().chain([&self.exported]);
        let origins = records.filter(|record| !record.is_empty()).map(|record| unpack(record));
        Ok(Base::exported(origins.collect::<Result<_>>().context(DAMAGED)?))
    }

    fn base_of_original(&self, book: &Book, winner: Option<Side>) -> Result<Option<Base>> {
        let Some((original, record)) = self.of_original(|it| it.base.clone()) else {
            return Ok(None);
        };
        let base: Base = unpack(&record).context(DAMAGED)?;
        let Some(published) = base.last_published() else { return Ok(None) };
        let conflicts = self.lacked(book, &published, &original)?;
        match winner {
            _ if conflicts.is_empty() => Ok(Some(base)),
            Some(Side::Ours) => Ok(Some(base)),
            Some(Side::Theirs) => Ok(None),
            None => bail!(
                "this is a copy of {original}, so nothing was published\n{conflicts}\
                 Add --prefer mine to take those changes back, or --prefer theirs to keep them."
            ),
        }
    }

    /// The latest such record of another workbook in this folder that is from the same export, with
    /// that workbook's name.
    fn of_original(&self, record: impl Fn(&Imports) -> Option<String>) -> Option<(String, String)> {
        let folder = std::path::absolute(&self.file).ok()?.parent()?.read_dir().ok()?;
        let found = folder.flatten().filter_map(|file| {
            let name = file.file_name().into_string().ok()?;
            let name = name.strip_prefix('.')?.strip_suffix(".imported")?.to_owned();
            let imports = self.read(&file.path()).filter(|_| !self.exported.is_empty())?;
            Some((file.metadata().ok()?.modified().ok()?, name, record(&imports)?))
        });
        found.max().map(|(_, name, record)| (name, record))
    }

    /// A line for each row in which `taken` differs from the export, and the workbook does not.
    fn lacked(&self, book: &Book, taken: &Tables, original: &str) -> Result<String> {
        let held = book.laid_over(taken);
        let whole = held.with_changes([&tables_of(&self.exported)?, taken], Side::Ours);
        let words = format!("lacks a change that came from {original}");
        let lacked = held.changes_to(&whole);
        Ok(lacked.iter().map(|it| format!("conflict: {}\n", it.told(&words))).collect())
    }

    pub fn save_base(&self, base: &Base) -> Result<()> {
        self.save(&Imports { base: Some(pack(base)?), ..self.imports() })
    }

    fn save(&self, imports: &Imports) -> Result<()> {
        folder::save_whole(&self.file, &serde_json::to_vec(imports)?)
            .with_context(|| format!("cannot write {}", self.file.display()))
    }

    fn imports(&self) -> Imports {
        let exported = self.exported.clone();
        self.read(&self.file).unwrap_or(Imports { exported, targets: BTreeMap::new(), base: None })
    }

    /// None unless it is about this export.
    fn read(&self, file: &Path) -> Option<Imports> {
        let imports: Imports = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
        (imports.exported == self.exported).then_some(imports)
    }
}

fn tables_of(record: &str) -> Result<Tables> {
    Ok(Tables::from_files(&unpack(record).context(DAMAGED)?))
}
