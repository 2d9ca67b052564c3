use maeul_functions::{
    player::{Account, Ban, Device, MAX_DEVICES, Record, SecretHash, Transfer},
    store::{decode_item, encode_item},
};
use maeul_rules::{
    BankedItems, Buff, Counters, Labor, MAX_AMOUNT, MAX_POUCH, Millis, Timestamp, catalog::Effect,
};
use maeul_tests::{
    World,
    issuer::Issuer,
    players::{billed_bytes, late_game, mid_game, use_every_system},
};
use serde_json::{Value, json};

use crate::purchases::{BUY, event};

#[tokio::test]
async fn a_mid_game_player_fits_2_kb_and_a_late_game_player_4() {
    let world = World::new().await;
    let (mid, late) = (mid_game(&world).await, late_game(&world).await);
    let player = mid.record().await.player;
    let buffs: usize = player.villagers.values().map(|villager| villager.buffs.len()).sum();
    assert_eq!(
        (player.villagers.len(), player.bag.len(), player.unlocks.len(), buffs),
        (12, 30, 15, 3)
    );
    let sizes = [billed_bytes(&mid.item().await), billed_bytes(&late.item().await)];
    println!("mid-game and late-game bytes: {sizes:?}");
    assert!(sizes[0] <= 2048 && sizes[1] <= 4096, "{sizes:?}");

    // Sixteen settles are the worst window. A visit also has other commands, whose receipts are small.
    for sale in 0..8 {
        mid.post("sell", json!({"item": "wheat", "count": sale + 1})).key(sale).await.ok();
    }
    let mixed = billed_bytes(&mid.item().await);
    println!("mid-game, with eight settles and eight sales: {mixed} bytes");
    assert!(mixed < sizes[0], "{mixed}");
}

/// Each has used every newer system this day and week, and been through a loot event.
#[tokio::test]
async fn they_still_do_on_the_shipped_tables_with_every_system_in_use() {
    let world = World::new().await.with_shipped_tables();
    let mut random = fastrand::Rng::with_seed(4);
    for (guest, limit) in [(mid_game(&world).await, 2048), (late_game(&world).await, 4096)] {
        let mut record = guest.record().await;
        use_every_system(&mut record.player, world.catalog(), |most| random.u64(1..most.min(999)));
        let size = billed_bytes(&encode_item(&record).unwrap());
        println!("with every system in use: {size} bytes");
        assert!(size <= limit, "{size}");
    }
}

#[tokio::test]
async fn the_largest_possible_player_is_under_16_kb() {
    let record = largest(&World::new().await).await;
    let size = billed_bytes(&encode_item(&record).unwrap());
    println!("largest possible: {size} bytes");
    assert!((8_000..16 * 1024).contains(&size), "{size}");
}

/// Every pouch also holds every item, as if each had been its site's under some edition.
#[tokio::test]
async fn the_largest_on_the_shipped_tables_is_under_32_kb_and_reads_back_whole() {
    let world = World::new().await.with_shipped_tables();
    let catalog = world.catalog();
    let mut record = largest(&world).await;
    let mut random = fastrand::Rng::with_seed(5);
    let mut wide = |limit: u64| random.u64(limit / 2..limit);
    use_every_system(&mut record.player, catalog, &mut wide);
    record.player.day.counters_at_start = Counters {
        resources_gathered: wide(MAX_AMOUNT),
        food_eaten: wide(MAX_AMOUNT),
        items_crafted: wide(MAX_AMOUNT),
        clears: wide(MAX_AMOUNT),
        gold_earned: wide(MAX_AMOUNT),
        experience: wide(MAX_AMOUNT),
    };
    for worker in record.player.villagers.values_mut().filter(|one| one.assignment.is_some()) {
        worker.bonus_loot.units = wide(MAX_POUCH);
        worker.banked = BankedItems {
            units: wide(MAX_POUCH),
            items: catalog.items.iter().map(|(id, _)| (id, wide(MAX_POUCH))).collect(),
            resources: wide(MAX_AMOUNT),
            clears: wide(MAX_POUCH),
        };
    }
    let largest_game = record.account;
    record.account = Account {
        devices: largest_game.devices,
        transfer: largest_game.transfer,
        ban: largest_game.ban,
        support_keys: largest_game.support_keys,
        ..fullest_account(&world).await
    };
    let item = encode_item(&record).unwrap();
    let size = billed_bytes(&item);
    println!("largest possible, with every system: {size} bytes");
    assert!(size < 32 * 1024, "{size}");
    assert_eq!(decode_item(&record.id, &item).unwrap().player, record.player);
}

/// With every text at its limit, in random characters, and every list full.
async fn fullest_account(world: &World) -> Account {
    let mut random = fastrand::Rng::with_seed(6);
    let mut text =
        |length| String::from_iter((0..length).map(|_| random.char('\u{20000}'..'\u{2a000}')));
    let mut counts = fastrand::Rng::with_seed(7);
    let issuer = Issuer::start().await;
    let names = Vec::from_iter((0..8).map(|number| format!("provider-number-{number}")));
    let providers = names.iter().map(|name| issuer.provider(name)).collect();
    let world = world.with_config(|config| config.identity_providers = providers);
    let guest = world.guest().await;
    for name in &names {
        guest
            .post("account/link", json!({"provider": name, "idToken": issuer.token(name)}))
            .await
            .ok();
    }
    guest.post("account/recovery-code", json!({})).await.ok();
    guest.post("profile", json!({"name": text(24), "data": text(128)})).await.ok();
    for number in 1..=20 {
        event(&world, BUY, &guest.id, &text(60), number).await.ok();
        world.operate("mail", json!({"title": {"ko": "가", "en": "a"}})).await.ok();
        guest.post("claim-mail", json!({"mailId": format!("all-{number}")})).await.ok();
    }
    for mail in 0..10 {
        let stacks = world.catalog().items.iter().skip(mail).take(20);
        let items =
            Value::from_iter(stacks.map(|(_, item)| (&item.key, counts.u32(1..1_000_000_000))));
        let [title, body] = [16, 60].map(|length| json!({"ko": text(length), "en": text(length)}));
        guest.support("mail", json!({"title": title, "body": body, "items": items})).await.ok();
    }
    guest.support("ban", json!({"message": {"ko": text(200), "en": text(200)}})).await.ok();
    guest.record().await.account
}

/// Every list at its longest and every number at its widest, with random
/// values, so that compression gains nothing that a real player might not.
async fn largest(world: &World) -> Record {
    let (guest, catalog, mut random) =
        (late_game(world).await, world.catalog(), fastrand::Rng::with_seed(3));
    // The largest receipt that anything can leave is a grant of everything.
    for key in 0..16 {
        let items: serde_json::Map<_, _> = catalog
            .items
            .iter()
            .map(|(_, item)| (item.key.clone(), json!(random.u64(300_000_000..1_000_000_000))))
            .collect();
        guest
            .support("grant", json!({"gold": 999_999_999, "seals": 999_999_999, "items": items}))
            .key(key)
            .await
            .ok();
    }
    let mut record = guest.record().await;
    let (player, time) = (&mut record.player, Timestamp::MAX);
    let mut wide = |limit: u64| random.u64(limit / 2..limit);
    player.time = time;
    (player.gold.0, player.seals.0, player.recruitments) = (MAX_AMOUNT, MAX_AMOUNT, MAX_AMOUNT);
    player.locked = catalog.items.iter().map(|(id, _)| id).collect();
    player.bag = catalog.items.iter().map(|(id, _)| (id, wide(9_999))).collect();
    player.warehouse = catalog.items.iter().map(|(id, _)| (id, wide(MAX_AMOUNT))).collect();
    for (id, villager) in &mut player.villagers {
        let candidate = catalog.candidates.get(*id).unwrap();
        villager.recruitment = wide(MAX_AMOUNT);
        villager.buffs.clear();
        for (source, dish) in catalog.items.iter().filter_map(|(id, item)| Some((id, item.dish()?)))
        {
            let Effect::Buff { boost, .. } = dish.effect else { continue };
            let same_slot = |buff: &Buff| {
                std::mem::discriminant(&buff.boost) == std::mem::discriminant(&boost)
                    && buff.roles == dish.roles
            };
            if dish.suits(candidate.job, candidate.talent.kind())
                && !villager.buffs.iter().any(same_slot)
            {
                let from = Timestamp(time.0 - wide(time.0));
                villager.buffs.push(Buff {
                    source,
                    boost,
                    roles: dish.roles.clone(),
                    from,
                    until: time + Millis(wide(1 << 28)),
                });
            }
        }
        let Some(post) = &mut villager.assignment else { continue };
        (post.gathered_at, post.counted_to) = (Timestamp(time.0 - wide(time.0)), time);
        (post.units, post.finds.drawn) = (wide(MAX_POUCH), wide(MAX_AMOUNT));
        if let Labor::Fighting(fight) = &mut post.labor {
            (fight.dealt, fight.bonus_drops, fight.bonus_finds.drawn) =
                (wide(u64::MAX), wide(MAX_POUCH), wide(MAX_AMOUNT));
        }
    }
    let mut hash = || random.u128(..).to_le_bytes();
    record.account.devices = (0..MAX_DEVICES)
        .map(|_| Device {
            id: u32::MAX,
            token: SecretHash(hash()),
            signed_in_at: time,
            last_write: MAX_AMOUNT,
            code: Some(Transfer {
                code: SecretHash(hash()),
                salt: hash(),
                expires_at: time,
                redeemed: true,
            }),
        })
        .collect();
    record.account.transfer =
        Some(Transfer { code: SecretHash(hash()), salt: hash(), expires_at: time, redeemed: true });
    record.account.ban = Some(Ban {
        at: time,
        reason: (0..200).map(|_| random.char('\u{20000}'..'\u{2a000}')).collect(),
    });
    record
}

/// 500 commands, or with `MAEUL_LONG` set, 10,000.
#[tokio::test]
async fn commands_leave_the_item_no_larger_than_its_state_needs() {
    let commands = if std::env::var_os("MAEUL_LONG").is_some() { 10_000 } else { 500 };
    let guest = World::new().await.guest().await;
    guest
        .grant(json!({"gold": 1_000_000, "items": {"spore_soup": 9_000, "hearty_lunch": 9_000}}))
        .await;
    guest.villager("recruit", "farmer-2").await.ok();
    let eat = |food| guest.post("eat", json!({"villagerId": "farmer-2", "food": food}));
    let round = [
        eat("spore_soup"),
        eat("hearty_lunch"),
        guest.villager("recruit", "miner-1"),
        guest.post("settle", json!({})),
        guest.villager("dismiss", "miner-1"),
    ];
    let mut sizes = Vec::new();
    for (count, ask) in (1..=commands).zip(round.iter().cycle()) {
        guest.world.advance(600_000);
        ask.clone().key(count).await.ok();
        if count == commands / 10 || count == commands {
            sizes.push(billed_bytes(&guest.item().await));
        }
    }
    println!("after {} and {commands} commands: {sizes:?} bytes", commands / 10);
    // The same things are held at both points; only some counts have gained a digit.
    assert!(sizes[1] < sizes[0] + 40 && sizes[1] < 1024, "{sizes:?}");
}
