//! A function that starts from the last one's copy of the active tables, which has no texts.

use maeul_api::{encoding::state::Tables, views::CatalogView};
use maeul_data::Files;
use maeul_functions::telemetry::Metric;
use maeul_rules::catalog::COMPILED_FORMAT;
use maeul_tests::{World, tables};
use serde_json::{Value, json};

use crate::editions::{HOUR, MINUTE, farmer, pouch, publish, with_pouch_base};

/// The second to start, so the first has left its copy.
async fn started_from_the_copy(world: &World) -> World {
    world.another_instance().app.warm_up().await;
    let started = world.another_instance();
    started.app.warm_up().await;
    started
}

fn catalog_view(files: &Files) -> Value {
    let data = maeul_data::read_edition(files).unwrap();
    json!(CatalogView::new(&data.catalog, &data.version))
}

async fn require_catalog(world: &World, files: &Files) {
    let served = world.get("/v1/catalog").await;
    assert!(*served.ok() == catalog_view(files));
}

#[tokio::test]
async fn the_copy_is_played_only_while_its_edition_is_active() {
    let world = World::new().await;
    for (pouch_base, capacity) in [(200, 230), (300, 345)] {
        publish(&world, with_pouch_base(pouch_base)).await;
        world.advance(MINUTE);
        let guest = farmer(&world).await;
        for _ in 0..2 {
            let started = world.another_instance();
            started.app.warm_up().await;
            let read = guest.in_world(&started).get("player").await;
            assert_eq!(read.lines("request")[0]["readUnits"], 1.0);
            assert_eq!(read.ok()["player"]["villagers"][0]["pouch"]["capacity"], capacity);
            let copy = world.item(&format!("deployed#textless-{COMPILED_FORMAT}")).await.unwrap();
            assert_eq!(copy["catalogVersion"].as_s().unwrap(), &read.json["catalogVersion"]);
        }
    }
}

#[tokio::test]
async fn the_catalog_has_the_texts_of_the_active_edition() {
    let world = World::new().await;
    let renamed = |name| tables::frozen_with("items.csv", "밀,", &format!("{name},"));
    for files in [tables::furnished_files(), renamed("햇밀"), renamed("통밀")] {
        publish(&world, files.clone()).await;
        world.advance(MINUTE);
        let started = started_from_the_copy(&world).await;
        started.guest().await;
        require_catalog(&started, &files).await;
        require_catalog(&world, &files).await;
    }
}

#[tokio::test]
async fn the_first_publish_keeps_the_texts_of_an_earlier_deployments_tables() {
    let first = World::new().await;
    first.app.warm_up().await;
    let next = started_from_the_copy(&first.furnished()).await;
    let guest = farmer(&next).await;

    // Edition 0 is compiled now, and is active for another minute.
    publish(&next, with_pouch_base(200)).await;
    require_catalog(&next.another_instance(), &tables::frozen_files()).await;
    next.advance(8 * HOUR);
    assert_eq!(pouch(&guest).await, [230, 230]);
}

#[tokio::test]
async fn a_deployment_that_changes_only_a_text_tells_the_operator() {
    let world = World::new().await;
    world.app.warm_up().await;
    for is_renamed in [false, true] {
        let next = world.with_catalog(|catalog| {
            let (_, item) = catalog.items.iter_mut().next().unwrap();
            item.name.en.push_str(if is_renamed { "s" } else { "" });
        });
        let started = started_from_the_copy(&next).await;
        let metrics = next.another_instance().app.warm_up().await;
        assert_eq!(metrics.0.contains_key(&Metric::UnpublishedTables), is_renamed);
        for path in ["/admin/status", "/admin/editions"] {
            let shown = started.get(path).by_support().await;
            assert_eq!(shown.ok()["unpublishedTables"], json!(is_renamed.then_some("edited")));
        }
    }
}

#[tokio::test]
async fn a_deployment_with_other_figures_tells_the_operator_without_reading_the_texts() {
    let world = World::new().await;
    publish(&world, with_pouch_base(200)).await;
    world.advance(MINUTE);
    let next = world.with_catalog(|catalog| catalog.settings.pouch_base = 10).another_instance();
    assert!(next.app.warm_up().await.0.contains_key(&Metric::UnpublishedTables));
    let catalog = next.get("/v1/catalog").await;
    assert!(catalog.lines("request")[0]["readUnits"].as_f64().unwrap() > 0.0);
}

#[tokio::test]
async fn a_predictor_gets_the_same_tables_from_any_function_and_no_texts() {
    for with_tables in [World::with_shipped_tables, World::furnished] {
        let empty = World::new().await;
        let world = with_tables(&empty);
        world.app.warm_up().await;
        let guest = world.guest().await;
        let tables_from = async |function: &World| {
            let read = guest.in_world(function).get("player");
            read.header("prefer", "return=state; tables=none").await.ok()["tables"].clone()
        };
        let from_built_in = tables_from(&world).await;
        assert!(tables_from(&started_from_the_copy(&empty).await).await == from_built_in);

        let sent = Tables::decode(from_built_in.as_str().unwrap()).unwrap();
        let sent = format!("{:?}", sent.catalog);
        let texts = sent.matches("LocalizedText {").count();
        assert!(texts > 100, "{texts}");
        assert_eq!(sent.matches(r#"LocalizedText { ko: "", en: "", more: {} }"#).count(), texts);
    }
}
