//! What loads with a warning.

use maeul_data::tables::Trial;
use maeul_rules::{Command, ItemId, Player, Timestamp, apply};
use serde_json::json;

use crate::folder::{Folder, says};

#[test]
fn each_doubt_is_named() {
    for (edits, expected) in [
        ("items.csv +wheat ItemTID=999 Key=rye", "\"rye\": has no source"),
        (
            "recipes.csv stone_brick ItemTIDs=stone_brick ItemCounts=1",
            "\"stone_brick\": has no source",
        ),
        ("unlocks.csv 4115 ItemTIDs=grape ItemCounts=1", "\"4115\": cannot be opened"),
        ("unlocks.csv 4115 ItemTIDs=grape ItemCounts=1", "\"grape\": has no source"),
        (
            "worksites.csv vineyard UnlockTID=",
            "\"4115\": is a feature that no recipe or site names",
        ),
        ("worksites.csv vineyard Job=hunter", "\"vineyard\": can be worked by no candidate"),
        ("roster.csv cook-1 Repertoire=bread", "column Repertoire…is contained in the repertoire"),
        ("recipes.csv +bread Item=wheat & items.csv wheat CraftLevel=1", "in nobody's repertoire"),
        ("equipment.csv basic_tool Jobs=hunter", "\"basic_tool\": fits no candidate"),
        ("settings.csv starting_gold Value=17", "pays for no gatherer or warrior"),
        ("products.csv -seals_100 & products.csv -seals_27", "more than any one product gives"),
        ("missions.csv first_villager Target=43", "cannot be reached, as the game has only 42"),
        ("missions.csv -fresh_start", "missions.csv: has no Stranded mission"),
        ("items.csv ItemTID Icon=Picture", "column Picture: is not a column of this table"),
    ] {
        let folder = Folder::new();
        let is_there = |all: Vec<String>| all.iter().any(|warning| says(warning, expected));
        assert!(!is_there(folder.warnings()), "{expected}");
        assert!(is_there(edits.split(" & ").fold(&folder, Folder::edit).warnings()), "{expected}");
    }
}

#[test]
fn a_harvest_dish_made_of_harvest_is_a_loop() {
    let folder = Folder::new();
    folder.edit("recipes.csv bread ItemTIDs=wheat|stone_brick ItemCounts=3|1");
    assert_eq!(folder.warned("its own ingredients"), ["bread"]);
    // Five minutes at the shortest 2,000 ms give 150 units, and yield does not make them 1,000.
    folder.edit("recipes.csv bread ItemTIDs=wheat ItemCounts=1000");
    assert_eq!(folder.warned("its own ingredients"), [""; 0]);
}

#[test]
fn a_ration_that_repays_itself_makes_a_loop_of_the_dishes_that_it_feeds() {
    let folder = Folder::new();
    folder.edit("recipes.csv bread ItemTIDs=wheat|wild_egg ItemCounts=3|1");
    folder.edit("recipes.csv charge_ration ItemTIDs=wheat|wild_egg ItemCounts=3|1");
    let looping = folder.warned("its own ingredients");
    assert!(["bread", "charge_ration"].iter().all(|dish| looping.contains(&(*dish).into())));
}

#[test]
fn a_loot_buff_counts_towards_a_loop() {
    let folder = Folder::new();
    // One clear a ration, or a little less, and one drop a clear before yield and buffs.
    folder.edit("items.csv +wheat ItemTID=999 Key=fat");
    folder.edit("recipes.csv charge_ration ItemTIDs=fat ItemCounts=5");
    let catalog = folder.data().catalog;
    let (warrior, site) = (catalog.candidates.find("warrior-6"), catalog.sites.find("wolf_woods"));
    let peak = Trial::at_peak(&catalog, warrior.unwrap(), site.unwrap()).unwrap();
    let health = 15 * peak.look(|worker| worker.warrior().unwrap().atk).unwrap();
    folder.edit(&format!("hunting-grounds.csv wolf_woods Health={health} Drops=fat DropWeights=1"));

    assert_eq!(folder.warned("its own ingredients"), [""; 0]);
    folder.dish("venom_pickle", json!({"effect": "loot_bonus", "extra": 5, "minutes": 1}));
    assert!(folder.warned("its own ingredients").contains(&"charge_ration".into()));
}

#[test]
fn a_trials_averages_are_what_play_gives() {
    const RATIONS: u32 = 1000;
    let folder = Folder::new();
    folder.edit("hunting-grounds.csv meadow Health=40 RareItem=wheat RareChance=200");
    let catalog = folder.data().catalog;
    let item = |key| catalog.items.find(key).unwrap();
    let (villager, site) =
        (catalog.candidates.find("warrior-1").unwrap(), catalog.sites.find("meadow"));
    let trial = Trial::entering(&catalog, villager, site.unwrap()).unwrap().feasted();

    let mut player = Player::new(&catalog, 7, Timestamp(0));
    player.bag = [(item("charge_ration"), RATIONS.into()), (item("venom_pickle"), 1)].into();
    let eat = |food| Command::Eat { villager, food: item(food) };
    let start = [Command::Recruit { villager }, eat("venom_pickle")].into_iter();
    let rations = (0..RATIONS).map(|_| eat("charge_ration"));
    for command in start.chain(rations).chain([Command::Settle { villager: None }]) {
        player = apply(&catalog, &player, Timestamp(0), &command).unwrap().player;
    }

    let units = trial.units_from(item("charge_ration")).unwrap() * f64::from(RATIONS);
    let expected: Vec<(ItemId, f64)> = trial.items_per_unit().into_iter().collect();
    assert_eq!(expected.len(), player.bag.len());
    for (item, each) in expected {
        let ratio = player.bag[&item] as f64 / (units * each);
        assert!((0.9..1.1).contains(&ratio), "{item:?}: {ratio}");
    }
}
