//! Tables that are published to a running game.

use maeul_data::Files;
use maeul_tests::{Ask, Guest, START, World, tables};
use serde_json::{Value, json};

pub const MINUTE: i64 = 60_000;
pub const HOUR: i64 = 60 * MINUTE;

pub fn with_pouch_base(units: u32) -> Files {
    tables::frozen_with("settings.csv", "pouch_base,100", &format!("pouch_base,{units}"))
}

pub async fn edition(world: &World, name: &str) -> Value {
    world.get(&format!("/admin/editions/{name}")).by_support().await.ok().clone()
}

pub async fn publication(world: &World, files: Files, starts_at: Option<u64>) -> Ask {
    let newest = edition(world, "newest").await["edition"]["number"].clone();
    world.operate("editions", json!({"files": files, "basedOn": newest, "startsAt": starts_at}))
}

/// To start in a minute.
pub async fn publish(world: &World, files: Files) -> Value {
    publication(world, files, None).await.await.ok()["edition"].clone()
}

pub async fn farmer(world: &World) -> Guest {
    let guest = world.guest().await;
    guest.villager("recruit", "farmer-2").await.ok();
    guest
}

/// What it holds, and how much it can.
pub async fn pouch(guest: &Guest) -> [u64; 2] {
    let pouch = guest.player().await["villagers"][0]["pouch"].clone();
    ["units", "capacity"].map(|name| pouch[name].as_u64().unwrap())
}

#[tokio::test]
async fn an_edition_counts_from_its_start_whenever_the_player_last_wrote() {
    let world = World::new().await;
    let players = [farmer(&world).await, farmer(&world).await];
    world.advance(8 * HOUR);
    players[1].post("lock", json!({"item": "wheat", "locked": true})).await.ok();
    let both_hold = async |expected: [u64; 2]| {
        assert_eq!([pouch(&players[0]).await, pouch(&players[1]).await], [expected; 2]);
    };
    assert_eq!(publish(&world, with_pouch_base(200)).await["startsAt"], world.now() + 60_000);
    world.advance(MINUTE - 1);
    both_hold([115, 115]).await;
    world.advance(1);
    both_hold([115, 230]).await;
    // A unit takes eight seconds.
    world.advance(80_000);
    both_hold([125, 230]).await;
    players[1].post("lock", json!({"item": "wheat", "locked": false})).await.ok();
    world.advance(HOUR);

    publish(&world, tables::frozen_files()).await;
    world.advance(HOUR);
    both_hold([230, 115]).await;
    for player in &players {
        let settled = player.in_world(&world.another_instance()).post("settle", json!({})).await;
        assert_eq!(settled.result()["collected"], json!({"wheat": 230}));
    }
}

#[tokio::test]
async fn functions_whose_caches_differ_in_age_agree_at_every_instant() {
    let operator = World::new().await;
    let guest = farmer(&operator).await;
    let [stale, fresh] = [(); 2].map(|()| guest.in_world(&operator.another_instance()));
    stale.get("player").await.ok();
    let old = operator.app.built_in.version().to_owned();
    let new = publish(&operator, with_pouch_base(200)).await["version"].clone();
    for seconds in (4..=80).step_by(4) {
        operator.advance(4000);
        let expected = if seconds < 60 { json!(old) } else { new.clone() };
        for device in [&stale, &fresh] {
            assert_eq!(device.get("player").await.ok()["catalogVersion"], expected, "{seconds}");
            assert_eq!(device.world.get("/v1/status").await.ok()["catalogVersion"], expected);
        }
    }
    let catalog = stale.world.get("/v1/catalog").await;
    assert_eq!(catalog.ok()["settings"]["pouchBase"], 200);
}

#[tokio::test]
async fn a_function_whose_clock_is_behind_follows_the_player_to_the_new_edition() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    let behind = guest.in_world(&world.another_instance());
    behind.get("player").await.ok();
    publish(&world, with_pouch_base(200)).await;
    world.advance(MINUTE);
    guest.post("settle", json!({})).await.ok();
    world.advance(-MINUTE);
    assert_eq!(pouch(&behind).await, [0, 230]);
}

#[tokio::test]
async fn a_warm_command_makes_one_read_and_one_write() {
    let world = World::new().await;
    publish(&world, with_pouch_base(200)).await;
    world.advance(MINUTE);
    let guest = farmer(&world).await;
    let answer = guest.villager("recruit", "miner-1").await;
    let line = answer.lines("request")[0];
    assert_eq!([&line["readUnits"], &line["writeUnits"]], [1.0, 1.0]);
}

#[tokio::test]
async fn a_scheduled_edition_starts_on_time_unless_it_is_withdrawn_in_time() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    let schedule = async |base, hours: u64| {
        publication(&world, with_pouch_base(base), Some(START + hours * HOUR as u64)).await.await
    };
    schedule(200, 1).await.ok();
    schedule(300, 3).await.ok();
    schedule(400, 2).await.refused(409, "edition_conflict");
    world.operate("editions/2/withdraw", json!({})).await.ok();
    world.advance(HOUR - MINUTE + 1);
    world.operate("editions/1/withdraw", json!({})).await.refused(409, "edition_conflict");
    schedule(400, 0).await.refused(400, "invalid_request");
    assert_eq!(pouch(&guest).await, [115, 115]);
    world.advance(10 * HOUR);
    assert_eq!(pouch(&guest).await, [230, 230]);

    let history = world.get("/admin/editions").by_support().await.ok()["editions"].clone();
    assert_eq!([0, 1, 2].map(|place| &history[place]["state"]), ["withdrawn", "live", "past"]);
    assert_eq!(history[1]["publishedBy"], "arn:aws:iam::123456789012:role/support");
    assert_eq!(
        [&history[1]["publishedAt"], &history[1]["reason"]],
        [&json!(START), &json!("a test")]
    );
    assert_eq!(edition(&world, "live").await["files"], json!(with_pouch_base(200)));
    assert_eq!(edition(&world, "0").await["files"], json!(tables::frozen_files()));
}

#[tokio::test]
async fn a_version_that_two_scheduled_editions_have_withdraws_neither() {
    let world = World::new().await;
    for hours in [1, 2] {
        publication(&world, with_pouch_base(200), Some(START + hours * HOUR as u64))
            .await
            .await
            .ok();
    }
    let version = edition(&world, "1").await["edition"]["version"].take();
    let path = format!("editions/{}/withdraw", version.as_str().unwrap());
    world.operate(&path, json!({})).await.refused(409, "edition_conflict");
    world.operate("editions/2/withdraw", json!({})).await.ok();
    assert_eq!(world.operate(&path, json!({})).await.ok()["edition"]["number"], 1);
}

#[tokio::test]
async fn a_change_before_a_scheduled_edition_is_carried_into_it_once() {
    let world = World::new().await;
    let later = tables::frozen_with("items.csv", "Dish,6,1", "Dish,7,1");
    publication(&world, later, Some(START + HOUR as u64)).await.await.ok();
    let fix = |follows: Option<u32>| {
        let body = json!({"files": with_pouch_base(200), "basedOn": 1, "follows": follows});
        world.operate("editions", body)
    };
    // Its tables might be a change of the scheduled edition, and would then release that early.
    fix(None).await.refused(409, "edition_conflict");
    assert_eq!(fix(Some(0)).key("k").await.ok()["reissued"], json!([{"was": 1, "number": 3}]));
    assert!(fix(Some(0)).key("k").await.replayed());
    assert_eq!(edition(&world, "1").await["edition"]["replacedBy"], 3);

    let conflicting = json!({"files": tables::frozen_with("items.csv", "Dish,6,1", "Dish,8,1"), "basedOn": 3, "follows": 2});
    let refusal = world.operate("editions", conflicting).await;
    let detail = refusal.refused(409, "edition_conflict")["detail"].as_str().unwrap();
    assert!(["701 bread", "6 → 8", "6 → 7"].iter().all(|part| detail.contains(part)), "{detail}");

    let guest = farmer(&world).await;
    world.advance(2 * HOUR);
    assert_eq!(pouch(&guest).await, [230, 230]);
    guest.post("settle", json!({})).await.ok();
    assert_eq!(edition(&world, "live").await["edition"]["number"], 3);
}

#[tokio::test]
async fn of_two_publishers_one_wins_and_a_repeat_publishes_nothing() {
    let world = World::new().await;
    let mut asks = Vec::new();
    for base in [200, 300] {
        asks.push(publication(&world, with_pouch_base(base), None).await.key(base));
    }
    let mut statuses = Vec::from_iter(Ask::race(asks.clone()).await.iter().map(|one| one.status));
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409]);
    assert_eq!(Ask::race(asks).await.iter().filter(|answer| answer.replayed()).count(), 1);
    assert_eq!(edition(&world, "newest").await["edition"]["number"], 1);
}

/// The frozen tables with this many more items, whose names are random letters.
fn with_more_items(count: u32, name_length: usize) -> Files {
    let mut random = fastrand::Rng::with_seed(1);
    let mut files = tables::frozen_files();
    let items = files.get_mut("items.csv").unwrap();
    for id in 10_000..10_000 + count {
        let name: String = (0..name_length).map(|_| random.alphanumeric()).collect();
        *items += &format!("{id},item_{id},{name},{name},🌾,Material,1,\n");
    }
    files
}

#[tokio::test]
async fn ten_times_the_tables_can_be_published_and_worse_ones_leave_the_live_one() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    let bytes = |files: &Files| files.values().map(String::len).sum::<usize>();
    let large = with_more_items(9000, 12);
    assert!(bytes(&large) > 10 * bytes(&maeul_data::embedded_files()));
    let version = publish(&world, large).await["version"].clone();

    let broken = tables::frozen_with("items.csv", "Bread,🍞,Dish,6", "Bread,🍞,Dish,six");
    // Each of 300 more farmers would list each of 2,000 more hoes.
    let mut crowded = tables::frozen_files();
    for id in 10_000..12_000 {
        *crowded.get_mut("items.csv").unwrap() +=
            &format!("{id},a_hoe_numbered_{id},괭이,,,Equipment,1,\n");
        *crowded.get_mut("equipment.csv").unwrap() += &format!("{id},Tool,,10,,,\n");
    }
    for id in 1000..1300 {
        *crowded.get_mut("roster.csv").unwrap() +=
            &format!("{id},f{id},farmer,농부,,{id},0,1,1,1,100,1,\n");
    }
    for (files, cause) in [
        (crowded, "a full village would be a reply of"),
        (broken, "items.csv"),
        (Files::new(), "cannot be published"),
        (with_more_items(9000, 60), "400 KB"),
        (with_more_items(12_000, 60), "limit"),
    ] {
        let answer = publication(&world, files, None).await.await;
        let detail = answer.refused(422, "invalid_edition")["detail"].as_str().unwrap();
        assert!(detail.contains(cause), "{detail}");
    }
    publication(&world, with_more_items(30_000, 60), None)
        .await
        .await
        .refused(413, "body_too_large");
    world.advance(MINUTE);
    let cold = guest.in_world(&world.another_instance());
    assert_eq!(cold.get("player").await.ok()["catalogVersion"], version);
}

#[tokio::test]
async fn what_was_built_in_at_the_first_publishing_outlasts_a_release_with_other_tables() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    world.advance(8 * HOUR);
    publish(&world, with_pouch_base(200)).await;
    world.advance(MINUTE);
    let next_release =
        world.another_instance().with_catalog(|catalog| catalog.settings.pouch_base = 10);
    assert_eq!(pouch(&guest.in_world(&next_release)).await, [115, 230]);
}

#[tokio::test]
async fn a_restore_counts_the_time_since_the_export_under_each_edition() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    let saved = json!({"state": guest.get("account/export").await.ok()["state"]});
    world.advance(8 * HOUR);
    publish(&world, with_pouch_base(200)).await;
    world.advance(MINUTE + 80_000);
    guest.post("settle", json!({})).await.ok();
    guest.support("restore", saved).await.ok();
    assert_eq!(pouch(&guest).await, [125, 230]);
}

#[tokio::test]
async fn the_catalogs_tag_follows_its_body_even_under_one_version() {
    let world = World::new().await;
    let [one, other] =
        [100, 101].map(|base| world.with_catalog(|catalog| catalog.settings.pouch_base = base));
    let tag = one.get("/v1/catalog").await.headers["etag"].to_str().unwrap().to_owned();
    assert_eq!(one.get("/v1/catalog").header("if-none-match", &tag).await.status, 304);
    assert_eq!(other.get("/v1/catalog").header("if-none-match", &tag).await.status, 200);
}
