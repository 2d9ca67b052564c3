//! A player's item. What operators read and conditions test are plain
//! attributes; the rest is one compact attribute, `state`.

use aws_sdk_dynamodb::types::AttributeValue;
use maeul_rules::{Gold, Seals};

use super::{
    attributes::*,
    format::{
        checks::{Unreadable, amount},
        reader,
        state::{self, Purpose, State},
    },
    table::Condition,
};
use crate::base::record::{PlayerId, Record};

const OWN_ATTRIBUTES: [&str; 4] = ["incarnation", "gold", "seals", "state"];

/// What a write expects to replace.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub version: u64,
    pub incarnation: u64,
    pub gold: u64,
    pub seals: u64,
}

impl Expected {
    pub fn of(record: &Record) -> Self {
        let Record { version, incarnation, ref player, .. } = *record;
        Self { version, incarnation, gold: player.gold.0, seals: player.seals.0 }
    }
}

pub(super) fn player_key(id: &PlayerId) -> String {
    match id {
        PlayerId::Guest(id) => format!("guest#{id}"),
        PlayerId::Oidc(subject) => format!("oidc#{subject}"),
    }
}

/// The balances are tested too, so that not even an edit by hand is spent over.
pub(super) fn condition(expected: Option<Expected>) -> Condition {
    let Some(Expected { version, incarnation, gold, seals }) = expected else {
        return Condition::ABSENT;
    };
    let values = [(":v", version), (":i", incarnation), (":g", gold), (":s", seals)];
    Condition {
        expression: "version = :v AND incarnation = :i AND gold = :g AND seals = :s",
        values: Some(attributes(values.map(|(name, value)| (name, number(value))))),
    }
}

pub fn encode_item(record: &Record) -> Result<Item, Unreadable> {
    let carried = &record.account.carried;
    let always = [
        (KEY, AttributeValue::S(player_key(&record.id))),
        ("format", number(reader::FORMAT.into())),
        ("reader", number(reader::needed(&record.player, carried).into())),
        ("version", number(record.version)),
        ("incarnation", number(record.incarnation)),
        ("gold", number(record.player.gold.0)),
        ("seals", number(record.player.seals.0)),
        ("state", binary(state::encode(record)?)),
    ];
    let mut item = attributes(always.into_iter().chain(expiry(record.expires_at())));
    item.extend(carried.attributes.clone());
    Ok(item)
}

pub fn decode_item(id: &PlayerId, item: &Item) -> Result<Record, Unreadable> {
    decode_for(Purpose::Play, id, item)
}

pub(super) fn decode_for(
    purpose: Purpose,
    id: &PlayerId,
    item: &Item,
) -> Result<Record, Unreadable> {
    let needed_reader = read_reader(item)?;
    if purpose == Purpose::Play {
        reader::require_reader(needed_reader)?;
    }
    let State { mut player, mut account, receipts } = state::decode(read_state(item), purpose)?;
    player.gold = Gold(amount(read_number(item, "gold")?, "gold")?);
    player.seals = Seals(amount(read_number(item, "seals")?, "seals")?);
    account.carried.reader = needed_reader;
    account.carried.attributes = unknown_attributes(item, &OWN_ATTRIBUTES);
    Ok(Record {
        id: id.clone(),
        version: amount(read_number(item, "version")?, "version")?,
        incarnation: read_number(item, "incarnation")?,
        player,
        account,
        receipts,
    })
}
