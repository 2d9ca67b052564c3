//! Items as a later release may write them, met by this one after a rollback.

use aws_sdk_dynamodb::{primitives::Blob, types::AttributeValue};
use http::Method;
use maeul_functions::store::Item;
use maeul_tests::{
    Guest, World,
    protobuf::{Field, Message},
};
use serde_json::json;

use crate::purchases::{BUY, REFUND, event};

const GAME: u64 = 1;
const ACCOUNT: u64 = 2;
const SEAL_CHANGE: u64 = 15;
const VILLAGER: u64 = 11;
const BUFF: u64 = 9;
const POST: u64 = 10;
/// A field that this release does not have, in any message.
const NEW: u64 = 900;

fn state(item: &Item) -> Message {
    Message::unpack(item["state"].as_b().unwrap().as_ref())
}

fn text(text: &str) -> Field {
    Field::Bytes(text.into())
}

async fn rewrite(world: &World, mut item: Item, edit: impl FnOnce(&mut Message)) -> Item {
    let mut state = state(&item);
    edit(&mut state);
    item.insert("state".to_owned(), AttributeValue::B(Blob::new(state.pack())));
    item.insert("guild".to_owned(), AttributeValue::S("the owls".to_owned()));
    world.put_item(item.clone()).await;
    item
}

/// With one fed villager, and something new at every level.
async fn from_a_later_release(world: &World) -> Guest {
    let guest = world.guest().await;
    guest.grant(json!({"gold": 100, "items": {"spore_soup": 1}})).await;
    guest.villager("recruit", "miner-1").await.ok();
    guest.post("eat", json!({"villagerId": "miner-1", "food": "spore_soup"})).await.ok();
    rewrite(world, guest.item().await, |state| {
        state.set(NEW, text("top"));
        state.edit(&[GAME], |game| game.set(NEW, Field::Fixed([7; 8])));
        state.edit(&[ACCOUNT], |account| account.set(NEW, Field::Number(1 << 40)));
        state.edit(&[GAME, VILLAGER], |villager| villager.set(NEW, text("a pet")));
        state.edit(&[GAME, VILLAGER, POST], |post| post.set(NEW, text("a lamp")));
        state.edit(&[GAME, VILLAGER, BUFF], |buff| buff.set(NEW, text("a glow")));
    })
    .await;
    guest
}

fn new_fields(messages: Vec<Message>) -> Vec<Option<Field>> {
    messages.iter().map(|message| message.get(NEW).cloned()).collect()
}

#[tokio::test]
async fn unknown_parts_come_through_writes_unchanged_and_stay_with_their_villager() {
    let world = World::new().await;
    let guest = from_a_later_release(&world).await;
    world.advance(60_000);
    // A farmer is stored before a miner, so the miner's place in the list changes.
    guest.villager("recruit", "farmer-1").await.ok();
    guest.post("settle", json!({})).await.ok();

    let item = guest.item().await;
    let state = state(&item);
    let game = state.inner(GAME).remove(0);
    let miner = game.inner(VILLAGER).remove(1);
    assert_eq!(item["guild"].as_s().unwrap(), "the owls");
    assert_eq!(state.get(NEW), Some(&text("top")));
    assert_eq!(game.get(NEW), Some(&Field::Fixed([7; 8])));
    assert_eq!(new_fields(state.inner(ACCOUNT)), [Some(Field::Number(1 << 40))]);
    assert_eq!(new_fields(game.inner(VILLAGER)), [None, Some(text("a pet"))]);
    assert_eq!(new_fields(miner.inner(POST)), [Some(text("a lamp"))]);
    assert_eq!(new_fields(miner.inner(BUFF)), [Some(text("a glow"))]);
    assert_eq!([&item["format"], &item["reader"]].map(|one| one.as_n().unwrap()), ["2", "2"]);
}

#[tokio::test]
async fn two_entries_that_look_alike_each_keep_their_own_unknown_parts() {
    let world = World::new().await;
    let guest = world.guest().await;
    // At one instant, so the first and the last have the same time, change and balance.
    for action in ["grant", "take-back", "grant"] {
        guest.support(action, json!({"seals": 1})).await.ok();
    }
    rewrite(&world, guest.item().await, |state| {
        state.edit(&[ACCOUNT, SEAL_CHANGE], |first| first.set(NEW, text("a note")));
    })
    .await;

    for _ in 0..2 {
        guest.grant(json!({"gold": 1})).await;
        let changes = state(&guest.item().await).inner(ACCOUNT)[0].inner(SEAL_CHANGE);
        assert_eq!(new_fields(changes), [Some(text("a note")), None, None]);
    }
}

#[tokio::test]
async fn a_villagers_unknown_parts_leave_with_them_and_come_back_with_an_export() {
    let guest = from_a_later_release(&World::new().await).await;
    let villagers = async || new_fields(state(&guest.item().await).inner(GAME)[0].inner(VILLAGER));
    let export = guest.get("account/export").await.ok()["state"].clone();
    guest.villager("dismiss", "miner-1").await.ok();
    guest.villager("recruit", "miner-1").await.ok();
    assert_eq!(villagers().await, [None]);
    guest.support("restore", json!({"state": export})).await.ok();
    assert_eq!(villagers().await, [Some(text("a pet"))]);
}

#[tokio::test]
async fn an_item_that_needs_a_newer_reader_is_left_alone_but_can_be_deleted() {
    let world = World::new().await;
    for by_support in [false, true] {
        let guest = from_a_later_release(&world).await;
        let mut item = guest.item().await;
        item.insert("reader".to_owned(), AttributeValue::N("99".to_owned()));
        let new_kind = |buff: &mut Message| buff.set(2, Field::Number(77));
        let item =
            rewrite(&world, item, |state| state.edit(&[GAME, VILLAGER, BUFF], new_kind)).await;
        guest.post("settle", json!({})).key("k").await.refused(503, "unavailable");
        assert_eq!(guest.item().await, item);

        match by_support {
            true => guest.support("delete", json!({})).await.ok(),
            false => guest.ask(Method::DELETE, "player").await.ok(),
        };
        let item = guest.item().await;
        let state = state(&item);
        assert_eq!((item.get("guild"), state.get(NEW)), (None, None));
        assert_eq!(new_fields([state.inner(GAME), state.inner(ACCOUNT)].concat()), [None, None]);
        assert_eq!(state.inner(GAME)[0].inner(VILLAGER), []);
        guest.get("player").await.refused(401, "unauthorized");
    }
}

#[tokio::test]
async fn the_reader_alone_keeps_this_release_from_playing_an_item() {
    let guest = World::new().await.guest().await;
    let mut item = guest.item().await;
    item.insert("reader".to_owned(), AttributeValue::N("99".to_owned()));
    guest.world.put_item(item).await;
    guest.get("player").await.refused(503, "unavailable");
}

#[tokio::test]
async fn a_purchase_and_what_is_live_carry_unknown_parts_too() {
    let world = World::new().await;
    let guest = world.guest().await;
    event(&world, BUY, &guest.id, "t", 1).await.ok();
    let mut purchase = world.item("purchase#APP_STORE#t").await.unwrap();
    purchase.insert("country".to_owned(), AttributeValue::S("KR".to_owned()));
    world.put_item(purchase).await;
    event(&world, REFUND, &guest.id, "t", 2).await.ok();
    let purchase = world.item("purchase#APP_STORE#t").await.unwrap();
    assert!(purchase.contains_key("taken") && purchase.contains_key("country"));

    world.operate("status", json!({})).await.ok();
    let live = world.item("live#game").await.unwrap();
    rewrite(&world, live, |state| state.set(NEW, text("a season"))).await;
    world.operate("status", json!({"minClient": {"ios": "1"}})).await.ok();
    assert_eq!(state(&world.item("live#game").await.unwrap()).get(NEW), Some(&text("a season")));
}
