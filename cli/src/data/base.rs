//! What a folder or a workbook is based on, by which its own changes are told from everyone else's.
//!
//! It starts as the tables that were pulled or exported. Each publish then adds its changes, for
//! that deployment alone, and only for as long as its edition is not withdrawn.

use std::{
    fs,
    io::{self, Read, Write},
    path::Path,
};

use anyhow::{Context, Result};
use data_encoding::BASE64;
use flate2::{Compression, GzBuilder, read::GzDecoder};
use maeul_data::{
    Files,
    tables::{Side, Tables},
};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    deployment::{Deployment, Edition, EditionId, State},
    folder,
    journal::Journal,
    publication::{MAX_PUBLICATIONS, Publication},
};

/// Where a folder keeps its base.
pub const FILE: &str = ".maeul-base";
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// How many deployments one source remembers having been published to.
const MAX_LOGS: usize = 16;

#[derive(Default, Serialize, Deserialize)]
pub struct Base {
    /// The likeliest first.
    origins: Vec<Origin>,
    /// The most recently used first.
    logs: Vec<Log>,
    #[serde(default)]
    pub journal: Journal,
}

#[derive(Serialize, Deserialize)]
struct Origin {
    files: Files,
    /// As the deployment that they were pulled from lists them.
    version: Option<String>,
    /// The edition that was pulled.
    edition: Option<EditionId>,
}

/// What has been published from one source to one deployment. An address could come to mean
/// another deployment, so a log is recognised by the edition of its last publication.
#[derive(Serialize, Deserialize)]
struct Log {
    /// The origin, with the changes of the publications that are no longer kept apart.
    settled: Files,
    publications: Vec<Publication>,
    /// What the source held when it was last published.
    seen: Files,
}

/// A source's base in one deployment, as things stand there now.
pub struct Standing {
    settled: Tables,
    /// Those that have not been withdrawn, oldest first.
    pub publications: Vec<Publication>,
    /// Those after the last of them, which have all been withdrawn.
    pub withdrawn_last: Vec<Publication>,
    /// What the source held when it was last published or pulled.
    pub seen: Tables,
}

pub enum Found {
    Known(Standing),
    /// Its origin is this edition, which never started.
    Withdrawn(u32),
    Unknown,
}

impl Base {
    /// What a folder's base becomes when these files are pulled into it.
    pub fn pulled(self, files: Files, from: &Edition) -> Self {
        let origin =
            Origin { files, version: Some(from.version.clone()), edition: Some(from.id()) };
        Self { origins: vec![origin], logs: Vec::new(), journal: self.journal.own_part() }
    }

    pub fn exported(origins: Vec<Files>) -> Self {
        let origins =
            origins.into_iter().map(|files| Origin { files, version: None, edition: None });
        Self { origins: origins.collect(), ..Self::default() }
    }

    /// None for a folder that was never pulled or published.
    pub fn of_folder(dir: &Path) -> Result<Option<Self>> {
        let path = dir.join(FILE);
        let read = match fs::read_to_string(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            read => read.map_err(Into::into).and_then(|record| unpack(record.trim())),
        };
        let advice = "pull the tables again, or delete it to publish the folder whole";
        read.map(Some).with_context(|| format!("cannot read {}; {advice}", path.display()))
    }

    pub fn save_in(&self, dir: &Path) -> Result<()> {
        let path = dir.join(FILE);
        folder::save_whole(&path, pack(self)?.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Whether these tables are what was pulled, or last published to this deployment.
    pub async fn has_all_of(&self, tables: &Tables, deployment: &Deployment) -> Result<bool> {
        let published = self.log_in(deployment).await?.map(|place| &self.logs[place].seen);
        let mut known = self.origins.iter().map(|origin| &origin.files).chain(published);
        Ok(known.any(|files| tables.has_rows_of(&Tables::from_files(files))))
    }

    /// The place of this deployment's log.
    async fn log_in(&self, deployment: &Deployment) -> Result<Option<usize>> {
        for (place, log) in self.logs.iter().enumerate() {
            if let Some(last) = log.publications.last()
                && deployment.state_of(&last.edition).await?.is_some()
            {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// The edition that was pulled, if this deployment has it scheduled for later than `start`.
    pub async fn scheduled_after(
        &self,
        start: u64,
        deployment: &Deployment,
    ) -> Result<Option<&EditionId>> {
        let pulled = self.origins.iter().find_map(|origin| origin.edition.as_ref());
        let Some(pulled) = pulled.filter(|it| it.starts_at > start) else { return Ok(None) };
        Ok((deployment.state_of(pulled).await? == Some(State::Scheduled)).then_some(pulled))
    }

    /// Takes this deployment's log out, for [`Self::record`] to put back.
    pub async fn find_in(&mut self, deployment: &Deployment) -> Result<Found> {
        if let Some(place) = self.log_in(deployment).await? {
            return Ok(Found::Known(self.logs.remove(place).standing(deployment).await?));
        }
        let mut found = Found::Unknown;
        for Origin { files, version, edition } in &self.origins {
            if let Some(pulled) = edition
                && let Some(state) = deployment.state_of(pulled).await?
            {
                return Ok(match state {
                    State::Withdrawn => Found::Withdrawn(pulled.number),
                    _ => Found::Known(Standing::at(Tables::from_files(files))),
                });
            }
            match deployment.edition_with(files, version.as_deref()).await? {
                Some(edition) if edition.state == State::Withdrawn => {
                    found = Found::Withdrawn(edition.number);
                }
                Some(_) => return Ok(Found::Known(Standing::at(Tables::from_files(files)))),
                None => {}
            }
        }
        Ok(found)
    }

    /// `held` is what the source held when it was published.
    pub fn record(&mut self, standing: Standing, publication: Publication, held: &Tables) {
        let Standing { mut settled, mut publications, .. } = standing;
        while publications.len() >= MAX_PUBLICATIONS && publications[0].has_started {
            settled = publications.remove(0).applied_to(&settled, Side::Theirs);
        }
        self.journal.add(publication.clone());
        publications.push(publication);
        self.logs.insert(0, Log { settled: settled.files(), publications, seen: held.files() });
        self.logs.truncate(MAX_LOGS);
    }
}

impl Log {
    async fn standing(self, deployment: &Deployment) -> Result<Standing> {
        let seen = Tables::from_files(&self.seen);
        let mut standing = Standing { seen, ..Standing::at(Tables::from_files(&self.settled)) };
        for mut publication in self.publications {
            if !publication.has_started {
                match deployment.state_of(&publication.edition).await? {
                    None | Some(State::Withdrawn) => {
                        standing.withdrawn_last.push(publication);
                        continue;
                    }
                    Some(state) => publication.has_started = state != State::Scheduled,
                }
            }
            standing.withdrawn_last.clear();
            standing.publications.push(publication);
        }
        Ok(standing)
    }
}

impl Standing {
    pub fn at(tables: Tables) -> Self {
        let (publications, withdrawn_last) = (Vec::new(), Vec::new());
        Self { settled: tables.clone(), publications, withdrawn_last, seen: tables }
    }

    /// The origin with the changes of each publication that starts by then.
    pub fn tables_by(&self, start: u64) -> Tables {
        self.replayed_on(&self.settled, start, Side::Theirs)
    }

    /// `tables` with the changes of each publication that starts by then.
    pub fn replayed_on(&self, tables: &Tables, start: u64, winner: Side) -> Tables {
        let started = self.publications.iter().filter(|it| it.edition.starts_at <= start);
        started.fold(tables.clone(), |tables, it| it.applied_to(&tables, winner))
    }
}

/// Packed, so that a search and replace cannot change it unnoticed.
pub fn pack(value: &impl Serialize) -> io::Result<String> {
    pack_with(GzBuilder::new(), value)
}

/// No two results are the same, so each tells the copies of one export from other exports.
pub fn pack_uniquely(value: &impl Serialize) -> io::Result<String> {
    pack_with(GzBuilder::new().comment(fastrand::u64(..).to_string()), value)
}

fn pack_with(header: GzBuilder, value: &impl Serialize) -> io::Result<String> {
    let mut packed = header.write(Vec::new(), Compression::default());
    packed.write_all(&serde_json::to_vec(value)?)?;
    Ok(BASE64.encode(&packed.finish()?))
}

pub fn unpack<T: DeserializeOwned>(record: &str) -> Result<T> {
    let packed = BASE64.decode(record.as_bytes())?;
    let mut json = Vec::new();
    GzDecoder::new(packed.as_slice()).take(MAX_UNPACKED_BYTES).read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json)?)
}
