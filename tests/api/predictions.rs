//! The predictor beside the real server. tests/clients has the same through both clients.

use std::collections::BTreeMap;

use data_encoding::BASE64;
use fastrand::Rng;
use maeul_api::{RULES_VERSION, commands::COMMANDS};
use maeul_predictor::{Predictor, ffi};
use maeul_rules::{Gold, ItemId, Seals};
use maeul_tests::{Ask, Guest, World, players};
use serde_json::{Value, json};

const HOUR: i64 = 3_600_000;

/// A predictor with the tables and the state that a client would hold.
#[derive(Default)]
struct Phone {
    predictor: Predictor,
    state: Value,
}

impl Phone {
    async fn of(guest: &Guest) -> Self {
        let reply = guest.get("player").header("prefer", "return=state; tables=none").await;
        let mut phone = Self { state: reply.ok()["state"].clone(), ..Self::default() };
        let loaded = phone.call(json!({"load": {"tables": reply.json["tables"]}}));
        assert_eq!(loaded, json!({"catalogVersion": reply.json["catalogVersion"]}));
        phone
    }

    fn call(&mut self, request: Value) -> Value {
        serde_json::from_slice(&self.predictor.call(request.to_string().as_bytes())).unwrap()
    }

    fn predict(&mut self, now: u64, commands: &[(&str, Value)]) -> Value {
        let commands = waiting(commands);
        self.call(json!({"predict": {"state": self.state, "commands": commands, "now": now}}))
    }

    fn agrees(&mut self, commands: &[(&str, Value)], after: &Value) -> bool {
        let check = json!({"before": self.state, "commands": waiting(commands), "after": after});
        self.call(json!({"check": check}))["agrees"].as_bool().unwrap()
    }
}

fn waiting(commands: &[(&str, Value)]) -> Value {
    let saved = |(name, body): &(&str, Value)| json!({"path": format!("/v1/{name}"), "body": body.to_string()});
    commands.iter().map(saved).collect()
}

async fn state_after(ask: Ask) -> Value {
    ask.header("prefer", "return=state").await.ok()["state"].clone()
}

/// A command that the screen might offer, or that it would not.
fn any_command(random: &mut Rng, catalog: &Value, player: &Value) -> (&'static str, Value) {
    fn pick(random: &mut Rng, list: &Value, field: &str) -> Value {
        let options: Vec<_> = match list {
            Value::Array(rows) => {
                rows.iter().map(|row| row.get(field).unwrap_or(row).clone()).collect()
            }
            Value::Object(counts) => counts.keys().map(|key| json!(key)).collect(),
            _ => Vec::new(),
        };
        random.choice(options).unwrap_or(json!("nothing"))
    }
    let villager = pick(random, &player["villagers"], "");
    let (count, storage) = (random.u64(1..4), ["bag", "warehouse"][random.usize(..2)]);
    let (is_locked, mut one) =
        (random.bool(), |list: &Value, field: &str| pick(random, list, field));
    let (id, item) = (&villager["id"], one(&player["bag"], ""));
    let name = COMMANDS
        [one(&json!(Vec::from_iter(0..COMMANDS.len())), "").as_u64().unwrap() as usize]
        .name;
    let body = match name {
        "settle" | "dismiss" | "level-up" | "enchant" => json!({"villagerId": id}),
        "recruit" => json!({"villagerId": one(&catalog["candidates"], "id")}),
        "eat" => json!({"villagerId": id, "food": one(&villager["edible"], "")}),
        "equip" => json!({"villagerId": id, "item": one(&villager["equippable"], "")}),
        "unequip" => json!({"villagerId": id, "slot": "tool"}),
        "assign" => json!({"villagerId": id, "siteId": one(&villager["assignable"], "")}),
        "improve" => json!({"villagerId": id, "facility": "structure"}),
        "subjugate" => json!({"villagerId": id, "item": one(&villager["orders"], "item")}),
        "craft" => json!({"villagerId": id, "item": one(&villager["craftable"], ""), "count": 1}),
        "sell" => json!({"item": item, "count": count}),
        "move" => json!({"item": item, "count": count, "to": storage}),
        "lock" => json!({"item": item, "locked": is_locked}),
        "offer" => json!({"item": item, "count": count}),
        "appraise" => json!({"item": one(&player["appraisable"], ""), "count": count}),
        "unlock" => json!({"unlockTid": one(&player["unlockStates"], "tid")}),
        "train" => json!({"trait": one(&player["trainable"], "")}),
        "claim" => json!({"missionId": one(&player["missions"], "id")}),
        "claim-daily" => json!({"dailyId": one(&player["dailies"], "id")}),
        "claim-mail" => json!({"mailId": one(&player["mail"], "id")}),
        "exchange" => json!({"offerId": one(&player["exchange"], "id")}),
        "profile" => json!({"name": item}),
        _ => json!({}),
    };
    (name, body)
}

/// The player as they would be with these goods, and so with no draw delivered.
async fn with_goods_of(guest: &Guest, predicted: &Value) -> Value {
    let items = &guest.world.catalog().items;
    let counts = |of: &Value| -> BTreeMap<ItemId, u64> {
        let stacks = of.as_object().unwrap().iter();
        stacks.map(|(key, count)| (items.find(key).unwrap(), count.as_u64().unwrap())).collect()
    };
    let kept = guest.item().await;
    let goods = (counts(&predicted["bag"]), counts(&predicted["warehouse"]));
    guest.edit(|record| (record.player.bag, record.player.warehouse) = goods).await;
    let player = guest.player().await;
    guest.world.put_item(kept).await;
    player
}

fn owned(player: &Value, item: &str) -> u64 {
    ["bag", "warehouse"].iter().filter_map(|storage| player[storage][item].as_u64()).sum()
}

#[tokio::test]
async fn random_commands_are_predicted_as_the_server_runs_them() {
    let world = World::new().await.furnished();
    let guest = players::mid_game(&world).await;
    let stock = world.catalog().items.iter().map(|(id, _)| (id, 40)).collect();
    guest
        .edit(|record| {
            (record.player.gold, record.player.seals) = (Gold(300_000), Seals(200));
            record.player.bag = stock;
        })
        .await;
    let catalog = world.get("/v1/catalog").await.ok().clone();
    let mut random = Rng::with_seed(26);
    let mut seen = BTreeMap::<&str, u32>::new();
    for round in 0..160 {
        if round % 20 == 0 {
            let title = json!({"ko": "선물", "en": "A gift"});
            let expires_at = world.now() + 9 * HOUR as u64;
            guest
                .support("mail", json!({"title": title, "gold": 5, "expiresAt": expires_at}))
                .await
                .ok();
        }
        let mut phone = Phone::of(&guest).await;
        world.advance([0, 0, 900, 40_000, 3 * HOUR][random.usize(..5)]);
        let before = guest.player().await;
        assert_eq!(phone.predict(world.now(), &[])["player"], before, "round {round}");

        let mut command = any_command(&mut random, &catalog, &before);
        if round % 4 == 0 {
            let steps = [command, any_command(&mut random, &catalog, &before)];
            let steps = steps.map(|(name, mut body)| {
                body["command"] = json!(name);
                body
            });
            command = ("batch", json!({"commands": steps, "atomic": round % 8 == 0}));
        }
        let commands = [command.clone()];
        let prediction = phone.predict(world.now(), &commands);
        let (verdict, predicted) = (&prediction["verdicts"][0], &prediction["player"]);
        let answer = guest.post(command.0, command.1.clone()).key(round).await;
        let (after, about) = (guest.player().await, format!("round {round}: {command:?}"));

        let kind = match verdict["is"].as_str().unwrap() {
            "undecided" => {
                assert_eq!((command.0, predicted), ("batch", &before), "{about}");
                "undecided"
            }
            "refused" => {
                assert_eq!((&verdict["problem"], predicted), (&answer.json, &before), "{about}");
                "refused"
            }
            _ if *predicted == after => "exact",
            _ => {
                assert_eq!(verdict["canWait"], false, "{about}");
                for (_, item) in world.catalog().items.iter() {
                    assert!(owned(predicted, &item.key) <= owned(&after, &item.key), "{about}");
                }
                if !about.contains("appraise") {
                    assert_eq!(*predicted, with_goods_of(&guest, predicted).await, "{about}");
                }
                "but for draws"
            }
        };
        if verdict["is"] == "applied" {
            answer.ok();
            assert!(phone.agrees(&commands, &state_after(guest.get("player")).await), "{about}");
        }
        *seen.entry(kind).or_default() += 1;
    }
    assert!(["refused", "exact", "but for draws"].iter().all(|kind| seen[kind] >= 10), "{seen:?}");
}

#[tokio::test]
async fn what_hangs_on_a_draw_or_on_other_prices_is_left_to_the_server() {
    let guest = World::new().await.guest().await;
    guest.villager("recruit", "farmer-2").await.ok();
    let mut phone = Phone::of(&guest).await;
    let now = guest.world.now() + HOUR as u64;
    let sale = ("sell", json!({"item": "wheat", "count": 1}));
    let (settle, taken) = (("settle", json!({})), ("recruit", json!({"villagerId": "farmer-2"})));
    let verdicts = |prediction: Value| -> Vec<Value> {
        prediction["verdicts"].as_array().unwrap().iter().map(|one| one["is"].clone()).collect()
    };
    let commands = [sale.clone(), settle, taken.clone(), sale, taken];
    let expected = ["refused", "applied", "refused", "undecided", "undecided"];
    assert_eq!(verdicts(phone.predict(now, &commands)), expected);

    let mut commands =
        waiting(&[("settle", json!({})), ("level-up", json!({"villagerId": "farmer-2"}))]);
    commands
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|one| one["catalogVersion"] = json!("old"));
    let request = json!({"predict": {"state": phone.state, "commands": commands, "now": now}});
    assert_eq!(verdicts(phone.call(request)), ["applied", "undecided"]);
}

#[tokio::test]
async fn a_server_that_pays_another_price_is_noticed() {
    let world = World::new().await.with_catalog(|_| {});
    let guest = world.guest().await;
    guest.grant(json!({"items": {"wheat": 9}})).await;
    let mut phone = Phone::of(&guest).await;
    let wheat = world.catalog().items.find("wheat").unwrap();
    let dearer = world.with_catalog(|catalog| {
        catalog.items.iter_mut().filter(|(id, _)| *id == wheat).for_each(|(_, it)| it.price.0 += 1);
    });
    let sale = json!({"item": "wheat", "count": 1});
    let after = state_after(guest.in_world(&dearer).post("sell", sale.clone())).await;
    assert!(!phone.agrees(&[("sell", sale)], &after));
}

/// What does not change with a secret can tell nothing of it.
#[tokio::test]
async fn the_state_is_the_same_whatever_the_seed_the_draws_and_the_credentials_are() {
    let world = World::new().await.furnished();
    let guest = players::late_game(&world).await;
    guest.post("account/recovery-code", json!({})).await.ok();
    let stranger = world.guest().await;
    stranger.post("account/transfer-code", json!({})).await.ok();
    let others = stranger.record().await;
    // As an edition leaves a pouch: drawn, and not yet shown.
    let bank = |record: &mut maeul_functions::player::Record, item| {
        let banked = &mut record.player.villagers.values_mut().next().unwrap().banked;
        (banked.units, banked.items) = (1, [(world.catalog().items.find(item).unwrap(), 1)].into());
    };
    guest.edit(|record| bank(record, "wheat")).await;
    let before = state_after(guest.get("player")).await;

    guest
        .edit(|record| {
            bank(record, "amber");
            (record.player.seed, record.incarnation) = (others.player.seed, others.incarnation);
            record.receipts = others.receipts.clone();
            let (ours, theirs) = (&mut record.account, others.account.clone());
            (ours.secret, ours.recovery, ours.transfer) = (theirs.secret, None, theirs.transfer);
            ours.devices = theirs.devices;
        })
        .await;
    guest.get("player").await.refused(401, "unauthorized");
    // Only support can read it now. A new code gives this player a token that they never had.
    let code = guest.support("transfer-code", json!({})).await.result()["code"].clone();
    let redeem = world.post("/v1/account/redeem", json!({"code": code})).key("a random key");
    assert_eq!(state_after(redeem).await, before);

    guest.edit(|record| record.player.gold.0 += 1).await;
    let code = guest.support("transfer-code", json!({})).await.result()["code"].clone();
    let redeem = world.post("/v1/account/redeem", json!({"code": code})).key("another key");
    assert_ne!(state_after(redeem).await, before);
}

#[tokio::test]
async fn the_state_comes_in_place_of_the_player_unless_the_predictor_has_other_rules() {
    let world = World::new().await;
    let guest = players::late_game(&world).await;
    let version = world.app.built_in.version();
    for (prefer, fields) in [
        ("return=state".to_owned(), &["state"][..]),
        (format!("wait=1, Return=\"state\"; rules={RULES_VERSION}; tables={version}"), &["state"]),
        (format!("return=state; rules={RULES_VERSION}; tables=none"), &["state", "tables"]),
        ("return=state; rules=0123456789abcdef; tables=none".to_owned(), &["player"]),
    ] {
        let asks = [
            guest.get("player"),
            guest.post("settle", json!({})),
            guest.post("batch", json!({"commands": [{"command": "settle"}], "atomic": false})),
            guest.post("account/transfer-code", json!({})),
            world.post("/v1/players", json!({})),
        ];
        for ask in asks {
            let answer = ask.header("prefer", &prefer).await;
            let has = |field: &&str| answer.json.get(field).is_some();
            assert_eq!(
                Vec::from_iter(["player", "state", "tables"].into_iter().filter(has)),
                fields
            );
            assert_eq!(answer.headers.contains_key("preference-applied"), fields[0] == "state");
            assert!(fields != ["state"] || answer.body.len() < 8000, "{}", answer.body.len());
        }
    }
}

#[tokio::test]
async fn bad_input_is_an_error_and_the_predictor_goes_on() {
    let guest = players::mid_game(&World::new().await).await;
    let reply = guest.get("player").header("prefer", "return=state; tables=none").await;
    let mut phone = Phone::of(&guest).await;
    let mut random = Rng::with_seed(1);
    for round in 0..200 {
        let field = ["state", "tables"][round % 2];
        let mut bytes = BASE64.decode(reply.json[field].as_str().unwrap().as_bytes()).unwrap();
        let at = random.usize(..bytes.len());
        if random.bool() {
            bytes.truncate(at)
        } else {
            bytes[at] ^= 1 << random.u8(..8)
        }
        let text = BASE64.encode(&bytes);
        let request = match field {
            "state" => json!({"predict": {"state": text, "commands": [], "now": 0}}),
            _ => json!({"load": {"tables": text}}),
        };
        assert_eq!(phone.call(request), json!({"error": format!("{field}: it is damaged")}));
    }
    for request in [json!(null), json!({"predict": {}}), json!({"load": {"tables": "마을"}})] {
        assert!(phone.call(request)["error"].is_string());
    }
    for now in [0, u64::MAX] {
        let verdicts =
            &phone.predict(now, &[("settle", json!({})), ("sell", json!([]))])["verdicts"];
        assert_eq!(verdicts[1]["problem"]["code"], "invalid_request");
    }
    let mut empty = Phone { state: phone.state, ..Phone::default() };
    assert!(empty.predict(0, &[])["error"].as_str().unwrap().contains("not loaded"));

    let mut handle = ffi::maeul_predictor_new();
    assert!(ffi::maeul_predictor_buffer(None, 1).is_null());
    assert!(ffi::maeul_predictor_buffer(Some(&mut handle), u32::MAX).is_null());
    assert_eq!(ffi::maeul_predictor_call(None), 0);
}
