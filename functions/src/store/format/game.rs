//! The rules' player to and from its stored messages.

use std::collections::{BTreeMap, BTreeSet};

use maeul_rules::{
    Buff, Counters, Fight, Health, ItemId, Labor, MAX_POUCH, Millis, Permille, Player, Post,
    SiteId, Tally, Timestamp, UnfinishedUnit, Villager,
    catalog::{Boost, Slot},
};

use super::{Unreadable, amount, at_most, messages as stored};

/// No table allows a level or rank above this.
const MAX_RANK: u32 = 1_000_000;

/// Gold and seals are not in it: they are attributes of their own.
pub fn encode(player: &Player) -> stored::Game {
    let Player { time, counters, .. } = *player;
    stored::Game {
        time: time.0,
        seed: player.seed,
        bag: encode_counts(&player.bag),
        warehouse: encode_counts(&player.warehouse),
        locked: gaps(&player.locked),
        unlocks: gaps(&player.unlocks),
        traits: encode_counts(&player.traits),
        claimed: gaps(&player.claimed),
        recruitments: player.recruitments,
        villager_ids: gaps(player.villagers.keys()),
        villagers: player
            .villagers
            .values()
            .map(|villager| encode_villager(villager, time))
            .collect(),
        resources_gathered: counters.resources_gathered,
        food_eaten: counters.food_eaten,
        items_crafted: counters.items_crafted,
        clears: counters.clears,
        gold_earned: counters.gold_earned,
        experience: counters.experience,
    }
}

pub fn decode(game: stored::Game) -> Result<Player, Unreadable> {
    let time = instant(game.time)?;
    let villagers = game.villagers.into_iter().map(|villager| decode_villager(villager, time));
    Ok(Player {
        seed: game.seed,
        time,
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

fn encode_villager(villager: &Villager, time: Timestamp) -> stored::Villager {
    let [tool, armor, accessory] =
        Slot::ALL.map(|slot| villager.equipment.get(&slot).map_or(0, |item| item.0));
    stored::Villager {
        recruitment: villager.recruitment,
        level: villager.level,
        enchant: villager.enchant,
        tool,
        armor,
        accessory,
        structure: villager.structure,
        fixtures: villager.fixtures,
        buffs: villager.buffs.iter().map(|buff| encode_buff(buff, time)).collect(),
        post: villager.post.as_ref().map(|post| encode_post(post, time)),
    }
}

fn decode_villager(villager: stored::Villager, time: Timestamp) -> Result<Villager, Unreadable> {
    let worn = Slot::ALL.into_iter().zip([villager.tool, villager.armor, villager.accessory]);
    let buffs = villager.buffs.into_iter().map(|buff| decode_buff(buff, time));
    Ok(Villager {
        recruitment: villager.recruitment,
        level: at_most(villager.level, MAX_RANK, "level")?,
        enchant: at_most(villager.enchant, MAX_RANK, "enchant")?,
        equipment: worn
            .filter(|(_, item)| *item != 0)
            .map(|(slot, item)| (slot, ItemId(item)))
            .collect(),
        structure: at_most(villager.structure, MAX_RANK, "facilities")?,
        fixtures: at_most(villager.fixtures, MAX_RANK, "facilities")?,
        buffs: buffs.collect::<Result<_, _>>()?,
        post: villager.post.map(|post| decode_post(post, time)).transpose()?,
        ..Villager::default()
    })
}

fn encode_post(post: &Post, time: Timestamp) -> stored::Post {
    let (unit, fight) = match post.labor {
        Labor::Gathering(unit) => (unit, None),
        Labor::Fighting(fight) => (UnfinishedUnit::default(), Some(fight)),
    };
    stored::Post {
        site: post.site.0,
        gathered_ago: time.since(post.gathered_at).0,
        counted_ago: time.since(post.counted_to).0,
        units: post.units,
        pouch_boost_above_one: post.pouch_boost.0.saturating_sub(Permille::ONE.0),
        drawn: post.finds.drawn,
        carry: post.finds.carry.0,
        work: unit.work,
        ms_per_unit: unit.ms_per_unit.0,
        fight: fight.map(|fight| stored::Fight {
            hp: fight.health.points(),
            fallen_ago: fight.health.fallen_at().map_or(0, |at| time.since(at).0),
            dealt: fight.dealt,
            since_hit: fight.since_hit.0,
            bonus_drops: fight.bonus_drops,
            bonus_drawn: fight.bonus_finds.drawn,
            bonus_carry: fight.bonus_finds.carry.0,
        }),
    }
}

fn decode_post(post: stored::Post, time: Timestamp) -> Result<Post, Unreadable> {
    let tally = |drawn, carry| Ok(Tally { drawn, carry: Permille(at_most(carry, 999, "carry")?) });
    let labor = match post.fight {
        None => Labor::Gathering(UnfinishedUnit {
            work: at_most(post.work, post.ms_per_unit.saturating_mul(1_000_000), "work")?,
            ms_per_unit: Millis(post.ms_per_unit),
        }),
        Some(fight) => Labor::Fighting(Fight {
            health: match fight.hp {
                0 => Health::Fallen { at: ago(time, fight.fallen_ago)? },
                hp => Health::Standing(amount(hp, "hp")?),
            },
            dealt: fight.dealt,
            since_hit: Millis(fight.since_hit),
            bonus_drops: at_most(fight.bonus_drops, 100 * MAX_POUCH, "pouch")?,
            bonus_finds: tally(fight.bonus_drawn, fight.bonus_carry)?,
        }),
    };
    Ok(Post {
        site: SiteId(post.site),
        gathered_at: ago(time, post.gathered_ago)?,
        counted_to: ago(time, post.counted_ago)?,
        units: at_most(post.units, MAX_POUCH, "pouch")?,
        pouch_boost: Permille::ONE + Permille(post.pouch_boost_above_one),
        finds: tally(post.drawn, post.carry)?,
        labor,
    })
}

pub fn encode_buff(buff: &Buff, time: Timestamp) -> stored::Buff {
    let (kind, strength) = match buff.boost {
        Boost::GatherRate(by) => (1, by.0),
        Boost::PouchCap(by) => (2, by.0),
        Boost::WarriorAtk(by) => (3, by.0),
        Boost::LootBonus(extra) => (4, extra),
        Boost::DamageReduction(by) => (5, by.0),
    };
    stored::Buff {
        source: buff.source.0,
        kind,
        strength,
        roles: buff.roles.iter().map(|job| job.0).collect(),
        began_ago: time.since(buff.from).0,
        length: buff.until.since(buff.from).0,
    }
}

pub fn decode_buff(buff: stored::Buff, time: Timestamp) -> Result<Buff, Unreadable> {
    let by = Permille(buff.strength);
    let boost = match buff.kind {
        1 => Boost::GatherRate(by),
        2 => Boost::PouchCap(by),
        3 => Boost::WarriorAtk(by),
        4 => Boost::LootBonus(at_most(buff.strength, 10, "buff")?),
        5 => Boost::DamageReduction(by),
        _ => return Err(Unreadable::Damaged("buff")),
    };
    let from = ago(time, buff.began_ago)?;
    let roles = buff.roles.into_iter().map(Into::into).collect();
    let until = from + Millis(amount(buff.length, "buff")?);
    Ok(Buff { source: ItemId(buff.source), boost, roles, from, until })
}

pub fn instant(millis: u64) -> Result<Timestamp, Unreadable> {
    at_most(Timestamp(millis), Timestamp::MAX, "time")
}

fn ago(time: Timestamp, distance: u64) -> Result<Timestamp, Unreadable> {
    time.0.checked_sub(distance).map(Timestamp).ok_or(Unreadable::Damaged("time"))
}

pub fn encode_counts<Id: Copy + Into<u32>, N: Copy + Into<u64>>(
    map: &BTreeMap<Id, N>,
) -> Option<stored::Counts> {
    let counts = map.values().map(|count| (*count).into());
    (!map.is_empty()).then(|| stored::Counts { ids: gaps(map.keys()), counts: counts.collect() })
}

pub fn decode_counts<Id: From<u32> + Ord, N: TryFrom<u64>>(
    counts: Option<stored::Counts>,
) -> Result<BTreeMap<Id, N>, Unreadable> {
    let stored::Counts { ids, counts } = counts.unwrap_or_default();
    let counts = counts.into_iter().map(|count| match amount(count, "count")? {
        0 => Err(Unreadable::Damaged("count")),
        count => N::try_from(count).map_err(|_| Unreadable::Damaged("count")),
    });
    by_id(&ids, counts)
}

fn by_id<Id: From<u32> + Ord, T>(
    gaps: &[u32],
    values: impl ExactSizeIterator<Item = Result<T, Unreadable>>,
) -> Result<BTreeMap<Id, T>, Unreadable> {
    if gaps.len() != values.len() {
        return Err(Unreadable::Damaged("ids"));
    }
    from_gaps(gaps).zip(values).map(|(id, value)| Ok((id?, value?))).collect()
}

fn ids<Id: From<u32> + Ord>(gaps: &[u32]) -> Result<BTreeSet<Id>, Unreadable> {
    from_gaps(gaps).collect()
}

fn gaps<'a, Id: Copy + Into<u32> + 'a>(rising: impl IntoIterator<Item = &'a Id>) -> Vec<u32> {
    let mut last = 0;
    let ids = rising.into_iter().map(|id| (*id).into());
    ids.map(|id: u32| id - std::mem::replace(&mut last, id)).collect()
}

fn from_gaps<Id: From<u32>>(gaps: &[u32]) -> impl Iterator<Item = Result<Id, Unreadable>> {
    let mut last = 0_u32;
    gaps.iter().map(move |&gap| {
        last = last.checked_add(gap).filter(|_| gap > 0).ok_or(Unreadable::Damaged("ids"))?;
        Ok(last.into())
    })
}
