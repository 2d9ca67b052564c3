//! Players who return after many editions, and after deployments with other tables.

use maeul_functions::telemetry::Metric;
use maeul_tests::{Guest, World, tables};
use serde_json::json;

use crate::{
    editions::{HOUR, MINUTE, farmer, pouch, publish, with_pouch_base},
    purchases::{BUY, REFUND, event},
};

/// On a function that has just started. Returns how many read units it took.
async fn cold_read(guest: &Guest, expected: [u64; 2]) -> f64 {
    let cold = guest.in_world(&guest.world.another_instance());
    let units = cold.get("player").await.lines("request")[0]["readUnits"].as_f64().unwrap();
    assert_eq!(pouch(&cold).await, expected);
    units
}

#[tokio::test]
async fn a_typo_that_was_live_for_a_minute_pays_for_that_minute_and_prices_are_never_read() {
    let world = World::new().await;
    let guest = farmer(&world).await;
    world.advance(8 * HOUR);
    let mut reads = Vec::new();
    for number in 1..=30 {
        let files = match number {
            15 => with_pouch_base(100_000),
            _ => tables::frozen_with("items.csv", "Dish,6,1", &format!("Dish,{},1", 6 + number)),
        };
        publish(&world, files).await;
        world.advance(if number == 15 { MINUTE } else { 24 * HOUR });
        if matches!(number, 17 | 30) {
            // A full pouch, and a minute at eight seconds a unit.
            reads.push(cold_read(&guest, [115 + 7, 115]).await);
        }
    }
    assert!(reads[1] <= reads[0] + 1.0, "{reads:?}");
}

#[tokio::test]
async fn more_editions_than_one_request_crosses_take_retries_and_all_count() {
    let world = World::new().await;
    let [reader, writer] = [farmer(&world).await, farmer(&world).await];
    writer.grant(json!({"seals": 3})).await;
    event(&world, BUY, &writer.id, "a", 1).await.ok();
    writer.support("take-back", json!({"gold": 500, "seals": 5, "asDebt": true})).await.ok();
    event(&world, REFUND, &writer.id, "a", 2).await.ok();
    let (stored, before) = (reader.item().await, [reader.player().await, writer.player().await]);
    let export = json!({"state": writer.get("account/export").await.ok()["state"]});
    let settle = writer.post("settle", json!({})).key("k");
    let paces = [4000, 10_000].map(|millis| {
        let mut files = with_pouch_base(9000);
        let settings = files.get_mut("settings.csv").unwrap();
        *settings =
            settings.replace("base_ms_per_unit,8000", &format!("base_ms_per_unit,{millis}"));
        files
    });
    for (number, files) in (0..110).zip(paces.iter().cycle()) {
        world.operate("editions", json!({"files": files, "basedOn": number})).await.ok();
        world.advance(MINUTE);
    }
    world.advance(MINUTE);
    // A minute at 8 s a unit, and 55 each at 4 s and at 10 s.
    let expected = 7 + 55 * 15 + 55 * 6;

    let first = reader.in_world(&world.another_instance()).get("player").await;
    first.refused(503, "unavailable");
    assert_eq!((first.headers["retry-after"].to_str().unwrap(), first.metrics.0.len()), ("1", 0));
    cold_read(&reader, [expected, 10_350]).await;
    assert_eq!(reader.item().await, stored);

    settle.clone().await.refused(503, "unavailable");
    assert_eq!(settle.clone().await.result()["collected"], json!({"wheat": expected}));
    assert!(settle.await.replayed());
    for (guest, before) in [&reader, &writer].into_iter().zip(before) {
        let after = guest.player().await;
        assert_eq!(
            ["gold", "seals", "debt"].map(|it| &after[it]),
            ["gold", "seals", "debt"].map(|it| &before[it])
        );
    }

    writer.support("delete", json!({})).await.ok();
    if writer.support("restore", export.clone()).await.status == 503 {
        writer.support("restore", export).await.ok();
    }
    assert_eq!(writer.shown().await["player"]["villagers"][0]["pouch"]["units"], expected);
}

#[tokio::test]
async fn a_deployment_with_other_tables_rewrites_no_past_and_tells_the_operator() {
    let world = World::new().await;
    assert_eq!(world.app.warm_up().await.0.len(), 0);
    let guest = farmer(&world).await;
    world.advance(8 * HOUR);

    let next = world.with_catalog(|catalog| catalog.settings.pouch_base = 10);
    let alarms = async || {
        next.another_instance().app.warm_up().await.0.contains_key(&Metric::UnpublishedTables)
    };
    let reported =
        async || next.get("/admin/status").by_support().await.ok()["unpublishedTables"].clone();
    cold_read(&guest.in_world(&next), [115, 115]).await;
    assert_eq!((alarms().await, reported().await), (true, json!("edited")));
    assert_eq!(next.get("/v1/status").await.ok()["catalogVersion"], world.app.built_in.version());

    publish(&next, with_pouch_base(200)).await;
    world.advance(MINUTE + 80_000);
    cold_read(&guest.in_world(&next), [125, 230]).await;
    assert!(alarms().await);
    next.operate("status", json!({"keepTables": true})).await.ok();
    assert_eq!((alarms().await, reported().await), (false, json!(null)));
}

#[tokio::test]
async fn a_festival_tier_that_an_edition_lowers_is_paid_under_its_own_name_in_the_ledger() {
    let world = World::new().await;
    let with_tier_at = |points: u32| {
        let mut files = tables::frozen_files();
        files.insert(
            "festivals.csv".into(),
            "FestivalTID,Key,Name,Tributes,Points\n1,fair,장,market_pie,1\n".into(),
        );
        let tiers =
            format!("Festival,Points,Gold,Seals,ItemTIDs,ItemCounts\nfair,{points},0,4,,\n");
        files.insert("festival-tiers.csv".into(), tiers);
        files
    };
    publish(&world, with_tier_at(9)).await;
    world.advance(MINUTE);
    let guest = world.guest().await;
    guest.grant(json!({"items": {"market_pie": 5}})).await;
    guest.post("offer", json!({"item": "market_pie", "count": 5})).await.ok();
    publish(&world, with_tier_at(5)).await;
    world.advance(30 * 24 * HOUR);
    assert_eq!(guest.villager("recruit", "farmer-2").await.ok()["player"]["seals"], 4);
    let history = guest.shown().await["account"]["sealHistory"].take();
    assert_eq!([&history[0]["cause"], &history[0]["change"]], [&json!("festival-tier"), &json!(4)]);
}
