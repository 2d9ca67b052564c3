//! What the player has reached, and when.

use std::collections::{BTreeMap, BTreeSet};

use maeul_rules::{Catalog, Command, ItemId, Millis, MissionId, SiteId, Village, VillagerId};
use serde::Serialize;

use super::plan::DAY;

/// Days and visits count from 1.
#[derive(Clone, Copy, Serialize)]
pub struct Moment {
    pub day: u64,
    pub visit: usize,
    /// Since the first visit began.
    pub ms: u64,
}

impl Moment {
    pub fn new(Millis(ms): Millis, visit: usize) -> Self {
        Self { day: ms / DAY + 1, visit, ms }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Milestone {
    FirstBuilding,
    FirstCraft,
    FirstSealVillager,
    GoldRoster,
    AllDishes,
    AllRecipes,
    AllUnlocks,
    AllSites,
    FullRoster,
}

impl Milestone {
    pub const LABELLED: [(Self, &str); 9] = [
        (Self::FirstBuilding, "First building"),
        (Self::FirstCraft, "First craft"),
        (Self::FirstSealVillager, "First seal villager"),
        (Self::GoldRoster, "Every gold villager"),
        (Self::AllDishes, "Every dish eaten"),
        (Self::AllRecipes, "Every recipe crafted"),
        (Self::AllUnlocks, "Every unlock"),
        (Self::AllSites, "Every site open"),
        (Self::FullRoster, "Full roster"),
    ];
}

/// How many there are of each thing that can be completed.
#[derive(Clone, Copy, Serialize)]
pub struct Reached {
    pub villagers: usize,
    pub unlocks: usize,
    pub sites: usize,
    pub recipes: usize,
    pub dishes: usize,
}

pub struct Progress {
    pub totals: Reached,
    pub uncrafted: BTreeSet<ItemId>,
    /// Only dishes that some candidate can eat.
    pub untasted: BTreeSet<ItemId>,
    /// Only sites that are meant for some candidate.
    pub unopened: BTreeSet<SiteId>,
    pub milestones: BTreeMap<Milestone, Moment>,
    pub missions: BTreeMap<MissionId, Moment>,
}

impl Progress {
    pub fn new(catalog: &Catalog) -> Self {
        let candidates = || catalog.candidates.iter().map(|(_, candidate)| candidate);
        let recipes = catalog.items.iter().filter(|(_, item)| item.recipe.is_some());
        let dishes = catalog.items.iter().filter(|(_, item)| {
            item.dish().is_some_and(|dish| candidates().any(|c| dish.suits(c.job, c.talent.kind())))
        });
        let uncrafted: BTreeSet<_> = recipes.map(|(id, _)| id).collect();
        let untasted: BTreeSet<_> = dishes.map(|(id, _)| id).collect();
        let unopened: BTreeSet<_> =
            candidates().flat_map(|c| catalog.sites_of(c)).map(|(id, _)| id).collect();
        let totals = Reached {
            villagers: catalog.candidates.iter().len(),
            unlocks: catalog.unlocks.iter().len(),
            sites: unopened.len(),
            recipes: uncrafted.len(),
            dishes: untasted.len(),
        };
        Self {
            totals,
            uncrafted,
            untasted,
            unopened,
            milestones: BTreeMap::new(),
            missions: BTreeMap::new(),
        }
    }

    pub fn reached(&self, village: &Village<'_>) -> Reached {
        Reached {
            villagers: village.player().villagers.len(),
            unlocks: village.player().unlocks.len(),
            sites: self.totals.sites - self.unopened.len(),
            recipes: self.totals.recipes - self.uncrafted.len(),
            dishes: self.totals.dishes - self.untasted.len(),
        }
    }

    /// Takes note of a command that the rules have accepted.
    pub fn note(&mut self, village: &Village<'_>, command: &Command, moment: Moment) {
        match *command {
            Command::Craft { item, .. } => _ = self.uncrafted.remove(&item),
            Command::Eat { food, .. } => _ = self.untasted.remove(&food),
            Command::Claim { mission } => _ = self.missions.entry(mission).or_insert(moment),
            Command::Recruit { villager } | Command::LevelUp { villager } => {
                self.open_sites(village, |id| id == villager);
            }
            Command::Train { .. } | Command::Unlock { .. } => self.open_sites(village, |_| true),
            _ => return,
        }
        for (milestone, _) in Milestone::LABELLED {
            if !self.milestones.contains_key(&milestone) && self.has(village, milestone) {
                self.milestones.insert(milestone, moment);
            }
        }
    }

    fn open_sites(&mut self, village: &Village<'_>, of: impl Fn(VillagerId) -> bool) {
        let ids = village.player().villagers.keys().filter(|id| of(**id));
        for resident in ids.filter_map(|id| village.resident(*id).ok()) {
            for site in village.assignable(&resident) {
                self.unopened.remove(&site);
            }
        }
    }

    fn has(&self, village: &Village<'_>, milestone: Milestone) -> bool {
        let catalog = village.catalog();
        let player = village.player();
        let mut roster = catalog
            .candidates
            .iter()
            .map(|(id, who)| (who.is_seal_villager(), player.villagers.contains_key(&id)));
        match milestone {
            Milestone::FirstBuilding => {
                catalog.buildings.iter().any(|(id, _)| village.building_level(id) > 0)
            }
            Milestone::FirstCraft => player.counters.items_crafted > 0,
            Milestone::FirstSealVillager => roster.any(|(seal, recruited)| seal && recruited),
            Milestone::GoldRoster => roster.all(|(seal, recruited)| seal || recruited),
            Milestone::AllDishes => self.untasted.is_empty(),
            Milestone::AllRecipes => self.uncrafted.is_empty(),
            Milestone::AllUnlocks => {
                let is_settled =
                    |id| player.unlocks.contains(&id) || !village.excluded_by(id).is_empty();
                catalog.unlocks.iter().all(|(id, _)| is_settled(id))
            }
            Milestone::AllSites => self.unopened.is_empty(),
            Milestone::FullRoster => player.villagers.len() == self.totals.villagers,
        }
    }
}
