//! Any bytes as one table's file. What reads without a fault reads the same once it is written.
#![no_main]

use std::{fs, sync::LazyLock};

use libfuzzer_sys::{Corpus, fuzz_target};
use maeul_data::{
    Files,
    tables::{SCHEMAS, Tables},
};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

// The input is a file's name, a line break and the file.
fuzz_target!(|input: &[u8]| -> Corpus {
    let named = SCHEMAS.iter().find_map(|schema| {
        Some((schema, input.strip_prefix(schema.file.as_bytes())?.strip_prefix(b"\n")?))
    });
    let Some((schema, bytes)) = named else { return Corpus::Reject };
    let path = FOLDER.path().join(schema.file);
    fs::write(&path, bytes).unwrap();
    let tables = Tables::read(FOLDER.path()).unwrap();
    fs::remove_file(path).unwrap();

    let table = tables.get(schema).unwrap();
    let has_no_fault = table.reads_as(table);
    if has_no_fault {
        let text = String::from_utf8(table.to_file().unwrap()).unwrap();
        let again = Tables::from_files(&Files::from([(schema.file.into(), text.clone())]));
        let again = again.get(schema).unwrap();
        assert!(again.reads_as(table), "it is written as:\n{text}\nand read as:\n{:?}", {
            again.rows().iter().map(|row| row.texts().collect()).collect::<Vec<Vec<_>>>()
        });
    }
    Corpus::Keep
});
