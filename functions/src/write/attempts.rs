//! Sends a write and finds out what became of it. Every change to the table is a loop that loads,
//! decides and tries to commit, for as long as other writes come first.

use std::time::Duration;

use maeul_api::{Code, Problem};

use super::receipts::forget_large_results;
use crate::{
    app::Context,
    history::entries,
    player::{Receipt, Record, ledger::Cause, loaded::LoadedPlayer},
    store::{Put, StoreError, Transacted, Write},
    telemetry::Metric,
};

/// How many times a write is tried against other writers before it answers 503.
const MAX_ATTEMPTS: u32 = 16;

/// One change's tries so far.
#[derive(Default)]
pub(crate) struct Attempts {
    is_repeatable: bool,
    made: u32,
    /// Why the last write may or may not have committed.
    in_doubt: Option<String>,
    conflicting_item: Option<Record>,
}

enum WriteOutcome {
    Committed,
    /// Another write came first, and ours can no longer commit. With the player, if they were read.
    Conflict(Option<Box<Record>>),
    /// It may have committed, and no receipt can tell.
    Unknown(Problem),
}

impl Attempts {
    /// For a change that finds nothing to write once it has committed. Deciding again then tells
    /// what became of a write that no receipt speaks of.
    pub fn repeatable() -> Self {
        Self { is_repeatable: true, ..Self::default() }
    }

    /// The player as the last attempt's failed condition found them.
    pub fn take_conflicting(&mut self) -> Option<Record> {
        self.conflicting_item.take()
    }

    /// Writes the player's next version and the related items, all or none. False means: load and
    /// decide again.
    pub async fn try_commit(
        &mut self,
        context: &mut Context<'_>,
        player: &mut LoadedPlayer,
        receipt: Receipt,
        related: Vec<Write>,
    ) -> Result<bool, Problem> {
        Ok(self.try_commit_while(context, player, receipt, related, |_| ()).await?.is_some())
    }

    /// The same, with work to do on the new version while the database writes it. None means: load
    /// and decide again.
    pub async fn try_commit_while<T>(
        &mut self,
        context: &mut Context<'_>,
        player: &mut LoadedPlayer,
        receipt: Receipt,
        related: Vec<Write>,
        meanwhile: impl FnOnce(&LoadedPlayer) -> T,
    ) -> Result<Option<T>, Problem> {
        self.begin(context)?;
        forget_large_results(&mut player.record.receipts);
        player.finish(context, receipt)?;
        let once_sent = async {
            // The connection is a task of its own, which sends the write in this pause.
            tokio::task::yield_now().await;
            meanwhile(player)
        };
        let (outcome, done) = tokio::join!(send_with_player(context, player, related), once_sent);
        let is_committed = self.conclude(context, outcome?).await?;
        if is_committed {
            context.trace.player = Some(player.record.id.as_str().to_owned());
            context.trace.version = Some(player.record.version);
        }
        Ok(is_committed.then_some(done))
    }

    /// The same for items other than a player's. With none, there is nothing left to do.
    pub async fn try_commit_items(
        &mut self,
        context: &mut Context<'_>,
        mut writes: Vec<Write>,
    ) -> Result<bool, Problem> {
        if writes.is_empty() {
            return Ok(true);
        }
        self.begin(context)?;
        // Only a change by support has a reason.
        if context.trace.reason.is_some() {
            let cause = Cause::new(context.action);
            entries::attach(context, &mut writes, cause).await?;
        }
        let outcome = match context.store().transact(writes, &mut context.trace.usage).await {
            Ok(Transacted::Stored) => WriteOutcome::Committed,
            Ok(Transacted::Conflict { resent: false }) => WriteOutcome::Conflict(None),
            Ok(Transacted::Conflict { resent: true }) => {
                WriteOutcome::Unknown(resent_and_cancelled().into())
            }
            Err(error) => WriteOutcome::Unknown(error.into()),
        };
        self.conclude(context, outcome).await
    }

    fn begin(&mut self, context: &mut Context<'_>) -> Result<(), Problem> {
        if let Some(cause) = &self.in_doubt {
            return Err(Problem::unavailable("the database did not confirm the write", cause));
        }
        self.made += 1;
        context.trace.attempts += 1;
        Ok(())
    }

    async fn conclude(
        &mut self,
        context: &mut Context<'_>,
        outcome: WriteOutcome,
    ) -> Result<bool, Problem> {
        match outcome {
            WriteOutcome::Committed => return Ok(true),
            WriteOutcome::Conflict(current) => {
                context.trace.metrics.add(Metric::Conflicts, 1);
                match current {
                    Some(current) if self.made == 1 => self.conflicting_item = Some(*current),
                    _ => back_off(self.made).await,
                }
            }
            WriteOutcome::Unknown(problem) if self.is_repeatable => {
                self.in_doubt = Some(problem.cause.as_ref().unwrap_or(&problem.detail).clone());
            }
            WriteOutcome::Unknown(problem) => return Err(problem),
        }
        if self.made >= MAX_ATTEMPTS {
            return Err(Problem::unavailable(
                "too many writes to this player at once",
                "conflicts",
            ));
        }
        Ok(false)
    }
}

/// An error means that the write may be on its way still.
async fn send_with_player(
    context: &mut Context<'_>,
    player: &LoadedPlayer,
    related: Vec<Write>,
) -> Result<WriteOutcome, Problem> {
    let ours = &player.record;
    match put(context, player, related).await {
        Ok(Put::Stored) => Ok(WriteOutcome::Committed),
        Ok(Put::Conflict { current, resent }) => Ok(by_receipt(ours, current, resent)),
        // It may have been stored all the same. Only an item that has moved on can tell.
        Err(error) => match context.store().player(&ours.id, &mut context.trace.usage).await? {
            Some(current) if current.version >= ours.version => {
                Ok(by_receipt(ours, Some(current), true))
            }
            _ => Err(error.into()),
        },
    }
}

/// A player alone is a plain put, which costs half as much as a transaction.
async fn put(
    context: &mut Context<'_>,
    player: &LoadedPlayer,
    mut related: Vec<Write>,
) -> Result<Put, StoreError> {
    let store = context.store();
    let usage = &mut context.trace.usage;
    let expected = player.stored.expected;
    if related.is_empty() {
        return store.put_player(&player.record, expected, usage).await;
    }
    related.push(Write::player(&player.record, expected)?);
    match store.transact(related, usage).await? {
        Transacted::Stored => Ok(Put::Stored),
        Transacted::Conflict { resent: false } => {
            Ok(Put::Conflict { current: None, resent: false })
        }
        Transacted::Conflict { resent: true } => Err(resent_and_cancelled()),
    }
}

/// A failed condition may be our own write, which the SDK sent again.
fn by_receipt(ours: &Record, current: Option<Record>, resent: bool) -> WriteOutcome {
    let fingerprint_in = |record: &Record| Some(record.receipt_of(ours.version)?.fingerprint);
    match current.as_ref().and_then(fingerprint_in) {
        Some(found) if Some(found) == fingerprint_in(ours) => WriteOutcome::Committed,
        None if resent => WriteOutcome::Unknown(Code::OutcomeUnknown.into()),
        _ => WriteOutcome::Conflict(current.map(Box::new)),
    }
}

/// Its first copy may have committed, or may yet.
fn resent_and_cancelled() -> StoreError {
    StoreError::Database("a transaction that had been sent before met a conflict".to_owned())
}

/// Waits a random time that grows with the attempts.
async fn back_off(attempt: u32) {
    let longest = (4 << attempt).min(400);
    tokio::time::sleep(Duration::from_millis(fastrand::u64(..longest))).await;
}
