//! Follows a folder of tables. It polls, which also works where change
//! notifications do not: network drives, containers, and editors that save by renaming.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use maeul_data::{GameData, Problems, tables::UNFINISHED_WRITE};

use super::{findings::Findings, log::say};

const POLL: Duration = Duration::from_millis(250);

type Listing = BTreeSet<(OsString, u64, Option<SystemTime>)>;

pub struct Watched {
    folder: PathBuf,
    loaded: Listing,
    pub findings: Findings,
}

impl Watched {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, loaded: Listing::new(), findings: Findings::default() }
    }

    pub fn load(&mut self) -> Result<GameData, Problems> {
        self.loaded = self.listing();
        let loaded = maeul_data::load(&self.folder);
        self.findings.note(&loaded);
        loaded.map(|loaded| loaded.data)
    }

    /// Hands over the data whenever it has changed and is good.
    pub async fn follow(mut self, accept: impl Fn(GameData)) {
        let mut seen = self.listing();
        loop {
            tokio::time::sleep(POLL).await;
            // Two equal listings in a row, so that a half-saved table is not read.
            let before = std::mem::replace(&mut seen, self.listing());
            if seen != before || seen == self.loaded {
                continue;
            }
            match self.load() {
                Ok(data) => {
                    let version = data.version.clone();
                    accept(data);
                    say(format!("Reloaded the tables: catalog {version}."));
                }
                Err(problems) => say(format!("{problems}\nThe last good tables stay in play.")),
            }
        }
    }

    /// Only tables count: the database or a log may be in the same folder.
    fn listing(&self) -> Listing {
        let paths = std::fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let is_table = |path: &PathBuf| {
            path.ends_with(UNFINISHED_WRITE)
                || path.extension().is_some_and(|kind| {
                    kind.eq_ignore_ascii_case("csv") || kind.eq_ignore_ascii_case("json")
                })
        };
        paths
            .filter(is_table)
            .filter_map(|path| {
                let file = path.metadata().ok()?;
                Some((path.into_os_string(), file.len(), file.modified().ok()))
            })
            .collect()
    }
}
