//! The files that reports are written to.

use std::path::PathBuf;

/// Reads a flag's path. A report replaces its file, so a slip must not name the only copy of
/// someone's work.
pub fn report_file(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    let end = path.extension().unwrap_or_default();
    if ["csv", "xlsx", "db"].iter().any(|kept| end.eq_ignore_ascii_case(kept)) {
        return Err("that is the name of a table, a workbook or a database; choose another");
    }
    Ok(path)
}
