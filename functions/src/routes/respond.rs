//! What most handlers do: read or change the caller's player, and answer with them.

use http::HeaderName;
use serde::Serialize;

use super::{
    credentials::{caller, idempotency},
    route::{Access, Call},
};
use crate::{
    base::{Problem, json_object::JsonObject, reply::Reply},
    services::{
        opened::Opened,
        players::{self, Changed, Effect, Order},
        writer::draft::{Change, Draft},
    },
    wire::{fields::Reason, player::Snapshot, results::CommandResult},
};

const PREFERENCE_APPLIED: HeaderName = HeaderName::from_static("preference-applied");

/// A change that has been made, with the player drawn as it left them.
pub(super) struct Shown {
    pub changed: Changed,
    snapshot: JsonObject,
    is_minimal: bool,
}

#[derive(Serialize)]
pub(super) struct WithResult<R> {
    pub result: R,
}

pub(super) async fn read(call: &mut Call<'_>) -> Result<Opened, Problem> {
    let caller = caller(call)?;
    players::read(&mut call.context, &caller).await
}

/// The whole player, with the fields of `more` beside it.
pub(super) fn whole_player(player: &Opened, more: impl Serialize) -> Result<Reply, Problem> {
    Reply::joining(&Snapshot::whole(player)?, &more)
}

/// Changes the caller's player, under the request's idempotency key.
pub(super) async fn change(
    call: &mut Call<'_>,
    change: impl Fn(&mut Draft) -> Result<Change, Problem> + Sync,
) -> Result<Shown, Problem> {
    let caller = caller(call)?;
    let idempotency = idempotency(call)?;
    change_as(call, Order { caller: &caller, idempotency: &idempotency, change: &change }).await
}

pub(super) async fn change_as(call: &mut Call<'_>, order: Order<'_>) -> Result<Shown, Problem> {
    // A device that is signing in holds no player yet, whatever it prefers.
    let is_signing_in = matches!(call.access, Access::Redeem | Access::SignIn);
    let is_minimal = call.request.prefers_minimal() && !is_signing_in;
    let draw = |player: &Opened| match is_minimal {
        true => Snapshot::without_player(player),
        false => Snapshot::whole(player),
    };
    // Drawing a player is most of a command's own work, so it is done while the database writes.
    let mut drawn = None;
    let meanwhile = &mut |player: &Opened| drawn = Some(draw(player));
    let changed = players::change(&mut call.context, order, meanwhile).await?;
    let snapshot = match drawn {
        Some(drawn) if changed.effect == Effect::Written => drawn?,
        _ => draw(&changed.player)?,
    };
    Ok(Shown { changed, snapshot, is_minimal })
}

/// Puts support's reason in the log line.
pub(super) fn because(call: &mut Call<'_>, Reason(reason): &Reason) {
    call.context.trace.reason = Some(reason.clone());
}

impl Shown {
    /// With what the command did as its `result`.
    pub fn result<R: CommandResult>(&self) -> Result<Reply, Problem> {
        let result = R::new(&self.changed.player.data.catalog, &self.changed.outcome);
        self.with(WithResult { result })
    }

    /// With the fields of `more` beside the player.
    pub fn with(&self, more: impl Serialize) -> Result<Reply, Problem> {
        let mut reply = Reply::joining(&self.snapshot, &more)?;
        if self.is_minimal {
            reply = reply.header(PREFERENCE_APPLIED, "return=minimal");
        }
        Ok(reply.replayed(self.changed.effect == Effect::Replayed))
    }
}
