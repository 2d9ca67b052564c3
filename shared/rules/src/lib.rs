//! The rules of Maeul. No I/O, clock, floats or AWS types: [`apply`] takes a
//! catalog, a player, an instant and a command, and gives either a new player
//! or a [`Refusal`]. [`Village`] answers what a client needs to show.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]
#![deny(clippy::float_arithmetic, clippy::indexing_slicing)]
// A new effect, counter or buff must be an error wherever it has to be thought about.
#![deny(clippy::wildcard_enum_match_arm)]

pub mod catalog;

mod batch;
mod command;
mod draws;
mod economy;
mod ids;
mod outcome;
mod player;
mod prediction;
mod prices;
mod progression;
mod ratio;
mod refusal;
mod units;
mod village;
mod work;

pub use self::{
    batch::{Batch, BatchRefusal, apply_all},
    catalog::{
        Catalog,
        odds::{Draw, Odds},
        sources::Source,
    },
    command::{Applied, Command, apply},
    economy::{
        inventory::{Count, Shortfall, Storage},
        postings::Postings,
    },
    ids::*,
    outcome::{Meal, Outcome, Payment},
    player::*,
    prediction::{Prediction, Withheld},
    prices::{goes_past, price_changed},
    progression::{
        buildings::UnlockState,
        gates::Gate,
        missions::{MissionProgress, MissionState},
        traits::Standing,
        upgrades::{Improvement, Upgrade},
    },
    refusal::Refusal,
    units::*,
    village::{Resident, Village},
    work::{
        bonuses::Adds,
        checkpoint::{MAX_CURVE_POINTS, Pouch},
        editions::cross_edition,
        worker::{Gatherer, MAX_POUCH, Trade, Warrior, Worker},
        worksites::Hazard,
    },
};
