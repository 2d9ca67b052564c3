//! What every reply about a player begins with.

use maeul_rules::{Catalog, Player, Timestamp, Village};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};
use utoipa::ToSchema;

use super::{job_lists::JobLists, player::PlayerView, villager::VillagerView};
use crate::{
    Problem,
    mail::{Mail, MailId},
};

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Snapshot {
    /// The server's clock, in Unix milliseconds. `player` is as of this instant.
    pub now: u64,
    /// Rises by one with each write.
    pub version: u64,
    /// When it changes, fetch the catalog again.
    pub catalog_version: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = PlayerView, required)]
    pub player: Option<Box<RawValue>>,
    // These two come only on request, so the document has them on a command's reply alone.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub state: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(ignore)]
    pub tables: Option<String>,
}

/// All that the view of a player is made from.
pub struct PlayerState<'a> {
    pub id: &'a str,
    pub game: &'a Player,
    pub profile: &'a Profile,
    /// What can be claimed, oldest first.
    pub mail: Vec<(MailId, &'a Mail)>,
}

/// What the client keeps with the player. The server reads neither part.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Profile {
    pub name: String,
    pub data: String,
}

impl Profile {
    /// None leaves a part as it is. Returns whether anything has changed.
    pub fn set(&mut self, name: Option<String>, data: Option<String>) -> bool {
        let name = name.unwrap_or_else(|| self.name.clone());
        let data = data.unwrap_or_else(|| self.data.clone());
        std::mem::replace(self, Self { name, data }) != *self
    }
}

impl PlayerState<'_> {
    /// The JSON of `player`, as of `now`.
    pub fn render(&self, catalog: &Catalog, now: Timestamp) -> Result<Box<RawValue>, Problem> {
        let village = Village::at(catalog, self.game.clone(), now);
        let residents: Vec<_> = village.residents().collect();
        let lists = JobLists::of_all(&village, &residents);
        let villagers = residents.iter().filter_map(|resident| {
            Some(VillagerView::new(&village, resident, lists.get(&resident.candidate.job)?))
        });
        to_raw_value(&PlayerView::new(self, &village, villagers.collect()))
            .map_err(|cause| Problem::unavailable("the reply could not be written", cause))
    }
}
