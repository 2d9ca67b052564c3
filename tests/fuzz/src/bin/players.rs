//! Any bytes as the file of `--players`. If it is accepted, each line that has a letter or a digit
//! has become one row, of a player who is in no other.
#![no_main]

// Included by its path, because the rest of `maeul` would take longer to build than to fuzz.
#[path = "../../../../cli/src/admin/player_list.rs"]
#[expect(dead_code, reason = "the amounts are only read")]
mod player_list;

use std::{collections::HashSet, fs, sync::LazyLock};

use libfuzzer_sys::fuzz_target;
use tempfile::NamedTempFile;

static FILE: LazyLock<NamedTempFile> = LazyLock::new(|| NamedTempFile::new().unwrap());

fuzz_target!(|bytes: &[u8]| {
    fs::write(FILE.path(), bytes).unwrap();
    let Ok(rows) = player_list::read(FILE.path()) else { return };
    let players: HashSet<_> = rows.iter().map(|row| &row.player).collect();
    assert_eq!(players.len(), rows.len());

    let text = encoding_rs::UTF_8.decode(bytes).0;
    let filled = text.split(['\n', '\r']).filter(|line| line.contains(char::is_alphanumeric));
    assert!(filled.count() <= 1 + rows.len(), "a line has been dropped");
});
