use std::io::Read;

use http::Method;
use maeul_tests::{Ask, Guest, START, World};
use serde_json::json;

pub async fn code(ask: Ask) -> String {
    ask.await.result()["code"].as_str().unwrap().to_owned()
}

pub fn redeem(world: &World, code: &str) -> Ask {
    world.post("/v1/account/redeem", json!({"code": code}))
}

fn transfer(guest: &Guest) -> Ask {
    guest.post("account/transfer-code", json!({}))
}

pub async fn another_device(guest: &Guest) -> Guest {
    guest.world.signed_in(&redeem(&guest.world, &code(transfer(guest)).await).await)
}

async fn signed_in(devices: &[&Guest]) -> Vec<bool> {
    let mut valid = Vec::new();
    for device in devices {
        valid.push(device.get("player").await.status == 200);
    }
    valid
}

fn unpack(packed: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::ZlibDecoder::new(packed).read_to_end(&mut plain).unwrap();
    plain
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

#[tokio::test]
async fn a_code_signs_in_one_device_and_its_redemption_can_be_repeated() {
    let world = World::new().await;
    let phone = world.guest().await;
    phone.villager("recruit", "farmer-2").await.ok();
    let code = code(transfer(&phone)).await;
    let typed = code.to_lowercase().replace('-', " ").replace('0', "O").replace('1', "l");

    let first = redeem(&world, &typed).key("the tablet's key").await;
    let tablet = world.signed_in(&first);
    assert_ne!(tablet.token, phone.token);
    assert_eq!(tablet.player().await, phone.player().await);

    let again = redeem(&world, &code).key("the tablet's key").await;
    assert!(again.replayed() && again.json["token"] == first.json["token"]);
    redeem(&world, &code).key("another key").await.refused(401, "invalid_transfer_code");
    redeem(&world, &code).await.refused(401, "invalid_transfer_code");
    let devices = json!([
        {"id": 1, "signedInAt": START, "current": false, "lastWrite": 3},
        {"id": 2, "signedInAt": START, "current": true},
    ]);
    assert_eq!(tablet.get("account/devices").await.ok()["devices"], devices);

    phone.post("account/sign-out", json!({"deviceId": 2})).await.ok();
    redeem(&world, &code).key("the tablet's key").await.refused(401, "invalid_transfer_code");
}

#[tokio::test]
async fn of_several_devices_racing_for_a_code_one_wins() {
    let world = World::new().await;
    let code = code(transfer(&world.guest().await)).await;
    let answers = Ask::race((0..8).map(|device| redeem(&world, &code).key(device))).await;
    let mut statuses: Vec<_> = answers.iter().map(|answer| answer.status).collect();
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 401, 401, 401, 401, 401, 401, 401]);
}

#[tokio::test]
async fn a_code_lasts_15_minutes_or_until_the_next() {
    let world = World::new().await;
    let guest = world.guest().await;
    let replaced = code(transfer(&guest).key("first")).await;
    assert_eq!(code(transfer(&guest).key("first")).await, replaced);
    let current = code(transfer(&guest)).await;
    transfer(&guest).key("first").await.refused(409, "transfer_code_gone");
    for wrong in [replaced.as_str(), "", "한글로 쓴 코드입니다 한글로 쓴 코드"] {
        redeem(&world, wrong).await.refused(401, "invalid_transfer_code");
    }
    world.advance(15 * 60_000);
    redeem(&world, &current).await.refused(401, "invalid_transfer_code");
    world.advance(-1);
    redeem(&world, &current).await.ok();
}

#[tokio::test]
async fn signing_out_takes_effect_at_once() {
    let first = World::new().await.guest().await;
    let (second, third, fourth) =
        (another_device(&first).await, another_device(&first).await, another_device(&first).await);
    let all = [&first, &second, &third, &fourth];
    second.post("account/sign-out", json!({})).await.ok();
    assert_eq!(signed_in(&all).await, [true, false, true, true]);
    first.post("account/sign-out", json!({"deviceId": 2})).await.refused(422, "unknown_device");

    let stolen = code(transfer(&fourth)).await;
    third.post("account/sign-out-others", json!({})).await.ok();
    assert_eq!(signed_in(&all).await, [false, false, true, false]);
    redeem(&first.world, &stolen).await.refused(401, "invalid_transfer_code");
    third.post("account/sign-out", json!({})).await.refused(409, "last_device");
}

#[tokio::test]
async fn a_ninth_device_signs_out_the_oldest() {
    let mut devices = vec![World::new().await.guest().await];
    for newest in 0..8 {
        devices.push(another_device(&devices[newest]).await);
    }
    assert_eq!(
        signed_in(&devices.iter().collect::<Vec<_>>()).await,
        [false, true, true, true, true, true, true, true, true]
    );
}

#[tokio::test]
async fn no_secret_is_stored_and_no_seed_or_hash_is_exported() {
    let guest = World::new().await.guest().await;
    let code = code(transfer(&guest).key("a key")).await.replace('-', "").to_lowercase();
    let (record, item) = (guest.record().await, guest.item().await);
    let stored = unpack(item["state"].as_b().unwrap().as_ref());
    let secret = guest.token.split_once('.').unwrap().1.as_bytes();
    for part in [
        secret,
        &data_encoding::BASE64URL_NOPAD.decode(secret).unwrap(),
        &code.as_bytes()[12..],
        b"a key",
    ] {
        assert!(!holds(&stored, part));
    }

    let export = guest.get("account/export").await;
    assert_eq!(export.ok()["player"], guest.player().await);
    let state = export.json["state"].as_str().unwrap().strip_prefix("1.").unwrap();
    let exported = unpack(&data_encoding::BASE64.decode(state.as_bytes()).unwrap());
    let transfer = record.account.transfer.unwrap();
    for hidden in [
        &record.player.seed.to_le_bytes()[..],
        &record.account.devices[0].token.0,
        &transfer.code.0,
        &transfer.salt,
    ] {
        assert!(holds(&stored, hidden) && !holds(&exported, hidden));
    }
    assert!(!holds(&export.body, record.player.seed.to_string().as_bytes()));
}

#[tokio::test]
async fn deletion_erases_the_game_and_every_way_in() {
    let guest = World::new().await.guest().await;
    guest.villager("recruit", "farmer-2").key("k").await.ok();
    let (other, code) = (another_device(&guest).await, code(transfer(&guest)).await);
    assert_eq!(guest.ask(Method::DELETE, "player").await.ok(), &json!({"deletedAt": START}));

    assert_eq!(signed_in(&[&guest, &other]).await, [false, false]);
    redeem(&guest.world, &code).await.refused(401, "invalid_transfer_code");
    guest.support("grant", json!({"gold": 1})).await.refused(409, "player_deleted");
    let left = guest.record().await;
    assert_eq!(
        left.player,
        maeul_rules::Player { time: maeul_rules::Timestamp(START), ..Default::default() }
    );
    assert!(left.receipts.iter().all(|receipt| receipt.outcome.is_empty()));
    assert_eq!(
        guest.item().await["expiresAt"].as_n().unwrap(),
        &(START / 1000 + 30 * 86_400).to_string()
    );
}
