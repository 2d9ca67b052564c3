//! Every change to what is live is one conditional write of one item, with a receipt.

use std::sync::Arc;

use maeul_rules::Timestamp;

use crate::{
    base::{
        Problem,
        account::push_latest,
        live::{Live, LiveReceipt},
        record::Record,
    },
    services::{
        context::Context,
        idempotency::Idempotency,
        writer::{self, Job, Plan},
    },
    store::Write,
};

/// How many changes are remembered, for a repeat with the same key.
const RECEIPTS: usize = 32;

/// What is live, while it is being changed.
pub(crate) struct LiveDraft {
    pub live: Live,
    pub now: Timestamp,
    /// The items of new editions.
    pub others: Vec<Write>,
}

pub(crate) struct LiveChanged {
    /// Of the edition or letter that the change was about.
    pub number: u32,
    pub replayed: bool,
}

type Edit<'a> = &'a (dyn Fn(&mut LiveDraft) -> Result<u32, Problem> + Sync);

/// Applies `edit` exactly once, and leaves the result in `context.live`. `edit`
/// gives the number that the receipt keeps. It may be called again.
pub(crate) async fn change(
    context: &mut Context<'_>,
    idempotency: &Idempotency,
    edit: Edit<'_>,
) -> Result<LiveChanged, Problem> {
    let finished = writer::run(context, ChangeLive { idempotency, edit }).await;
    context.server.live_cache.forget_live();
    let (live, changed) = finished?;
    context.live = Arc::new(live);
    Ok(changed)
}

struct ChangeLive<'a> {
    idempotency: &'a Idempotency,
    edit: Edit<'a>,
}

impl Job for ChangeLive<'_> {
    type Answer = (Live, LiveChanged);

    const REPEATABLE: bool = true;

    async fn plan(
        &mut self,
        context: &mut Context<'_>,
        _: Option<Record>,
    ) -> Result<Plan<Self::Answer>, Problem> {
        let mark = self.idempotency.mark;
        let (live, revision) = context.store().live(&mut context.trace.usage).await?;
        for receipt in &live.receipts {
            let is_own = receipt.mark == mark;
            if is_own || self.idempotency.is_repeat_of(receipt.mark)? {
                let changed = LiveChanged { number: receipt.number, replayed: !is_own };
                return Ok(Plan::answer((live, changed)));
            }
        }
        let mut draft = LiveDraft { live, now: context.now(), others: Vec::new() };
        let number = (self.edit)(&mut draft)?;
        let LiveDraft { mut live, mut others, .. } = draft;
        push_latest(&mut live.receipts, LiveReceipt { mark, number }, RECEIPTS);
        others.push(Write::live(&revision, &live)?);
        Ok(Plan { others, ..Plan::answer((live, LiveChanged { number, replayed: false })) })
    }
}
