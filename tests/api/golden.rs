//! Items as format 1 stores them, which every later release must read. They
//! were encoded apart from this code, and are never regenerated.

use std::io::Read;

use aws_sdk_dynamodb::{primitives::Blob, types::AttributeValue};
use maeul_functions::{
    player::*,
    store::{Item, decode_item, encode_item},
};
use maeul_rules::{
    catalog::{Boost, Slot},
    *,
};
use maeul_tests::World;
use serde_json::{Value, json};

const ID: &str = "7k2m9qxd4bwh";
const T: u64 = 1_800_000_480_000;

fn golden(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../fixtures/format-1/items.json")).unwrap()[name]
        .take()
}

pub fn item(name: &str) -> Item {
    let attribute = |value: &Value| match value.as_object().unwrap().iter().next().unwrap() {
        (kind, Value::String(text)) if kind == "S" => AttributeValue::S(text.clone()),
        (kind, Value::String(text)) if kind == "N" => AttributeValue::N(text.clone()),
        (_, text) => AttributeValue::B(Blob::new(
            data_encoding::BASE64.decode(text.as_str().unwrap().as_bytes()).unwrap(),
        )),
    };
    golden(name)
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, value)| (name.clone(), attribute(value)))
        .collect()
}

pub fn unpacked_state(item: &Item) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::ZlibDecoder::new(item["state"].as_b().unwrap().as_ref())
        .read_to_end(&mut plain)
        .unwrap();
    plain
}

fn buff(source: u32, boost: Boost, ago: u64, length: u64) -> Buff {
    Buff {
        source: ItemId(source),
        boost,
        roles: vec![],
        from: Timestamp(T - ago),
        until: Timestamp(T - ago + length),
    }
}

fn villagers() -> [(VillagerId, Villager); 4] {
    let tally = |drawn, carry| Tally { drawn, carry: Permille(carry) };
    let post = |site, labor| Assignment {
        site: SiteId(site),
        gathered_at: Timestamp(T),
        counted_to: Timestamp(T),
        units: 0,
        pouch_boost: Permille::ONE,
        finds: tally(0, 0),
        labor,
    };
    let farmer = Villager {
        recruitment: 4,
        level: 2,
        enchant: 1,
        equipment: [(Slot::Tool, ItemId(803)), (Slot::Accessory, ItemId(810))].into(),
        structure: 2,
        fixtures: 3,
        buffs: vec![
            Buff {
                roles: vec![JobId(1)],
                ..buff(711, Boost::GatherRate(Permille(1400)), 300_000, 1_800_000)
            },
            buff(705, Boost::PouchCap(Permille(1500)), 1000, 28_800_000),
        ],
        assignment: Some(Assignment {
            gathered_at: Timestamp(T - 90_000),
            counted_to: Timestamp(T - 5),
            units: 11,
            pouch_boost: Permille(1500),
            finds: tally(69, 350),
            ..post(
                102,
                Labor::Gathering(UnfinishedUnit { work: 3_000_000_000, ms_per_unit: Millis(8000) }),
            )
        }),
        ..Villager::default()
    };
    let fight = Fight {
        health: Health::Standing(77),
        dealt: 123_456_789,
        since_hit: Millis(1500),
        bonus_drops: 4,
        bonus_finds: tally(9, 20),
    };
    let standing = Villager {
        recruitment: 2,
        level: 7,
        equipment: [(Slot::Armor, ItemId(808))].into(),
        buffs: vec![
            buff(714, Boost::WarriorAtk(Permille(1250)), 1, 1_200_000),
            buff(716, Boost::LootBonus(1), 2, 1_800_000),
            buff(719, Boost::DamageReduction(Permille(750)), 3, 1_800_000),
        ],
        assignment: Some(Assignment {
            units: 6,
            finds: tally(40, 0),
            ..post(502, Labor::Fighting(fight))
        }),
        ..Villager::default()
    };
    let health = Health::Fallen { at: Timestamp(T - 60_000) };
    let fall =
        Fight { health, dealt: 0, since_hit: Millis(0), bonus_drops: 0, bonus_finds: tally(0, 0) };
    let fallen = Villager {
        recruitment: 3,
        level: 1,
        assignment: Some(post(501, Labor::Fighting(fall))),
        ..Villager::default()
    };
    let cook = Villager { recruitment: 1, level: 3, ..Villager::default() };
    [(12, farmer), (51, cook), (71, standing), (72, fallen)]
        .map(|(id, villager)| (VillagerId(id), villager))
}

fn player() -> Player {
    Player {
        seed: 0x0123_4567_89ab_cdef,
        time: Timestamp(T),
        gold: Gold(95),
        seals: Seals(17),
        // As many as were bought, up to the balance.
        paid_seals: Seals(17),
        bag: [(ItemId(101), 69), (ItemId(701), 2)].into(),
        warehouse: [(ItemId(101), 20_000)].into(),
        locked: [101, 402].map(ItemId).into(),
        unlocks: [4101, 4111].map(UnlockId).into(),
        traits: [(TraitId(11), 2)].into(),
        claimed: [MissionId(11)].into(),
        counters: Counters {
            resources_gathered: 1001,
            food_eaten: 12,
            items_crafted: 13,
            clears: 14,
            gold_earned: 15,
            experience: 1016,
        },
        recruitments: 5,
        villagers: villagers().into(),
        ..Player::default()
    }
}

#[test]
fn a_player_of_format_1_opens_whole_and_is_written_the_same() {
    let record = decode_item(&PlayerId::Guest(ID.to_owned()), &item("player")).unwrap();
    assert_eq!(record.player, player());
    let account = Account {
        devices: vec![Device {
            code: None,
            last_write: 0,
            id: 2,
            token: SecretHash([1; 16]),
            signed_in_at: Timestamp(T - 480_000),
        }],
        sign_ins: 2,
        transfer: Some(Transfer {
            code: SecretHash([2; 16]),
            salt: [3; 16],
            expires_at: Timestamp(T + 900_000),
            redeemed: true,
        }),
        ban: Some(Ban { at: Timestamp(T - 1), reason: "부정 행위".to_owned() }),
        deleted_at: None,
        bought: 27,
        write_debt: 100_000,
        ..Account::default()
    };
    assert_eq!((record.version, record.incarnation, &record.account), (9, u64::MAX, &account));
    let marks: Vec<_> = record.receipts.iter().map(|receipt| receipt.fingerprint).collect();
    assert_eq!(marks, [10, 11, 12, 13, 14, 15].map(|byte| Fingerprint([byte; 12])));
    assert_eq!(unpacked_state(&encode_item(&record).unwrap()), unpacked_state(&item("player")));
}

#[tokio::test]
async fn an_export_and_a_purchase_of_format_1_open_whole() {
    let world = World::new().await;
    world.put_item(item("player")).await;
    world.put_item(item("purchase")).await;
    let purchase = json!({
        "state": "refunded", "store": "APP_STORE", "transactionId": "2000000912345678", "playerId": ID,
        "productId": "seals_27", "quantity": 1, "purchasedAt": 1, "refundedAt": 3, "reversedAt": 2,
        "seals": 27, "taken": 17, "shortfall": 10, "heldBecause": null,
    });
    assert_eq!(
        world.get("/admin/purchases/APP_STORE/2000000912345678").by_support().await.ok()["purchase"],
        purchase
    );

    let guest = maeul_tests::Guest { world, id: ID.to_owned(), token: String::new() };
    guest
        .support("restore", json!({"state": golden("export"), "allowUnverified": true}))
        .await
        .ok();
    // It was exported with 3 seals, when 7 of today's 27 had been bought.
    let restored =
        Player { gold: Gold(40), seals: Seals(3 + 20), paid_seals: Seals(3 + 20), ..player() };
    let counted_to_now = maeul_rules::Village::at(guest.world.catalog(), restored, Timestamp(T));
    assert_eq!(&guest.record().await.player, counted_to_now.player());
}

/// A token and a key must mean the same to every release. The hashes here are
/// SHA-256 over each part's length, as eight little-endian bytes, and the part.
#[tokio::test]
async fn a_token_and_a_receipt_of_format_1_are_recognised() {
    let world = World::new().await;
    world.put_item(item("player")).await;
    let guest =
        maeul_tests::Guest { world, id: ID.to_owned(), token: format!("{ID}.{}", "A".repeat(43)) };
    let hex = |text: &str| data_encoding::HEXLOWER.decode(text.as_bytes()).unwrap();
    guest
        .edit(|record| {
            record.account.ban = None;
            record.account.devices[0].token =
                SecretHash(hex("80646f0cc580bcc0ac5c86dfa50af24f").try_into().unwrap());
            record.receipts[1].fingerprint =
                Fingerprint(hex("d04c62732a589499b6000000").try_into().unwrap());
        })
        .await;
    let replay = guest.post("unlock", json!({"unlockTid": 4101})).key("k").await;
    let paid = json!({"gold": 25, "bag": {"wheat": 37}, "warehouse": {"wheat": 13}});
    assert_eq!(replay.result(), &json!({"paid": paid, "collected": {"wheat": 69}}));
}
