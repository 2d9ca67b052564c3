//! Small missions that start again each day.

use crate::{MissionProgress, Refusal, Village, catalog::Daily, ids::DailyId};

impl Village<'_> {
    pub fn daily_progress(&self, id: DailyId, daily: &Daily) -> MissionProgress {
        let today = &self.player.day;
        let (have, target) = match daily.goal {
            Some((counter, target)) => {
                let now = self.player.counters.get(counter).unwrap_or(0);
                let at_start = today.counters_at_start.get(counter).unwrap_or(0);
                (now.saturating_sub(at_start), target)
            }
            None => (1, 1),
        };
        MissionProgress::new(have, target, today.claimed.contains(&id))
    }

    pub(crate) fn claim_daily(&mut self, id: DailyId) -> Result<(), Refusal> {
        let daily = self.catalog.recurring.dailies.get(id).ok_or(Refusal::UnknownId)?;
        self.daily_progress(id, daily).require_claimable()?;
        self.player.day.claimed.insert(id);
        self.gain(&daily.reward)
    }
}
