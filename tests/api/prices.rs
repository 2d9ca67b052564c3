//! `Maeul-Catalog`: no player pays more, or is paid less, than their screen showed.

use maeul_tests::{Ask, Guest, World, tables};
use serde_json::{Value, json};

use crate::{
    editions::publish,
    non_atomic_batches::each,
    repairs::{damage, damage_compiled},
};

/// Returns the version that a player sees once it has started.
async fn start_edition(guest: &Guest, purse_seals: u32, bread_gold: u32) -> String {
    let mut files = tables::furnished_files();
    for (file, old, new) in [
        ("exchange.csv", "Purse,3,", format!("Purse,{purse_seals},")),
        ("items.csv", "Dish,6,1", format!("Dish,{bread_gold},1")),
    ] {
        assert!(files[file].contains(old), "{file} has no {old}");
        files.insert(file.to_owned(), files[file].replacen(old, &new, 1));
    }
    publish(&guest.world, files).await;
    guest.world.advance(60_000);
    guest.get("player").await.ok()["catalogVersion"].as_str().unwrap().to_owned()
}

async fn customer() -> Guest {
    let guest = World::new().await.guest().await;
    guest.grant(json!({"seals": 20, "items": {"bread": 9}})).await;
    guest
}

fn buy(guest: &Guest, seen: &str) -> Ask {
    guest.post("exchange", json!({"offerId": "purse"})).header("maeul-catalog", seen)
}

fn sell(guest: &Guest, seen: &str) -> Ask {
    guest.post("sell", json!({"item": "bread", "count": 1})).header("maeul-catalog", seen)
}

#[tokio::test]
async fn a_worse_price_is_refused_and_a_better_one_is_given() {
    let guest = customer().await;
    let seen = start_edition(&guest, 3, 6).await;
    let dear = start_edition(&guest, 9, 5).await;
    let guest = guest.in_world(&guest.world.another_instance());
    let before = guest.item().await;
    buy(&guest, &seen).key("k").await.refused(409, "price_changed");
    sell(&guest, &seen).await.refused(409, "price_changed");
    assert_eq!(guest.item().await, before);
    guest.villager("recruit", "farmer-2").header("maeul-catalog", &seen).await.ok();
    assert_eq!(buy(&guest, &dear).key("k").await.result()["paid"]["seals"], 9);

    start_edition(&guest, 2, 7).await;
    assert_eq!(buy(&guest, &seen).await.result()["paid"]["seals"], 2);
    assert_eq!(sell(&guest, &seen).await.result()["gold"], 7);
}

#[tokio::test]
async fn a_replay_is_answered_whatever_the_price_and_the_header_are_by_then() {
    let guest = customer().await;
    let seen = start_edition(&guest, 3, 6).await;
    buy(&guest, &seen).key("k").await.ok();
    let dear = start_edition(&guest, 9, 6).await;
    for version in [&seen, &dear, "nonsense"] {
        let again = buy(&guest, version).key("k").await;
        assert!(again.replayed());
        assert_eq!([&again.result()["paid"]["seals"], &again.json["player"]["seals"]], [3, 17]);
    }
}

#[tokio::test]
async fn each_command_of_a_batch_is_checked() {
    let guest = customer().await;
    let seen = start_edition(&guest, 3, 6).await;
    start_edition(&guest, 9, 6).await;
    let commands = [
        json!({"command": "sell", "item": "bread", "count": 1}),
        json!({"command": "exchange", "offerId": "purse"}),
    ];
    let all = guest.post("batch", json!({"commands": commands})).header("maeul-catalog", &seen);
    assert_eq!(all.await.refused(409, "price_changed")["index"], 1);

    let answer = each(&guest, &commands).header("maeul-catalog", &seen).await;
    let results: &Value = &answer.ok()["results"];
    assert_eq!(results[0], json!({"result": {"gold": 6}}));
    assert_eq!(results[1]["problem"]["code"], "price_changed");
    assert_eq!(answer.json["player"]["seals"], 20);
}

#[tokio::test]
async fn under_an_unknown_or_damaged_edition_only_what_has_no_price_goes_through() {
    let guest = customer().await;
    let damaged = start_edition(&guest, 3, 6).await;
    start_edition(&guest, 3, 7).await;
    guest.post("settle", json!({})).key("on to the new edition").await.ok();
    damage(&guest.world, "edition#1").await;
    damage_compiled(&guest.world, "1").await;

    let guest = guest.in_world(&guest.world.another_instance());
    for version in [&damaged, "0123456789ab"] {
        buy(&guest, version).await.refused(409, "price_changed");
        sell(&guest, version).await.refused(409, "price_changed");
        guest.post("settle", json!({})).header("maeul-catalog", version).await.ok();
    }
}

#[tokio::test]
async fn no_level_or_rank_is_bought_past_the_one_that_was_agreed_to() {
    let guest = veteran().await;
    let farmer = json!({"villagerId": "farmer-2"});
    let facility = |name| json!({"villagerId": "farmer-2", "facility": name});
    // A new villager has level 1, and no ranks.
    for (route, mut body, first) in [
        ("level-up", farmer.clone(), 2),
        ("enchant", farmer, 1),
        ("improve", facility("structure"), 1),
        ("improve", facility("fixtures"), 1),
    ] {
        let key = format!("{route}-{}", body["facility"].as_str().unwrap_or_default());
        body["upTo"] = json!(first);
        guest.post(route, body.clone()).key(&key).await.ok();
        let before = guest.item().await;
        assert!(guest.post(route, body.clone()).key(&key).await.replayed());
        guest.post(route, body.clone()).await.refused(409, "price_changed");
        body["command"] = json!(route);
        guest.post("batch", json!({"commands": [body]})).await.refused(409, "price_changed");
        let alone = guest.post("batch", json!({"commands": [body], "atomic": false})).await;
        assert_eq!(alone.ok()["results"][0]["problem"]["code"], "price_changed");
        assert_eq!(guest.item().await, before);
    }
}

#[tokio::test]
async fn no_more_ranks_of_traits_are_paid_for_than_were_agreed_to() {
    let guest = veteran().await;
    let (id, _) = guest.world.catalog().traits.iter().next().unwrap();
    guest.edit(|record| record.player.traits = [(id, 2)].into()).await;
    guest.post("reset-traits", json!({"upTo": 1})).await.refused(409, "price_changed");
    let reset = guest.post("reset-traits", json!({"upTo": 2})).await;
    assert_eq!(reset.ok()["player"]["traits"], json!({}));
}

/// Has a new farmer, and can afford anything.
async fn veteran() -> Guest {
    let guest = World::new().await.guest().await;
    let catalog = guest.world.catalog();
    guest
        .edit(|record| {
            record.player.gold.0 = 1_000_000;
            record.player.bag = catalog.items.iter().map(|(id, _)| (id, 900)).collect();
            record.player.unlocks = catalog.unlocks.iter().map(|(id, _)| id).collect();
        })
        .await;
    guest.villager("recruit", "farmer-2").await.ok();
    guest
}
