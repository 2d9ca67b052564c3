//! Looking editions up, and showing them.

use maeul_api::{Code, Problem};
use maeul_rules::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    app::Context,
    live::{
        config::{Edition, Listing},
        editions,
    },
};

/// The number of the edition that an operator names: by its version, its number, `live` or `newest`.
pub(super) fn find(context: &Context<'_>, name: &str) -> Result<u32, Problem> {
    let live = &context.live;
    let standing = live.standing().rfind(|(_, listing)| listing.version == name);
    let withdrawn = || live.editions.iter().rposition(|listing| listing.version == name);
    let number = match (name, standing.map(|(number, _)| number as usize).or_else(withdrawn)) {
        (_, Some(number)) => Some(number as u32),
        ("live", _) => Some(live.active(context.now())),
        ("newest", _) => Some(live.newest()),
        _ if editions::version_of(context, 0) == Some(name) => Some(0),
        _ => name.parse().ok(),
    };
    number
        .filter(|number| editions::version_of(context, *number).is_some())
        .ok_or_else(no_such_edition)
}

/// As [`find`], for a change that must not go to the wrong one of two scheduled editions.
pub(super) fn find_only(context: &Context<'_>, name: &str) -> Result<u32, Problem> {
    let is_named = |it: &Listing| it.version == name && it.starts_at > context.now();
    let named = context.live.standing().filter(|(_, listing)| is_named(listing));
    match Vec::from_iter(named.map(|(number, _)| number.to_string())) {
        numbers if numbers.len() > 1 => Err(Problem::new(
            Code::EditionConflict,
            format!("editions {} have that data version: name one by number", numbers.join(", ")),
        )),
        _ => find(context, name),
    }
}

pub(super) fn no_such_edition() -> Problem {
    Problem::new(Code::NotFound, "there is no such edition")
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Edition)]
pub(super) struct EditionView {
    /// 0 is what the first deployment was built with.
    pub number: u32,
    /// The `catalogVersion` of its tables.
    version: String,
    state: EditionState,
    starts_at: u64,
    /// Of one that was withdrawn to carry a change into it: the edition that it has become.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    replaced_by: Option<u32>,
    /// These three are null if the edition's item cannot be read.
    #[schema(required)]
    published_at: Option<u64>,
    #[schema(required)]
    published_by: Option<String>,
    #[schema(required)]
    reason: Option<String>,
}

#[derive(Clone, Copy, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EditionState {
    Past,
    Live,
    Scheduled,
    Withdrawn,
}

impl EditionView {
    /// It shows a damaged edition too.
    pub async fn of(context: &mut Context<'_>, number: u32) -> Self {
        let edition = editions::fetch(context, number).await.ok();
        Self::new(context, number, edition.as_ref())
    }

    pub fn new(context: &Context<'_>, number: u32, edition: Option<&Edition>) -> Self {
        let (live, now) = (&context.live, context.now());
        let state = match live.listing(number) {
            Some(Listing { withdrawn: true, .. }) => EditionState::Withdrawn,
            Some(listing) if listing.starts_at > now => EditionState::Scheduled,
            _ if number == live.active(now) => EditionState::Live,
            _ => EditionState::Past,
        };
        Self {
            number,
            version: editions::version_of(context, number).unwrap_or_default().to_owned(),
            state,
            starts_at: live.listing(number).map_or(Timestamp(0), |listing| listing.starts_at).0,
            replaced_by: Some(live.current(number)).filter(|current| *current != number),
            published_at: edition.map(|edition| edition.published_at.0),
            published_by: edition.map(|edition| edition.published_by.clone()),
            reason: edition.map(|edition| edition.reason.clone()),
        }
    }
}
