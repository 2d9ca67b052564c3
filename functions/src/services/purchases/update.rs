//! Adds news to a purchase, and does what then is due.

use super::{
    buyers::{Found, Named, only_live_player},
    news::{self, News},
    reconcile::{Terms, reconcile},
};
use crate::{
    base::{
        Code, Problem,
        purchase::{Purchase, PurchaseState, Transaction},
        record::{Mark, Receipt, Record},
        telemetry::{Cause, Metric},
    },
    services::{
        context::Context,
        idempotency::Idempotency,
        live::editions,
        opened::Opened,
        writer::{self, Job, Plan, draft::Draft},
    },
    store::Write,
};

/// Gives the purchase as it may be shown: without a deleted player's id.
pub(crate) async fn update(
    context: &mut Context<'_>,
    transaction: &Transaction,
    news: &News,
) -> Result<Purchase, Problem> {
    let job = UpdatePurchase { transaction, news, mark: Idempotency::unkeyed()?.mark };
    let purchase = writer::run(context, job).await?;
    report(context, &purchase);
    Ok(purchase)
}

/// The same, with no change.
pub(crate) async fn read(
    context: &mut Context<'_>,
    transaction: &Transaction,
) -> Result<Purchase, Problem> {
    let (stored, _) = context.store().purchase(transaction, &mut context.trace.usage).await?;
    let purchase = stored.ok_or_else(no_such_purchase)?;
    let named = look_up(context, &purchase.buyer_ids).await?;
    Ok(without_deleted_players(purchase, &named))
}

pub(crate) fn no_such_purchase() -> Problem {
    Problem::new(Code::NotFound, "there is no such purchase")
}

struct UpdatePurchase<'a> {
    transaction: &'a Transaction,
    news: &'a News,
    mark: Mark,
}

impl Job for UpdatePurchase<'_> {
    type Answer = Purchase;

    const REPEATABLE: bool = true;

    async fn plan(
        &mut self,
        context: &mut Context<'_>,
        _: Option<Record>,
    ) -> Result<Plan<Purchase>, Problem> {
        let usage = &mut context.trace.usage;
        let (stored, revision) = context.server.app.store.purchase(self.transaction, usage).await?;
        let mut purchase = self.starting_point(stored.as_ref())?;
        if self.is_a_sandbox_event_for_a_real_purchase(context, &purchase) {
            return Ok(Plan::answer(Purchase { sandbox: true, ..self.unheard_of() }));
        }
        let data = editions::in_force(context).await?;
        let seals_by_support = self.news.add_to(&mut purchase, &data.catalog)?;
        let mut named = look_up(context, &purchase.buyer_ids).await?;
        follow_transfers(context, &mut purchase, &mut named).await?;

        let mut draft = match recipient(&mut purchase, &named)? {
            Recipient::Player(record) => Ok(self.draft_of(context, record, &purchase).await?),
            Recipient::Nobody(why) => Err(why),
        };
        let before = draft.as_ref().ok().map(|draft| draft.record.clone());
        let sandbox_counts = context.settings().sandbox_purchases;
        let terms = Terms { catalog: &data.catalog, seals_by_support, sandbox_counts };
        let metrics = reconcile(&mut purchase, draft.as_mut().map_err(|why| *why), &terms)?;
        let changed = draft.ok().filter(|draft| Some(&draft.record) != before.as_ref());
        let receipt = Receipt { mark: self.mark, outcome: Vec::new() };
        let player = changed.map(|draft| draft.finish(context, receipt));

        for id in stored.iter().flat_map(|stored| &stored.buyer_ids) {
            if named.iter().all(|one| one.id != *id) {
                named.push(Named::look_up(context, id).await?);
            }
        }
        let mut others = Vec::new();
        for one in &named {
            others.extend(one.relist(&purchase, context.now())?);
        }
        if Some(&purchase) != stored.as_ref() || !others.is_empty() {
            others.push(Write::purchase(&revision, &purchase));
        }
        Ok(Plan { player, others, metrics, answer: without_deleted_players(purchase, &named) })
    }
}

impl UpdatePurchase<'_> {
    fn unheard_of(&self) -> Purchase {
        Purchase { transaction: self.transaction.clone(), ..Purchase::default() }
    }

    fn starting_point(&self, stored: Option<&Purchase>) -> Result<Purchase, Problem> {
        let is_real = matches!(self.news, News::Event { sandbox: false, .. });
        match stored {
            // A sandbox may use the same ids as the real store, and what was paid for comes first.
            Some(stored) if stored.sandbox && is_real => Ok(self.unheard_of()),
            Some(stored) => Ok(stored.clone()),
            None if self.news.can_be_the_first() => Ok(self.unheard_of()),
            None => Err(no_such_purchase()),
        }
    }

    /// Format 1 did not note the sandbox, so where that counts, any purchase may be from there.
    fn is_a_sandbox_event_for_a_real_purchase(
        &self,
        context: &Context<'_>,
        purchase: &Purchase,
    ) -> bool {
        matches!(self.news, News::Event { sandbox: true, .. })
            && !purchase.sandbox
            && *purchase != self.unheard_of()
            && !context.settings().sandbox_purchases
    }

    async fn draft_of(
        &self,
        context: &mut Context<'_>,
        record: &Record,
        purchase: &Purchase,
    ) -> Result<Draft, Problem> {
        context.trace.player = Some(record.id.as_str().to_owned());
        let mut draft = Draft::of(Opened::new(context, record.clone()).await?, context);
        let Transaction { store, id } = self.transaction;
        let action = format!("{} {store}/{id}", context.action);
        draft.cause = Cause { action, subject: purchase.product_id.clone() };
        Ok(draft)
    }
}

enum Recipient<'a> {
    Player(&'a Record),
    Nobody(&'static str),
}

/// Its owner, even a deleted one. Or while it has none, the player who may get it.
fn recipient<'a>(purchase: &mut Purchase, named: &'a [Named]) -> Result<Recipient<'a>, Problem> {
    if !purchase.is_credited() {
        return Ok(only_live_player(named).map_or_else(Recipient::Nobody, Recipient::Player));
    }
    match named.first().map(|owner| &owner.player) {
        Some(Found::Player(owner)) => Ok(Recipient::Player(owner)),
        Some(Found::Unreadable(cause)) => {
            Err(Problem::unavailable("the buyer's item cannot be read", cause))
        }
        Some(Found::Nobody) | None => {
            // The owner's item has expired, so their id goes from here too.
            purchase.buyer_ids.clear();
            Ok(Recipient::Nobody("there is no such player"))
        }
    }
}

async fn look_up(context: &mut Context<'_>, ids: &[String]) -> Result<Vec<Named>, Problem> {
    let mut named = Vec::new();
    for id in ids {
        named.push(Named::look_up(context, id).await?);
    }
    Ok(named)
}

/// The event of an anonymous purchase may arrive after that of the transfer which followed it.
async fn follow_transfers(
    context: &mut Context<'_>,
    purchase: &mut Purchase,
    named: &mut Vec<Named>,
) -> Result<(), Problem> {
    if purchase.is_credited() || named.iter().any(Named::is_live) {
        return Ok(());
    }
    let mut transfers = named.iter().filter_map(|one| one.list.transferred.clone());
    let Some((to, _)) = transfers.find(|(_, at)| purchase.purchased_at < Some(*at)) else {
        return Ok(());
    };
    if !purchase.buyer_ids.contains(&to) {
        news::add_buyer(purchase, &to);
        named.push(Named::look_up(context, &to).await?);
    }
    Ok(())
}

fn without_deleted_players(mut purchase: Purchase, named: &[Named]) -> Purchase {
    let is_credited = purchase.is_credited();
    let is_gone =
        |one: &Named| one.is_deleted() || is_credited && matches!(one.player, Found::Nobody);
    purchase.buyer_ids.retain(|id| !named.iter().any(|one| one.id == *id && is_gone(one)));
    purchase
}

fn report(context: &mut Context<'_>, purchase: &Purchase) {
    let state = purchase.state();
    // Nobody paid for a sandbox purchase, so it raises no alarm.
    let needs_support = state == PurchaseState::Held && !purchase.sandbox;
    context.trace.metrics.add(Metric::PurchasesHeld, needs_support.into());
    tracing::info!(
        requestId = context.request_id,
        store = purchase.transaction.store,
        transactionId = purchase.transaction.id,
        player = context.trace.player.as_ref().or(purchase.buyer_ids.first()),
        product = purchase.product_id,
        sandbox = purchase.sandbox,
        state = state.name(),
        seals = purchase.seals,
        taken = purchase.taken,
        shortfall = purchase.shortfall(),
        heldBecause = purchase.held_because,
        "purchase"
    );
}
