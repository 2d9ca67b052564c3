//! zlib, whose checksum also tells a damaged item from a whole one.
//!
//! An item is a few KB, and is packed whole. libdeflate is made for that: a streaming library spends
//! most of such a job on setting up its window and its trees.

use std::cell::RefCell;

use libdeflater::{CompressionLvl, Compressor, DecompressionError, Decompressor};
use maeul_api::encoding::checks::Unreadable;

/// The most that a state may unpack to: the size limit of a DynamoDB item.
pub const MAX_STATE: usize = 400 * 1024;

/// Up to this size, which is a player's, a thorough search finds little more than the quickest.
const QUICK_UP_TO: usize = 16 * 1024;

pub fn pack(plain: &[u8], limit: usize) -> Result<Vec<u8>, Unreadable> {
    if plain.len() > limit {
        return Err(Unreadable::TooLarge);
    }
    thread_local! {
        static QUICK: RefCell<Compressor> = RefCell::new(Compressor::new(CompressionLvl::new(1).unwrap_or_default()));
    }
    match plain.len() {
        ..=QUICK_UP_TO => QUICK.with_borrow_mut(|packer| pack_with(packer, plain)),
        _ => pack_with(&mut Compressor::new(CompressionLvl::default()), plain),
    }
}

fn pack_with(packer: &mut Compressor, plain: &[u8]) -> Result<Vec<u8>, Unreadable> {
    let mut packed = vec![0; packer.zlib_compress_bound(plain.len())];
    let size = packer.zlib_compress(plain, &mut packed).or(Err(Unreadable::Damaged("state")))?;
    packed.truncate(size);
    Ok(packed)
}

pub fn unpack(packed: &[u8], limit: usize) -> Result<Vec<u8>, Unreadable> {
    let mut unpacker = Decompressor::new();
    // zlib does not record the size, so the room grows until it is enough.
    let mut room = (packed.len() + 64) * 4;
    loop {
        let mut plain = vec![0; room.min(limit)];
        match unpacker.zlib_decompress(packed, &mut plain) {
            Ok(size) => {
                plain.truncate(size);
                return Ok(plain);
            }
            Err(DecompressionError::BadData) => return Err(Unreadable::Damaged("state")),
            Err(_) if room >= limit => return Err(Unreadable::TooLarge),
            Err(DecompressionError::InsufficientSpace) => room *= 4,
        }
    }
}
