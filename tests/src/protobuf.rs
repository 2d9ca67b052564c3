//! Just enough of Protocol Buffers and zlib to edit stored bytes as another program would.

use std::io::{Read, Write};

/// One message: each field's number, and its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message(pub Vec<(u64, Field)>);

#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Number(u64),
    Fixed([u8; 8]),
    Bytes(Vec<u8>),
}

impl Message {
    pub fn unpack(packed: &[u8]) -> Self {
        let mut plain = Vec::new();
        flate2::read::ZlibDecoder::new(packed).read_to_end(&mut plain).unwrap();
        Self::decode(&plain)
    }

    pub fn pack(&self) -> Vec<u8> {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&self.encode()).unwrap();
        packer.finish().unwrap()
    }

    pub fn get(&self, number: u64) -> Option<&Field> {
        self.0.iter().find(|(one, _)| *one == number).map(|(_, field)| field)
    }

    pub fn set(&mut self, number: u64, field: Field) {
        self.remove(number);
        self.0.push((number, field));
    }

    pub fn remove(&mut self, number: u64) {
        self.0.retain(|(one, _)| *one != number);
    }

    /// The messages in a field.
    pub fn inner(&self, number: u64) -> Vec<Self> {
        let decode = |(one, field): &(u64, Field)| match field {
            Field::Bytes(bytes) if *one == number => Some(Self::decode(bytes)),
            _ => None,
        };
        self.0.iter().filter_map(decode).collect()
    }

    /// Edits the message that a path leads to, through the first of each field.
    pub fn edit(&mut self, path: &[u64], edit: impl FnOnce(&mut Self)) {
        let Some((first, rest)) = path.split_first() else { return edit(self) };
        let mut inner = self.inner(*first).remove(0);
        inner.edit(rest, edit);
        let place = self.0.iter().position(|(one, _)| one == first).unwrap();
        self.0[place].1 = Field::Bytes(inner.encode());
    }

    fn decode(mut bytes: &[u8]) -> Self {
        let mut fields = Vec::new();
        while !bytes.is_empty() {
            let key = read_number(&mut bytes);
            let field = match key % 8 {
                0 => Field::Number(read_number(&mut bytes)),
                1 => Field::Fixed(bytes.split_off(..8).unwrap().try_into().unwrap()),
                _ => {
                    let length = read_number(&mut bytes) as usize;
                    Field::Bytes(bytes.split_off(..length).unwrap().to_vec())
                }
            };
            fields.push((key / 8, field));
        }
        Self(fields)
    }

    fn encode(&self) -> Vec<u8> {
        let parts = self.0.iter().map(|(number, field)| match field {
            Field::Number(value) => [varint(number * 8), varint(*value)].concat(),
            Field::Fixed(bytes) => [varint(number * 8 + 1), bytes.to_vec()].concat(),
            Field::Bytes(bytes) => {
                [varint(number * 8 + 2), varint(bytes.len() as u64), bytes.clone()].concat()
            }
        });
        parts.flatten().collect()
    }
}

fn read_number(bytes: &mut &[u8]) -> u64 {
    let length = bytes.iter().position(|byte| *byte < 128).unwrap() + 1;
    let digits = bytes.split_off(..length).unwrap();
    digits.iter().rev().fold(0, |number, byte| number << 7 | u64::from(byte % 128))
}

fn varint(number: u64) -> Vec<u8> {
    match number {
        0..128 => vec![number as u8],
        _ => [vec![number as u8 | 128], varint(number >> 7)].concat(),
    }
}
