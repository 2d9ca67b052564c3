//! Any bytes as the unpacked state of each kind of stored item, and of an export. A player who
//! is read can play, and is read the same once written.
#![no_main]

use libfuzzer_sys::fuzz_target;
use maeul_functions::store::{decode_item, encode_item, fuzzing};
use maeul_fuzz::{SHIPPED, play};

fuzz_target!(|state: &[u8]| {
    fuzzing::read_as_other_items(state);
    if let Some(player) = fuzzing::exported_player(state) {
        play(&SHIPPED.catalog, player);
    }
    if let Some(mut record) = fuzzing::stored_player(state) {
        record.player = play(&SHIPPED.catalog, record.player);
        assert_eq!(decode_item(&record.id, &encode_item(&record).unwrap()), Ok(record));
    }
});
