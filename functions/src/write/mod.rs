//! Reading a player, and the one path of every change that is asked of one.

pub(crate) mod attempts;
pub(crate) mod idempotency;
pub(crate) mod rate_limit;
pub(crate) mod receipts;
pub(crate) mod related;

use maeul_api::{Problem, encoding::checks::Unreadable, views::Snapshot};
use maeul_rules::Outcome;

use self::{attempts::Attempts, idempotency::Idempotency, receipts::Replayable};
use crate::{
    Config,
    app::Context,
    player::Damage,
    player::{
        Receipt, Record,
        caller::Caller,
        loaded::{Change, Limit, LoadedPlayer},
    },
    store::{Purpose, Write},
};

pub(crate) struct Changed<T = Outcome> {
    pub player: LoadedPlayer,
    pub outcome: T,
    pub effect: Effect,
    /// The player in the form that the request prefers, if that was made during the write.
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Effect {
    Written,
    Replayed,
    Unchanged,
}

/// Reads the caller's player, and checks the caller.
pub(crate) async fn read(
    context: &mut Context<'_>,
    caller: &Caller,
) -> Result<LoadedPlayer, Problem> {
    load(context, caller, Purpose::Play, None).await
}

/// Applies a change exactly once. When another write comes first, `apply` runs again on the
/// newer player.
pub(crate) async fn change<T: Replayable>(
    context: &mut Context<'_>,
    caller: &Caller,
    idempotency: &Idempotency,
    purpose: Purpose,
    apply: &(dyn Fn(&mut LoadedPlayer) -> Result<Change<T>, Problem> + Sync),
) -> Result<Changed<T>, Problem> {
    change_and_show(context, caller, idempotency, purpose, apply, &|_| None).await
}

/// The same, and `show` makes the reply's snapshot while the database writes.
pub(crate) async fn change_and_show<T: Replayable>(
    context: &mut Context<'_>,
    caller: &Caller,
    idempotency: &Idempotency,
    purpose: Purpose,
    apply: &(dyn Fn(&mut LoadedPlayer) -> Result<Change<T>, Problem> + Sync),
    show: &(dyn Fn(&LoadedPlayer) -> Option<Snapshot> + Sync),
) -> Result<Changed<T>, Problem> {
    let mut attempts = Attempts::default();
    let mut incarnation = None;
    loop {
        // Before the player, so that a replay never shows them as they were before the change.
        let (mut lasting, mut receipt_item) = (None, None);
        if caller.is_support() && idempotency.keyed {
            let (store, usage) = (context.store(), &mut context.trace.usage);
            let found = store.support_receipt(caller.player(), &idempotency.secret, usage).await?;
            (lasting, receipt_item) = (found.0, Some(found.1));
        }
        let mut player = load(context, caller, purpose, attempts.take_conflicting()).await?;
        // The player was deleted and has signed up again: the change was not meant for this one.
        if *incarnation.get_or_insert(player.record.incarnation) != player.record.incarnation {
            return Err(caller.rejection());
        }
        if let Some(receipt) = idempotency.earlier(&player.record, lasting.as_ref())? {
            let outcome = T::decode(&receipt.outcome)?;
            return Ok(Changed { player, outcome, effect: Effect::Replayed, snapshot: None });
        }

        let Change { outcome, changed, limit } = apply(&mut player)?;
        if !changed && !idempotency.keyed {
            return Ok(Changed { player, outcome, effect: Effect::Unchanged, snapshot: None });
        }
        note_caller(&mut player, caller, limit, context.config())?;

        let mut related = related::writes(context, &player).await?;
        let kept = if idempotency.keyed { outcome.encode() } else { Vec::new() };
        let receipt = Receipt { fingerprint: idempotency.fingerprint, outcome: kept };
        if let Some(item) = receipt_item {
            related.push(Write::support_receipt(&item, receipt.clone(), player.now)?);
        }
        let committed = attempts.try_commit_while(context, &mut player, receipt, related, show);
        if let Some(snapshot) = committed.await.map_err(|it| idempotency.after_a_write(it))? {
            return Ok(Changed { player, outcome, effect: Effect::Written, snapshot });
        }
    }
}

/// `conflicting` is the player as the last attempt's failed condition found them, which saves a read.
pub(crate) async fn load(
    context: &mut Context<'_>,
    caller: &Caller,
    purpose: Purpose,
    conflicting: Option<Record>,
) -> Result<LoadedPlayer, Problem> {
    let id = caller.player();
    context.trace.player = Some(id.as_str().to_owned());
    let found = match conflicting {
        Some(record) => Some(record),
        None => context.store().player_for(purpose, id, &mut context.trace.usage).await?,
    };
    if found.as_ref().is_some_and(|record| record.damage == Some(Damage::Whole))
        && !caller.is_support()
    {
        // Nothing is left to check a token or a ban against, and a 401 would make a client start anew.
        return Err(Unreadable::Damaged("state").into());
    }
    let record = caller.admit(found, &context.live, context.now())?;
    if !caller.is_support() {
        context.trace.joined_at = record.account.created_at;
    }
    match purpose {
        Purpose::Play | Purpose::Restore => LoadedPlayer::new(context, record).await,
        Purpose::Deletion => LoadedPlayer::for_deletion(context, record).await,
    }
}

/// A player's write counts as a visit, and against their limit.
pub(crate) fn note_caller(
    player: &mut LoadedPlayer,
    caller: &Caller,
    limit: Limit,
    config: &Config,
) -> Result<(), Problem> {
    let calling = caller.device(&player.record);
    let account = &mut player.record.account;
    if caller.is_support() {
        return Ok(());
    }
    if account.deleted_at.is_none() {
        account.last_seen_at = Some(player.now);
    }
    if let Some(device) = account.devices.iter_mut().find(|device| Some(device.id) == calling) {
        device.code = None;
        device.last_write = player.record.version + 1;
    }
    let debt = match limit {
        Limit::Game => &mut account.write_debt,
        Limit::Account => &mut account.account_debt,
        Limit::Free => return Ok(()),
    };
    *debt = config.rate_limit.charge(*debt)?;
    Ok(())
}
