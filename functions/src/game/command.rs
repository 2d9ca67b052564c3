//! The route of a game command.

use http::Method;
use maeul_api::{
    Problem,
    commands::{Action, GameCommand, Resolved},
};

use super::prices::SeenPrices;
use crate::{
    http::{
        call::Call,
        handler::{Handled, Keyed, handler},
        reply::CommandReply,
        route::{Access, Route},
    },
    player::{
        ledger::Cause,
        loaded::{Change, Limit, LoadedPlayer},
    },
};

pub(crate) const fn command<C: GameCommand>() -> Route {
    Route {
        method: Method::POST,
        path: C::PATH,
        name: C::NAME,
        summary: C::SUMMARY,
        access: Access::Player,
        body_limit: None,
        errors: C::ERRORS,
        handler: handler!(run_command::<C>),
    }
}

async fn run_command<C: GameCommand>(
    call: &mut Call<'_>,
    Keyed(request, idempotency): Keyed<C>,
) -> Handled<CommandReply<C::Result>> {
    let seen = SeenPrices::load(call).await?;
    let changed = call.change(&idempotency, |player| {
        let asked = request.resolved(&player.data.catalog)?;
        seen.require_unchanged(player, &asked)?;
        let Resolved { name, subject, action, .. } = asked;
        player.ledger.cause = Cause::of(name, subject, &action);
        run_action(player, action)
    });
    let changed = changed.await?;
    call.render_result(&changed)
}

pub(super) fn run_action(player: &mut LoadedPlayer, action: Action) -> Result<Change, Problem> {
    match action {
        Action::Rules(command) => player.apply(&command),
        Action::ClaimMail(id) => player.claim_mail(id),
        Action::SetProfile { name, data } => {
            let changed = player.record.account.profile.set(name, data);
            Ok(Change { limit: Limit::Game, ..Change::account(changed) })
        }
    }
}
