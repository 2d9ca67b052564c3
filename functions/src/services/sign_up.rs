//! A new player.

use std::sync::Arc;

use super::{
    caller::{Caller, Proof, require_not_banned, require_open},
    companions,
    context::Context,
    idempotency::Idempotency,
    live::editions,
    mail,
    opened::{AsStored, Opened},
    writer::{self, Job, Plan, draft::Draft},
};
use crate::base::{
    Problem,
    record::{Account, Mark, PlayerId, Receipt, Record},
    secrets::{self, Token},
    telemetry::Metric,
};

pub(crate) struct SignedUp {
    pub player: Arc<Opened>,
    /// False when the subject already has a village.
    pub created: bool,
    /// A guest's first device's.
    pub token: Option<Token>,
}

/// Signs up the verified subject, or with none, a guest.
pub(crate) async fn sign_up(
    context: &mut Context<'_>,
    subject: Option<&PlayerId>,
) -> Result<SignedUp, Problem> {
    writer::run(context, SignUp { subject, mark: Idempotency::unkeyed()?.mark }).await
}

struct SignUp<'a> {
    subject: Option<&'a PlayerId>,
    mark: Mark,
}

impl Job for SignUp<'_> {
    type Answer = SignedUp;

    async fn plan(
        &mut self,
        context: &mut Context<'_>,
        _: Option<Record>,
    ) -> Result<Plan<SignedUp>, Problem> {
        let Some(subject) = self.subject else {
            let token = Token { player: secrets::new_guest_id()?, secret: secrets::random()? };
            let mut draft = new_player(context, &token.player, None).await?;
            let now = draft.now();
            draft.record.account.sign_in(token.hash(), now);
            return self.create(context, draft, Some(token)).await;
        };
        context.trace.player = Some(subject.as_str().to_owned());
        match context.store().player(subject, &mut context.trace.usage).await? {
            Some(existing) if !existing.is_deleted() => {
                let caller = Caller::from(Proof::Subject(subject.clone()));
                let record = caller.admit(Some(existing), &context.live, context.now())?;
                let player = Arc::new(Opened::new(context, record).await?);
                Ok(Plan::answer(SignedUp { player, created: false, token: None }))
            }
            deleted => {
                let draft = new_player(context, subject, deleted).await?;
                self.create(context, draft, None).await
            }
        }
    }
}

impl SignUp<'_> {
    async fn create(
        &self,
        context: &mut Context<'_>,
        draft: Draft,
        token: Option<Token>,
    ) -> Result<Plan<SignedUp>, Problem> {
        context.trace.joined_at = Some(draft.now());
        let others = companions::of(context, &draft).await?;
        let next = draft.finish(context, Receipt { mark: self.mark, outcome: Vec::new() });
        let answer = SignedUp { player: Arc::clone(&next.player), created: true, token };
        let mut plan = Plan { player: Some(next), others, ..Plan::answer(answer) };
        plan.metrics.add(Metric::SignUps, 1);
        Ok(plan)
    }
}

async fn new_player(
    context: &mut Context<'_>,
    id: &PlayerId,
    deleted: Option<Record>,
) -> Result<Draft, Problem> {
    require_open(&context.live, context.now())?;
    let deleted = match deleted {
        Some(record) => Some(Opened::new(context, record).await?),
        None => None,
    };
    let now = deleted.as_ref().map_or(context.now(), |deleted| deleted.now);
    let edition = context.live.in_force(now);
    let data = editions::load(context, edition).await?;
    let mut record = Record::new(id.clone(), &data.catalog, now)?;
    record.account.edition = edition;
    mail::pass_over_earlier_letters(&mut record.account, &context.live, now);
    let mut stored = AsStored::default();
    if let Some(deleted) = deleted {
        require_not_banned(&deleted.record, now)?;
        take_over(context, &mut record, &deleted.record)?;
        stored = deleted.stored;
    }
    let opened = Opened { record, now, data, live: Arc::clone(&context.live), stored };
    Ok(Draft::of(opened, context))
}

/// Starting again clears no debt and no limit. Versions go on too, so that a
/// retry meant for the old village is not taken for a new command.
fn take_over(context: &Context<'_>, record: &mut Record, deleted: &Record) -> Result<(), Problem> {
    let old = &deleted.account;
    record.version = deleted.version;
    record.account = Account {
        bought: old.bought,
        refunds: old.refunds,
        review_purchases: old.review_purchases,
        secret: Some(deleted.secret()),
        write_debt: old.write_debt,
        account_debt: context.settings().rate_limit.charge(old.account_debt)?,
        ..record.account.clone()
    };
    Ok(())
}
