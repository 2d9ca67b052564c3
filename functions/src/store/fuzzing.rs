//! The stored formats, exposed for `tests/fuzz`.
//!
//! Each function takes an unpacked state, because zlib's checksum would stop nearly every input.

use data_encoding::BASE64;
use maeul_api::encoding::{
    checks::Unreadable,
    message::Stored,
    outcome::{decode_outcome, decode_steps},
    unknown,
};
use maeul_rules::Player;
use prost::Message;

use super::{
    SavedGame,
    attributes::{attributes, binary, number},
    decode_item,
    format::{entry, live},
    packing::{MAX_STATE, pack},
};
use crate::{
    history::rows,
    player::{PlayerId, Record},
    purchases::buyer_item,
};

pub fn stored_player(state: &[u8]) -> Option<Record> {
    let numbers = [("format", 1), ("version", 9), ("incarnation", 1), ("gold", 9000), ("seals", 9)];
    let mut item = attributes(numbers.map(|(name, value)| (name, number(value))));
    item.insert("state".into(), binary(pack(state, MAX_STATE).ok()?));
    decode_item(&PlayerId::Guest("guest".into()), &item).ok()
}

pub fn exported_player(state: &[u8]) -> Option<Player> {
    let text = format!("1.{}", BASE64.encode(&pack(state, MAX_STATE).ok()?));
    SavedGame::decode(&text).ok().map(|saved| saved.player)
}

/// As the live config, an edition, a buyer, saved progress, a history's entry and a receipt's outcome.
pub fn read_as_other_items(state: &[u8]) {
    read_and_write(state, live::decode, live::encode);
    read_and_write(state, live::decode_edition, live::encode_edition);
    read_and_write(state, buyer_item::decode, buyer_item::encode);
    read_and_write(state, live::decode_progress, |(player, edition)| {
        live::encode_progress(player, *edition)
    });
    if let Ok(read) = entry::decode(state) {
        let _ = rows::of("guest#a", read.version, state);
        assert_eq!(entry::closing(state).ok(), read.steps.last().map(|step| step.after));
    }
    let _ = (decode_outcome(state), decode_steps(state));
}

/// Panics if something that was read does not survive being written.
fn read_and_write<M: Message + Default + Stored, T>(
    state: &[u8],
    decode: fn(M) -> Result<T, Unreadable>,
    encode: fn(&T) -> M,
) {
    let rewrite = |state: &[u8]| -> Result<_, Unreadable> {
        let (message, unknown_fields) = unknown::decode(state)?;
        let message = encode(&decode(message)?);
        Ok((message.encode_to_vec(), unknown::encode(&message, &unknown_fields)))
    };
    if let Ok((known, written)) = rewrite(state) {
        assert_eq!(rewrite(&written).map(|(known, _)| known), Ok(known));
    }
}
