//! Lays a workbook's sheets over a folder of tables.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, bail};
use maeul_data::tables::{Grain, Side, Tables};

use super::{
    base::{self, Base},
    checked::Checked,
    folder::{self, Folder},
    words::warn,
    workbook::{self, Baseline},
};

const NOT_WRITTEN: &str = "nothing was written";

/// What a folder would hold after an import.
pub struct Imported {
    pub checked: Checked,
    /// The workbook's baseline, and what it will be once the folder holds this.
    next_baseline: Option<(Baseline, Tables)>,
    /// The folder's base, if the workbook has published edits that the folder must know of.
    base: Option<Base>,
}

pub fn run(out: &mut impl Write, workbook: &Path, dir: &Path, overwrite: bool) -> Result<()> {
    let folder = Folder::open(dir).context(NOT_WRITTEN)?;
    let old = Tables::read(dir).context(NOT_WRITTEN)?;
    let Imported { checked, next_baseline, base } =
        plan(out, workbook, (dir, &old), overwrite, NOT_WRITTEN)?;
    // The sheets load. So must the files that they become.
    Checked::of_files(&checked.files()).context(NOT_WRITTEN)?;

    let mut changed = folder.replace(&old, &checked.tables, base.as_ref())?;
    changed.retain(|file| *file != base::FILE);
    // Or the workbook's own changes would be taken for someone else's the next time.
    if let Some((baseline, held)) = next_baseline
        && let Err(error) = baseline.move_to(&held)
    {
        writeln!(out, "warning: {error:#}; export the workbook again before you edit it")?;
    }
    warn(out, &checked.loaded.warnings)?;
    let version = &checked.loaded.data.version;
    match changed.is_empty() {
        true => writeln!(out, "Nothing changed. Data version {version}.")?,
        false => writeln!(out, "Wrote {}. Data version {version}.", changed.join(", "))?,
    }
    Ok(())
}

/// Says on `out` what it keeps, removes and ignores. With `overwrite`, the workbook wins even where
/// the tables have changed since its export. `failure` sums up the errors, if the result has any.
pub fn plan(
    out: &mut impl Write,
    workbook: &Path,
    (dir, old): (&Path, &Tables),
    overwrite: bool,
    failure: &str,
) -> Result<Imported> {
    let book = workbook::open(out, workbook)?;
    let mut tables = book.laid_over(old);
    let as_written = tables.clone();
    let advice = "Make those rows agree, or add --overwrite to take the workbook as it is.";
    let winner = overwrite.then_some(Side::Theirs);
    let baseline = Baseline::open((workbook, &book), &folder::name(dir), winner, advice)?;
    let base = baseline.published().and_then(|published| baseline.told(dir, published));
    let base = if overwrite { base.unwrap_or_default() } else { base? };
    let baseline = book.record.is_some().then_some(baseline);
    if let Some(baseline) = baseline.as_ref().filter(|_| !overwrite) {
        keep_changes(out, &mut tables, &baseline.tables(old)?, old)?;
    }

    let checked = Checked::of(tables).with_context(|| failure.to_owned())?;
    for (old, new) in old.iter().zip(checked.tables.iter()) {
        let removed = old.rows_missing_from(new);
        if !removed.is_empty() {
            writeln!(out, "Removes from {}: {}.", old.schema().file, removed.join(", "))?;
        }
    }
    let next_baseline = baseline.map(|baseline| (baseline, as_written));
    Ok(Imported { checked, next_baseline, base })
}

fn keep_changes(
    out: &mut impl Write,
    tables: &mut Tables,
    base: &Tables,
    current: &Tables,
) -> Result<()> {
    let merged = tables.merge(base, current, Grain::Row, Side::Ours);
    for kept in &merged.kept {
        writeln!(out, "note: {}", kept.told("keeps a newer change"))?;
    }
    let conflicts = merged.conflicts.iter().map(|it| it.between("here", "in the tables"));
    let conflicts: Vec<_> = conflicts.map(|conflict| format!("conflict: {conflict}\n")).collect();
    if !conflicts.is_empty() {
        bail!(
            "the tables have changed since the workbook was exported, so nothing was written\n{}\
             Make those rows agree, or add --overwrite to undo every change since the export.",
            conflicts.concat()
        );
    }
    Ok(())
}
