//! `check`, `show`, `diff` and `report`.

use std::fs;

use maeul_api::views::CatalogView;
use serde_json::Value;

use crate::desk::{Desk, assert_says};

#[test]
fn check_passes_with_warnings_and_fails_with_every_error() {
    let desk = Desk::new();
    assert_says(&desk.ok("check"), &["warning: items.csv", "has no cook", "No errors"]);
    desk.replace("roster.csv", "farmer-1,farmer", "farmer-1,famer");
    desk.replace("item-effects.json", "\"minutes\": 5", "\"minutes\": 0");
    assert_says(
        &desk.fails("check data"),
        &[
            r#"error: roster.csv, row 2, column Job, "famer": is not in jobs.csv. Did you mean "farmer"?"#,
            r#"error: item-effects.json, line 2, column minutes, "0": must be from 1"#,
            "2 errors: data does not load",
        ],
    );
    assert_says(&desk.fails("check elsewhere"), &["elsewhere: no such folder"]);
    assert_says(&desk.fails("check ."), &["holds none of the game's tables"]);
}

#[test]
fn show_prints_the_catalog_that_the_server_sends() {
    let desk = Desk::new();
    let shown: Value = serde_json::from_str(&desk.ok("show")).unwrap();
    let data = maeul_data::load(&desk.path("data")).unwrap().data;
    assert_eq!(
        shown,
        serde_json::to_value(CatalogView::new(&data.catalog, &data.version)).unwrap()
    );
}

#[test]
fn diff_speaks_of_the_game() {
    let desk = Desk::new();
    desk.copy_tables("old");
    desk.rewrite("roster.csv", |text| text.replace('\n', "\r\n"));
    assert_says(&desk.ok("diff old data"), &["No changes"]);

    desk.replace("roster.csv", "Mina,18,0,1,0.95", "Mina,18,0,1,1");
    desk.replace("item-effects.json", "\"mul\": 2,", "\"mul\": 2.5,");
    desk.replace("settings.csv", "starting_gold,120", "starting_gold,300");
    desk.rewrite("items.csv", |text| text + "999,rye,호밀,Rye,🌾,Material,3,\n");
    assert_says(
        &desk.ok("diff old data --deny-warnings"),
        &[
            "~ 11 farmer-1 (Mina)",
            "gather: ×0.95 → ×1",
            "ms a unit on joining: 8,421 → 8,000",
            "effect: gathering +100% for 1 h → gathering +150% for 1 h",
            "starting_gold: 120 → 300",
            "+ 999 rye (Rye)",
            "\"rye\": has no source",
            "4 changes, 0 warnings",
        ],
    );
}

#[test]
fn diff_warns_of_what_players_would_lose() {
    let desk = Desk::new();
    desk.copy_tables("old");
    let without = |start: &'static str| {
        move |text: String| {
            text.split_inclusive('\n').filter(|row| !row.starts_with(start)).collect()
        }
    };
    desk.replace("items.csv", "105,grape", "150,grape");
    desk.replace("worksites.csv", "102,potato_patch", "103,potato_patch");
    desk.replace("worksites.csv", "103,pepper_terrace", "102,pepper_terrace");
    desk.replace("missions.csv", ",hamlet,", ",thorp,");
    desk.replace("unlocks.csv", "\n4113,", "\n4119,");
    desk.replace("building-nodes.csv", "\n4113,", "\n4119,");
    desk.replace("unlocks.csv", "농장 Lv1", "새 농장");
    desk.rewrite("products.csv", without("seals_27,"));
    desk.rewrite("enchants.csv", without("3,"));
    assert_says(
        &desk.ok("diff old data"),
        &[
            "item 105 grape (Grape) is renumbered to 150: players who hold it lose it",
            "is renumbered to 103: players who work it get 102 pepper_terrace",
            "is now 12 thorp",
            "unlock 4113 (Farm Speed II) is renumbered to 4119",
            "product seals_27 (Pouch of Seals) is gone",
            "the highest enchant rank falls from 3 to 2",
            "7 warnings",
        ],
    );
    desk.fails("diff old data --deny-warnings");
}

/// The cells of the first table row that has `text` in the section `id`.
fn cells(page: &str, id: &str, text: &str) -> Vec<String> {
    let section = page.split(&format!("<section id=\"{id}\">")).nth(1).unwrap();
    let row = section.split("<tr").skip(1).find(|row| row.contains(text)).unwrap();
    let plain =
        |cell: &str| cell.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    row.split("</tr>").next().unwrap().split("<td").skip(1).map(plain).collect()
}

#[test]
fn the_report_ranks_a_jobs_sites_by_the_visit_and_by_the_hour() {
    let desk = Desk::new();
    // Grapes become the dearest crop by far, and so slow that a pumpkin's hour is worth more.
    desk.replace("items.csv", "🍇,Material,6", "🍇,Material,12");
    desk.replace("worksites.csv", "farming,No,0.65,15", "farming,No,0.15,15");
    desk.ok("report");
    let page = desk.text("data-report.html");
    // Mina's pouch of 90 is full at every visit, and a wheat sells for 1.
    assert_eq!(cells(&page, "sites", "Wheat Field")[7], "90");
    let ranks = |site| -> Vec<u32> {
        cells(&page, "sites", site)[9..].iter().map(|rank| rank.parse().unwrap()).collect()
    };
    let [grapes, pumpkins] = ["Vineyard", "Pumpkin Hill"].map(ranks);
    assert!(grapes[0] > pumpkins[0], "by the hour: {grapes:?}, {pumpkins:?}");
    assert_eq!((grapes[1], ranks("Wheat Field")[1]), (1, 6), "by the visit");
    assert!(page.find("Vineyard") < page.find("Pumpkin Hill"));
}

#[test]
fn the_report_has_the_designs_figures() {
    let desk = Desk::new();
    desk.replace("roster.csv", "Bram", "<script>Bram");
    desk.ok("report");
    let page = desk.text("data-report.html");
    assert_eq!(cells(&page, "roster", "farmer-1")[7..10], ["8,421", "7", "90"]);
    assert_eq!(cells(&page, "roster", "warrior-6")[6], "47");

    // Mina makes a wheat in 8,421 ms: 427.5 an hour, 35 for a bread, and 213 or 267 in the
    // half hour of a spore soup.
    let catalog = desk.catalog();
    let wheat = catalog.items.get(catalog.items.find("wheat").unwrap()).unwrap().price.0;
    assert_eq!(cells(&page, "sites", "Wheat Field")[3..5], ["428".into(), format!("{wheat}.00")]);
    assert_eq!(cells(&page, "dishes", "Bread")[4], (35 * wheat).to_string());
    assert_eq!(cells(&page, "dishes", "Spore Soup")[4], (54 * wheat).to_string());
    assert_eq!(cells(&page, "ceilings", "Miner")[3], "×3.2");
    assert_eq!(cells(&page, "ceilings", "Warrior")[3], "×1.6");

    assert_eq!(page.matches("<svg").count(), 5);
    assert_says(&page, &["needs Sawmill Level 2", "needs Mine Level 2", "&lt;script&gt;Bram"]);
    assert!(["<script", "src=", "http", "url("].iter().all(|outside| !page.contains(outside)));
}

#[test]
fn no_report_replaces_a_table_or_a_workbook() {
    let desk = Desk::new();
    desk.ok("export Book.XLSX");
    for file in ["data/items.csv", "Book.XLSX"] {
        let before = fs::read(desk.path(file)).unwrap();
        for command in ["report", "odds data"] {
            assert_says(&desk.run(&format!("{command} --out {file}"), 2), &["choose another"]);
        }
        assert_eq!(fs::read(desk.path(file)).unwrap(), before);
    }
}
