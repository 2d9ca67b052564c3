//! What the tables said when a workbook last agreed with them. Against it, the workbook's own
//! changes can be told from those that others have made to the tables since.
//!
//! An export records it in a hidden sheet. A workbook is never rewritten, so an import records the
//! next one in a file beside it.

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use data_encoding::BASE64;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use maeul_data::{Files, tables::Tables};
use serde::{Deserialize, Serialize};

pub const SHEET: &str = "_Exported";
const MAX_UNPACKED_BYTES: u64 = 64 << 20;

/// Packed, so that a search and replace in the workbook cannot change it unnoticed.
pub fn record(files: &Files) -> io::Result<String> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    serde_json::to_writer(&mut packed, files)?;
    Ok(BASE64.encode(&packed.finish()?))
}

fn unpack(record: &str) -> Result<Files> {
    let packed = BASE64.decode(record.as_bytes())?;
    let mut json = Vec::new();
    GzDecoder::new(packed.as_slice()).take(MAX_UNPACKED_BYTES).read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}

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
    /// The record of the last import into each folder or server.
    targets: BTreeMap<String, String>,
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

    pub fn tables(&self) -> Result<Tables> {
        let imports = self.imports();
        let files = unpack(imports.targets.get(&self.target).unwrap_or(&self.exported)).context(
            "the workbook's record of its export is damaged; export it again, or add --overwrite",
        )?;
        Ok(Tables::from_files(&files))
    }

    pub fn move_to(&self, files: &Files) -> Result<()> {
        let mut imports = self.imports();
        let record = record(files)?;
        if *imports.targets.get(&self.target).unwrap_or(&self.exported) == record {
            return Ok(());
        }
        imports.targets.insert(self.target.clone(), record);
        fs::write(&self.file, serde_json::to_vec(&imports)?)
            .with_context(|| format!("cannot write {}", self.file.display()))
    }

    fn imports(&self) -> Imports {
        let saved = fs::read(&self.file).unwrap_or_default();
        match serde_json::from_slice::<Imports>(&saved) {
            Ok(imports) if imports.exported == self.exported => imports,
            _ => Imports { exported: self.exported.clone(), targets: BTreeMap::new() },
        }
    }
}
