//! The game's status: maintenance, notices, client versions and the window for app review.

use std::collections::BTreeMap;

use http::Method;
use maeul_rules::Timestamp;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::{
    credentials::idempotency,
    respond,
    route::{Access, Call, Kind, Route, admin},
    shape::Shape,
};
use crate::{
    base::{
        Problem,
        live::{ClientVersion, Maintenance, Notice, Status},
        reply::Reply,
    },
    services::{
        context::Context,
        live::{change, editions},
    },
    wire::{
        both,
        fields::{Instant, Reason},
        live::{OperatorStatus, StatusView},
        mail::WrittenText,
    },
};

const MAX_NOTICES: usize = 10;
const MAX_PLATFORMS: usize = 16;
const MAX_WORD_BYTES: usize = 32;

pub const STATUS: Route = Route {
    method: Method::GET,
    path: "/v1/status",
    name: "status",
    summary: "Maintenance, notices and the oldest client that may play. It answers during maintenance too",
    access: Access::Public,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::default().replying::<StatusView<'_>>(),
    handler: |call| Box::pin(std::future::ready(Reply::json(&status_view(&call.context)))),
};

/// It loads no tables, so it answers even when they cannot be loaded.
fn status_view<'a>(context: &'a Context<'_>) -> StatusView<'a> {
    let now = context.now();
    let listing = context.live.listing(context.live.in_force(now));
    let version = listing.map_or(&context.server.app.data.version, |listing| &listing.version);
    StatusView::new(&context.live, version, now)
}

fn operators_shape() -> Shape {
    Shape::default().replying::<StatusView<'_>>().replying::<OperatorStatus<'_>>()
}

pub const SHOW: Route = admin(
    Method::GET,
    "/admin/status",
    "support-status",
    "The status, with the window for app review and the letters to everyone",
    &[],
    operators_shape,
    |call| Box::pin(show(call)),
);

async fn show(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let context = &mut call.context;
    // The tables only name the letters' items, and maintenance must work without them.
    let data = editions::in_force(context).await.unwrap_or(context.server.app.data.clone());
    let for_operators = OperatorStatus::new(&context.live, &data, context.now());
    Reply::json(&both(status_view(context), for_operators))
}

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = StatusRequest, examples(json!({"minClient": {"ios": "1.2.0"}, "reason": "a crash in 1.1"})))]
struct SetStatus {
    /// Null opens the game again.
    #[serde(default, deserialize_with = "even_null")]
    #[schema(value_type = Option<SetMaintenance>)]
    maintenance: Option<Option<SetMaintenance>>,
    /// The oldest version that may play, by platform. It replaces the whole map.
    min_client: Option<BTreeMap<String, String>>,
    /// Up to ten. They replace all that there are.
    notices: Option<Vec<SetNotice>>,
    /// Until then, each player's first ten sandbox purchases count. Null closes the window.
    #[serde(default, deserialize_with = "even_null")]
    #[schema(value_type = Option<Instant>)]
    sandbox_until: Option<Option<Instant>>,
    reason: Reason,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MaintenanceRequest)]
struct SetMaintenance {
    message: WrittenText,
    /// The game opens again by itself then. Leave it out to keep it closed until you open it.
    until: Option<Instant>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NoticeRequest)]
struct SetNotice {
    title: WrittenText,
    body: Option<WrittenText>,
    /// It is no longer shown from then on.
    until: Option<Instant>,
}

/// Tells a null from a field that is left out.
fn even_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

pub const SET: Route = admin(
    Method::POST,
    "/admin/status",
    "support-set-status",
    "Set maintenance, notices, the oldest client or the window for app review",
    &[],
    || operators_shape().taking::<SetStatus>().keyed(),
    |call| Box::pin(set(call)),
);

async fn set(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let request: SetStatus = call.request.json()?;
    respond::because(call, &request.reason);
    let idempotency = idempotency(call)?;
    let changed = change::change(&mut call.context, &idempotency, &|draft| {
        request.apply(&mut draft.live.status, draft.now)?;
        Ok(0)
    })
    .await?;
    Ok(show(call).await?.replayed(changed.replayed))
}

impl SetStatus {
    fn apply(&self, status: &mut Status, now: Timestamp) -> Result<(), Problem> {
        if let Some(maintenance) = &self.maintenance {
            status.maintenance = maintenance.as_ref().map(|one| one.checked(now)).transpose()?;
        }
        if let Some(minimums) = &self.min_client {
            status.min_client = checked_minimums(minimums)?;
        }
        if let Some(notices) = &self.notices {
            if notices.len() > MAX_NOTICES {
                return Err(Problem::invalid(format!("notices: give at most {MAX_NOTICES}")));
            }
            status.notices = notices.iter().map(SetNotice::checked).collect::<Result<_, _>>()?;
        }
        if let Some(until) = self.sandbox_until {
            status.sandbox_until = until.map(|until| until.0);
        }
        Ok(())
    }
}

impl SetMaintenance {
    fn checked(&self, now: Timestamp) -> Result<Maintenance, Problem> {
        let until = self.until.map(|until| until.0);
        if until.is_some_and(|until| until <= now) {
            return Err(Problem::invalid("maintenance.until: it is in the past"));
        }
        Ok(Maintenance { message: self.message.message()?, until })
    }
}

impl SetNotice {
    fn checked(&self) -> Result<Notice, Problem> {
        Ok(Notice {
            title: self.title.title()?,
            body: self.body.as_ref().map(WrittenText::body).transpose()?,
            until: self.until.map(|until| until.0),
        })
    }
}

fn checked_minimums(given: &BTreeMap<String, String>) -> Result<BTreeMap<String, String>, Problem> {
    if given.len() > MAX_PLATFORMS {
        return Err(Problem::invalid(format!("minClient: give at most {MAX_PLATFORMS} platforms")));
    }
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let mut minimums = BTreeMap::new();
    for (platform, version) in given {
        if !(1..=MAX_WORD_BYTES).contains(&platform.len()) || !platform.chars().all(is_plain) {
            return Err(Problem::invalid(format!(
                "minClient: {platform:?} is not a word like ios"
            )));
        }
        if version.len() > MAX_WORD_BYTES || ClientVersion::parse(version).is_none() {
            return Err(Problem::invalid(format!("minClient: {version:?} is not like 1.2.0")));
        }
        minimums.insert(platform.to_ascii_lowercase(), version.clone());
    }
    Ok(minimums)
}
