//! Rewarded ads: what AdMob's callback pays, and what it does not.

use maeul_functions::{config::SignIn, lambda::handle_json, routes};
use maeul_tests::{
    Ask, Guest, START, World,
    admob::{AdMob, View},
    tables::furnished_files,
};
use serde_json::{Value, json};

use crate::{coupons::DAY, restores::export};

const HOUR: i64 = 3_600_000;

struct Viewer {
    admob: AdMob,
    world: World,
    guest: Guest,
}

impl Viewer {
    async fn new() -> Self {
        let admob = AdMob::start().await;
        let mut world = World::new().await.furnished();
        world.app.config.ad_keys = Some(admob.keys());
        Self { admob, guest: world.guest().await, world }
    }

    fn view(&self, placement: &str) -> View {
        View::new(placement, &self.guest.id, self.world.now())
    }

    fn callback(&self, placement: &str) -> String {
        self.admob.callback(&self.view(placement))
    }

    async fn state(&self, view: &View) -> Value {
        send(&self.world, &self.admob.callback(view)).await.ok()["state"].clone()
    }

    async fn watch(&self, placement: &str) -> Value {
        self.state(&self.view(placement)).await
    }

    /// They start with 120.
    async fn gold(&self) -> Value {
        self.guest.shown().await["player"]["gold"].clone()
    }
}

fn send(world: &World, query: &str) -> Ask {
    let mut ask = world.get("/webhooks/admob");
    query.clone_into(&mut ask.request.query);
    ask
}

#[tokio::test]
async fn a_placement_pays_the_tables_reward_up_to_its_daily_limit() {
    let viewer = Viewer::new().await;
    let third = viewer.view("snack");
    assert_eq!([viewer.watch("snack").await, viewer.watch("snack").await], ["paid", "paid"]);
    assert_eq!(viewer.state(&third).await, "over_limit");
    let player = viewer.guest.player().await;
    assert_eq!([&player["gold"], &player["seals"], &player["bag"]["bread"]], [180, 2, 4]);
    assert_eq!(player["paidSeals"], 0);
    assert_eq!(player["ads"], json!([{"id": "snack", "left": 0}, {"id": "coins", "left": 99}]));
    assert_eq!(viewer.guest.shown().await["account"]["sealHistory"][0]["cause"], "ad snack");

    viewer.world.advance(24 * HOUR);
    assert_eq!(viewer.state(&third).await, "repeat");
    assert_eq!(viewer.watch("snack").await, "paid");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_replay_pays_nothing_even_at_once_or_after_its_record_has_expired() {
    let viewer = Viewer::new().await;
    let query = viewer.callback("coins");
    let answers = Ask::race((0..6).map(|_| send(&viewer.world, &query))).await;
    assert!(answers.iter().any(|answer| answer.status == 200));
    assert_eq!(send(&viewer.world, &query).await.ok()["state"], "repeat");

    let store = &viewer.world.app.store;
    let table = store.client.scan().table_name(&store.table).send().await.unwrap();
    let expiries = table.items().iter().filter_map(|item| item.get("expiresAt")?.as_n().ok());
    let [expiry] = Vec::from_iter(expiries)[..] else { panic!("one item should expire") };
    viewer.world.set_clock(expiry.parse::<u64>().unwrap() * 1000);
    assert_eq!(send(&viewer.world, &query).await.ok()["state"], "too_old");
    assert_eq!(viewer.gold().await, 125);
}

#[tokio::test]
async fn a_forged_callback_pays_nothing() {
    let viewer = Viewer::new().await;
    let genuine = viewer.callback("coins");
    let impostor = AdMob::start().await;
    for forged in [
        impostor.callback(&viewer.view("coins")),
        genuine.replace("transaction_id=", "transaction_id=1"),
        genuine.replace("ad_unit=1002", "ad_unit=1001").replace("=coins", "=snack"),
        genuine.replace(&viewer.guest.id, &viewer.world.guest().await.id),
        genuine.replace("key_id=", "key_id=1"),
    ] {
        let answer = send(&viewer.world, &forged).await;
        answer.refused(401, "unauthorized");
        assert_eq!(answer.lines("ad-unpaid").len(), 0);
    }
    let unsigned = genuine.split("&signature").next().unwrap();
    let long = format!("a={}&{genuine}", "a".repeat(4096));
    for malformed in ["", unsigned, &format!("{genuine}&user_id=another"), &long] {
        send(&viewer.world, malformed).await.refused(400, "invalid_request");
    }
    assert_eq!(viewer.gold().await, 120);
}

#[tokio::test]
async fn a_callback_that_google_signed_for_another_ad_unit_pays_nothing() {
    let viewer = Viewer::new().await;
    let theirs = View { ad_unit: "2002".to_owned(), ..viewer.view("coins") };
    assert_eq!(viewer.state(&theirs).await, "foreign");
    let richer = View { custom_data: "snack".to_owned(), ..viewer.view("coins") };
    assert_eq!(viewer.state(&richer).await, "foreign");

    // Another publisher can have Google sign our unit as a part of their own custom data, and then
    // move the escapes, which the signature does not cover.
    let smuggled = View { custom_data: "coins&ad_unit=1002".to_owned(), ..theirs };
    let query = viewer.admob.callback(&smuggled).replace("%26ad_unit%3D", "&ad_unit=");
    for query in [query.clone(), query.replacen("&ad_unit=", "%26ad_unit=", 1)] {
        send(&viewer.world, &query).await.refused(400, "invalid_request");
    }
    assert_eq!(viewer.gold().await, 120);
}

#[tokio::test]
async fn maintenance_and_a_ban_stop_no_reward_and_a_missing_player_is_no_error() {
    let viewer = Viewer::new().await;
    viewer.guest.support("ban", json!({})).await.ok();
    let closed = json!({"maintenance": {"message": {"ko": "점검", "en": "Closed"}}});
    viewer.world.operate("status", closed).await.ok();
    let bare = View { custom_data: String::new(), timestamp: START * 1000, ..viewer.view("coins") };
    assert_eq!(viewer.state(&bare).await, "paid");

    viewer.guest.support("delete", json!({})).await.ok();
    for user_id in ["", "nobody", &viewer.guest.id].map(str::to_owned) {
        assert_eq!(viewer.state(&View { user_id, ..viewer.view("coins") }).await, "no_player");
    }
}

#[tokio::test]
async fn a_restore_keeps_the_rewards_and_the_days_count() {
    let viewer = Viewer::new().await;
    let before = export(&viewer.guest).await;
    viewer.watch("snack").await;
    viewer.watch("snack").await;
    viewer.guest.support("delete", json!({})).await.ok();
    viewer.guest.support("restore", before).await.ok();
    assert_eq!(viewer.watch("snack").await, "over_limit");
    assert_eq!(viewer.gold().await, 180);
}

#[tokio::test]
async fn a_placement_that_an_edition_removes_pays_the_ads_that_were_playing() {
    let viewer = Viewer::new().await;
    let mut files = furnished_files();
    files.remove("ads.csv");
    let edition = json!({"files": files, "basedOn": 0, "startsAt": START + DAY});
    viewer.world.operate("editions", edition).await.ok();
    viewer.world.set_clock(START + DAY + 30_000);
    assert_eq!(viewer.guest.player().await["ads"], json!([]));
    for state in ["paid", "paid", "over_limit"] {
        assert_eq!(viewer.watch("snack").await, state);
    }
    viewer.world.advance(600_000);
    assert_eq!(viewer.watch("coins").await, "foreign");
    assert_eq!(viewer.gold().await, 180);
}

#[tokio::test]
async fn keys_are_cached_and_a_new_one_is_fetched_at_once() {
    let viewer = Viewer::new().await;
    viewer.watch("coins").await;
    let old = viewer.callback("coins");
    send(&viewer.world.another_instance(), &viewer.callback("coins")).await.ok();
    assert_eq!(viewer.admob.fetches(), 1);
    viewer.admob.rotate_keys();
    assert_eq!(viewer.watch("coins").await, "paid");
    for _ in 0..30 {
        send(&viewer.world, &old).await.refused(401, "unauthorized");
    }
    assert_eq!(viewer.admob.fetches(), 10);
}

#[tokio::test]
async fn an_outage_of_the_key_server_loses_no_reward() {
    let viewer = Viewer::new().await;
    viewer.watch("coins").await;
    viewer.admob.set_down(true);
    viewer.world.advance(23 * HOUR);
    let cold = viewer.world.another_instance();
    assert_eq!(send(&cold, &viewer.callback("coins")).await.ok()["state"], "paid");

    viewer.world.advance(HOUR);
    let failed = send(&cold, &viewer.callback("coins")).await;
    failed.refused(503, "unavailable");
    viewer.admob.set_down(false);
    let logged = failed.lines("ad-unpaid")[0]["query"].as_str().unwrap();
    assert_eq!(send(&cold, logged).await.ok()["state"], "paid");
    assert_eq!(viewer.gold().await, 135);
}

#[tokio::test]
async fn the_callback_of_a_damaged_player_can_be_sent_again_after_the_repair() {
    let viewer = Viewer::new().await;
    let whole = viewer.guest.item().await;
    let mut damaged = whole.clone();
    damaged.remove("state");
    viewer.world.put_item(damaged).await;
    let failed = send(&viewer.world, &viewer.callback("coins")).await;
    failed.refused(503, "unavailable");
    viewer.world.put_item(whole).await;
    send(&viewer.world, failed.lines("ad-unpaid")[0]["query"].as_str().unwrap()).await.ok();
    assert_eq!(viewer.gold().await, 125);
}

#[tokio::test]
async fn ads_are_off_until_a_deployment_turns_them_on() {
    let viewer = Viewer::new().await;
    let default = maeul_functions::Config::from_env(|_| None).unwrap();
    let off = viewer.world.with_config(|config| *config = default);
    send(&off, &viewer.callback("coins")).await.refused(404, "not_found");
    assert_eq!(viewer.guest.in_world(&off).player().await["ads"], json!([]));
    assert_eq!(off.post("/v1/players", json!({})).await.json["player"]["ads"], json!([]));
}

#[tokio::test]
async fn the_gateways_event_brings_the_query_as_it_was_sent() {
    let viewer = Viewer::new().await;
    let world = viewer.world.with_config(|config| config.sign_in = SignIn::Oidc);
    let subject = "auth0|가 b+c&d=%41";
    world.post("/v1/players", json!({})).subject(subject).await;
    let event = json!({
        "version": "2.0", "routeKey": "GET /webhooks/admob", "rawPath": "/webhooks/admob",
        "rawQueryString": viewer.admob.callback(&View::new("coins", subject, START)),
        "requestContext": {"http": {"method": "GET", "path": "/webhooks/admob"}, "timeEpoch": 0},
    });
    let reply = handle_json(&world.app, &routes::PURCHASE, &event.to_string(), "id".into()).await;
    assert_eq!(String::from_utf8_lossy(reply.body()), r#"{"state":"paid"}"#);
}
