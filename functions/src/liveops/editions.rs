//! Publishing the designers' tables, and the history of what has been published.

use std::collections::BTreeMap;

use http::Method;
use maeul_api::Code;
use maeul_data::tables::Side;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    history::{self, EditionView},
    publish::{self, Publication},
};
use crate::{
    app::Context,
    http::{
        call::Call,
        fields::{Instant, Reason},
        handler::{Body, Handled, Keyed, handler},
        reply::{Both, Reply, both},
        route::{Access, MAX_EDITION_BODY, Route, admin},
    },
    live::{cache::LEAD, config::LiveConfig, deployed::unpublished_tables, editions},
};

/// Each takes a read of its whole item.
const LISTED: u32 = 50;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({
    "now": 1_800_000_480_000_u64, "earliestStart": 1_800_000_540_000_u64, "editions": [], "timeline": [],
    "unpublishedTables": null
})))]
struct History {
    now: u64,
    /// When an edition that is published now would start.
    earliest_start: u64,
    /// The latest 50, newest first.
    editions: Vec<EditionView>,
    /// The active edition, and then those that are scheduled, in the order of their starts.
    timeline: Vec<EditionView>,
    /// The version of the tables that this deployment was built with, if no edition has them.
    #[schema(required)]
    unpublished_tables: Option<String>,
}

pub const HISTORY: Route = admin(
    Method::GET,
    "/admin/editions",
    "support-editions",
    "Who published what, when and why",
    &[],
    handler!(list),
);

async fn list(call: &mut Call<'_>, (): ()) -> Handled<History> {
    let context = &mut call.context;
    let (live, now) = (context.live.clone(), context.now());
    let count = live.editions.len().max(1) as u32;
    let mut editions = Vec::new();
    for number in (count.saturating_sub(LISTED)..count).rev() {
        editions.push(EditionView::of(context, number).await);
    }
    let active = live.active(now);
    let scheduled = live.standing().map(|(number, _)| number).filter(|number| *number > active);
    let mut timeline = Vec::new();
    for number in Vec::from_iter([active].into_iter().chain(scheduled)) {
        timeline.push(match editions.iter().find(|edition| edition.number == number) {
            Some(listed) => listed.clone(),
            None => EditionView::of(context, number).await,
        });
    }
    let unpublished_tables = unpublished_tables(context).await.map(Into::into);
    Reply::json(&History {
        now: now.0,
        earliest_start: (now + LEAD).0,
        editions,
        timeline,
        unpublished_tables,
    })
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"edition": {
    "number": 1, "version": "3f2a9c1e", "state": "scheduled", "startsAt": 1_800_000_540_000_u64,
    "publishedAt": 1_800_000_480_000_u64, "publishedBy": "arn:aws:iam::123456789012:role/designer",
    "reason": "bread was too dear"
}})))]
pub(super) struct WithEdition {
    pub edition: EditionView,
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"reissued": [{"was": 2, "number": 4}]})))]
struct WithReissued {
    /// The scheduled editions that the change was carried into. A replayed reply lists none.
    reissued: Vec<Reissued>,
}

#[derive(Serialize, ToSchema)]
struct Reissued {
    was: u32,
    number: u32,
}

type Changed = Both<WithEdition, WithReissued>;

/// `before` is the live config from before the change.
async fn changed(context: &mut Context<'_>, before: &LiveConfig, number: u32) -> Changed {
    let heirs =
        before.standing().map(|(was, _)| Reissued { was, number: context.live.current(was) });
    let reissued = heirs.filter(|heir| heir.was != heir.number).collect();
    both(WithEdition { edition: EditionView::of(context, number).await }, WithReissued { reissued })
}

/// Whose value stands where the change and a later edition have both changed one cell.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Prefer {
    Mine,
    Theirs,
}

impl From<Prefer> for Side {
    fn from(prefer: Prefer) -> Self {
        match prefer {
            Prefer::Mine => Self::Ours,
            Prefer::Theirs => Self::Theirs,
        }
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"files": {"products.csv": "Key,Seals,PriceCents\n…"}, "changedFrom": {}})))]
struct WithFiles {
    /// Each table's text, by its file's name.
    files: BTreeMap<String, String>,
    /// As when publishing. It is empty unless the edition before it has made one of the same changes.
    changed_from: BTreeMap<String, String>,
}

pub const SHOW: Route = admin(
    Method::GET,
    "/admin/editions/{edition}",
    "support-edition",
    "An edition's tables, by its number or version, or as `live` or `newest`",
    &[],
    handler!(show),
);

async fn show(call: &mut Call<'_>, (): ()) -> Handled<Both<WithEdition, WithFiles>> {
    let number = history::find(&call.context, call.parameter(0))?;
    let context = &mut call.context;
    let stored = editions::fetch(context, number).await?;
    let edition = EditionView::new(context, number, Some(&stored));
    Reply::json(&both(
        WithEdition { edition },
        WithFiles { files: stored.files, changed_from: stored.changed_from },
    ))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = PublishRequest, examples(json!({
    "files": {"products.csv": "Key,Seals,PriceCents\n…"}, "basedOn": 0, "reason": "bread was too dear"
})))]
struct Publish {
    /// Every table's text, by its file's name: up to 1.5 MB together.
    files: BTreeMap<String, String>,
    /// For a scheduled change that `follows` has made too: its tables as they would be without it.
    /// This edition then keeps the change if that one is undone.
    #[serde(default)]
    changed_from: BTreeMap<String, String>,
    /// The number of the `newest` edition, as the publisher last saw it.
    based_on: u32,
    /// The edition that is active at `startsAt`, which `files` are a change of. The change is carried
    /// into each later edition. Leave it out if that is `basedOn`.
    follows: Option<u32>,
    /// Leave it out to have a conflict refused.
    prefer: Option<Prefer>,
    /// Leave it out for a minute from now, which is the soonest.
    starts_at: Option<Instant>,
    reason: Reason,
}

pub const PUBLISH: Route = Route {
    method: Method::POST,
    path: "/admin/editions",
    name: "support-publish",
    summary: "Publish tables as a new edition. `maeul data publish` also shows the diff and its warnings",
    access: Access::Admin,
    body_limit: Some(MAX_EDITION_BODY),
    errors: &[Code::InvalidEdition, Code::EditionConflict],
    handler: handler!(publish),
};

async fn publish(
    call: &mut Call<'_>,
    Keyed(request, idempotency): Keyed<Publish>,
) -> Handled<Changed> {
    let Publish { files, changed_from, based_on, follows, prefer, starts_at, reason } = request;
    call.log_reason(&reason);
    let publication = Publication {
        files,
        changed_from,
        based_on,
        follows: follows.unwrap_or(based_on),
        winner: prefer.map(Into::into),
        starts_at: starts_at.map(|at| at.0),
        by: call.request.operator.clone().unwrap_or_default(),
        reason: reason.0,
    };
    let before = call.context.live.clone();
    let published = publish::publish(&mut call.context, &idempotency, publication).await?;
    let reply = changed(&mut call.context, &before, published.number).await;
    Ok(Reply::json(&reply)?.replayed(published.replayed))
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(examples(json!({"reason": "the event is off"})))]
struct WithdrawRequest {
    /// The number of the `newest` edition, as the operator last saw it.
    based_on: Option<u32>,
    /// Leave it out to have a conflict refused.
    prefer: Option<Prefer>,
    reason: Reason,
}

pub const WITHDRAW: Route = admin(
    Method::POST,
    "/admin/editions/{edition}/withdraw",
    "support-withdraw-edition",
    "Withdraw an edition that starts more than a minute from now, and take its changes out of later ones. A repeat changes nothing",
    &[Code::EditionConflict, Code::InvalidEdition],
    handler!(withdraw),
);

async fn withdraw(
    call: &mut Call<'_>,
    Body(WithdrawRequest { based_on, prefer, reason }): Body<WithdrawRequest>,
) -> Handled<Changed> {
    call.log_reason(&reason);
    let named = history::find_only(&call.context, call.parameter(0))?;
    let before = call.context.live.clone();
    let number =
        publish::withdraw(&mut call.context, named, based_on, prefer.map(Into::into)).await?;
    Reply::json(&changed(&mut call.context, &before, number).await)
}
