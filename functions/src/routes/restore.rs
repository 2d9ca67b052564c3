//! Support puts a player's game back to an export, or first sees what that would do.

use http::Method;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    respond,
    route::{Call, Route, admin},
    shape::Shape,
    standing::{account_shape, change_account},
};
use crate::{
    base::{Code, Problem, reply::Reply},
    services::{restore::Restore, writer::draft::Draft},
    wire::fields::Reason,
};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RestoreRequest, examples(json!({"state": "1.eJzjYsxPS...", "reason": "ticket 1042"})))]
struct RestoreOrder {
    /// The `state` of one of this player's exports.
    state: String,
    reason: Reason,
}

pub const RESTORE: Route = admin(
    Method::POST,
    "/admin/players/{id}/restore",
    "support-restore",
    "Put the game back to an export, as a new version. Later purchases, devices and bans stay as they are",
    &[Code::InvalidExport],
    account_shape::<RestoreOrder>,
    |call| Box::pin(restore(call)),
);

async fn restore(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let RestoreOrder { state, reason } = call.request.json()?;
    respond::because(call, &reason);
    let today = respond::read(call).await?;
    let restore = Restore::prepare(&mut call.context, &today, &state).await?;
    change_account(call, &reason, |draft| {
        draft.cause.subject = (!restore.verified).then(|| "unverified".to_owned());
        restore.apply(draft)
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PreviewRestoreRequest, examples(json!({"state": "1.eJzjYsxPS..."})))]
struct PreviewOrder {
    state: String,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({
    "verified": true, "asOf": 1_800_000_480_000_u64,
    "gold": {"before": 20, "after": 95}, "seals": {"before": 0, "after": 27}
})))]
struct RestorePreview {
    /// False for an export of the first release. It has no signature, so it may have been edited.
    verified: bool,
    /// The last change that the export holds.
    as_of: u64,
    gold: BalanceChange,
    seals: BalanceChange,
}

#[derive(Serialize, ToSchema)]
struct BalanceChange {
    before: u64,
    after: u64,
}

pub const PREVIEW: Route = admin(
    Method::POST,
    "/admin/players/{id}/preview-restore",
    "support-preview-restore",
    "What a restore would do to the balances. It changes nothing",
    &[Code::InvalidExport],
    || Shape::default().taking::<PreviewOrder>().replying::<RestorePreview>(),
    |call| Box::pin(preview(call)),
);

async fn preview(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let PreviewOrder { state } = call.request.json()?;
    let today = respond::read(call).await?;
    let restore = Restore::prepare(&mut call.context, &today, &state).await?;
    let mut draft = Draft::of(today.clone(), &call.context);
    restore.apply(&mut draft)?;
    let before = &today.record.player;
    let after = &draft.record.player;
    Reply::json(&RestorePreview {
        verified: restore.verified,
        as_of: restore.as_of.0,
        gold: BalanceChange { before: before.gold.0, after: after.gold.0 },
        seals: BalanceChange { before: before.seals.0, after: after.seals.0 },
    })
}
