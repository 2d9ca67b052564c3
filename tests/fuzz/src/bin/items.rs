//! Any bytes as the unpacked state of each kind of stored item, and of an export. A player who
//! is read can play, and is read the same once written.
#![no_main]

use libfuzzer_sys::fuzz_target;
use maeul_functions::{
    player::Record,
    store::{decode_item, encode_item, fuzzing},
};
use maeul_fuzz::{SHIPPED, play};

fuzz_target!(|state: &[u8]| {
    fuzzing::read_as_other_items(state);
    if let Some(player) = fuzzing::exported_player(state) {
        play(&SHIPPED.catalog, player);
    }
    if let Some(mut record) = fuzzing::stored_player(state) {
        record.player = play(&SHIPPED.catalog, record.player);
        let again = decode_item(&record.id, &encode_item(&record).unwrap()).unwrap();
        // The unknown parts may differ, as a write can raise the reader.
        assert_eq!(Record { unknown: record.unknown.clone(), ..again }, record);
    }
});
