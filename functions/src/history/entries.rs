//! Entries for what is written without a player: support's changes to the whole game, and the
//! refund of a purchase whose owner is gone.

use maeul_api::Problem;
use maeul_rules::catalog::Calendar;

use crate::{
    app::Context,
    live::editions,
    player::ledger::{Balances, Cause, Entry, Step},
    store::{
        Write,
        attributes::{ENTRY, binary, read_number},
        entry,
    },
};

/// Has the last of these writes carry the cause into the history, unless one carries an entry.
pub(crate) async fn attach(
    context: &mut Context<'_>,
    writes: &mut [Write],
    cause: Cause,
) -> Result<(), Problem> {
    let has_entry = writes.iter().any(|write| write.item.contains_key(ENTRY));
    let Some(Write { item, .. }) = writes.last_mut().filter(|_| !has_entry) else { return Ok(()) };
    let at = context.now();
    let nothing = Balances::default();
    let entry = Entry {
        version: read_number(item, "version").unwrap_or(0),
        at,
        day: calendar(context).await?.day(at),
        edition: context.live.active(at),
        actor: context.actor.clone(),
        reason: context.trace.reason.clone(),
        steps: vec![Step { cause, change: nothing, after: nothing }],
    };
    item.insert(ENTRY.to_owned(), binary(entry::encode(&entry)?));
    Ok(())
}

pub(crate) async fn calendar(context: &mut Context<'_>) -> Result<Calendar, Problem> {
    Ok(editions::active_or_built_in(context).await?.catalog.settings.calendar)
}
