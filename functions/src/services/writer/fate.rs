//! Sends one attempt, and finds out what became of it.

use super::draft::NextVersion;
use crate::{
    base::{Code, Problem, record::Record},
    services::context::Context,
    store::{Put, StoreError, Transacted, Write},
};

pub(super) enum Fate {
    Landed,
    /// Another write came first, and ours can no longer land. With the player, if they were read.
    Lost(Option<Box<Record>>),
    /// It may have landed, and no receipt can tell.
    Unknown(Problem),
}

/// An error means that the write may be on its way still.
pub(super) async fn send(
    context: &mut Context<'_>,
    player: Option<&NextVersion>,
    others: Vec<Write>,
) -> Result<Fate, Problem> {
    match player {
        Some(next) => send_with_player(context, next, others).await,
        None => Ok(send_others(context, others).await),
    }
}

async fn send_others(context: &mut Context<'_>, others: Vec<Write>) -> Fate {
    match context.store().transact(others, &mut context.trace.usage).await {
        Ok(Transacted::Stored) => Fate::Landed,
        Ok(Transacted::Conflict { resent: false }) => Fate::Lost(None),
        Ok(Transacted::Conflict { resent: true }) => Fate::Unknown(resent_and_cancelled().into()),
        Err(error) => Fate::Unknown(error.into()),
    }
}

async fn send_with_player(
    context: &mut Context<'_>,
    next: &NextVersion,
    others: Vec<Write>,
) -> Result<Fate, Problem> {
    let record = &next.player.record;
    match put(context, next, others).await {
        Ok(Put::Stored) => Ok(Fate::Landed),
        Ok(Put::Conflict { current, resent }) => Ok(by_receipt(next, current, resent)),
        // It may have been stored all the same. Only an item that has moved on can tell.
        Err(error) => match context.store().player(&record.id, &mut context.trace.usage).await? {
            Some(current) if current.version >= record.version => {
                Ok(by_receipt(next, Some(current), true))
            }
            _ => Err(error.into()),
        },
    }
}

/// A player alone is a plain put, which costs half as much as a transaction.
async fn put(
    context: &mut Context<'_>,
    next: &NextVersion,
    mut others: Vec<Write>,
) -> Result<Put, StoreError> {
    let store = context.store();
    let usage = &mut context.trace.usage;
    let record = &next.player.record;
    let expected = next.player.stored.expected;
    if others.is_empty() {
        return store.put_player(record, expected, usage).await;
    }
    others.push(Write::player(record, expected)?);
    match store.transact(others, usage).await? {
        Transacted::Stored => Ok(Put::Stored),
        Transacted::Conflict { resent: false } => {
            Ok(Put::Conflict { current: None, resent: false })
        }
        Transacted::Conflict { resent: true } => Err(resent_and_cancelled()),
    }
}

/// A failed condition may be our own write, which the SDK sent again.
fn by_receipt(next: &NextVersion, current: Option<Record>, resent: bool) -> Fate {
    let version = next.player.record.version;
    match current.as_ref().and_then(|current| current.receipt_of(version)) {
        Some(receipt) if receipt.mark == next.mark => Fate::Landed,
        None if resent => Fate::Unknown(Code::OutcomeUnknown.into()),
        _ => Fate::Lost(current.map(Box::new)),
    }
}

/// Its first copy may have landed, or may yet.
fn resent_and_cancelled() -> StoreError {
    StoreError::Database("a transaction that had been sent before met a conflict".to_owned())
}
