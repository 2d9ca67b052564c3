//! A player's next version while it is being made: its receipt, its ledger line
//! and its history of seals.

use std::sync::Arc;

use maeul_data::GameData;
use maeul_rules::{Command, Outcome, Timestamp};

use crate::{
    base::{
        Code, Problem,
        account::{SEAL_HISTORY, SealChange, push_latest},
        live::Live,
        record::{Mark, Receipt, Record},
        telemetry::{Balances, Cause, LedgerLine, Movement},
    },
    services::{
        context::Context,
        opened::{AsStored, Opened},
        refusals::refusal,
    },
};

/// A cause is cut to this many characters in the item. The ledger has all of it.
const MAX_KEPT_CAUSE: usize = 64;

pub(crate) struct Draft {
    /// Its player's `time` is the instant of the change.
    pub record: Record,
    pub data: Arc<GameData>,
    pub live: Arc<Live>,
    /// Why the whole write is made.
    pub cause: Cause,
    pub stored: AsStored,
    /// The changes of balances so far.
    steps: Vec<Movement>,
}

/// What a change says of itself.
pub(crate) struct Change {
    pub outcome: Outcome,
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

/// A finished draft, on its way to the table.
pub(crate) struct NextVersion {
    pub player: Arc<Opened>,
    pub mark: Mark,
    pub ledger: Option<LedgerLine>,
}

impl Change {
    /// A change to the account, which has no outcome in the game.
    pub fn account(changed: bool) -> Self {
        Self { outcome: Outcome::default(), changed, limit: Limit::Account }
    }

    /// A change that takes a way in away. No flood can keep the owner from it.
    /// It needs no limit, as it can only undo a write that had one.
    pub fn shutting_out(changed: bool) -> Self {
        let limit = if changed { Limit::Free } else { Limit::Account };
        Self { limit, ..Self::account(changed) }
    }
}

impl Draft {
    pub fn of(opened: Opened, context: &Context<'_>) -> Self {
        let Opened { mut record, now, data, live, stored } = opened;
        record.player.time = now;
        let cause = Cause { action: context.action.to_owned(), subject: None };
        Self { record, data, live, cause, stored, steps: Vec::new() }
    }

    pub fn now(&self) -> Timestamp {
        self.record.player.time
    }

    pub fn require_not_deleted(&self) -> Result<(), Problem> {
        if self.record.is_deleted() { Err(Code::PlayerDeleted.into()) } else { Ok(()) }
    }

    /// Runs one of the game's commands.
    pub fn apply(&mut self, command: &Command) -> Result<Change, Problem> {
        self.require_not_deleted()?;
        let catalog = &self.data.catalog;
        let applied = maeul_rules::apply(catalog, &self.record.player, self.now(), command)
            .map_err(|refused| refusal(catalog, refused))?;
        self.record.player = applied.player;
        Ok(Change { outcome: applied.outcome, changed: applied.changed, limit: Limit::Game })
    }

    /// Puts what has happened to the balances since the last step down to this cause.
    pub fn end_step(&mut self, cause: Cause) {
        let before = self.steps.last().map_or(self.stored_balances(), |step| step.after);
        let after = Balances::of(&self.record.player);
        match self.steps.last_mut() {
            _ if before == after => {}
            Some(last) if last.cause == cause => last.after = after,
            _ => self.steps.push(Movement { cause, before, after }),
        }
    }

    /// The player as the change leaves them, when there is nothing to write.
    pub fn unwritten(self) -> Opened {
        let Self { record, data, live, stored, .. } = self;
        Opened { now: record.player.time, record, data, live, stored }
    }

    pub fn finish(mut self, context: &Context<'_>, receipt: Receipt) -> NextVersion {
        self.end_step(self.cause.clone());
        if context.server.options.collect_shortfall {
            self.collect_shortfall();
        }
        self.keep_seal_history();
        let mark = receipt.mark;
        self.record.add_receipt(receipt);
        let ledger = self.ledger_line();
        NextVersion { player: Arc::new(self.unwritten()), mark, ledger }
    }

    fn stored_balances(&self) -> Balances {
        let expected = self.stored.expected;
        expected.map_or(Balances::default(), |old| Balances { gold: old.gold, seals: old.seals })
    }

    /// Only out of the seals that this write brings in.
    fn collect_shortfall(&mut self) {
        let gains =
            self.steps.iter().map(|step| step.after.seals.saturating_sub(step.before.seals));
        let seals = &mut self.record.player.seals.0;
        let shortfall = &mut self.record.account.refunds.shortfall;
        let collected = gains.sum::<u64>().min(*seals).min(*shortfall);
        *seals -= collected;
        *shortfall -= collected;
        self.end_step(Cause { action: "refund-shortfall".to_owned(), subject: None });
    }

    fn keep_seal_history(&mut self) {
        if self.record.is_deleted() {
            return;
        }
        for step in self.steps.iter().filter(|step| step.seals_change() != 0) {
            let change = SealChange {
                at: self.record.player.time,
                change: step.seals_change(),
                balance: step.after.seals,
                cause: step.cause.to_string().chars().take(MAX_KEPT_CAUSE).collect(),
            };
            push_latest(&mut self.record.account.seal_history, change, SEAL_HISTORY);
        }
    }

    /// None when neither balance has moved.
    fn ledger_line(&self) -> Option<LedgerLine> {
        let after = self.steps.last()?.after;
        let is_one_step = self.steps.iter().all(|step| step.cause == self.cause);
        Some(LedgerLine {
            player: self.record.id.as_str().to_owned(),
            version: self.record.version,
            whole: Movement { cause: self.cause.clone(), before: self.stored_balances(), after },
            steps: if is_one_step { Vec::new() } else { self.steps.clone() },
        })
    }
}
