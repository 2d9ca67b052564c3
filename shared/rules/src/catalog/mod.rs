//! The game's figures, as the rules read them. `maeul-data` builds a
//! [`Catalog`] from the designers' tables and checks it.

pub mod bounds;

mod calendar;
mod compiled;
mod goods;
mod growth;
pub(crate) mod odds;
mod offline;
mod people;
mod products;
mod relics;
mod settings;
mod sites;
pub(crate) mod sources;
mod table;
mod text;
mod textless;
mod timed;

use serde::{Deserialize, Serialize};

pub use self::{
    calendar::*, compiled::*, goods::*, growth::*, people::*, products::*, relics::*, settings::*,
    sites::*, table::*, text::*, timed::*,
};
use crate::ids::*;

/// All game data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub settings: GameSettings,
    pub industries: Table<IndustryId, Industry>,
    pub jobs: Table<JobId, Job>,
    pub candidates: Table<VillagerId, Candidate>,
    pub items: Table<ItemId, Item>,
    pub sites: Table<SiteId, Site>,
    pub unlocks: Table<UnlockId, Unlock>,
    pub buildings: Table<IndustryId, Building>,
    pub nodes: Table<UnlockId, Node>,
    pub traits: Table<TraitId, Trait>,
    /// Rank 1 first.
    pub structure_ranks: Vec<FacilityRank>,
    /// Rank 1 first.
    pub fixtures_ranks: Vec<FacilityRank>,
    /// The price of enchant 1 first.
    pub enchant_ranks: Vec<Cost>,
    pub missions: Table<MissionId, Mission>,
    /// The packs of seals, smallest first, and then the packages by TID.
    pub products: Vec<Product>,
    pub orders: Table<ItemId, SubjugationOrder>,
    pub relics: Table<ItemId, Relic>,
    pub artifacts: Table<ArtifactId, Artifact>,
    /// They take turns, a week each, in the order of their ids.
    pub festivals: Table<FestivalId, Festival>,
    pub dailies: Table<DailyId, Daily>,
    pub exchange: Table<OfferId, ExchangeOffer>,
    pub events: Table<EventId, Event>,
    pub ads: Table<AdId, Ad>,
}

impl Catalog {
    /// The ranks of a facility, rank 1 first.
    pub fn facility_ranks(&self, facility: Facility) -> &[FacilityRank] {
        match facility {
            Facility::Structure => &self.structure_ranks,
            Facility::Fixtures => &self.fixtures_ranks,
        }
    }

    /// The node that a rank waits for. Ranks count from 1.
    pub fn facility_gate(&self, facility: Facility, rank: u32) -> Option<UnlockId> {
        self.facility_ranks(facility).get(rank.checked_sub(1)? as usize)?.unlock
    }

    /// A candidate's repertoire, and then the shared recipes of their job, whatever their gates.
    pub fn recipes_of<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = ItemId> {
        let own = candidate.repertoire();
        let is_crafter = candidate.talent.kind() == JobKind::Crafter;
        let items = is_crafter.then(|| self.items.iter()).into_iter().flatten();
        let shared =
            items.filter(|(id, item)| item.is_shared_by(candidate.job) && !own.contains(id));
        own.iter().copied().chain(shared.map(|(id, _)| id))
    }

    /// The sites that are meant for a candidate, whatever their gates.
    pub fn sites_of<'a>(
        &'a self,
        candidate: &'a Candidate,
    ) -> impl Iterator<Item = (SiteId, &'a Site)> {
        self.sites.iter().filter(move |(_, site)| self.is_site_of(site, candidate))
    }

    /// Seal gatherers work seal sites and nothing else. Warriors share their grounds.
    pub fn is_site_of(&self, site: &Site, candidate: &Candidate) -> bool {
        site.job == candidate.job
            && match site.work {
                Work::Gather { seal_only, .. } => seal_only == candidate.is_seal_villager(),
                Work::Hunt { .. } => true,
            }
    }

    /// Where a recruit starts: their lowest-numbered site. Crafters have none.
    pub fn first_site<'a>(&'a self, candidate: &'a Candidate) -> Option<(SiteId, &'a Site)> {
        self.sites_of(candidate).next()
    }
}
