//! Today's replies on released routes fit the released schemas, whose enums are closed.

use std::collections::BTreeSet;

use maeul_tests::{Ask, World, tables};
use serde_json::{Value, json};

use crate::{
    client::ReleasedClient,
    recording::{Reopened, exchanges},
};

const DAY: i64 = 24 * 3_600_000;

/// Repeats the recording, and gives the operations that succeeded.
async fn check_recording(client: &ReleasedClient, server: &Reopened) -> BTreeSet<String> {
    let mut succeeded = BTreeSet::new();
    for exchange in exchanges() {
        let (status, reply) = server.repeat(&exchange).await;
        let Some(operation) = client.operation(&exchange.method, &exchange.path) else { continue };
        let faults = client.faults(operation, status, &reply);
        assert!(faults.is_empty(), "{} {}: {faults:#?}", exchange.method, exchange.path);
        if status < 300 {
            succeeded.insert(operation["operationId"].as_str().unwrap().to_owned());
        }
    }
    succeeded
}

#[tokio::test]
async fn every_released_operation_fits_on_the_frozen_tables() {
    let client = ReleasedClient::new();
    let server = Reopened::start(Some(tables::frozen_folder())).await;
    let succeeded = check_recording(&client, &server).await;

    let paths = client.document["paths"].as_object().unwrap().values();
    for operation in paths.flat_map(|path| path.as_object().unwrap().values()) {
        let name = operation["operationId"].as_str().unwrap();
        assert!(succeeded.contains(name), "{name} never succeeded");
    }
}

#[tokio::test]
async fn the_released_players_fit_on_the_shipped_tables() {
    let succeeded = check_recording(&ReleasedClient::new(), &Reopened::start(None).await).await;
    assert!(succeeded.contains("settle"));
}

async fn check(client: &ReleasedClient, ask: Ask) -> Value {
    let path = ask.request.path.clone();
    let operation = client.operation(ask.request.method.as_str(), &path).unwrap();
    let answer = ask.await;
    let faults = client.faults(operation, answer.status, &answer.json);
    assert!(faults.is_empty(), "{path}: {faults:#?}");
    answer.json
}

#[tokio::test]
async fn a_player_who_meets_every_shipped_row_fits() {
    let client = ReleasedClient::new();
    let world = World::new().await.with_shipped_tables();
    let guest = world.guest().await;
    let catalog = check(&client, world.get("/v1/catalog")).await;
    let rows = |table: &str| catalog[table].as_array().unwrap();

    let items = rows("items").iter().map(|item| (item["id"].as_str().unwrap(), 1_000_000));
    guest.grant(json!({"gold": 100_000_000, "seals": 999, "items": Value::from_iter(items)})).await;
    for villager in ["farmer-2", "warrior-2", "cook-2", "blacksmith-2"] {
        check(&client, guest.villager("recruit", villager)).await;
    }
    for unlock in rows("unlocks") {
        check(&client, guest.post("unlock", json!({"unlockTid": unlock["tid"]}))).await;
    }
    for item in rows("items").iter().filter(|item| !item["dish"].is_null()) {
        for villager in ["farmer-2", "warrior-2"] {
            let meal = json!({"villagerId": villager, "food": item["id"]});
            check(&client, guest.post("eat", meal)).await;
        }
    }
    // Long enough to pass through whatever the tables have scheduled.
    for _ in 0..40 {
        world.advance(9 * DAY);
        check(&client, guest.post("settle", json!({}))).await;
    }
    for mission in rows("missions") {
        check(&client, guest.post("claim", json!({"missionId": mission["id"]}))).await;
    }
    let end = check(&client, guest.get("player")).await;
    assert!(end["player"]["unlocks"].as_array().unwrap().len() > 30);
}

#[test]
fn a_new_enum_value_status_type_or_a_lost_field_does_not_fit() {
    let client = ReleasedClient::new();
    let read = exchanges().into_iter().find(|exchange| exchange.path == "/v1/player").unwrap();
    let operation = client.operation("GET", "/v1/player").unwrap();
    let fits = |status, change: fn(&mut Value)| {
        let mut reply = read.reply.clone();
        change(&mut reply["player"]["villagers"][0]);
        client.faults(operation, status, &reply).is_empty()
    };
    assert!(fits(200, |villager| villager["mood"] = json!("new")));
    assert!(!fits(200, |villager| villager["status"] = json!("resting")));
    assert!(!fits(200, |villager| villager["pouch"]["units"] = json!("3")));
    assert!(!fits(200, |villager| drop(villager.as_object_mut().unwrap().remove("job"))));
    assert!(!fits(202, |_| {}));
}
