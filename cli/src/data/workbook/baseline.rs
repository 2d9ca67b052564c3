//! What the tables said when a workbook last agreed with them. Against it, the workbook's own
//! changes can be told from those that others have made to the tables since.
//!
//! An export records it in a hidden sheet. A workbook is never rewritten, so an import or a publish
//! records the next one in a file beside it. A workbook that is saved under a new name continues from
//! the old name's file.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use maeul_data::tables::{Side, Tables};
use serde::{Deserialize, Serialize};

use super::{Book, edits::Edits};
use crate::data::{
    base::{Base, pack, unpack},
    folder::{self, Folder},
    publication::Publication,
};

pub const SHEET: &str = "_Exported";
pub const BASE_SHEET: &str = "_Base";
const DAMAGED: &str =
    "the workbook's record of its export is damaged; export it again, or add --overwrite";

/// Forgets the imports of the workbook that was at this path.
pub fn forget(workbook: &Path) {
    fs::remove_file(imports_file(workbook)).ok();
}

/// Notes that a new workbook, whose record is `exported`, holds the same edits as this folder.
pub fn link(workbook: &Path, exported: String, dir: &Path, held: &Tables) -> Result<()> {
    let (file, target) = (imports_file(workbook), folder::name(dir));
    let targets = BTreeMap::from([(target.clone(), exported.clone())]);
    let imports = Imports { exported, targets, ..Imports::default() };
    Baseline { file, imports, target, exported_with: None }.save(held, |_| ())
}

fn imports_file(workbook: &Path) -> PathBuf {
    let name = workbook.file_name().unwrap_or_default().to_string_lossy();
    workbook.with_file_name(format!(".{name}.imported"))
}

#[derive(Default, Serialize, Deserialize)]
struct Imports {
    /// Tells this workbook from another that has taken its name.
    exported: String,
    /// The record of the last import into each folder, or export from it. Format 2 kept one for each
    /// server too.
    targets: BTreeMap<String, String>,
    /// The workbook's base, once it has been published from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    base: Option<String>,
    /// A packed [`Edits`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edits: Option<String>,
    /// What folders had published of the workbook's edits by its last import.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    heard: Option<String>,
}

/// Of one workbook, for one folder or server.
pub struct Baseline {
    file: PathBuf,
    imports: Imports,
    target: String,
    /// The base of the folder that the workbook came from.
    exported_with: Option<String>,
}

impl Baseline {
    /// A copy continues from its original's file, unless that is a conflict. Then [`Side::Ours`]
    /// counts the differences as the copy's edits, and [`Side::Theirs`] starts from the export.
    pub fn open(
        (workbook, book): (&Path, &Book),
        target: &str,
        winner: Option<Side>,
        advice: &str,
    ) -> Result<Self> {
        let (file, exported) = (imports_file(workbook), book.record.clone().unwrap_or_default());
        let mut imports = read(&file, &exported);
        if imports.is_none()
            && let Some((name, original)) = original_of(workbook, &exported)
            && let Some(Ok(edits)) = original.edits.as_deref().map(unpack::<Edits>)
        {
            let conflicts = edits.conflicts(book, &name);
            imports = match winner {
                _ if conflicts.is_empty() => Some(original),
                Some(Side::Ours) => Some(original),
                Some(Side::Theirs) => None,
                None => bail!("this is a copy of {name}, so nothing changed\n{conflicts}{advice}"),
            };
        }
        let imports = imports.unwrap_or(Imports { exported, ..Imports::default() });
        Ok(Self { file, imports, target: target.into(), exported_with: book.base.clone() })
    }

    /// What the workbook last agreed on with this folder.
    pub fn tables(&self, folder: &Tables) -> Result<Tables> {
        let agreed =
            tables_in(self.imports.targets.get(&self.target).unwrap_or(&self.imports.exported))?;
        let Some(edits) = &self.imports.edits else { return Ok(agreed) };
        Ok(unpack::<Edits>(edits).context(DAMAGED)?.agreed_with(folder, &agreed))
    }

    pub fn move_to(self, held: &Tables) -> Result<()> {
        let (target, record) = (self.target.clone(), pack(&held.files())?);
        // Which edits the folder has published can be told only from the record that this replaces.
        let heard = self.base().ok().map(|base| Vec::from_iter(base.journal.into_others()));
        let heard = heard.as_ref().map(pack).transpose()?;
        self.save(held, |imports| {
            imports.targets.insert(target, record);
            imports.heard = heard.or(imports.heard.take());
        })
    }

    /// For a publish.
    pub fn base(&self) -> Result<Base> {
        let mut base = self.own_base()?;
        if let Some(heard) = &self.imports.heard {
            base.journal.hear_of(unpack::<Vec<_>>(heard).context(DAMAGED)?);
        }
        for (dir, record) in self.folders() {
            let Some(folder) = Base::of_folder(dir)? else { continue };
            let (published, shared) = (folder.journal.news_for(&base.journal), tables_in(record)?);
            base.journal.hear_of(published.iter().map(|it| it.shared_with(&shared)));
        }
        Ok(base)
    }

    /// What has been published from the workbook itself.
    pub fn published(&self) -> Result<Vec<Publication>> {
        let Some(base) = &self.imports.base else { return Ok(Vec::new()) };
        let [base, exported] = [Some(base), self.exported_with.as_ref()].map(|record| {
            record.map_or(Ok(Base::default()), |record| unpack(record)).context(DAMAGED)
        });
        Ok(base?.journal.unknown_to(&exported?.journal))
    }

    /// The folder's base, once it has heard of these. None if it needs no change. A folder with no
    /// base would be published whole, so it gets the tables of the export as one.
    pub fn told(&self, dir: &Path, published: Vec<Publication>) -> Result<Option<Base>> {
        if published.iter().all(Publication::is_empty) {
            return Ok(None);
        }
        let mut base = match Base::of_folder(dir)? {
            Some(base) => base,
            None if self.imports.exported.is_empty() => return Ok(None),
            None => Base::exported(vec![unpack(&self.imports.exported).context(DAMAGED)?]),
        };
        base.journal.hear_of(published);
        Ok(Some(base))
    }

    /// Tells each folder that holds edits of the workbook which of them this has published.
    pub fn announce(&self, publication: &Publication) -> Result<()> {
        for (dir, record) in self.folders() {
            let _locked = Folder::open(dir)?;
            if let Some(base) =
                self.told(dir, vec![publication.shared_with(&tables_in(record)?)])?
            {
                base.save_in(dir)?;
            }
        }
        Ok(())
    }

    /// Those of the targets that are folders, and are still there.
    fn folders(&self) -> impl Iterator<Item = (&Path, &String)> {
        let targets = self.imports.targets.iter().map(|(dir, record)| (Path::new(dir), record));
        targets.filter(|(dir, _)| dir.is_dir())
    }

    fn own_base(&self) -> Result<Base> {
        let Imports { exported, targets, base, .. } = &self.imports;
        if let Some(record) = base.as_ref().or(self.exported_with.as_ref()) {
            return unpack(record).context(DAMAGED);
        }
        let records = targets.get(&self.target).into_iter().chain([exported]);
        let origins = records.filter(|record| !record.is_empty()).map(|record| unpack(record));
        Ok(Base::exported(origins.collect::<Result<_>>().context(DAMAGED)?))
    }

    pub fn save_base(self, base: &Base, held: &Tables) -> Result<()> {
        let record = pack(base)?;
        self.save(held, |imports| imports.base = Some(record))
    }

    fn save(self, held: &Tables, change: impl FnOnce(&mut Imports)) -> Result<()> {
        // Read again, as an import may have run while a publish was waiting for its answer.
        let mut imports = read(&self.file, &self.imports.exported).unwrap_or(self.imports);
        change(&mut imports);
        // A workbook that no export made has no record, and so no copies that could be known.
        let so_far = match &imports.edits {
            Some(edits) => unpack(edits),
            None => unpack(&imports.exported).map(Edits::none),
        };
        imports.edits = so_far.ok().map(|edits| pack(&edits.then(held))).transpose()?;
        folder::save_whole(&self.file, &serde_json::to_vec(&imports)?)
            .with_context(|| format!("cannot write {}", self.file.display()))
    }
}

fn tables_in(record: &str) -> Result<Tables> {
    Ok(Tables::from_files(&unpack(record).context(DAMAGED)?))
}

/// None unless it is about this export.
fn read(file: &Path, exported: &str) -> Option<Imports> {
    let imports: Imports = serde_json::from_slice(&fs::read(file).ok()?).ok()?;
    (imports.exported == exported).then_some(imports)
}

/// Of the workbooks in this one's folder that are from the same export, the one that was used last.
fn original_of(workbook: &Path, exported: &str) -> Option<(String, Imports)> {
    let folder = std::path::absolute(workbook).ok()?.parent()?.read_dir().ok()?;
    let found = folder.flatten().filter_map(|file| {
        let name = file.file_name().into_string().ok()?;
        let name = name.strip_prefix('.')?.strip_suffix(".imported")?.to_owned();
        Some((file.metadata().ok()?.modified().ok()?, name, read(&file.path(), exported)?))
    });
    found.max_by_key(|(used_at, ..)| *used_at).map(|(_, name, imports)| (name, imports))
}
