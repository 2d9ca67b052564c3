//! A running game's editions, as its support routes tell of them.

use std::fmt;

use anyhow::{Context, Result};
use maeul_data::{Files, read_edition};
use serde::{Deserialize, Serialize};

use crate::remote::{
    client::{Client, Target},
    terminal::date,
};

/// The game, as it was when it was opened.
pub struct Deployment {
    pub client: Client,
    pub history: History,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct History {
    /// When an edition that is published now would start.
    pub earliest_start: u64,
    /// The latest, newest first.
    pub editions: Vec<Edition>,
    /// The active edition, and then those that are scheduled.
    pub timeline: Vec<Edition>,
    pub unpublished_tables: Option<String>,
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Edition {
    pub number: u32,
    pub version: String,
    pub state: State,
    pub starts_at: u64,
    pub replaced_by: Option<u32>,
    pub published_at: Option<u64>,
    pub published_by: Option<String>,
    pub reason: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Past,
    Live,
    Scheduled,
    Withdrawn,
}

/// Tells an edition from another deployment's of the same number.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EditionId {
    pub number: u32,
    version: String,
    pub starts_at: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WithFiles {
    pub edition: Edition,
    pub files: Files,
    pub changed_from: Files,
}

impl Deployment {
    pub async fn open(target: Target) -> Result<Self> {
        Self::behind(Client::new(target).await?).await
    }

    /// This reads up to 50 whole editions on the server.
    pub async fn behind(client: Client) -> Result<Self> {
        let history = serde_json::from_value(client.get(&["editions"]).await?)
            .context("the deployment is of another release than this command")?;
        Ok(Self { client, history })
    }

    /// The number of the last edition to start.
    pub fn newest(&self) -> u32 {
        self.history.timeline.last().map_or(0, |edition| edition.number)
    }

    /// The edition that is active at `start`, and those that start after it.
    pub fn around(&self, start: u64) -> Result<(&Edition, &[Edition])> {
        let timeline = &self.history.timeline;
        let (started, later) =
            timeline.split_at(timeline.partition_point(|it| it.starts_at <= start));
        Ok((started.last().context("the deployment lists no active edition")?, later))
    }

    /// Whether its tables have been active, or will be before a new edition can start.
    pub fn has_played(&self, edition: &Edition) -> bool {
        let History { editions, earliest_start, .. } = &self.history;
        let mut copies =
            editions.iter().chain([edition]).filter(|it| it.version == edition.version);
        copies.any(|it| it.state != State::Withdrawn && it.starts_at <= *earliest_start)
    }

    pub async fn files(&self, edition: &Edition) -> Result<Files> {
        Ok(fetch(&self.client, &edition.number.to_string()).await?.files)
    }

    /// By its number or version, or as `live` or `newest`. It may be damaged.
    pub async fn find(&self, name: &str) -> Result<Option<Edition>> {
        let History { timeline, editions, .. } = &self.history;
        let is_named = |it: &&Edition| it.version == name || it.number.to_string() == name;
        let listed = timeline.iter().rev().chain(editions).filter(is_named);
        // An older edition of the same version may stand where a listed one was withdrawn.
        let mut certain = listed.filter(|it| it.state != State::Withdrawn || it.version != name);
        if let Some(edition) = certain.next() {
            return Ok(Some(edition.clone()));
        }
        let Some(mut reply) = self.client.find(&["editions", name]).await? else { return Ok(None) };
        Ok(Some(serde_json::from_value(reply["edition"].take())?))
    }

    /// The edition itself, or the one that a later change has reissued it as.
    pub async fn current(&self, edition: Edition) -> Result<Edition> {
        let Some(number) = edition.replaced_by else { return Ok(edition) };
        self.find(&number.to_string()).await?.context("an edition's replacement is not listed")
    }

    /// None if it is another deployment's.
    pub async fn state_of(&self, id: &EditionId) -> Result<Option<State>> {
        match self.find(&id.number.to_string()).await?.filter(|edition| edition.id() == *id) {
            Some(edition) => Ok(Some(self.current(edition).await?.state)),
            None => Ok(None),
        }
    }

    /// An edition that has, or had, these tables. `listed_as` is a version that they are known by.
    pub async fn edition_with(
        &self,
        files: &Files,
        listed_as: Option<&str>,
    ) -> Result<Option<Edition>> {
        let Ok(version) = read_edition(files).map(|data| data.version) else { return Ok(None) };
        for name in listed_as.into_iter().chain([version.as_str()]) {
            if let Some(edition) = self.find(name).await? {
                return self.current(edition).await.map(Some);
            }
        }
        // Format 2 listed tables under another hash, so only their content can tell.
        let mut found = None;
        for edition in self.history.editions.iter().filter(|it| it.published_at.is_some()) {
            if read_edition(&self.files(edition).await?).is_ok_and(|data| data.version == version) {
                let edition = found.insert(self.current(edition.clone()).await?);
                if edition.state != State::Withdrawn {
                    break;
                }
            }
        }
        Ok(found)
    }
}

pub async fn fetch(client: &Client, name: &str) -> Result<WithFiles> {
    Ok(serde_json::from_value(client.get(&["editions", name]).await?)?)
}

impl Edition {
    pub fn id(&self) -> EditionId {
        EditionId { number: self.number, version: self.version.clone(), starts_at: self.starts_at }
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "edition {}, which starts at {}", self.number, date(self.starts_at))
    }
}
