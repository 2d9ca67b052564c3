//! Random orders of purchases, refunds, reversals, spending, mail, ads, coupons, exports, deletions,
//! restores and editions. After every step, the player must hold and owe what a separate model
//! says.
//!
//! `MAEUL_MONEY_ORDERS` and `MAEUL_FAULT_SEED` make it another or a longer run.

mod model;
mod rewards;
mod story;

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::Duration,
};

use fastrand::Rng;
use maeul_functions::config::SignIn;
use maeul_rules::Timestamp;
use serde_json::json;
use tokio::task::JoinSet;

use self::{
    model::Amounts,
    rewards::{COUPONS, ads_table},
    story::Story,
};
use crate::{
    audit::Tally,
    history,
    seeded::{one_in_five, setting},
    world::{Message, START, World},
};

const HOUR: u64 = 3_600_000;

/// What each product gives, in the edition that starts after so many hours. The package gets
/// cheaper, is retired, and comes back richer.
const EDITIONS: [[(&str, Option<Amounts>); 2]; 4] = [
    [("pack", Some([0, 27, 0])), ("package", Some([900, 5, 6]))],
    [("pack", Some([0, 27, 0])), ("package", Some([300, 2, 3]))],
    [("pack", Some([0, 30, 0])), ("package", None)],
    [("pack", Some([0, 8, 0])), ("package", Some([2000, 0, 9]))],
];

/// From the last edition that sold it.
fn worth(product: &str, edition: usize) -> Amounts {
    let offers = EDITIONS[..=edition].iter().rev().flatten();
    offers.filter(|(key, _)| *key == product).find_map(|(_, gives)| *gives).unwrap()
}

fn tables(edition: usize) -> maeul_data::Files {
    let [(_, pack), (_, package)] = EDITIONS[edition];
    let mut files = maeul_tests::tables::frozen_files();
    let mut packages =
        "PackageTID,Key,Name,PriceCents,Limit,Gold,Seals,ItemTIDs,ItemCounts\n".to_owned();
    if let Some([gold, seals, bread]) = package {
        packages += &format!("1,package,Package,499,,{gold},{seals},bread,{bread}\n");
    }
    let packs =
        format!("Key,Name,NameEn,Seals,PriceCents\npack,Pack,Pack,{},299\n", pack.unwrap()[1]);
    let exchange =
        "OfferTID,Key,Name,Seals,WeeklyLimit,Gold,ItemTIDs,ItemCounts\n1,purse,Purse,9,99,50,,\n"
            .to_owned();
    let texts = [
        ("packages.csv", packages),
        ("products.csv", packs),
        ("exchange.csv", exchange),
        ("ads.csv", ads_table(edition)),
    ];
    files.extend(texts.map(|(name, text)| (name.to_owned(), text)));
    files
}

async fn scheduled(timeout: Duration) -> World {
    let mut world = World::start(Some(timeout)).await;
    world.app.config.sign_in = SignIn::Oidc;
    let data = Arc::new(maeul_data::read_edition(&tables(0)).unwrap());
    world.app.built_in = maeul_functions::BuiltIn::of(data, tables(0));
    for edition in 1..EDITIONS.len() {
        let starts_at = START.0 + edition as u64 * HOUR;
        let body = json!({
            "files": tables(edition), "basedOn": edition - 1, "startsAt": starts_at, "reason": "test",
        });
        let answer = world.insist(&Message::post("/admin/editions", &body).keyed(), false).await;
        assert_eq!(answer.status, 200, "{answer:?}");
    }
    for (code, [gold, seals, bread]) in COUPONS {
        world
            .campaign(
                json!({"code": code, "gold": gold, "seals": seals, "items": {"bread": bread}}),
            )
            .await;
    }
    world
}

/// Returns the kinds of thing that happened.
async fn play(world: &World, orders: u64, lanes: u64) -> BTreeSet<&'static str> {
    let seed = setting("MAEUL_FAULT_SEED", 1);
    let mut running = JoinSet::new();
    for lane in 0..lanes {
        let clock = Arc::new(AtomicU64::new(START.0));
        let mut world = world.another_instance();
        let reading = Arc::clone(&clock);
        world.app.clock = Arc::new(move || Timestamp(reading.load(SeqCst)));
        running.spawn(async move {
            let mut seen = BTreeSet::new();
            for number in (lane..orders).step_by(lanes as usize) {
                let mut world = world.clone();
                world.app.config.collect_debt = number % 4 != 0;
                clock.store(START.0, SeqCst);
                let story = Story::new(world, Arc::clone(&clock), seed << 32 | number);
                seen.extend(story.tell().await);
            }
            seen
        });
    }
    running.join_all().await.into_iter().flatten().collect()
}

#[tokio::test(flavor = "multi_thread")]
async fn a_player_has_what_they_are_owed_in_any_order_of_events() {
    let world = scheduled(Duration::from_secs(30)).await.without_proxy();
    let seen = play(&world, setting("MAEUL_MONEY_ORDERS", 300), 3).await;
    let everything = [
        "ad for the deleted",
        "ad kept by a restore",
        "ad over its limit",
        "ad replayed",
        "coupon",
        "coupon tried again",
        "coupon tried again after a restore",
        "debt repaid from a gain",
        "held purchase credited by a restore",
        "mail kept by a restore",
        "purchase kept by a restore",
        "purchase of a retired package",
        "refund",
        "refund kept by a restore",
        "refund while deleted",
        "restore",
        "restore of the deleted",
        "reversal",
        "reversal kept by a restore",
        "reversal while deleted",
    ];
    assert_eq!(Vec::from_iter(seen), everything);
}

#[tokio::test(flavor = "multi_thread")]
async fn and_also_with_one_database_call_in_five_faulted() {
    let world = scheduled(Duration::from_millis(800)).await;
    world.proxy.plan(one_in_five(Rng::with_seed(setting("MAEUL_FAULT_SEED", 1))));
    let orders = setting("MAEUL_MONEY_ORDERS", 300) / 12;
    let seen = play(&world, orders, orders.min(25)).await;
    assert!(seen.contains("restore") && seen.contains("refund"), "{seen:?}");
    assert!(world.proxy.journal.lock().unwrap().faults.values().sum::<u64>() > orders);

    let _quiet = world.proxy.settle().await;
    history::of(&world, &mut Rng::with_seed(orders), &mut Tally::default()).await;
}
