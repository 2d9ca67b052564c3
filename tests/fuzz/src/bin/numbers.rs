//! Any text in a column of whole numbers, of permille and of decimals. If it is taken for a
//! number, that number has the digits that were typed, and a plain one has their value.
#![no_main]

use libfuzzer_sys::fuzz_target;
use maeul_data::{Files, tables::Tables};

/// A file, its header, and a row with `{}` in the place of the number.
const PLACES: [(&str, &str, &str); 3] = [
    ("enchants.csv", "Rank,Gold,ItemTIDs,ItemCounts", "1,{},,"),
    ("facilities.csv", "Facility,Value,Rank,ItemTIDs,ItemCounts", "Structure,{},1,,"),
    ("settings.csv", "Key,Value", "enchant_step,{}"),
];

fuzz_target!(|typed: &str| {
    for place in PLACES {
        for delimiter in [",", ";"] {
            let Some(number) = read(typed, place, delimiter) else { continue };
            if let (Ok(plain), ",") = (typed.parse::<f64>(), delimiter) {
                assert!((number - plain).abs() <= plain.abs() * 1e-12, "{typed:?} is {number}");
            }
            // An exponent has digits too, and a spreadsheet's last digits are noise.
            let is_exact = !typed.contains(['e', 'E']) && typed.len() < 13;
            if is_exact && typed.is_ascii() {
                assert_eq!(digits(&number.to_string()), digits(typed), "{typed:?} is {number}");
            }
        }
    }
});

fn read(typed: &str, (file, header, row): (&str, &str, &str), delimiter: &str) -> Option<f64> {
    let cell = format!("\"{}\"", typed.replace('"', "\"\""));
    let text = format!("{header}\n{row}\n").replace(',', delimiter).replace("{}", &cell);
    let tables = Tables::from_files(&Files::from([(file.into(), text)]));
    let table = tables.iter().find(|table| table.schema().file == file)?;
    let column = header.split(',').nth(1)?;
    let mut cells = table.header().zip(table.rows().first()?.texts());
    let (_, number) = cells.find(|(name, _)| *name == column)?;
    let has_no_fault = table.reads_as(table);
    (has_no_fault && !number.is_empty()).then(|| number.parse().unwrap())
}

/// Without the zeros at either end, which a percentage or a decimal mark moves.
fn digits(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii_digit(), "").trim_matches('0').into()
}
