//! What comes round again, and what is on offer.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Boost, Calendar, Counter, Reward, Table, Text};
use crate::{
    ids::{DailyId, EventId, FestivalId, IndustryId, ItemId, OfferId, PackageId},
    units::{Seals, Timestamp},
};

/// The default has none of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Recurring {
    pub calendar: Calendar,
    /// They take turns, a week each, in the order of their ids.
    pub festivals: Table<FestivalId, Festival>,
    pub dailies: Table<DailyId, Daily>,
    pub exchange: Table<OfferId, ExchangeOffer>,
    pub packages: Table<PackageId, Package>,
    pub events: Table<EventId, Event>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Festival {
    pub key: String,
    pub name: Text,
    pub icon: String,
    /// What one of each tribute is worth.
    pub points: BTreeMap<ItemId, u64>,
    /// In rising order of points. Never empty.
    pub tiers: Vec<FestivalTier>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FestivalTier {
    /// The week's total that reaches it.
    pub points: u64,
    pub reward: Reward,
}

/// A small mission that can be claimed once a day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    pub key: String,
    pub name: Text,
    /// A counter, and how far it must rise in the day. None asks only for a visit.
    pub goal: Option<(Counter, u64)>,
    pub reward: Reward,
}

/// Something that the exchange sells for seals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExchangeOffer {
    pub key: String,
    pub name: Text,
    pub seals: Seals,
    /// Never seals.
    pub reward: Reward,
    pub weekly_limit: u32,
}

/// A product of the app stores that gives gold or items.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Package {
    pub key: String,
    pub name: Text,
    pub reward: Reward,
    pub price_cents: u32,
    /// How often it is offered to one player. A purchase past it is still credited.
    pub limit: Option<u32>,
}

/// A buff on everyone, or on one industry, over `[from, until)`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub key: String,
    pub name: Text,
    pub from: Timestamp,
    pub until: Timestamp,
    /// None for every industry.
    pub industry: Option<IndustryId>,
    /// Never a reduction of damage.
    pub boost: Boost,
}

impl Event {
    pub fn is_on(&self, now: Timestamp) -> bool {
        self.from <= now && now < self.until
    }

    pub fn covers(&self, industry: IndustryId) -> bool {
        self.industry.is_none_or(|only| only == industry)
    }
}
