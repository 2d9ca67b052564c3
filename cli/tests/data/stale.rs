//! A workbook and the tables that it came from, each changed without the other.

use std::fs;

use calamine::{Data, Reader, Xlsx};
use rust_xlsxwriter::Workbook;

use crate::desk::{Desk, assert_says};

/// Saves `book.xlsx` again, with every cell that says `from` saying `to`.
fn retype(desk: &Desk, from: &str, to: &str) {
    let mut old: Xlsx<_> = calamine::open_workbook(desk.path("book.xlsx")).unwrap();
    let mut new = Workbook::new();
    for (name, cells) in old.worksheets() {
        let sheet = new.add_worksheet().set_name(name).unwrap();
        for (row, column, cell) in cells.cells().filter(|(.., cell)| **cell != Data::Empty) {
            let text = cell.to_string();
            sheet.write(row as u32, column as u16, if text == from { to } else { &text }).unwrap();
        }
    }
    new.save(desk.path("book.xlsx")).unwrap();
}

fn exported() -> Desk {
    let desk = Desk::new();
    desk.ok("export book.xlsx");
    desk
}

#[test]
fn what_was_fixed_added_or_removed_since_the_export_stands() {
    let desk = exported();
    desk.replace("items.csv", "Dish,6,1", "Dish,5,1");
    desk.rewrite("items.csv", |text| text + "999,rye,호밀,Rye,🌾,Material,3,\n");
    desk.replace("products.csv", "seals_8,인장 한 줌,Handful of Seals,8,99\n", "");
    let mut expected = desk.files("data");
    let items = desk.text("data/items.csv").replace("Fish Stew", "Chowder");
    expected.insert("items.csv".into(), items.into());

    retype(&desk, "Fish Stew", "Chowder");
    assert_says(&desk.ok("diff data book.xlsx"), &["1 change,"]);
    assert_says(
        &desk.ok("import book.xlsx"),
        &[
            "sheet ItemTable, \"701\": keeps a newer change: Price 6 → 5",
            "\"999\": keeps a newer change: the row is added",
            "\"seals_8\": keeps a newer change: the row is removed",
            "Wrote items.csv.",
        ],
    );
    assert!(desk.files("data") == expected);
    assert_says(&desk.ok("import book.xlsx"), &["Price 6 → 5", "Nothing changed"]);
}

#[test]
fn a_row_that_both_changed_is_a_conflict() {
    let desk = exported();
    desk.replace("items.csv", "Dish,6,1", "Dish,5,1");
    let before = desk.files("data");
    retype(&desk, "Bread", "Loaf");
    let conflict =
        "\"701\": was changed both here (NameEn Bread → Loaf) and in the tables (Price 6 → 5)";
    assert_says(&desk.fails("import book.xlsx"), &[conflict]);
    assert!(desk.files("data") == before);

    desk.ok("import book.xlsx --overwrite");
    assert_says(&desk.text("data/items.csv"), &["Loaf,🍞,Dish,6,1"]);
}

#[test]
fn a_renamed_workbook_continues_and_no_edit_back_is_dropped() {
    let desk = exported();
    retype(&desk, "Bread", "Loaf");
    desk.ok("import book.xlsx");
    retype(&desk, "Fish Stew", "Chowder");
    fs::copy(desk.path("book.xlsx"), desk.path("v2.xlsx")).unwrap();
    desk.ok("import v2.xlsx");
    assert_says(&desk.text("data/items.csv"), &[",Loaf,", ",Chowder,"]);

    retype(&desk, "Loaf", "Bread");
    fs::copy(desk.path("book.xlsx"), desk.path("v3.xlsx")).unwrap();
    assert_says(&desk.fails("import v3.xlsx"), &["came from v2.xlsx: NameEn Loaf → Bread"]);

    // The original goes back to the export's value, which a copy from in between must not undo.
    desk.ok("import book.xlsx");
    fs::copy(desk.path("v2.xlsx"), desk.path("stale.xlsx")).unwrap();
    assert_says(&desk.fails("import stale.xlsx"), &["came from book.xlsx: NameEn Bread → Loaf"]);
    assert_says(&desk.text("data/items.csv"), &[",Bread,"]);
    desk.ok("import stale.xlsx --overwrite");
    assert_says(&desk.text("data/items.csv"), &[",Loaf,"]);
    assert_says(&desk.ok("import stale.xlsx"), &["Nothing changed"]);
}

#[test]
fn a_workbook_does_not_conflict_with_its_own_imports() {
    let desk = exported();
    for (from, to) in [("Bread", "Loaf"), ("Loaf", "Bun"), ("Bun", "Bread"), ("Bread", "Roll")] {
        retype(&desk, from, to);
        desk.ok("import book.xlsx");
        assert_says(&desk.text("data/items.csv"), &[&format!("빵,{to},")]);
    }
    // Taking the workbook's change back is a fix too.
    desk.replace("items.csv", "빵,Roll", "빵,Bread");
    assert_says(&desk.ok("import book.xlsx"), &["NameEn Roll → Bread", "Nothing changed"]);
}

/// As a `kill -9` leaves the folder: two of three files are moved in, and one of those is new.
#[test]
fn an_import_that_was_cut_short_does_not_load_and_is_undone_by_the_next() {
    let desk = exported();
    let whole = desk.files("data");
    let journal = |name: &str| desk.path("data/.unfinished-write").join(name);
    fs::create_dir(journal("")).unwrap();
    fs::copy(desk.path("data/roster.csv"), journal("roster.csv.old")).unwrap();
    desk.replace("roster.csv", "Mina", "Minnie");
    fs::write(journal("jobs.csv.absent"), "").unwrap();
    desk.replace("jobs.csv", "Farmer", "Grower");
    fs::copy(desk.path("data/items.csv"), journal("items.csv.old")).unwrap();
    fs::write(journal("items.csv"), "not moved in yet").unwrap();

    assert_says(&desk.fails("check"), &["was cut short"]);
    assert_says(&desk.ok("import book.xlsx"), &["Wrote jobs.csv."]);
    assert!(desk.files("data") == whole);
}
