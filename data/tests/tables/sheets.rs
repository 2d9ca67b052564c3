//! Tables as the design's authors lay them out.

use maeul_rules::{
    ItemId, Permille, UnlockId,
    catalog::{Effect, Items, NodeEffect, Stat},
};
use serde_json::json;

use crate::folder::{Folder, Rows, joined};

#[track_caller]
fn reads_the_same(file: &str, change: impl Fn(&mut Rows)) {
    let folder = Folder::new();
    let clean = folder.data();
    let warnings = folder.warnings().len();
    let mut rows = folder.rows(file);
    change(&mut rows);
    folder.write(file, joined(&rows, b','));
    assert!(folder.data() == clean);
    assert_eq!(folder.warnings().len(), warnings);
}

fn row(cells: &str) -> Vec<String> {
    cells.split(';').map(Into::into).collect()
}

#[test]
fn markers_in_the_margin_above_or_under_the_header() {
    for at in [0, 1] {
        reads_the_same("unlocks.csv", |rows| {
            rows.iter_mut().for_each(|row| row.insert(0, String::new()));
            rows.insert(at, row("Ref;;;;UnlockTable.UnlockTID;;ItemTable.ItemTID;"));
            rows.insert(at, row("Max;999999;;;;100;;9999"));
            rows.insert(at, row("Min;1;;;;0;;1"));
            rows.insert(at, row("Type;int;string;string;int[];long;int[];int[]"));
            rows.insert(at, row("//;해금 번호;이름;영문 이름;선행;골드;자원;수량"));
            rows.push(row("//;4999;보류;Shelved;;0;wheat;1"));
        });
    }
}

#[test]
fn types_labels_and_section_titles() {
    reads_the_same("unlocks.csv", |rows| {
        rows.insert(9, row("# 발굴 캠프; 2판"));
        rows.insert(1, row("#farm"));
        rows.insert(1, row("int32;string;string;List<int>;long;int[];int[]"));
        rows.insert(1, row("ID;이름;영문 이름;선행 해금;골드;자원 TID;수량"));
    });
    reads_the_same("settings.csv", |rows| rows.insert(1, row("string;float;string")));
    reads_the_same("jobs.csv", |rows| {
        rows.insert(1, row("int;string;string;string;string;JobKind"))
    });
}

#[test]
fn a_faulty_first_row_is_not_taken_for_labels() {
    let folder = Folder::new();
    folder.write("products.csv", "Key,Name,Seals,PriceCents\n인장,인장 주머니,스물일곱,299\n");
    assert_eq!(folder.errors().len(), 2);
    Folder::new().edit("characters.csv farmer-1 Villager=미나").fails_with("is not in roster.csv");
}

#[test]
fn lists_with_commas() {
    for file in ["unlocks.csv", "roster.csv", "hunting-grounds.csv", "facilities.csv"] {
        reads_the_same(file, |rows| {
            rows.iter_mut().flatten().for_each(|cell| *cell = cell.replace('|', ","));
        });
    }
}

#[test]
fn a_comma_among_counts_means_what_the_items_need() {
    let cost = |items: &str, counts: &str| {
        let folder = Folder::new();
        folder.edit(&format!("unlocks.csv 4101 ItemTIDs={items} ItemCounts={counts}"));
        let unlocks = folder.data().catalog.unlocks;
        let items = unlocks.get(UnlockId(4101)).unwrap().cost.items.clone();
        (items, folder.warned("with no comma").len())
    };
    let of =
        |counts: &[u64]| -> Items { (101..).map(ItemId).zip(counts.iter().copied()).collect() };
    assert_eq!(cost("101,102", "100,200"), (of(&[100, 200]), 0));
    assert_eq!(cost("wheat,potato", "1,500"), (of(&[1, 500]), 0));
    assert_eq!(cost("wheat|potato", "1,500|20,500"), (of(&[1500, 20_500]), 0));
    assert_eq!(cost("wheat", "10,000"), (of(&[10_000]), 0));
    assert_eq!(cost("wheat", "1,500"), (of(&[1500]), 1));
}

#[test]
fn a_percentage_in_a_column_of_permille_or_percent() {
    for (typed, permille) in [("3%", 30), ("3.5%", 35), ("100%", 1000), ("30‰", 30), ("0.7%", 7)]
    {
        let folder = Folder::new();
        folder.edit(&format!("building-nodes.csv 4111 EffectValue={typed}"));
        let nodes = folder.data().catalog.nodes;
        let expected = NodeEffect::Add(Stat::Speed, Permille(permille));
        assert_eq!(nodes.get(UnlockId(4111)).unwrap().effect, expected, "{typed}");
    }
    let folder = Folder::new();
    let items = folder.dish("bread", json!({"effect": "heal", "pct": "40%"})).data().catalog.items;
    assert_eq!(items.get(ItemId(701)).unwrap().dish().unwrap().effect, Effect::Heal(Permille(400)));
}
