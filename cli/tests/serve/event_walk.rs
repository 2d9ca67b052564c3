//! The manual's Lunar New Year event, set up as it says and played from before to after.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{Running, operator::Operator, reply};

const MANUAL: &str = include_str!("../../../docs/data-walks.md");
const DAY: i64 = 86_400_000;
/// 2027-02-06T00:00:00+09:00, and four days on.
const START: i64 = 1_801_839_600_000;
const END: i64 = START + 4 * DAY;

/// Runs each command, and adds each table's row to the file that was named last before it.
fn follow(operator: &Operator<'_>) -> String {
    let (mut printed, mut file, mut columns) = (String::new(), "", None);
    let (_, walk) = MANUAL.split_once("## Run a Lunar New Year event").unwrap();
    for line in walk.lines().map(str::trim) {
        file = line.split('`').find(|word| word.ends_with(".csv")).unwrap_or(file);
        if line.starts_with("maeul ") {
            printed += &operator.run(line, "y\n").unwrap();
        } else if line.starts_with("| ") {
            let cells: Vec<_> = line.trim_matches('|').split('|').map(str::trim).collect();
            match columns.take() {
                None => columns = Some(cells),
                Some(names) => add_row(&operator.folder.join("tables").join(file), &names, &cells),
            }
        }
    }
    printed
}

fn add_row(path: &Path, names: &[&str], cells: &[&str]) {
    let text = fs::read_to_string(path).unwrap();
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    let mut header: Vec<_> = lines.next().unwrap().split(',').collect();
    let added: Vec<_> = names.iter().filter(|name| !header.contains(name)).collect();
    let older: String = lines.map(|line| format!("{line}{}\n", ",".repeat(added.len()))).collect();
    header.extend(added);
    let cell =
        |column: &&str| names.iter().position(|name| name == column).map_or("", |at| cells[at]);
    let row = Vec::from_iter(header.iter().map(cell)).join(",");
    fs::write(path, format!("{}\n{older}{row}\n", header.join(","))).unwrap();
}

async fn set_clock(server: &Running, to: i64) {
    let now = reply(server.get("/v1/status")).await["now"].as_i64().unwrap();
    reply(server.post("/dev/clock", json!({"advanceMs": to - now}))).await;
}

fn row(list: &Value, id: &str) -> Option<Value> {
    list.as_array().unwrap().iter().find(|row| row["id"] == id).cloned()
}

#[tokio::test]
async fn a_lunar_new_year_event_is_published_once_and_opens_and_closes_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    set_clock(&server, START - 3 * DAY).await;
    let (id, token) = server.sign_up().await;
    let send = async |route: &str, body: Value| {
        reply(server.post(&format!("/v1/{route}"), body).bearer_auth(&token)).await
    };
    let offered = async || {
        let player = &reply(server.get("/v1/player").bearer_auth(&token)).await["player"];
        [row(&player["packages"], "seollal_pack"), row(&player["missions"], "seollal_feast")]
            .map(|row| row.is_some())
    };
    let (mission, code) = (json!({"missionId": "seollal_feast"}), json!({"code": "seollal"}));
    send("recruit", json!({"villagerId": "farmer-2"})).await;

    let printed = follow(&Operator { folder: folder.path(), server: &server });
    assert!(printed.contains("Language ja lacks"), "{printed}");
    set_clock(&server, START - 1).await;
    // A full pouch: 100 units, times Bram's 1.15.
    assert_eq!(send("settle", json!({})).await["result"]["collected"]["wheat"], 115);
    assert_eq!(offered().await, [false, false]);
    assert_eq!(send("claim", mission.clone()).await["code"], "not_available");
    assert_eq!(send("coupons/redeem", code.clone()).await["code"], "unknown_coupon");

    set_clock(&server, START).await;
    assert_eq!(offered().await, [true, true]);
    let catalog = reply(server.get("/v1/catalog")).await;
    let name = |table: &str, id| row(&catalog[table], id).unwrap()["name"].clone();
    let in_three = json!({"ko": "설날 꾸러미", "en": "New Year Pack", "ja": "旧正月パック"});
    assert_eq!(name("packages", "seollal_pack"), in_three);
    assert_eq!(name("missions", "seollal_feast")["ja"], "旧正月のごちそう");
    let early = send("claim", mission.clone()).await;
    assert_eq!((&early["code"], &early["have"]), (&json!("mission_incomplete"), &json!(0)));
    let redeemed = send("coupons/redeem", code.clone()).await;
    assert_eq!(redeemed["player"]["mail"][0]["title"]["ja"], "お年玉");

    set_clock(&server, END - 1).await;
    send("settle", json!({})).await;
    assert_eq!(send("claim", mission).await["result"]["seals"], 3);

    set_clock(&server, END).await;
    assert_eq!(offered().await, [false, false]);
    let (latecomer, _) = server.sign_up().await;
    let late = server.post("/v1/coupons/form", json!({"code": "seollal", "playerId": latecomer}));
    assert_eq!(reply(late).await["code"], "coupon_expired");
    let purchase = json!({"playerId": id, "productId": "seollal_pack", "transactionId": "1"});
    reply(server.post("/dev/purchase", purchase)).await;
    let player = &send("claim-mail", json!({"mailId": "own-1"})).await["player"];
    assert_eq!([&player["seals"], &player["paidSeals"]], [3 + 40 + 8, 40]);
    assert_eq!(reply(server.get("/admin/editions/newest")).await["edition"]["number"], 1);
}
