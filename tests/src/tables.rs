//! The game data that tests run on.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use maeul_data::GameData;

/// The folder of the first release's tables, which never change.
pub fn frozen_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released/tables")
}

/// Tests run on these unless they ask for others, so that a designer's change breaks none.
pub fn frozen() -> Arc<GameData> {
    static FROZEN: LazyLock<Arc<GameData>> =
        LazyLock::new(|| Arc::new(maeul_data::load(&frozen_folder()).unwrap().data));
    Arc::clone(&FROZEN)
}

/// The tables in `data/`. A test on these reads its figures from the catalog.
pub fn shipped() -> Arc<GameData> {
    Arc::new(maeul_data::embedded().unwrap())
}
