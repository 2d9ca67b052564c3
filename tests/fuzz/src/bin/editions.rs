//! The shipped tables with a few cells changed. Reading them never panics, and if they load, a
//! village can cross into them and play there.
#![no_main]

use libfuzzer_sys::{arbitrary, arbitrary::Arbitrary, fuzz_target};
use maeul_api::views::CatalogView;
use maeul_data::{Files, read_edition, tables::Tables};
use maeul_fuzz::{SHIPPED, VETERAN, play};
use maeul_rules::cross_edition;

#[derive(Arbitrary, Debug)]
struct Edit<'a> {
    file: u8,
    row: u8,
    column: u8,
    change: Change<'a>,
}

#[derive(Arbitrary, Debug)]
enum Change<'a> {
    /// The columns' limits are powers of ten.
    PowerOfTen(u8),
    Number(u8),
    Blank,
    AsInRow(u8),
    Text(&'a str),
    RemoveRow,
}

fuzz_target!(|edits: Vec<Edit>| {
    let mut files = maeul_data::embedded_files();
    edits.iter().take(4).for_each(|edit| edit.make(&mut files));
    let Ok(data) = read_edition(&files) else { return };
    serde_json::to_vec(&CatalogView::new(&data.catalog, &data.version)).unwrap();
    let player = cross_edition(&SHIPPED.catalog, &data.catalog, VETERAN.clone(), VETERAN.time);
    play(&data.catalog, player);
    // A publisher's check also looks for warnings, by playing the tables. That takes many times as
    // long as all the rest, so only a few inputs get it. The fuzzer favours those, so they are chosen
    // by a hash that no mutation keeps.
    if data.version.starts_with("00")
        && let Ok(loaded) = Tables::from_files(&files).check()
    {
        assert_eq!(loaded.data, data);
    }
});

impl Edit<'_> {
    fn make(&self, files: &mut Files) {
        let place = |index: u8, among: usize| usize::from(index) % among;
        let file = place(self.file, files.len());
        let text = files.values_mut().nth(file).unwrap();
        let mut rows: Vec<Vec<_>> =
            text.split('\n').map(|row| row.split(',').map(String::from).collect()).collect();
        let row = place(self.row, rows.len());
        let column = place(self.column, rows[row].len());
        let value = match self.change {
            Change::PowerOfTen(power) => Some(10_u64.pow(u32::from(power) % 11).to_string()),
            Change::Number(number) => Some(number.to_string()),
            Change::Blank => Some(String::new()),
            Change::AsInRow(other) => rows[place(other, rows.len())].get(column).cloned(),
            Change::Text(text) => Some(text.into()),
            Change::RemoveRow => None,
        };
        match value {
            Some(value) => rows[row][column] = value,
            None => drop(rows.remove(row)),
        }
        *text = rows.iter().map(|row| row.join(",")).collect::<Vec<_>>().join("\n");
    }
}
