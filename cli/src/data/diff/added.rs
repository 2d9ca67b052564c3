//! The tables and columns that came after the first release, compared cell by cell.

use std::collections::HashSet;

use maeul_data::tables::{Row, Table, Tables};

use super::entry::{Entry, Section};

/// Each table's section, before and after.
pub fn sections(old: &Tables, new: &Tables) -> Vec<[Section; 2]> {
    old.iter().zip(new.iter()).map(|(old, new)| section(old, new)).collect()
}

fn section(old: &Table, new: &Table) -> [Section; 2] {
    let entries =
        [old, new].map(|table| Vec::from_iter(table.rows().iter().map(|row| entry(table, row))));
    // In an older table, only the rows that use an added column are of interest here.
    let in_use = entries.iter().flatten().filter(|entry| !entry.facts.is_empty());
    let in_use: HashSet<_> = in_use.map(|entry| entry.key.clone()).collect();
    entries.map(|mut entries| {
        entries.retain(|entry| in_use.contains(&entry.key));
        Section { title: new.schema().sheet, held: None, entries }
    })
}

fn entry(table: &Table, row: &Row) -> Entry {
    let schema = table.schema();
    let cells = schema.columns.iter().zip(row.texts());
    let added = cells.filter(|(column, _)| schema.is_added || column.is_added);
    added.fold(Entry::keyed(&row.name()), |entry, (column, text)| entry.with(column.name, text))
}
