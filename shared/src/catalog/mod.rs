//! The game's figures, as the rules read them. `maeul-data` builds a
//! [`Catalog`] from the designers' tables and checks it.

pub mod bounds;

mod calendar;
mod features;
mod goods;
mod growth;
mod people;
mod recurring;
mod settings;
mod sites;
mod table;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::{
    calendar::*, features::*, goods::*, growth::*, people::*, recurring::*, settings::*, sites::*,
    table::*,
};
use crate::ids::*;

/// All game data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    pub settings: Settings,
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
    pub products: Vec<Product>,
    pub features: Features,
    pub recurring: Recurring,
    /// The key of the product that each of the app stores' ids stands for.
    #[serde(default)]
    pub store_ids: BTreeMap<String, String>,
}

/// A text in both of the game's languages.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Text {
    pub ko: String,
    pub en: String,
}

impl Catalog {
    /// The product that has this key, or this id in an app store.
    pub fn product(&self, id: &str) -> Option<&Product> {
        let key = self.store_ids.get(id).map_or(id, String::as_str);
        self.products.iter().find(|product| product.key == key)
    }

    /// The package that has this key, or this id in an app store.
    pub fn package(&self, id: &str) -> Option<(PackageId, &Package)> {
        let key = self.store_ids.get(id).map_or(id, String::as_str);
        self.recurring.packages.iter().find(|(_, package)| package.key == key)
    }

    /// The ranks of a facility, rank 1 first.
    pub fn facility_ranks(&self, facility: Facility) -> &[FacilityRank] {
        match facility {
            Facility::Structure => &self.structure_ranks,
            Facility::Fixtures => &self.fixtures_ranks,
        }
    }

    /// A candidate's repertoire, and then the shared recipes of their job, whatever their gates.
    pub fn recipes_of<'a>(&'a self, candidate: &'a Candidate) -> impl Iterator<Item = ItemId> {
        let own = candidate.repertoire();
        let shared = self.features.shared_recipes.iter().filter(move |id| {
            let recipe = self.items.get(**id).and_then(|item| item.recipe.as_ref());
            recipe.is_some_and(|recipe| recipe.job == candidate.job) && !own.contains(id)
        });
        own.iter().chain(shared).copied()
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
