//! What is wrong with a catalog, and where.

use std::fmt;

use crate::{
    catalog::{
        Facility,
        bounds::{Bounds, MAX_BUFF_SLOTS, MAX_EVENTS, MAX_EVENTS_AT_ONCE},
    },
    ids::*,
};

/// A reason why the rules cannot play on a catalog.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    pub place: Place,
    /// The field's name in the row's Rust type.
    pub field: &'static str,
    pub flaw: Flaw,
}

/// A row of the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    Settings,
    Industry(IndustryId),
    Job(JobId),
    Candidate(VillagerId),
    /// An item, with its recipe and its effect.
    Item(ItemId),
    Site(SiteId),
    Unlock(UnlockId),
    Building(IndustryId),
    Node(UnlockId),
    Trait(TraitId),
    /// Ranks count from 1.
    FacilityRank(Facility, u64),
    EnchantRank(u64),
    Mission(MissionId),
    /// Its index in the catalog's products.
    Product(usize),
    Order(ItemId),
    Relic(ItemId),
    Artifact(ArtifactId),
    Festival(FestivalId),
    Daily(DailyId),
    ExchangeOffer(OfferId),
    Package(PackageId),
    Event(EventId),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    OutOfBounds {
        value: u64,
        bounds: Bounds,
    },
    /// It names a row that the catalog lacks.
    Dangling {
        id: u32,
    },
    /// An id or a tier is no greater than the one before it.
    OutOfOrder,
    Empty,
    /// The dish gives this job one slot too many of its kind of buff.
    TooManySlots {
        job: JobId,
    },
    /// The field has something that it may not have, named here.
    Forbidden(&'static str),
    TooManyEvents,
    TooManyEventsAtOnce,
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}: {} {}", self.place, self.field, self.flaw)
    }
}

impl std::error::Error for Fault {}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfBounds { value, bounds } => {
                write!(out, "is {value}, and must be from {} to {}", bounds.min, bounds.max)
            }
            Self::Dangling { id } => write!(out, "names {id}, which is no row"),
            Self::OutOfOrder => write!(out, "is a duplicate, or out of order"),
            Self::Forbidden(what) => write!(out, "has {what}"),
            Self::TooManyEvents => write!(out, "is past the limit of {MAX_EVENTS} events"),
            Self::TooManyEventsAtOnce => {
                write!(out, "makes more than {MAX_EVENTS_AT_ONCE} events of one kind at once")
            }
            Self::Empty => write!(out, "is empty"),
            Self::TooManySlots { job } => {
                write!(out, "gives job {} more than {MAX_BUFF_SLOTS} slots of one buff", job.0)
            }
        }
    }
}
