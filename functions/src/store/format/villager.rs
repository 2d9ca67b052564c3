//! A villager. Their instants are stored as distances from the game's `time`.

use maeul_rules::{ItemId, MAX_POUCH, Packed, Tally, Timestamp, Villager, Windfall, catalog::Slot};

use super::{
    buff::{self, StoredBuff},
    checks::{Unreadable, amount, at_most, each},
    lists::{Counts, decode_counts, encode_counts},
    message::message,
    post::{self, MAX_BONUS_UNITS, StoredPost, decode_tally},
};

/// No table allows a level or rank above this.
const MAX_RANK: u32 = 1_000_000;

message! {
    StoredVillager known by [1] {
        1 (uint64) recruitment: u64,
        2 (uint32) level: u32,
        3 (uint32) enchant: u32,
        /// For each slot, 0 means that nothing is worn.
        4 (uint32) tool: u32,
        5 (uint32) armor: u32,
        6 (uint32) accessory: u32,
        7 (uint32) structure: u32,
        8 (uint32) fixtures: u32,
        9 (message, repeated) buffs: Vec<StoredBuff>,
        10 (message, optional) post: Option<StoredPost>,
        11 (message, optional) packed: Option<StoredPacked>,
        12 (uint64) windfall_units: u64,
        13 (uint64) windfall_drawn: u64,
        14 (uint32) windfall_carry: u32,
    }
}

message! {
    StoredPacked {
        1 (uint64) units: u64,
        2 (message, optional) items: Option<Counts>,
        3 (uint64) resources: u64,
        4 (uint64) clears: u64,
    }
}

pub fn encode(villager: &Villager, time: Timestamp) -> StoredVillager {
    let Villager {
        recruitment,
        level,
        enchant,
        equipment,
        structure,
        fixtures,
        buffs,
        post,
        packed,
        windfall: Windfall { units: windfall_units, finds: Tally { drawn, carry } },
    } = villager;
    let [tool, armor, accessory] =
        Slot::ALL.map(|slot| equipment.get(&slot).map_or(0, |item| item.0));
    StoredVillager {
        recruitment: *recruitment,
        level: *level,
        enchant: *enchant,
        tool,
        armor,
        accessory,
        structure: *structure,
        fixtures: *fixtures,
        buffs: buffs.iter().map(|one| buff::encode(one, time)).collect(),
        post: post.as_ref().map(|post| post::encode(post, time)),
        packed: encode_packed(packed),
        windfall_units: *windfall_units,
        windfall_drawn: *drawn,
        windfall_carry: carry.0,
    }
}

pub fn decode(villager: StoredVillager, time: Timestamp) -> Result<Villager, Unreadable> {
    let slots = Slot::ALL.into_iter().zip([villager.tool, villager.armor, villager.accessory]);
    let worn = slots.filter(|(_, item)| *item != 0).map(|(slot, item)| (slot, ItemId(item)));
    Ok(Villager {
        recruitment: villager.recruitment,
        level: at_most(villager.level, MAX_RANK, "level")?,
        enchant: at_most(villager.enchant, MAX_RANK, "enchant")?,
        equipment: worn.collect(),
        structure: at_most(villager.structure, MAX_RANK, "facilities")?,
        fixtures: at_most(villager.fixtures, MAX_RANK, "facilities")?,
        buffs: each(villager.buffs, |one| buff::decode(one, time))?,
        post: villager.post.map(|post| post::decode(post, time)).transpose()?,
        packed: decode_packed(villager.packed.unwrap_or_default())?,
        windfall: Windfall {
            units: at_most(villager.windfall_units, MAX_BONUS_UNITS, "pouch")?,
            finds: decode_tally(villager.windfall_drawn, villager.windfall_carry)?,
        },
    })
}

fn encode_packed(packed: &Packed) -> Option<StoredPacked> {
    if *packed == Packed::default() {
        return None;
    }
    let Packed { units, items, resources, clears } = packed;
    Some(StoredPacked {
        units: *units,
        items: encode_counts(items),
        resources: *resources,
        clears: *clears,
    })
}

fn decode_packed(packed: StoredPacked) -> Result<Packed, Unreadable> {
    Ok(Packed {
        units: at_most(packed.units, MAX_POUCH, "pouch")?,
        items: decode_counts(packed.items)?,
        resources: amount(packed.resources, "pouch")?,
        clears: at_most(packed.clears, MAX_POUCH, "pouch")?,
    })
}
