use maeul_data::tables::{Kind, MAX_ROWS, SCHEMAS, Table, Tables};
use rust_xlsxwriter::{
    Color, DataValidation, Format, Formula, Workbook, Worksheet, XlsxError,
    utility::column_number_to_name,
};

use super::baseline;
use crate::data::base::{Base, pack};

/// Well within what a cell may hold.
const RECORD_CELL_BYTES: usize = 16_000;
const LAST_ROW: u32 = MAX_ROWS as u32 - 1;
const WIDEST_PIXELS: u32 = 420;

/// `record` is the tables, packed. `base` is that of the folder which they are from, if it has one.
pub fn write(tables: &Tables, record: &str, base: Option<&Base>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    for table in tables.iter() {
        sheet(workbook.add_worksheet(), table)?;
    }
    hide(&mut workbook, baseline::SHEET, record)?;
    if let Some(base) = base {
        hide(&mut workbook, baseline::BASE_SHEET, &pack(base)?)?;
    }
    workbook.save_to_buffer()
}

fn hide(workbook: &mut Workbook, name: &str, record: &str) -> Result<(), XlsxError> {
    let hidden = workbook.add_worksheet().set_name(name)?.set_hidden(true);
    for (row, part) in (0..).zip(record.as_bytes().chunks(RECORD_CELL_BYTES)) {
        hidden.write_string(row, 0, String::from_utf8_lossy(part))?;
    }
    Ok(())
}

fn sheet(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let heading = Format::new().set_bold().set_background_color(Color::RGB(0xE3EBDD));
    // In a cell of this format, Excel takes neither `=…` for a formula nor `3-1` for a date.
    let as_text = Format::new().set_num_format("@");
    let columns = table.schema().columns;
    let is_list = |at: u16| columns.get(usize::from(at)).is_some_and(|column| column.is_list);

    sheet.set_name(table.schema().sheet)?.set_freeze_panes(1, 1)?;
    for (at, name) in (0..).zip(table.header()) {
        let column = columns.get(usize::from(at));
        let title = match column.and_then(|column| column.unit) {
            Some(unit) => format!("{name} ({})", unit.sign()),
            None => name.into(),
        };
        sheet.write_string_with_format(0, at, title, &heading)?;
        let kind = column.map_or(Kind::Text, |column| column.kind);
        if is_list(at) || matches!(kind, Kind::Text | Kind::Key | Kind::Time) {
            sheet.set_column_format(at, &as_text)?;
        } else if let Some(choices) = drop_down(kind)? {
            sheet.add_data_validation(1, at, LAST_ROW, at, &choices)?;
        }
    }
    for (number, row) in (1..).zip(table.rows()) {
        for (at, text) in (0..).zip(row.texts()).filter(|(_, text)| !text.is_empty()) {
            let is_figure = match row.kind(at.into()) {
                Kind::Whole(..) | Kind::Decimal(..) | Kind::Signed(..) => true,
                Kind::Link(_) => text.bytes().all(|byte| byte.is_ascii_digit()),
                _ => false,
            };
            match text.parse::<f64>().ok().filter(|_| is_figure && !is_list(at)) {
                Some(figure) => sheet.write_number(number, at, figure)?,
                None => sheet.write_string(number, at, text)?,
            };
        }
    }
    let last_column = table.header().count() as u16 - 1;
    sheet.autofilter(0, 0, table.rows().len() as u32, last_column)?;
    sheet.set_autofit_max_width(WIDEST_PIXELS).autofit();
    Ok(())
}

fn drop_down(kind: Kind) -> Result<Option<DataValidation>, XlsxError> {
    match kind {
        Kind::Choice(choices) => DataValidation::new().allow_list_strings(choices).map(Some),
        Kind::Link(file) => Ok(SCHEMAS.iter().find(|schema| schema.file == file).map(|schema| {
            let column = column_number_to_name(schema.key_column().unwrap_or(0) as u16);
            let names = format!("{}!${column}$2:${column}${MAX_ROWS}", schema.sheet);
            // A TID is as good as a key, so what is not on the list is not refused.
            DataValidation::new().allow_list_formula(Formula::new(names)).show_error_message(false)
        })),
        _ => Ok(None),
    }
}
