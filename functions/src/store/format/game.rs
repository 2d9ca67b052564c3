//! The rules' player. Gold and seals are not in it: they are attributes of their own.

use maeul_rules::{Counters, Gold, Player, Seals};
use prost::Message;

use super::{
    checks::{Unreadable, amount, instant},
    lists::{Counts, by_id, decode_counts, encode_counts, gaps, ids},
    message::message,
    unknown,
    villager::{self, StoredVillager},
};
use crate::base::carried::UnknownFields;

message! {
    StoredGame {
        1 (uint64) time: u64,
        2 (fixed64) seed: u64,
        3 (message, optional) bag: Option<Counts>,
        4 (message, optional) warehouse: Option<Counts>,
        5 (uint32, repeated) locked: Vec<u32>,
        6 (uint32, repeated) unlocks: Vec<u32>,
        7 (message, optional) traits: Option<Counts>,
        8 (uint32, repeated) claimed: Vec<u32>,
        9 (uint64) recruitments: u64,
        10 (uint32, repeated) villager_ids: Vec<u32>,
        11 (message, repeated) villagers: Vec<StoredVillager>,
        12 (uint64) resources_gathered: u64,
        13 (uint64) food_eaten: u64,
        14 (uint64) items_crafted: u64,
        15 (uint64) clears: u64,
        16 (uint64) gold_earned: u64,
        17 (uint64) experience: u64,
    }
}

pub fn encode(player: &Player) -> StoredGame {
    let Player {
        seed,
        time,
        gold: _,
        seals: _,
        bag,
        warehouse,
        locked,
        unlocks,
        traits,
        claimed,
        counters,
        recruitments,
        villagers,
        artifacts: _,
        appraised: _,
        day: _,
        week: _,
        packages: _,
    } = player;
    let Counters { resources_gathered, food_eaten, items_crafted, clears, gold_earned, experience } =
        *counters;
    StoredGame {
        time: time.0,
        seed: *seed,
        bag: encode_counts(bag),
        warehouse: encode_counts(warehouse),
        locked: gaps(locked),
        unlocks: gaps(unlocks),
        traits: encode_counts(traits),
        claimed: gaps(claimed),
        recruitments: *recruitments,
        villager_ids: gaps(villagers.keys()),
        villagers: villagers.values().map(|one| villager::encode(one, *time)).collect(),
        resources_gathered,
        food_eaten,
        items_crafted,
        clears,
        gold_earned,
        experience,
    }
}

fn decode(game: StoredGame) -> Result<Player, Unreadable> {
    let time = instant(game.time)?;
    let villagers = game.villagers.into_iter().map(|one| villager::decode(one, time));
    Ok(Player {
        seed: game.seed,
        time,
        gold: Gold(0),
        seals: Seals(0),
        bag: decode_counts(game.bag)?,
        warehouse: decode_counts(game.warehouse)?,
        locked: ids(&game.locked)?,
        unlocks: ids(&game.unlocks)?,
        traits: decode_counts(game.traits)?,
        claimed: ids(&game.claimed)?,
        counters: Counters {
            resources_gathered: amount(game.resources_gathered, "counters")?,
            food_eaten: amount(game.food_eaten, "counters")?,
            items_crafted: amount(game.items_crafted, "counters")?,
            clears: amount(game.clears, "counters")?,
            gold_earned: amount(game.gold_earned, "counters")?,
            experience: amount(game.experience, "counters")?,
        },
        recruitments: game.recruitments,
        villagers: by_id(&game.villager_ids, villagers)?,
        ..Player::default()
    })
}

/// Items and exports both come through here.
pub fn decode_bytes(bytes: &[u8]) -> Result<(Player, UnknownFields), Unreadable> {
    let (game, unknown) = unknown::decode(bytes)?;
    Ok((decode(game)?, unknown))
}

/// An empty game at the stored time. It works whatever a later release has put in the rest.
pub fn decode_time_alone(bytes: &[u8]) -> Result<Player, Unreadable> {
    message! {
        StoredTime {
            1 (uint64) time: u64,
        }
    }
    let stored = StoredTime::decode(bytes).map_err(|_| Unreadable::Damaged("game"))?;
    Ok(Player { time: instant(stored.time)?, ..Player::default() })
}
