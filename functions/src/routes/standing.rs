//! Support changes a player's standing: banned, a tester, or deleted.

use http::Method;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    credentials::{caller, idempotency},
    respond,
    route::{Call, Route, admin},
    shape::Shape,
};
use crate::{
    base::{
        Code, Problem,
        account::{Ban, BanTerms},
        reply::Reply,
    },
    services::{
        players::{self, Effect},
        writer::draft::{Change, Draft},
    },
    wire::{
        account::WithAccount,
        fields::{Because, Instant, Reason},
        mail::WrittenText,
    },
};

pub(super) fn account_shape<Body: ToSchema>() -> Shape {
    Shape::snapshot().taking::<Body>().replying::<WithAccount<'_>>().keyed()
}

/// Makes a change, and answers with the player and their account.
pub(super) async fn change_account(
    call: &mut Call<'_>,
    reason: &Reason,
    change: impl Fn(&mut Draft) -> Result<Change, Problem> + Sync,
) -> Result<Reply, Problem> {
    respond::because(call, reason);
    let shown = respond::change(call, change).await?;
    shown.with(WithAccount::new(&caller(call)?, &shown.changed.player.record))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BanRequest, examples(json!({"reason": "ticket 1042"})))]
struct BanOrder {
    /// Leave it out for a ban that lasts until it is lifted.
    until: Option<Instant>,
    /// What the player is told. They never see the reason.
    message: Option<WrittenText>,
    reason: Reason,
}

pub const BAN: Route = admin(
    Method::POST,
    "/admin/players/{id}/ban",
    "support-ban",
    "Ban a player, or set a ban's end and message anew. They can still export and delete their data",
    &[],
    account_shape::<BanOrder>,
    |call| Box::pin(ban(call)),
);

async fn ban(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let BanOrder { until, message, reason } = call.request.json()?;
    let terms = BanTerms {
        until: until.map(|until| until.0),
        message: message.as_ref().map(WrittenText::message).transpose()?,
    };
    change_account(call, &reason, |draft| {
        let now = draft.now();
        if terms.until.is_some_and(|until| until <= now) {
            return Err(Problem::invalid("until: it is in the past"));
        }
        let account = &mut draft.record.account;
        let changed = account.ban.is_none() || account.ban_terms != terms;
        account.ban.get_or_insert(Ban { at: now, reason: reason.0.clone() });
        account.ban_terms = terms.clone();
        Ok(Change::account(changed))
    })
    .await
}

pub const UNBAN: Route = admin(
    Method::POST,
    "/admin/players/{id}/unban",
    "support-unban",
    "Lift a ban",
    &[],
    account_shape::<Because>,
    |call| Box::pin(unban(call)),
);

async fn unban(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Because { reason } = call.request.json()?;
    change_account(call, &reason, |draft| {
        let was_banned = draft.record.account.ban.is_some();
        draft.record.account.lift_ban();
        Ok(Change::account(was_banned))
    })
    .await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TesterRequest, examples(json!({"tester": true, "reason": "our own phone"})))]
struct MarkTester {
    tester: bool,
    reason: Reason,
}

pub const TESTER: Route = admin(
    Method::POST,
    "/admin/players/{id}/tester",
    "support-tester",
    "Mark a player as a tester, or no longer. Their sandbox purchases count, and maintenance lets them in",
    &[Code::PlayerDeleted],
    account_shape::<MarkTester>,
    |call| Box::pin(tester(call)),
);

async fn tester(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let MarkTester { tester, reason } = call.request.json()?;
    change_account(call, &reason, |draft| {
        draft.require_not_deleted()?;
        let before = std::mem::replace(&mut draft.record.account.tester, tester);
        Ok(Change::account(before != tester))
    })
    .await
}

pub const DELETE: Route = admin(
    Method::POST,
    "/admin/players/{id}/delete",
    "support-delete",
    "Delete a player. A ban stays",
    &[],
    account_shape::<Because>,
    |call| Box::pin(delete(call)),
);

async fn delete(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Because { reason } = call.request.json()?;
    respond::because(call, &reason);
    let caller = caller(call)?;
    let idempotency = idempotency(call)?;
    let changed = players::delete(&mut call.context, &caller, &idempotency).await?;
    let account = WithAccount::new(&caller, &changed.player.record);
    let reply = respond::whole_player(&changed.player, account)?;
    Ok(reply.replayed(changed.effect == Effect::Replayed))
}
