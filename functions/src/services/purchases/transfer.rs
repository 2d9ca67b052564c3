//! RevenueCat's `TRANSFER`: someone who bought under an anonymous id has signed in.

use super::{
    buyers::{Named, is_anonymous, only_live_player},
    news::News,
    update,
};
use crate::{
    base::{
        Problem,
        purchase::{Buyer, PurchaseState, Transaction},
        record::Record,
    },
    services::{
        context::Context,
        writer::{self, Job, Plan},
    },
};

/// Credits the anonymous ids' held purchases, if `to` names exactly one live player.
/// Each is a transaction of its own, so an event that fails goes on from there when it is resent.
pub(crate) async fn transfer(
    context: &mut Context<'_>,
    from: &[String],
    to: &[String],
    at: u64,
) -> Result<(), Problem> {
    let mut named = Vec::new();
    for id in to {
        named.push(Named::look_up(context, id).await?);
    }
    let player = only_live_player(&named).map(|record| record.id.as_str());
    tracing::info!(
        requestId = context.request_id,
        player = player.ok(),
        ignoredBecause = player.err(),
        "transfer"
    );
    let Ok(player) = player else { return Ok(()) };
    let news = News::TransferredTo(player.to_owned());
    for anonymous in from.iter().filter(|id| is_anonymous(id)) {
        for transaction in writer::run(context, NoteTransfer { anonymous, player, at }).await? {
            update::update(context, &transaction, &news).await?;
        }
    }
    Ok(())
}

/// Notes the transfer for purchases whose events are still on their way, and gives the held ones.
struct NoteTransfer<'a> {
    anonymous: &'a str,
    player: &'a str,
    at: u64,
}

impl Job for NoteTransfer<'_> {
    type Answer = Vec<Transaction>;

    const REPEATABLE: bool = true;

    async fn plan(
        &mut self,
        context: &mut Context<'_>,
        _: Option<Record>,
    ) -> Result<Plan<Self::Answer>, Problem> {
        let named = Named::look_up(context, self.anonymous).await?;
        let held = named.list.purchases.iter().filter(|one| one.state == PurchaseState::Held);
        let mut plan = Plan::answer(held.map(|one| one.transaction.clone()).collect());
        if named.list.transferred.as_ref().is_none_or(|(_, earlier)| *earlier < self.at) {
            let transferred = Some((self.player.to_owned(), self.at));
            plan.others
                .push(named.save(Buyer { transferred, ..named.list.clone() }, context.now())?);
        }
        Ok(plan)
    }
}
