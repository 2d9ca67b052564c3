//! Lays a workbook's sheets over a folder of tables.

use std::{io::Write, path::Path};

use anyhow::{Context, Result};
use maeul_data::tables::Tables;

use super::{
    checked::Checked,
    folder::{self, Folder},
    source::{Proposal, Target},
    words::warn,
};

const NOT_WRITTEN: &str = "nothing was written";

pub fn run(out: &mut impl Write, workbook: &Path, dir: &Path, overwrite: bool) -> Result<()> {
    let folder = Folder::open(dir).context(NOT_WRITTEN)?;
    let old = Tables::read(dir).context(NOT_WRITTEN)?;
    let target = Target { tables: &old, name: &folder::name(dir), overwrite };
    let proposal = Proposal::of_workbook(out, workbook, &target, NOT_WRITTEN)?;
    let Checked { tables, loaded } = &proposal.checked;
    // The sheets load. So must the files that they become.
    Checked::of_files(&proposal.checked.files()).context(NOT_WRITTEN)?;
    let changed = folder.replace(&old, tables)?;
    proposal.remember(out)?;

    warn(out, &loaded.warnings)?;
    let version = &loaded.data.version;
    match changed.is_empty() {
        true => writeln!(out, "Nothing changed. Data version {version}.")?,
        false => writeln!(out, "Wrote {}. Data version {version}.", changed.join(", "))?,
    }
    Ok(())
}
