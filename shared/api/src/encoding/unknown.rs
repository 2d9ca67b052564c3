//! Keeps a later release's fields through a write.
//!
//! `prost` drops the fields that it does not know. So decoding lifts them out
//! of the bytes, by the place where each was found, and encoding puts them back.
//! A place is the path of field numbers that leads to a message, each with that
//! message's `known by` fields. What belonged to a thing that is gone goes with it.
//! Messages of one list that are known by the same values are told apart by their order.

use std::collections::BTreeMap;

use prost::{
    Message,
    encoding::{
        DecodeContext, WireType, decode_key, decode_varint, encode_key, encode_varint, skip_field,
    },
};

use super::{
    checks::Unreadable,
    message::{Layout, Stored},
};

/// The unknown fields of a message, still encoded, by the place where they were found.
pub type UnknownFields = BTreeMap<Vec<u8>, Vec<u8>>;

pub fn decode<M: Message + Default + Stored>(
    bytes: &[u8],
) -> Result<(M, UnknownFields), Unreadable> {
    let message = M::decode(bytes).map_err(|_| Unreadable::Damaged("state"))?;
    let mut unknown = UnknownFields::new();
    let something_was_dropped = message.encoded_len() != bytes.len();
    if something_was_dropped && let Some(layout) = M::LAYOUT {
        lift_out(layout, bytes, &[], &mut unknown);
    }
    Ok((message, unknown))
}

pub fn encode<M: Message + Stored>(message: &M, unknown: &UnknownFields) -> Vec<u8> {
    let bytes = message.encode_to_vec();
    match M::LAYOUT {
        Some(layout) if !unknown.is_empty() => put_back(layout, &bytes, &[], unknown),
        _ => bytes,
    }
}

fn lift_out(layout: &Layout, bytes: &[u8], place: &[u8], unknown: &mut UnknownFields) {
    let mut places = Places::inside(place);
    for field in fields(bytes) {
        match layout.fields.iter().find(|(number, _)| *number == field.number) {
            None => unknown.entry(place.to_vec()).or_default().extend(field.whole),
            Some((_, Some(inner))) => {
                lift_out(inner, field.content, &places.next(&field, inner), unknown);
            }
            Some((_, None)) => {}
        }
    }
}

fn put_back(layout: &Layout, bytes: &[u8], place: &[u8], unknown: &UnknownFields) -> Vec<u8> {
    let mut whole = Vec::with_capacity(bytes.len());
    let mut places = Places::inside(place);
    for field in fields(bytes) {
        let known = layout.fields.iter().find(|(number, _)| *number == field.number);
        let Some((_, Some(inner))) = known else {
            whole.extend(field.whole);
            continue;
        };
        let content = put_back(inner, field.content, &places.next(&field, inner), unknown);
        append_field(&mut whole, field.number, &content);
    }
    whole.extend(unknown.get(place).into_iter().flatten());
    whole
}

/// Gives a place to each message inside one parent.
struct Places<'a> {
    parent: &'a [u8],
    times_seen: BTreeMap<Vec<u8>, u64>,
}

impl<'a> Places<'a> {
    fn inside(parent: &'a [u8]) -> Self {
        Self { parent, times_seen: BTreeMap::new() }
    }

    fn next(&mut self, message: &Field<'_>, layout: &Layout) -> Vec<u8> {
        let mut identity = Vec::new();
        for field in fields(message.content) {
            if layout.known_by.contains(&field.number) {
                identity.extend(field.whole);
            }
        }
        let mut place = self.parent.to_vec();
        append_field(&mut place, message.number, &identity);
        let times_seen = self.times_seen.entry(place.clone()).or_default();
        *times_seen += 1;
        encode_varint(*times_seen, &mut place);
        place
    }
}

fn append_field(bytes: &mut Vec<u8>, number: u32, content: &[u8]) {
    encode_key(number, WireType::LengthDelimited, bytes);
    encode_varint(content.len() as u64, bytes);
    bytes.extend(content);
}

struct Field<'a> {
    number: u32,
    /// With its number and its length.
    whole: &'a [u8],
    /// Without them.
    content: &'a [u8],
}

/// The fields of a message that `prost` has already read or written, and so is well formed.
fn fields(mut rest: &[u8]) -> impl Iterator<Item = Field<'_>> {
    std::iter::from_fn(move || {
        let start = rest;
        let (number, wire_type) = decode_key(&mut rest).ok()?;
        let mut content = rest;
        if wire_type == WireType::LengthDelimited {
            decode_varint(&mut content).ok()?;
        }
        skip_field(wire_type, number, &mut rest, DecodeContext::default()).ok()?;
        let whole = start.get(..start.len() - rest.len())?;
        let content = content.get(..content.len() - rest.len())?;
        Some(Field { number, whole, content })
    })
}
