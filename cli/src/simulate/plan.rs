//! When the bot plays.

use clap::value_parser;
use maeul_rules::{Millis, Timestamp};
use serde::Serialize;

pub const MINUTE: u64 = 60_000;
pub const HOUR: u64 = 60 * MINUTE;
pub const DAY: u64 = 24 * HOUR;
/// The part of a day that visits are spread over. The rest is night.
const AWAKE: u64 = 16 * HOUR;

/// With the tables, this decides the whole run.
#[derive(Clone, Copy, clap::Args, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Plan {
    /// Days to play, 1 to 365
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u64).range(1..=365))]
    pub days: u64,
    /// Five-minute visits a day, 1 to 48
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..=48))]
    pub visits: u64,
    /// Decides the times of the visits, the drops and the rare finds, 0 to 4294967295
    #[arg(long, default_value_t = 1)]
    pub seed: u32,
    /// Waste the starting gold on crafters, who have nothing to work with yet
    #[arg(long)]
    pub bad_start: bool,
}

impl Plan {
    /// The usual time from one visit to the next.
    pub fn absence(self) -> Millis {
        Millis(if self.visits == 1 { DAY } else { AWAKE / self.visits })
    }

    /// A day's absences, the night last.
    pub fn absences(self) -> Vec<Millis> {
        let mut absences = vec![self.absence(); self.visits as usize - 1];
        absences.push(Millis(DAY - self.absence().0 * (self.visits - 1)));
        absences
    }

    /// When each visit begins. All but the first are late by up to a third of the gap.
    pub fn arrivals(self) -> impl Iterator<Item = Timestamp> {
        let mut rng = fastrand::Rng::with_seed(self.seed.into());
        let gap = AWAKE / self.visits;
        (0..self.days * self.visits).map(move |visit| {
            let late = if visit == 0 { 0 } else { rng.u64(..gap / 3) };
            Timestamp(visit / self.visits * DAY + visit % self.visits * gap + late)
        })
    }
}
