//! Players at two stages, each with a full window of keyed settles of uneven
//! length: the largest receipts that ordinary play leaves.

use aws_sdk_dynamodb::types::AttributeValue;
use maeul_functions::{player::RECEIPTS, store::Item};
use maeul_rules::{
    Catalog, MAX_AMOUNT, Permille, Player, Villager,
    catalog::{JobKind, Slot},
};
use serde_json::json;

use crate::{Guest, World};

/// How long making either player takes on the world's clock.
pub const AGE: u64 = (RECEIPTS as u64 + 1) * HOUR;
const HOUR: u64 = 3_600_000;

/// 12 villagers, 30 stacks, 15 unlocks and 3 buffs.
pub async fn mid_game(world: &World) -> Guest {
    const VILLAGERS: [(&str, &str); 12] = [
        ("farmer-2", "wheat_field"),
        ("farmer-3", "potato_patch"),
        ("woodcutter-2", "birch_grove"),
        ("woodcutter-3", "pine_ridge"),
        ("miner-2", "quarry"),
        ("miner-3", "copper_mine"),
        ("fisher-2", "river_bank"),
        ("fisher-3", "still_lake"),
        ("warrior-2", "meadow"),
        ("warrior-3", "slime_marsh"),
        ("cook-2", ""),
        ("blacksmith-2", ""),
    ];
    let (guest, catalog, mut random) =
        (world.guest().await, world.catalog(), fastrand::Rng::with_seed(1));
    guest.grant(json!({"gold": 3000})).await;
    for (villager, _) in VILLAGERS {
        guest.villager("recruit", villager).await.ok();
    }
    guest
        .edit(|record| {
            let player = &mut record.player;
            player.unlocks = catalog
                .unlocks
                .iter()
                .map(|(id, _)| id)
                .filter(|id| [1, 2, 11].contains(&(id.0 % 100)))
                .collect();
            player.claimed = catalog.missions.iter().map(|(id, _)| id).skip(1).step_by(3).collect();
            player.traits = catalog.traits.iter().map(|(id, _)| (id, 1)).step_by(3).collect();
            for (villager, site) in VILLAGERS {
                let villager =
                    player.villagers.get_mut(&catalog.candidates.find(villager).unwrap()).unwrap();
                villager.level = random.u32(3..10);
                if let Some(post) = &mut villager.assignment {
                    post.site = catalog.sites.find(site).unwrap();
                }
            }
        })
        .await;
    let meals =
        [("farmer-2", "milk_pudding"), ("miner-3", "egg_tart"), ("warrior-3", "dragon_roast")];
    play(&guest, &meals, &mut random).await;
    guest
        .edit(|record| {
            for (item, _) in catalog.items.iter() {
                if record.player.bag.len() < 30 {
                    record.player.bag.entry(item).or_insert(random.u64(1..500));
                }
            }
        })
        .await;
    guest
}

/// All 42, every unlock and item, and a buff on everyone who can eat.
pub async fn late_game(world: &World) -> Guest {
    let (guest, catalog, mut random) =
        (world.guest().await, world.catalog(), fastrand::Rng::with_seed(2));
    guest.grant(json!({"gold": 1_000_000, "seals": 300})).await;
    for (_, candidate) in catalog.candidates.iter() {
        guest.villager("recruit", &candidate.key).await.ok();
    }
    guest
        .edit(|record| {
            let player = &mut record.player;
            player.unlocks = catalog.unlocks.iter().map(|(id, _)| id).collect();
            player.claimed = catalog.missions.iter().map(|(id, _)| id).skip(1).collect();
            player.traits = catalog.traits.iter().map(|(id, row)| (id, row.max_rank)).collect();
            player.bag = catalog.items.iter().map(|(id, _)| (id, random.u64(1..9_000))).collect();
            for (id, villager) in &mut player.villagers {
                let candidate = catalog.candidates.get(*id).unwrap();
                villager.level = random.u32(20..=40);
                let Some(post) = &mut villager.assignment else { continue };
                let sites: Vec<_> = catalog.sites_of(candidate).collect();
                post.site = sites[sites.len() - 1 - id.0 as usize % sites.len()].0;
                post.finds.drawn = random.u64(50_000..200_000);
                (villager.enchant, villager.structure, villager.fixtures) =
                    (random.u32(1..=3), random.u32(2..5), random.u32(2..5));
                let wearable = catalog.items.iter().filter_map(|(id, item)| {
                    Some((item.equipment().filter(|worn| worn.fits(candidate))?.slot, id))
                });
                villager.equipment = wearable.collect();
                assert!(villager.equipment.contains_key(&Slot::Tool));
            }
        })
        .await;
    let meals =
        catalog.candidates.iter().filter_map(|(_, candidate)| match candidate.talent.kind() {
            JobKind::Gatherer => Some((candidate.key.as_str(), "herb_tea")),
            JobKind::Warrior => Some((candidate.key.as_str(), "dragon_roast")),
            JobKind::Crafter => None,
        });
    play(&guest, &meals.collect::<Vec<_>>(), &mut random).await;
    guest
}

/// Leaves the marks of every system that the format-1 tables lack.
/// `number` gives a value from 1 up to the limit that it is given.
pub fn use_every_system(
    player: &mut Player,
    catalog: &Catalog,
    mut number: impl FnMut(u64) -> u64,
) {
    player.artifacts = catalog.artifacts.iter().map(|(id, _)| id).collect();
    player.appraised = catalog.relics.iter().map(|(id, _)| (id, number(MAX_AMOUNT))).collect();
    player.packages = catalog.packages().map(|(id, _)| (id, number(1000) as u32)).collect();
    player.day.claimed = catalog.dailies.iter().map(|(id, _)| id).collect();
    player.day.ads = catalog.ads.iter().map(|(id, _)| (id, 1)).collect();
    player.week.points = number(MAX_AMOUNT);
    player.week.tiers_paid = 3;
    player.week.exchanged =
        catalog.exchange.iter().map(|(id, _)| (id, number(1000) as u32)).collect();
    let gathers =
        |villager: &&mut Villager| villager.assignment.is_some() && villager.fight().is_none();
    for gatherer in player.villagers.values_mut().filter(gathers) {
        gatherer.bonus_loot.finds.drawn = number(MAX_AMOUNT);
        gatherer.bonus_loot.finds.carry = Permille(number(999) as u32);
    }
}

/// Feeds the villagers and settles 16 times. Buffs are then moved to the end,
/// so that they are fresh and no meal's small receipt is in the window.
async fn play(guest: &Guest, meals: &[(&str, &str)], random: &mut fastrand::Rng) {
    let began = guest.record().await.player.time.0;
    for (villager, food) in meals {
        guest.grant(json!({"items": {*food: 1}})).await;
        guest.post("eat", json!({"villagerId": villager, "food": food})).await.ok();
        guest.world.advance(random.i64(500..3_000));
    }
    let fed = guest.record().await.player;
    for visit in 0..RECEIPTS {
        guest.world.advance(random.i64(120_000..HOUR.cast_signed()));
        guest.post("settle", json!({})).key(format!("visit-{visit}")).await.ok();
    }
    guest.world.set_clock(began + AGE);
    guest.post("settle", json!({})).key("last visit").await.ok();
    guest
        .edit(|record| {
            let later = record.player.time.since(fed.time);
            for (villager, fed) in
                record.player.villagers.values_mut().zip(fed.villagers.into_values())
            {
                villager.buffs = fed.buffs;
                villager.buffs.iter_mut().for_each(|buff| {
                    (buff.from, buff.until) = (buff.from + later, buff.until + later)
                });
            }
        })
        .await;
}

/// An item's size by DynamoDB's own rules: names and values, a number taking a
/// byte for two digits and one more.
pub fn billed_bytes(item: &Item) -> usize {
    let value = |value: &AttributeValue| match value {
        AttributeValue::S(text) => text.len(),
        AttributeValue::N(digits) => digits.len().div_ceil(2) + 1,
        AttributeValue::B(bytes) => bytes.as_ref().len(),
        other => panic!("a player has no {other:?}"),
    };
    item.iter().map(|(name, attribute)| name.len() + value(attribute)).sum()
}
