//! Opening balances for players who are older than the history. Their own next write would record
//! one too, but those who never return still hold paid seals that a report must count.

use std::time::{Duration, Instant};

use http::Method;
use maeul_api::Problem;
use maeul_rules::catalog::Calendar;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::entries::calendar;
use crate::{
    App,
    app::Context,
    http::{
        call::Call,
        handler::{Body, Handled, handler},
        reply::Reply,
        route::{Route, admin},
    },
    player::{
        Record,
        ledger::{Entry, Ledger},
    },
    store::entry,
};

/// A page ends after this, well inside a request's deadline.
const WORK_FOR: Duration = Duration::from_secs(2);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({})))]
struct OpenHistoryRequest {
    /// That of the last reply.
    cursor: Option<String>,
}

#[derive(Default, Serialize, ToSchema)]
#[schema(as = OpenedHistory, examples(json!({"opened": 180, "unreadable": 0})))]
struct Opened {
    opened: u64,
    /// Players whose item is damaged or needs a newer reader. Their next write opens them.
    unreadable: u64,
    /// Present until the end of the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    cursor: Option<String>,
}

pub(crate) const OPEN: Route = admin(
    Method::POST,
    "/admin/history/open",
    "support-open-history",
    "Record the opening balances of the next players who have no history. A repeat adds nothing",
    &[],
    handler!(open),
);

async fn open(call: &mut Call<'_>, Body(request): Body<OpenHistoryRequest>) -> Handled<Opened> {
    if request.cursor.as_ref().is_some_and(|key| !(1..=1024).contains(&key.len())) {
        return Err(Problem::invalid("cursor: it is not one that this route gave"));
    }
    Reply::json(&open_page(&mut call.context, request.cursor).await?)
}

impl App {
    /// The same for the whole table, which the local server does by itself.
    pub async fn open_history(&self) -> Result<(), Problem> {
        let mut context = Context::new(self, "open-history", "open-history");
        context.actor = Some("local".to_owned());
        context.load_live().await?;
        let mut cursor = None;
        while let Some(next) = open_page(&mut context, cursor).await?.cursor {
            cursor = Some(next);
        }
        Ok(())
    }
}

async fn open_page(context: &mut Context<'_>, after: Option<String>) -> Result<Opened, Problem> {
    let (started, store, calendar) = (Instant::now(), context.store(), calendar(context).await?);
    let (players, cursor) = store.players_without_entry(after, &mut context.trace.usage).await?;
    let mut page = Opened { cursor, ..Opened::default() };
    for player in players {
        let key = player.key.clone();
        if let Ok(record) = &player.record {
            let entry = entry::encode(&opening(context, calendar, record))?;
            page.opened += u64::from(store.add_entry(player, entry).await?);
        } else {
            page.unreadable += 1;
        }
        if started.elapsed() > WORK_FOR {
            return Ok(Opened { cursor: Some(key), ..page });
        }
    }
    Ok(page)
}

fn opening(context: &Context<'_>, calendar: Calendar, record: &Record) -> Entry {
    let at = context.now().max(record.player.time);
    Entry {
        version: record.version,
        at,
        day: calendar.day(at),
        edition: record.account.edition,
        actor: context.actor.clone(),
        reason: None,
        steps: Ledger::resume(context.action, &record.player, None).steps().to_vec(),
    }
}
