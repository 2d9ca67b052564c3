//! The manual describes every column, and its walks work as they are written.

use std::fs;

use maeul_data::tables::{Kind, SCHEMAS, Tables};
use maeul_rules::{catalog::Items, *};

use crate::desk::{Desk, assert_says, repository};

fn section(page: &str, heading: &str) -> String {
    let page = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    page.split("\n## ").find(|section| section.starts_with(heading)).expect(heading).into()
}

#[test]
fn every_table_column_choice_and_setting_is_described() {
    let common = section("data-tables.md", "# The tables");
    for table in Tables::read(&repository().join("data")).unwrap().iter() {
        let schema = table.schema();
        let text =
            section("data-tables.md", &format!("{} ({})", schema.file, schema.sheet)) + &common;
        let mut names = Vec::new();
        for column in schema.columns {
            names.push(column.name);
            match column.kind {
                Kind::Choice(choices) => names.extend(choices),
                Kind::Setting => {
                    names.extend(table.rows().iter().filter_map(|row| row.texts().next()))
                }
                _ => {}
            }
        }
        for name in names {
            assert!(text.contains(&format!("`{name}`")), "{}: {name}", schema.file);
        }
    }
}

/// Adds each block of a walk to the file that was named last before it.
fn follow(walk: &str) -> Desk {
    let desk = Desk::new();
    let text = section("data-walks.md", walk);
    for step in text.split("```").collect::<Vec<_>>().chunks_exact(2) {
        let file = step[0].rsplit('`').find(|word| SCHEMAS.iter().any(|of| of.file == *word));
        let (language, line) = step[1].split_once('\n').unwrap();
        desk.rewrite(file.unwrap(), |text| match language {
            "json" => text.replacen('{', &format!("{{{line}"), 1),
            _ => format!("{text}{}\n", line.trim()),
        });
    }
    desk
}

/// A new player with these items, after these commands.
fn play(catalog: &Catalog, bag: &[(&str, u64)], commands: &[Command]) -> Player {
    let bag = bag.iter().map(|(key, count)| (catalog.items.find(key).unwrap(), *count)).collect();
    let player = Player { bag, ..Player::new(catalog, 1, Timestamp(0)) };
    let run = |player, command| apply(catalog, &player, Timestamp(0), command).unwrap().player;
    commands.iter().fold(player, run)
}

fn collected(catalog: &Catalog, player: &Player, ms: u64) -> Items {
    let settle = Command::Settle { villager: None };
    apply(catalog, player, Timestamp(ms), &settle).unwrap().outcome.collected
}

#[test]
fn adding_a_dish() {
    let desk = follow("Add a dish");
    assert_says(&desk.ok("check"), &["\"pumpkin_soup\": has no cook"]);
    assert_says(&section("data-walks.md", "Add a dish"), &["`|pumpkin_soup`", "`cook-1`"]);
    let roster = desk.text("data/roster.csv");
    let row = roster.lines().find(|row| row.contains(",cook-1,")).unwrap();
    desk.replace("roster.csv", row, &format!("{row}|pumpkin_soup"));
    assert!(!desk.ok("check").contains("pumpkin_soup"));

    let catalog = desk.catalog();
    let [cook, bram] = ["cook-1", "farmer-2"].map(|key| catalog.candidates.find(key).unwrap());
    let [soup, wheat] = ["pumpkin_soup", "wheat"].map(|key| catalog.items.find(key).unwrap());
    let commands = [
        Command::Recruit { villager: cook },
        Command::Recruit { villager: bram },
        Command::Craft { villager: cook, item: soup, count: Count::new(1).unwrap() },
        Command::Eat { villager: bram, food: soup },
    ];
    let player = play(&catalog, &[("pumpkin", 2), ("wheat", 1)], &commands);
    assert_eq!(collected(&catalog, &player, 80_000), [(wheat, 13)].into());
}

#[test]
fn adding_a_job() {
    let desk = follow("Add a job");
    assert!(["honey", "beekeeper", "apiary"].iter().all(|key| !desk.ok("check").contains(key)));
    let catalog = desk.catalog();
    let villager = catalog.candidates.find("beekeeper-1").unwrap();
    let player = play(&catalog, &[], &[Command::Recruit { villager }]);
    assert_eq!(player.gold, Gold(90));
    assert_eq!(
        collected(&catalog, &player, 64_000),
        [(catalog.items.find("honey").unwrap(), 10)].into()
    );
}

#[test]
fn adding_a_building_node() {
    let desk = follow("Add a building node");
    assert!(!desk.ok("check").contains("4121"));
    desk.ok("report");
    assert_says(&desk.text("data-report.html"), &["Irrigation"]);

    let catalog = desk.catalog();
    let commands = [
        Command::Recruit { villager: catalog.candidates.find("farmer-2").unwrap() },
        Command::Unlock { unlock: UnlockId(4101) },
        Command::Unlock { unlock: UnlockId(4121) },
    ];
    let player = play(&catalog, &[("wheat", 9000), ("birch_log", 40)], &commands);
    assert_eq!(
        collected(&catalog, &player, 80_000),
        [(catalog.items.find("wheat").unwrap(), 11)].into()
    );
}
