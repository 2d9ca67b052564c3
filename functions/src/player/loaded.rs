//! A player during one request: brought up to now, then changed, then written.

use std::sync::Arc;

use maeul_api::{
    Code, Problem,
    encoding::state::{encode_state, encode_tables},
    refusal,
    views::{PlayerState, Snapshot},
};
use maeul_data::GameData;
use maeul_rules::{Command, Outcome, Timestamp};

use super::{
    Damage,
    ledger::{Balances, Cause, Entry, Ledger},
};
use crate::{
    app::Context,
    live::{catch_up::catch_up, config::LiveConfig, editions},
    player::{Receipt, Record, SEAL_HISTORY, SealChange, SecretHash, push_latest},
    store::{Expected, entry},
    write::rate_limit::RateLimit,
};

/// A cause is cut to this many characters in the item. The history has all of it.
const MAX_KEPT_CAUSE: usize = 64;

#[derive(Clone)]
pub(crate) struct LoadedPlayer {
    /// Carried over every edition that has started since it was written.
    pub record: Record,
    /// The clock, or the player's last write if that is later.
    pub now: Timestamp,
    /// The tables that are active for this player at `now`.
    pub data: Arc<GameData>,
    pub live: Arc<LiveConfig>,
    pub stored: AsStored,
    pub ledger: Ledger,
}

/// What a write must know of the item that it replaces. The default is that there is none.
#[derive(Clone, Default)]
pub(crate) struct AsStored {
    pub expected: Option<Expected>,
    pub identities: Vec<SecretHash>,
    pub expires_at: Option<Timestamp>,
}

/// What a change says of itself.
pub(crate) struct Change<T = Outcome> {
    pub outcome: T,
    /// When false, a request with no key writes nothing.
    pub changed: bool,
    pub limit: Limit,
}

/// Which rate limit a write counts against.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    Game,
    Account,
    Free,
}

impl Change {
    /// A change to the account, which has no outcome in the game.
    pub fn account(changed: bool) -> Self {
        Self { outcome: Outcome::default(), changed, limit: Limit::Account }
    }

    /// A change that revokes a credential. No flood can keep the owner from it.
    /// It needs no limit, as it can only undo a write that had one.
    pub fn revoking(changed: bool) -> Self {
        let limit = if changed { Limit::Free } else { Limit::Account };
        Self { limit, ..Self::account(changed) }
    }
}

impl LoadedPlayer {
    pub async fn new(context: &mut Context<'_>, mut record: Record) -> Result<Self, Problem> {
        let (now, stored, mut ledger) = Self::open(context, &mut record);
        if !record.has_a_game() {
            record.account.edition = context.live.active(now);
        }
        let Record { id, player, account, .. } = &mut record;
        let data = catch_up(context, id, player, &mut account.edition, now).await?;
        // An edition pays the festival tiers that it lowers into reach.
        ledger.end_side_step("festival-tier", player);
        Ok(Self { record, now, data, live: Arc::clone(&context.live), stored, ledger })
    }

    /// A deletion must work even when no edition can be loaded.
    pub async fn for_deletion(
        context: &mut Context<'_>,
        mut record: Record,
    ) -> Result<Self, Problem> {
        let (now, stored, ledger) = Self::open(context, &mut record);
        let data = editions::active_or_built_in(context).await?;
        Ok(Self { record, now, data, live: Arc::clone(&context.live), stored, ledger })
    }

    /// A new village, which takes the place of the item `stored`.
    pub fn created(
        context: &Context<'_>,
        mut record: Record,
        data: Arc<GameData>,
        stored: AsStored,
    ) -> Self {
        record.player.debt_paused = !context.config().collect_debt;
        record.player.ads_paused = context.config().ad_keys.is_none();
        let ledger = Ledger::empty(context.action);
        let live = Arc::clone(&context.live);
        Self { now: record.player.time, record, data, live, stored, ledger }
    }

    /// Brings all that needs no tables up to now, which it returns.
    fn open(context: &Context<'_>, record: &mut Record) -> (Timestamp, AsStored, Ledger) {
        let stored = AsStored {
            expected: Some(Expected::of(record)),
            identities: record.account.identities.iter().map(|identity| identity.hash).collect(),
            expires_at: record.expires_at(),
        };
        let written_at = record.player.time;
        let now = context.now().max(written_at);
        record.player.debt_paused = !context.config().collect_debt;
        record.player.ads_paused = context.config().ad_keys.is_none();
        let account = &mut record.account;
        if record.damage == Some(Damage::Whole) {
            account.lost_at = Some(now);
        }
        account.write_debt = RateLimit::remaining(account.write_debt, written_at, now);
        account.account_debt = RateLimit::remaining(account.account_debt, written_at, now);
        account.expire(now);
        if account.deleted_at.is_none() {
            // Format 1 kept no such time, and its last write is the best guess.
            account.last_seen_at.get_or_insert(written_at);
        }
        // A damaged entry was whole when it was delivered, so the history has these balances.
        let closing = |bytes| entry::closing(bytes).unwrap_or(Balances::of(&record.player));
        let recorded = record.entry.as_deref().map(closing);
        (now, stored, Ledger::resume(context.action, &record.player, recorded))
    }

    pub fn require_not_deleted(&self) -> Result<(), Problem> {
        if self.record.is_deleted() { Err(Code::PlayerDeleted.into()) } else { Ok(()) }
    }

    /// Runs one of the rules' commands.
    pub fn apply(&mut self, command: &Command) -> Result<Change, Problem> {
        self.require_not_deleted()?;
        self.run(command)
    }

    /// The same, even on the empty game of a deleted player.
    pub fn run(&mut self, command: &Command) -> Result<Change, Problem> {
        let catalog = &self.data.catalog;
        let applied = maeul_rules::apply(catalog, &self.record.player, self.now, command)
            .map_err(|refused| refusal(catalog, refused))?;
        self.record.player = applied.player;
        Ok(Change { outcome: applied.outcome, changed: applied.changed, limit: Limit::Game })
    }

    /// Records a step, with what has happened to the balances since the last.
    pub fn end_step(&mut self, cause: Cause) {
        self.ledger.end_step(cause, &self.record.player);
    }

    /// Makes the record the next version, with its entry for the history.
    pub fn finish(&mut self, context: &Context<'_>, receipt: Receipt) -> Result<(), Problem> {
        self.record.player.time = self.now;
        self.ledger.close(&self.record.player);
        self.keep_seal_history();
        self.record.add_receipt(receipt);
        self.record.entry = Some(entry::encode(&Entry {
            version: self.record.version,
            at: self.now,
            day: self.data.catalog.settings.calendar.day(self.now),
            edition: self.record.account.edition,
            actor: context.actor.clone(),
            reason: context.trace.reason.clone(),
            steps: self.ledger.steps().to_vec(),
        })?);
        Ok(())
    }

    fn keep_seal_history(&mut self) {
        if self.record.is_deleted() {
            return;
        }
        for (step, cause) in self.ledger.seal_changes() {
            let change = SealChange {
                at: self.now,
                change: step.change.seals(),
                balance: step.after.seals().unsigned_abs(),
                cause: cause.chars().take(MAX_KEPT_CAUSE).collect(),
            };
            push_latest(&mut self.record.account.seal_history, change, SEAL_HISTORY);
        }
    }

    pub fn snapshot(&self) -> Result<Snapshot, Problem> {
        let view = self.shown().render(&self.data.catalog, self.now)?;
        Ok(Snapshot { player: Some(view), ..self.snapshot_without_view() })
    }

    /// For a predictor. It gets the tables too, if it says that it has others.
    pub fn snapshot_as_state(&self, tables_held: Option<&str>) -> Snapshot {
        let (catalog, version) = (&self.data.catalog, &self.data.version);
        let needs_tables = tables_held.is_some_and(|held| !held.eq_ignore_ascii_case(version));
        Snapshot {
            state: Some(encode_state(&self.shown(), version, self.record.account.edition)),
            tables: needs_tables.then(|| encode_tables(catalog, version)),
            ..self.snapshot_without_view()
        }
    }

    fn shown(&self) -> PlayerState<'_> {
        let Record { id, player, account, .. } = &self.record;
        PlayerState {
            id: id.as_str(),
            game: player,
            profile: &account.profile,
            mail: self.claimable_mail(),
        }
    }

    pub fn snapshot_without_view(&self) -> Snapshot {
        Snapshot {
            now: self.now.0,
            version: self.record.version,
            catalog_version: self.data.version.clone(),
            player: None,
            state: None,
            tables: None,
        }
    }
}
