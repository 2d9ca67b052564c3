//! Reading a player, and the path of every change that is asked of one:
//! read → check the caller → replay if the key is known → change → conditional write.

use std::sync::Arc;

use maeul_rules::Outcome;

use super::{
    caller::Caller,
    companions,
    context::Context,
    idempotency::Idempotency,
    opened::Opened,
    writer::{
        self, Job, Plan,
        draft::{Change, Draft, Limit},
    },
};
use crate::{
    base::{
        Problem,
        account::{SUPPORT_KEYS, push_latest},
        record::{Receipt, Record},
    },
    store::{self, Purpose},
};

/// A change to one player, and who asks for it.
pub(crate) struct Order<'a> {
    pub caller: &'a Caller,
    pub idempotency: &'a Idempotency,
    /// It may be called again, on a newer record.
    pub change: &'a (dyn Fn(&mut Draft) -> Result<Change, Problem> + Sync),
}

pub(crate) struct Changed {
    pub player: Arc<Opened>,
    pub outcome: Outcome,
    pub effect: Effect,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Written,
    Replayed,
    Unchanged,
}

/// Reads the caller's player, and checks the caller.
pub(crate) async fn read(context: &mut Context<'_>, caller: &Caller) -> Result<Opened, Problem> {
    let found = load(context, caller, Purpose::Play).await?;
    let record = admit(context, caller, found)?;
    Opened::new(context, record).await
}

/// Applies an order exactly once. `meanwhile` is shown each version that is being sent.
pub(crate) async fn change(
    context: &mut Context<'_>,
    order: Order<'_>,
    meanwhile: &mut (dyn FnMut(&Opened) + Send),
) -> Result<Changed, Problem> {
    let job = ChangePlayer { order, purpose: Purpose::Play, meanwhile, incarnation: None };
    writer::run(context, job).await
}

/// It works on a player whom only a later release can play, too.
pub(crate) async fn delete(
    context: &mut Context<'_>,
    caller: &Caller,
    idempotency: &Idempotency,
) -> Result<Changed, Problem> {
    let erase = |draft: &mut Draft| {
        let was_live = !draft.record.is_deleted();
        if was_live {
            draft.record.delete();
        }
        Ok(Change::shutting_out(was_live))
    };
    let order = Order { caller, idempotency, change: &erase };
    let meanwhile = &mut |_: &Opened| {};
    let job = ChangePlayer { order, purpose: Purpose::Deletion, meanwhile, incarnation: None };
    writer::run(context, job).await
}

async fn load(
    context: &mut Context<'_>,
    caller: &Caller,
    purpose: Purpose,
) -> Result<Option<Record>, Problem> {
    context.trace.player = Some(caller.player().as_str().to_owned());
    Ok(context.store().player_for(purpose, caller.player(), &mut context.trace.usage).await?)
}

fn admit(
    context: &mut Context<'_>,
    caller: &Caller,
    found: Option<Record>,
) -> Result<Record, Problem> {
    let record = caller.admit(found, &context.live, context.now())?;
    if !caller.is_support() {
        context.trace.joined_at = record.account.created_at;
    }
    Ok(record)
}

struct ChangePlayer<'a, 'm> {
    order: Order<'a>,
    purpose: Purpose,
    meanwhile: &'m mut (dyn FnMut(&Opened) + Send),
    /// Of the village that the first attempt found.
    incarnation: Option<u64>,
}

impl Job for ChangePlayer<'_, '_> {
    type Answer = Changed;

    async fn plan(
        &mut self,
        context: &mut Context<'_>,
        brought: Option<Record>,
    ) -> Result<Plan<Changed>, Problem> {
        let Order { idempotency, change, .. } = self.order;
        let opened = self.open(context, brought).await?;
        if let Some(receipt) = idempotency.earlier(&opened.record)? {
            let outcome = store::decode_outcome(&receipt.outcome)?;
            let player = Arc::new(opened);
            return Ok(Plan::answer(Changed { player, outcome, effect: Effect::Replayed }));
        }
        let mut draft = Draft::of(opened, context);
        let Change { outcome, changed, limit } = change(&mut draft)?;
        if !changed && !idempotency.keyed {
            let player = Arc::new(draft.unwritten());
            return Ok(Plan::answer(Changed { player, outcome, effect: Effect::Unchanged }));
        }
        self.note_the_caller(context, &mut draft, limit)?;
        let others = companions::of(context, &draft).await?;
        let kept = if idempotency.keyed { store::encode_outcome(&outcome) } else { Vec::new() };
        let next = draft.finish(context, Receipt { mark: idempotency.mark, outcome: kept });
        let changed =
            Changed { player: Arc::clone(&next.player), outcome, effect: Effect::Written };
        Ok(Plan { player: Some(next), others, ..Plan::answer(changed) })
    }

    fn while_sending(&mut self, changed: &Changed) {
        (self.meanwhile)(&changed.player);
    }
}

impl ChangePlayer<'_, '_> {
    async fn open(
        &mut self,
        context: &mut Context<'_>,
        brought: Option<Record>,
    ) -> Result<Opened, Problem> {
        let caller = self.order.caller;
        let found = match brought {
            Some(record) => Some(record),
            None => load(context, caller, self.purpose).await?,
        };
        let record = admit(context, caller, found)?;
        // The player was deleted and has signed up again: the change was not meant for this one.
        if *self.incarnation.get_or_insert(record.incarnation) != record.incarnation {
            return Err(caller.rejection());
        }
        match self.purpose {
            Purpose::Play => Opened::new(context, record).await,
            Purpose::Deletion => Ok(Opened::to_delete(context, record).await),
        }
    }

    /// Support's key is remembered. A player's write counts as a visit, and against their limit.
    fn note_the_caller(
        &self,
        context: &Context<'_>,
        draft: &mut Draft,
        limit: Limit,
    ) -> Result<(), Problem> {
        let Order { caller, idempotency, .. } = self.order;
        let now = draft.now();
        let account = &mut draft.record.account;
        if caller.is_support() {
            if idempotency.keyed {
                push_latest(&mut account.support_keys, idempotency.key_hash(), SUPPORT_KEYS);
            }
            return Ok(());
        }
        if account.deleted_at.is_none() {
            account.last_seen_at = Some(now);
        }
        let debt = match limit {
            Limit::Game => &mut account.write_debt,
            Limit::Account => &mut account.account_debt,
            Limit::Free => return Ok(()),
        };
        *debt = context.settings().rate_limit.charge(*debt)?;
        Ok(())
    }
}
