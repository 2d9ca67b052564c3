//! Several game commands at one instant, in one write: all of them or none.

use http::Method;
use maeul_rules::{Catalog, Outcome};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use super::{
    command::subject,
    respond,
    route::{Access, Call, Function, Kind, Route},
    shape::Shape,
};
use crate::{
    base::{Code, Problem, reply::Reply, telemetry::Cause},
    services::{
        action::Action,
        writer::draft::{Change, Draft, Limit},
    },
    wire::results::Totals,
};

const MAX_COMMANDS: usize = 100;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = BatchRequest, examples(json!({"commands": [
    {"command": "settle"}, {"command": "sell", "item": "wheat", "count": 19}
]})))]
struct Batch {
    #[schema(min_items = 1, max_items = 100)]
    commands: Vec<Entry>,
}

// The OpenAPI document makes its schema from the commands' own.
#[derive(Deserialize, ToSchema)]
#[schema(as = BatchCommand, value_type = Object)]
struct Entry(Map<String, Value>);

pub const BATCH: Route = Route {
    method: Method::POST,
    path: "/v1/batch",
    name: "batch",
    summary: "Run up to 100 commands at one instant, as one write: all of them or none. \
              A refusal is that of one command, with its `index`",
    access: Access::Player,
    kind: Kind::LargeBody(16 * 1024),
    // The document adds those of every command.
    errors: &[Code::LimitReached],
    shape: Shape::command::<Batch, Totals>,
    handler: |call| Box::pin(batch(call)),
};

async fn batch(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Batch { commands } = call.request.json()?;
    if !(1..=MAX_COMMANDS).contains(&commands.len()) {
        return Err(Problem::invalid(format!("commands: give 1 to {MAX_COMMANDS}")));
    }
    let functions = call.function.known;
    respond::change(call, |draft| run_all(functions, &commands, draft)).await?.result::<Totals>()
}

fn run_all(
    functions: &[&Function],
    entries: &[Entry],
    draft: &mut Draft,
) -> Result<Change, Problem> {
    // A malformed entry is reported before any refusal.
    let mut steps = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let step = resolve(functions, entry, &draft.data.catalog);
        steps.push(step.map_err(|problem| problem.at_index(index))?);
    }
    let mut totals = Change { outcome: Outcome::default(), changed: false, limit: Limit::Game };
    for (index, (action, cause)) in steps.into_iter().enumerate() {
        let change = action.run(draft).map_err(|problem| problem.at_index(index))?;
        draft.end_step(cause);
        totals.outcome.add(&change.outcome);
        totals.changed |= change.changed;
    }
    Ok(totals)
}

fn resolve(
    functions: &[&Function],
    Entry(fields): &Entry,
    catalog: &Catalog,
) -> Result<(Action, Cause), Problem> {
    let mut body = fields.clone();
    // A generated client has one type for every entry, and sends null for other commands' fields.
    body.retain(|_, value| !value.is_null());
    let Some(Value::String(name)) = body.remove("command") else {
        return Err(Problem::invalid("each entry needs a `command`"));
    };
    let mut routes = functions.iter().flat_map(|function| function.routes);
    let kind = routes.find(|route| route.name == name).map(|route| route.kind);
    let Some(Kind::Command(read)) = kind else {
        return Err(Problem::invalid(format!("command: {name:?} is not a game command")));
    };
    let body = Value::Object(body);
    let cause = Cause { action: name, subject: subject(&body) };
    Ok((read(body, catalog)?, cause))
}
