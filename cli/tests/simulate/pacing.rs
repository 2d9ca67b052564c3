//! The goals that take a whole game to check.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::{run, sum};

/// Ordinary play from start to finish, shared because it takes seconds.
static ORDINARY: LazyLock<Value> = LazyLock::new(|| run(&["--days", "24", "--visits", "3"]).json);

fn assert_complete(report: &Value) {
    let everything =
        json!({"villagers": 42, "unlocks": 45, "sites": 36, "recipes": 37, "dishes": 17});
    assert_eq!(report["reached"], everything, "missing: {}", report["missing"]);
    assert_eq!(report["refusals"], 0);
}

#[test]
fn play_alone_reaches_everything() {
    assert_complete(&ORDINARY);
    assert_eq!(ORDINARY["seals"]["sources"], json!({"missions": 240}));
    assert_eq!(ORDINARY["seals"]["sinks"], json!({"recruits": 240}));
    assert_eq!(ORDINARY["gold"]["sources"]["start"], 120);
}

#[test]
fn the_first_visit_raises_a_building() {
    assert_eq!(ORDINARY["milestones"]["firstBuilding"]["visit"], 1);
}

#[test]
fn the_full_roster_takes_weeks() {
    let day = ORDINARY["milestones"]["fullRoster"]["day"].as_u64().unwrap();
    assert!((15..=24).contains(&day), "day {day}");
}

#[test]
fn sources_less_sinks_are_the_balance_after_every_visit() {
    for books in ORDINARY["timeline"].as_array().unwrap().iter().chain([&*ORDINARY]) {
        for ledger in [&books["gold"], &books["seals"]] {
            assert_eq!(sum(&ledger["sources"]) - sum(&ledger["sinks"]), ledger["balance"]);
        }
    }
}

#[test]
fn every_cooked_dish_is_worth_more_eaten_than_its_ingredients() {
    let dishes = ORDINARY["dishes"].as_array().unwrap();
    let has_eater =
        |dish: &Value| dish["key"] != "hunters_hotpot" && dish["key"] != "herbalist_salad";
    let cooked: Vec<_> =
        dishes.iter().filter(|dish| !dish["ingredients"].is_null() && has_eater(dish)).collect();
    assert_eq!(cooked.len(), 17);
    for dish in cooked {
        let eaten = dish["eatenAway"].as_i64().max(dish["eatenWatching"].as_i64());
        assert!(eaten > dish["ingredients"].as_i64(), "{dish}");
    }
}

#[test]
fn a_player_who_wastes_the_starting_gold_catches_up() {
    let report = run(&["--days", "3", "--bad-start"]).json;
    let missions = report["missions"].as_array().unwrap();
    assert!(missions.iter().any(|mission| mission["key"] == "fresh_start"), "was never stranded");
    assert_eq!(report["milestones"]["firstBuilding"]["day"], 1);
    assert!(!report["milestones"]["goldRoster"].is_null());
}
