//! Mail, maintenance, notices and client versions.

use http::Method;
use maeul_functions::telemetry::Metric;
use maeul_tests::{Ask, Guest, START, World};
use serde_json::{Value, json};

use crate::purchases::{BUY, event};

const DAY: i64 = 86_400_000;

fn text(words: &str) -> Value {
    json!({"ko": "점검", "en": words})
}

fn gift_mail() -> Value {
    json!({"title": text("Sorry"), "seals": 5, "items": {"bread": 2}})
}

async fn mail_ids(guest: &Guest) -> Vec<Value> {
    let player = guest.player().await;
    player["mail"].as_array().unwrap().iter().map(|mail| mail["id"].clone()).collect()
}

fn claim(guest: &Guest, id: &str) -> Ask {
    guest.post("claim-mail", json!({"mailId": id}))
}

#[tokio::test]
async fn broadcast_mail_is_one_write_and_is_claimed_once_by_each_who_had_joined() {
    let world = World::new().await;
    let [guest, slow] = [world.guest().await, world.guest().await];
    let before = guest.item().await;
    let send = world.operate("mail", gift_mail()).key("outage");
    assert_eq!(send.clone().await.ok()["mailId"], "all-1");
    assert!(send.await.replayed());
    assert_eq!(guest.item().await, before);
    let shown = json!([{
        "id": "all-1", "title": text("Sorry"), "body": null, "gold": 0, "seals": 5, "items": {"bread": 2},
        "sentAt": START, "expiresAt": START + 30 * DAY as u64,
    }]);
    assert_eq!(guest.player().await["mail"], shown);

    for wait in [0, 1] {
        world.advance(wait);
        claim(&world.guest().await, "all-1").await.refused(422, "unknown_mail");
    }
    let claims = Ask::race((0..6).map(|_| claim(&guest, "all-1"))).await;
    let results: Vec<_> = claims.iter().filter_map(|answer| answer.json.get("result")).collect();
    assert_eq!(results, [&json!({"gold": 0, "seals": 5, "items": {"bread": 2}})]);
    assert_eq!(guest.player().await["seals"], 5);

    world.set_clock(START + 30 * DAY as u64);
    claim(&slow, "all-1").await.refused(422, "unknown_mail");
    // The note of the claim goes with the mail, and a clock that steps back revives neither.
    guest.post("settle", json!({})).key("k").await.ok();
    world.advance(-DAY);
    claim(&guest, "all-1").await.refused(422, "unknown_mail");
}

#[tokio::test]
async fn a_function_that_has_not_heard_of_a_mail_keeps_the_note_of_its_claim() {
    let world = World::new().await;
    let guest = world.guest().await;
    let stale = guest.in_world(&world.another_instance());
    stale.get("player").await.ok();
    world.operate("mail", gift_mail()).await.ok();
    claim(&guest, "all-1").await.ok();
    stale.villager("recruit", "farmer-1").await.ok();
    claim(&guest, "all-1").await.refused(422, "unknown_mail");
}

#[tokio::test]
async fn a_restore_does_not_let_mail_be_claimed_again() {
    let guest = World::new().await.guest().await;
    guest.world.operate("mail", gift_mail()).await.ok();
    claim(&guest, "all-1").await.ok();
    let saved = json!({"state": guest.get("account/export").await.ok()["state"]});
    guest.ask(Method::DELETE, "player").await.ok();
    let restored = guest.support("restore", saved).await;
    let player = &restored.ok()["player"];
    assert_eq!([&player["seals"], &player["mail"]], [&json!(5), &json!([])]);
}

#[tokio::test]
async fn mailboxes_are_bounded_and_make_room_as_mail_is_claimed_withdrawn_or_expires() {
    let world = World::new().await;
    let [guest, other] = [world.guest().await, world.guest().await];
    for _ in 0..10 {
        guest.support("mail", gift_mail()).await.ok();
    }
    guest.support("mail", gift_mail()).await.refused(409, "mailbox_full");
    claim(&other, "own-1").await.refused(422, "unknown_mail");
    claim(&guest, "own-1").await.ok();
    guest.support("mail", gift_mail()).await.ok();
    assert_eq!(mail_ids(&guest).await.last().unwrap(), "own-11");

    let long =
        json!({"title": text("Long"), "body": {"ko": "가".repeat(1000), "en": "a".repeat(1000)}});
    for status in [200, 409] {
        assert_eq!(other.support("mail", long.clone()).await.status, status);
    }
    for _ in 0..20 {
        world.operate("mail", gift_mail()).await.ok();
    }
    world.operate("mail", gift_mail()).await.refused(409, "mailbox_full");
    world.operate("mail/all-3/withdraw", json!({})).await.ok();
    claim(&guest, "all-3").await.refused(422, "unknown_mail");
    world.advance(30 * DAY);
    world.operate("mail", gift_mail()).await.ok();
    assert_eq!(mail_ids(&guest).await, ["all-21"]);
}

#[tokio::test]
async fn what_an_operator_sets_is_checked_and_the_field_at_fault_is_named() {
    let world = World::new().await;
    for (route, body, field) in [
        ("mail", json!({"title": {"ko": "점검"}}), "title"),
        ("mail", json!({"title": text(&"a".repeat(81))}), "title.en"),
        ("mail", json!({"title": text("a"), "expiresAt": START}), "expiresAt"),
        ("mail", json!({"title": text("a"), "expiresAt": START / 1000}), "milliseconds"),
        ("status", json!({"maintenance": {"message": text("a"), "until": START}}), "until"),
        ("status", json!({"minClient": {"ios": "one"}}), "minClient"),
        ("status", json!({"notices": vec![json!({"title": text("a")}); 11]}), "notices"),
    ] {
        let answer = world.operate(route, body).await;
        let detail = answer.refused(400, "invalid_request")["detail"].as_str().unwrap();
        assert!(detail.contains(field), "{detail}");
    }
    assert_eq!(world.item("live#game").await, None);
}

#[tokio::test]
async fn maintenance_stops_players_but_not_support_the_webhook_testers_or_the_villages() {
    let world = World::new().await;
    let [guest, tester] = [world.guest().await, world.guest().await];
    guest.villager("recruit", "farmer-2").await.ok();
    let maintenance = json!({"message": text("Back soon"), "until": START + 80_000});
    world.another_instance().operate("status", json!({"maintenance": maintenance})).await.ok();
    world.advance(60_000);

    let stranger = Guest { token: format!("{}.{}", guest.id, "A".repeat(43)), ..guest.clone() };
    for ask in [
        guest.get("player"),
        guest.post("settle", json!({})),
        guest.post("account/transfer-code", json!({})),
        stranger.get("player"),
        world.post("/v1/players", json!({})),
    ] {
        let answer = ask.await;
        assert_eq!(answer.refused(503, "unavailable")["maintenance"], maintenance);
        assert_eq!(answer.headers["retry-after"], "20");
        assert_eq!(answer.metric(Metric::Unavailable), 0);
    }
    assert_eq!(world.get("/v1/status").await.ok()["maintenance"], maintenance);
    event(&world, BUY, &guest.id, "t", 1).await.ok();
    tester.support("tester", json!({"tester": true})).await.ok();
    tester.villager("recruit", "farmer-2").await.ok();

    world.advance(20_000);
    let settled = guest.post("settle", json!({})).await;
    assert_eq!(settled.result()["collected"], json!({"wheat": 10}));
    assert_eq!(settled.json["player"]["seals"], 27);
}

#[tokio::test]
async fn each_part_of_the_status_is_set_alone_and_a_notice_ends_on_time() {
    let world = World::new().await;
    let notices =
        json!([{"title": text("Festival"), "body": text("All week"), "until": START + 1000}]);
    for body in [
        json!({"maintenance": {"message": text("Closed")}}),
        json!({"notices": notices}),
        json!({"minClient": {"iOS": "1.2.0"}}),
        json!({"maintenance": null}),
    ] {
        world.operate("status", body).await.ok();
    }
    let status = json!({
        "now": START, "catalogVersion": world.app.built_in.version(), "maintenance": null,
        "minClient": {"ios": "1.2.0"}, "notices": notices,
    });
    assert_eq!(world.get("/v1/status").await.ok(), &status);
    world.advance(1000);
    assert_eq!(world.get("/v1/status").await.ok()["notices"], json!([]));
}

#[tokio::test]
async fn a_client_below_its_platforms_minimum_is_told_to_update() {
    let world = World::new().await;
    let guest = world.guest().await;
    world.operate("status", json!({"minClient": {"ios": "1.10"}})).await.ok();
    for (client, status) in [
        ("ios/1.9.9", 426),
        ("IOS/0.11", 426),
        ("ios/1.10.0", 200),
        ("ios/1.10.0-beta", 200),
        ("ios/2", 200),
        ("android/0.1", 200),
        ("ios", 400),
    ] {
        assert_eq!(
            guest.get("player").header("maeul-client", client).await.status,
            status,
            "{client}"
        );
    }
    guest.get("player").await.ok();
    world.get("/v1/status").header("maeul-client", "ios/1").await.ok();
}
