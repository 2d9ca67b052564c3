//! Missions pay once, when claimed. The one for stranded players repeats.

use crate::{
    Refusal, Village,
    catalog::{Counter, Goal, JobKind, Mission, Reward, Table},
    ids::MissionId,
    units::Gold,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissionProgress {
    pub state: MissionState,
    /// Never above `target`.
    pub progress: u64,
    pub target: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissionState {
    InProgress,
    Claimable,
    Claimed,
}

impl Village<'_> {
    pub fn counter(&self, counter: Counter) -> u64 {
        let player = &self.player;
        let counters = &player.counters;
        match counter {
            Counter::ResourcesGathered => counters.resources_gathered,
            Counter::FoodEaten => counters.food_eaten,
            Counter::ItemsCrafted => counters.items_crafted,
            Counter::Clears => counters.clears,
            Counter::GoldEarned => counters.gold_earned,
            Counter::Villagers => in_table(player.villagers.keys(), &self.catalog.candidates),
            Counter::Unlocks => in_table(&player.unlocks, &self.catalog.unlocks),
            Counter::AccountLevel => self.standing().level.into(),
        }
    }

    pub fn mission_progress(&self, id: MissionId, mission: &Mission) -> MissionProgress {
        let (have, target) = match mission.goal {
            Goal::Reach { target, .. } if self.player.claimed.contains(&id) => {
                return MissionProgress { state: MissionState::Claimed, progress: target, target };
            }
            Goal::Reach { counter, target, .. } => (self.counter(counter), target),
            Goal::Stranded => (self.top_up().is_some().into(), 1),
        };
        let state = if have >= target { MissionState::Claimable } else { MissionState::InProgress };
        MissionProgress { state, progress: have.min(target), target }
    }

    pub(crate) fn claim(&mut self, id: MissionId) -> Result<(), Refusal> {
        let mission = self.catalog.missions.get(id).ok_or(Refusal::UnknownId)?;
        let reward = match &mission.goal {
            Goal::Reach { reward, .. } => reward,
            Goal::Stranded => {
                let gold = self.top_up().ok_or(Refusal::NotStranded)?;
                return self.gain(&Reward { gold, ..Reward::default() });
            }
        };
        let MissionProgress { state, progress, target } = self.mission_progress(id, mission);
        match state {
            MissionState::Claimed => Err(Refusal::AlreadyClaimed),
            MissionState::InProgress => {
                Err(Refusal::MissionIncomplete { need: target, have: progress })
            }
            MissionState::Claimable => {
                self.player.claimed.insert(id);
                self.gain(reward)
            }
        }
    }

    /// What a stranded player lacks for the cheapest gatherer or warrior.
    fn top_up(&self) -> Option<Gold> {
        let mut cheapest = None;
        for (id, candidate) in self.catalog.candidates.iter() {
            if candidate.talent.kind() == JobKind::Crafter {
                continue;
            }
            if self.player.villagers.contains_key(&id) {
                return None;
            }
            if !candidate.is_seal_villager() {
                cheapest = Some(candidate.gold.min(cheapest.unwrap_or(candidate.gold)));
            }
        }
        cheapest?.0.checked_sub(self.player.gold.0).filter(|lack| *lack > 0).map(Gold)
    }
}

/// How many of these rows the catalog still has.
fn in_table<'a, Id: Copy + Ord + 'a, Row>(
    ids: impl IntoIterator<Item = &'a Id>,
    table: &Table<Id, Row>,
) -> u64 {
    ids.into_iter().filter(|id| table.get(**id).is_some()).count() as u64
}
