//! Advances checkpoints to now, and looks ahead from them with the same steps.

use crate::{
    Buff, Fight, Labor, Post, Resident, Tally, Trade, UnfinishedUnit, Village, Worker,
    battle::Duel,
    buffs::Stretch,
    units::{Permille, Timestamp},
};

/// A warrior who keeps falling has a longer curve than this. It is cut here.
pub const MAX_CURVE_POINTS: usize = 12;

/// A pouch now, and what it will do if the player does nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pouch {
    pub units: u64,
    pub capacity: u64,
    /// None once the pouch is full.
    pub next_unit_at: Option<Timestamp>,
    pub full_at: Option<Timestamp>,
    /// The points (time, thousandths of a unit) between which it grows in a straight line.
    pub curve: Vec<(Timestamp, u64)>,
}

impl Village<'_> {
    /// Counts every villager's work up to now, and only then drops the buffs that have ended.
    pub(crate) fn catch_up(&mut self) {
        let now = self.now();
        for (id, villager) in &mut self.player.villagers {
            let Some(candidate) = self.catalog.candidates.get(*id) else { continue };
            if let Some(worker) = Worker::new(self.catalog, &self.bonuses, candidate, villager) {
                let post = villager.post.get_or_insert_with(|| Post::new(&worker, now));
                post.advance(&worker, &villager.buffs, now);
            }
            villager.buffs.retain(|buff| buff.until > now);
        }
    }
}

impl Resident<'_> {
    /// None for a crafter.
    pub fn pouch(&self) -> Option<Pouch> {
        let (worker, post) = (self.worker.as_ref()?, self.villager.post.as_ref()?);
        let (buffs, capacity) = (&self.villager.buffs, worker.capacity(post.pouch_boost));
        let reaches = |goal| {
            let mut future = post.clone();
            future.work(worker, buffs, Timestamp::MAX, goal);
            (post.units < capacity && future.units >= goal).then_some(future.counted_to)
        };
        Some(Pouch {
            units: post.units,
            capacity,
            next_unit_at: reaches(post.units + 1),
            full_at: reaches(capacity),
            curve: post.clone().curve(worker, buffs, capacity),
        })
    }

    /// When a fallen warrior is up again.
    pub fn recovers_at(&self) -> Option<Timestamp> {
        Some(self.villager.fight()?.health.fallen_at()? + self.worker.as_ref()?.settings.recovery)
    }
}

impl Post {
    fn new(worker: &Worker<'_>, now: Timestamp) -> Self {
        Self {
            site: worker.site_id,
            gathered_at: now,
            counted_to: now,
            units: 0,
            pouch_boost: Permille::ONE,
            finds: Tally::default(),
            // `fit` makes it a fight for a warrior.
            labor: Labor::Gathering(UnfinishedUnit::default()),
        }
    }

    fn advance(&mut self, worker: &Worker<'_>, buffs: &[Buff], now: Timestamp) {
        self.fit(worker);
        self.work(worker, buffs, now, worker.capacity(self.pouch_boost));
        // Time spent full is never paid back, but it does count as rest.
        self.counted_to = now;
        if let (Labor::Fighting(fight), Some(warrior)) = (&mut self.labor, worker.warrior()) {
            Duel::new(worker, warrior).recover(fight, now);
        }
    }

    /// Fits the checkpoint to the worker's figures, which a command or new
    /// game data may have changed since it was taken.
    fn fit(&mut self, worker: &Worker<'_>) {
        match (&mut self.labor, worker.trade) {
            (Labor::Gathering(unit), Trade::Gatherer(gatherer)) => {
                unit.fit(gatherer.ms_per_unit);
                if self.units >= worker.capacity(self.pouch_boost) {
                    unit.work = 0;
                }
            }
            (Labor::Fighting(fight), Trade::Warrior(warrior)) => {
                Duel::new(worker, warrior).fit(fight);
            }
            (labor, Trade::Gatherer(gatherer)) => {
                *labor =
                    Labor::Gathering(UnfinishedUnit { work: 0, ms_per_unit: gatherer.ms_per_unit });
            }
            (labor, Trade::Warrior(warrior)) => {
                *labor = Labor::Fighting(Fight::new(warrior.max_hp))
            }
        }
    }

    /// Works until `limit`, or until the pouch holds `goal`. It takes a few
    /// steps for each buff, however long the time.
    fn work(&mut self, worker: &Worker<'_>, buffs: &[Buff], limit: Timestamp, goal: u64) {
        while self.units < goal && self.counted_to < limit {
            let stretch = Stretch::first(buffs, self.counted_to, limit);
            if !self.leap(worker, &stretch, goal) {
                self.step(worker, &stretch, goal);
            }
        }
    }

    fn curve(mut self, worker: &Worker<'_>, buffs: &[Buff], goal: u64) -> Vec<(Timestamp, u64)> {
        let mut points = vec![self.point(worker, goal)];
        while self.units < goal
            && self.counted_to < Timestamp::MAX
            && points.len() < MAX_CURVE_POINTS
        {
            self.step(worker, &Stretch::first(buffs, self.counted_to, Timestamp::MAX), goal);
            points.push(self.point(worker, goal));
        }
        points
    }

    fn point(&self, worker: &Worker<'_>, capacity: u64) -> (Timestamp, u64) {
        let part = match (&self.labor, worker.warrior()) {
            _ if self.units >= capacity => 0,
            (Labor::Fighting(fight), Some(warrior)) => {
                Duel::new(worker, warrior).thousandths(fight)
            }
            (Labor::Gathering(unit), _) => unit.thousandths(),
            (Labor::Fighting(_), None) => 0,
        };
        (self.counted_to, self.units * 1000 + part)
    }

    /// One straight piece of the curve.
    fn step(&mut self, worker: &Worker<'_>, stretch: &Stretch, goal: u64) {
        let wanted = goal - self.units;
        let done = match (&mut self.labor, worker.warrior()) {
            (Labor::Fighting(fight), Some(warrior)) => {
                Duel::new(worker, warrior).step(fight, stretch, wanted)
            }
            (Labor::Gathering(unit), _) => unit.work(stretch, wanted),
            (Labor::Fighting(_), None) => (0, stretch.to),
        };
        self.count(done);
    }

    fn leap(&mut self, worker: &Worker<'_>, stretch: &Stretch, goal: u64) -> bool {
        let (Labor::Fighting(fight), Some(warrior)) = (&mut self.labor, worker.warrior()) else {
            return false;
        };
        let done = Duel::new(worker, warrior).leap(fight, stretch, goal - self.units);
        done.map(|done| self.count(done)).is_some()
    }

    fn count(&mut self, (units, reached): (u64, Timestamp)) {
        self.units += units;
        self.counted_to = reached;
    }
}
