//! Several game commands at one instant, in one write: all of them or none, or each on its own.

use std::sync::Arc;

use http::Method;
use maeul_api::{
    Code, Problem,
    batch::{BatchEntry, BatchRequest, BatchResult, MAX_COMMANDS, Step},
    commands::Action,
    refusal,
    results::{CommandResult, Totals},
};
use maeul_rules::{Applied, Batch, Outcome};
use serde::Serialize;
use utoipa::ToSchema;

use super::{command::run_action, prices::SeenPrices};
use crate::{
    http::{
        call::Call,
        handler::{Handled, Keyed, handler},
        reply::{Both, PlayerAnd, WithResult, both},
        route::{Access, Route},
    },
    live::editions,
    player::{
        ledger::Cause,
        loaded::{Change, Limit, LoadedPlayer},
    },
    write::{Changed, receipts::Steps},
};

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"results": [{"result": {"collected": {"wheat": 69}}}, {"result": {"gold": 19}}]})))]
struct BatchResults {
    /// Only with `atomic: false`: each command's answer, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    results: Option<Vec<BatchResult>>,
}

type BatchReply = PlayerAnd<Both<WithResult<Totals>, BatchResults>>;

pub const BATCH: Route = Route {
    method: Method::POST,
    path: "/v1/batch",
    name: "batch",
    summary: "Run up to 100 commands at one instant, as one write. It is all of them or none, \
              and a refusal has its command's `index`, unless `atomic` is false",
    access: Access::Player,
    body_limit: Some(16 * 1024),
    // The document adds those of every command.
    errors: &[Code::LimitReached],
    handler: handler!(batch),
};

async fn batch(
    call: &mut Call<'_>,
    Keyed(BatchRequest { commands, atomic }, idempotency): Keyed<BatchRequest>,
) -> Handled<BatchReply> {
    if !(1..=MAX_COMMANDS).contains(&commands.len()) {
        return Err(Problem::invalid(format!("commands: give 1 to {MAX_COMMANDS}")));
    }
    let seen = SeenPrices::load(call).await?;
    if atomic == Some(false) {
        let changed =
            call.change(&idempotency, |player| run_each(player, &commands, &seen)).await?;
        return render_each(call, &commands, &changed).await;
    }
    let changed = call.change(&idempotency, |player| run_all(player, &commands, &seen)).await?;
    let result = Totals::new(&changed.player.data.catalog, &changed.outcome);
    call.render(&changed, both(WithResult { result }, BatchResults { results: None }))
}

fn run_all(
    player: &mut LoadedPlayer,
    entries: &[BatchEntry],
    seen: &SeenPrices,
) -> Result<Change, Problem> {
    let data = Arc::clone(&player.data);
    let catalog = &data.catalog;
    // A malformed entry is reported before any refusal.
    let mut commands = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        commands.push(entry.resolve(catalog).map_err(|problem| problem.at_index(index))?);
    }

    let mut batch = Batch::default();
    let mut totals = Change { outcome: Outcome::default(), changed: false, limit: Limit::Game };
    let mut count = |change: Change| {
        totals.outcome.add(&change.outcome);
        totals.changed |= change.changed;
    };
    for (index, asked) in commands.into_iter().enumerate() {
        let cause = Cause::of(asked.name, asked.subject.clone(), &asked.action);
        let change = seen.require_unchanged(player, &asked).and_then(|()| match asked.action {
            Action::Rules(command) => {
                let applied = batch.apply(catalog, &player.record.player, player.now, &command);
                Ok(adopt(player, applied.map_err(|refused| refusal(catalog, refused))?))
            }
            other => run_action(player, other),
        });
        count(change.map_err(|problem| problem.at_index(index))?);
        player.end_step(cause);
    }
    let draws = batch.finish(catalog, &player.record.player, player.now);
    count(adopt(player, draws));
    // The only draw that pays gold is a further copy of an artifact.
    player.ledger.end_side_step("appraise", &player.record.player);
    Ok(totals)
}

fn adopt(player: &mut LoadedPlayer, applied: Applied) -> Change {
    player.record.player = applied.player;
    Change { outcome: applied.outcome, changed: applied.changed, limit: Limit::Game }
}

/// No refusal undoes a command before it, so here a command may see what an earlier one drew.
fn run_each(
    player: &mut LoadedPlayer,
    entries: &[BatchEntry],
    seen: &SeenPrices,
) -> Result<Change<Steps>, Problem> {
    // That is no command's own refusal: the whole batch is to be sent again.
    if let SeenPrices::Unavailable(problem) = seen {
        return Err(problem.clone());
    }
    let (mut steps, mut changed) = (Vec::new(), false);
    for entry in entries {
        let Ok(asked) = entry.resolve(&player.data.catalog) else {
            steps.push(Step::Unresolved);
            continue;
        };
        let cause = Cause::of(asked.name, asked.subject.clone(), &asked.action);
        let ran =
            seen.require_unchanged(player, &asked).and_then(|()| run_action(player, asked.action));
        steps.push(match ran {
            Ok(change) => {
                changed |= change.changed;
                player.end_step(cause);
                Step::Applied(change.outcome.into())
            }
            Err(problem) => Step::refused(&problem),
        });
    }
    let outcome = Steps { edition: player.record.account.edition, steps };
    Ok(Change { outcome, changed, limit: Limit::Game })
}

async fn render_each(
    call: &mut Call<'_>,
    entries: &[BatchEntry],
    changed: &Changed<Steps>,
) -> Handled<BatchReply> {
    let Steps { edition, steps } = &changed.outcome;
    let data = if *edition == changed.player.record.account.edition {
        Arc::clone(&changed.player.data)
    } else {
        editions::load(&mut call.context, *edition).await?
    };
    let mut totals = Outcome::default();
    for step in steps {
        if let Step::Applied(outcome) = step {
            totals.add(outcome);
        }
    }
    let results = entries.iter().zip(steps).map(|(entry, step)| entry.render(&data.catalog, step));
    let results = BatchResults { results: Some(results.collect()) };
    call.render(changed, both(WithResult { result: Totals::new(&data.catalog, &totals) }, results))
}
