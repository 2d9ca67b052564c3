//! The one writer. Every change to the table is a [`Job`], which it plans,
//! sends, and plans again for as long as other writes come first.

pub(crate) mod draft;

mod fate;

use std::time::Duration;

use self::{draft::NextVersion, fate::Fate};
use super::context::Context;
use crate::{
    base::{
        Problem,
        record::Record,
        telemetry::{Metric, Metrics},
    },
    store::Write,
};

/// How many times a write is tried against other writers before it gives a 503.
const MAX_ATTEMPTS: u32 = 16;

pub(crate) trait Job: Send {
    type Answer: Send + Sync;

    /// True if planning it again, after it has landed, gives nothing to write.
    /// The writer can then tell what became of a write that no receipt speaks of.
    const REPEATABLE: bool = false;

    /// Reads what it needs, and says what to write. `brought` is the player as
    /// the last attempt's failed condition found them, which saves a read.
    fn plan(
        &mut self,
        context: &mut Context<'_>,
        brought: Option<Record>,
    ) -> impl Future<Output = Result<Plan<Self::Answer>, Problem>> + Send;

    /// Work to do while the database writes, in the hope that the write lands.
    fn while_sending(&mut self, _: &Self::Answer) {}
}

/// Writes that land together or not at all, and the answer if they do.
pub(crate) struct Plan<A> {
    pub player: Option<NextVersion>,
    pub others: Vec<Write>,
    pub metrics: Metrics,
    pub answer: A,
}

impl<A> Plan<A> {
    /// A plan that writes nothing.
    pub fn answer(answer: A) -> Self {
        Self { player: None, others: Vec::new(), metrics: Metrics::default(), answer }
    }
}

pub(crate) async fn run<J: Job>(
    context: &mut Context<'_>,
    mut job: J,
) -> Result<J::Answer, Problem> {
    let mut brought = None;
    let mut in_doubt = None;
    for attempt in 1..=MAX_ATTEMPTS {
        let Plan { player, others, metrics, answer } = job.plan(context, brought.take()).await?;
        if player.is_none() && others.is_empty() {
            return Ok(answer);
        }
        if let Some(cause) = in_doubt {
            return Err(Problem::unavailable("the database did not confirm the write", cause));
        }
        // From here, a request that ends early logs the line as unconfirmed.
        context.trace.unconfirmed = player.as_ref().and_then(|next| next.ledger.clone());
        context.trace.attempts += 1;
        let meanwhile = async {
            // Lets the connection's task send the write first.
            tokio::task::yield_now().await;
            job.while_sending(&answer);
        };
        let (fate, ()) = tokio::join!(fate::send(context, player.as_ref(), others), meanwhile);
        match fate? {
            Fate::Landed => {
                confirm(context, player.as_ref(), &metrics);
                return Ok(answer);
            }
            Fate::Lost(current) => {
                context.trace.unconfirmed = None;
                context.trace.metrics.add(Metric::Conflicts, 1);
                match current {
                    Some(current) if attempt == 1 => brought = Some(*current),
                    _ => back_off(attempt).await,
                }
            }
            Fate::Unknown(problem) if J::REPEATABLE => {
                context.trace.log_unconfirmed(context.request_id);
                in_doubt = Some(problem.0.cause.unwrap_or(problem.0.detail));
            }
            Fate::Unknown(problem) => return Err(problem),
        }
    }
    Err(Problem::unavailable("too many writes to this player at once", "conflicts"))
}

fn confirm(context: &mut Context<'_>, player: Option<&NextVersion>, metrics: &Metrics) {
    let trace = &mut context.trace;
    if let Some(line) = trace.unconfirmed.take() {
        line.log(context.request_id, true);
    }
    if let Some(next) = player {
        trace.player = Some(next.player.record.id.as_str().to_owned());
        trace.version = Some(next.player.record.version);
    }
    trace.metrics.add_all(metrics);
}

/// Waits a random time that grows with the attempts.
async fn back_off(attempt: u32) {
    let longest = (4 << attempt).min(400);
    tokio::time::sleep(Duration::from_millis(fastrand::u64(..longest))).await;
}
