//! A player's record, made ready for use at one instant.

use std::sync::Arc;

use maeul_data::GameData;
use maeul_rules::Timestamp;

use super::{context::Context, live::editions};
use crate::{
    base::{
        Problem,
        live::Live,
        rate_limit::RateLimit,
        record::{Record, SecretHash},
    },
    store::Expected,
};

#[derive(Clone)]
pub(crate) struct Opened {
    /// Carried over every edition that has started since it was written.
    pub record: Record,
    /// The clock, or the player's last write if that is later.
    pub now: Timestamp,
    /// The tables that are in force for this player at `now`.
    pub data: Arc<GameData>,
    pub live: Arc<Live>,
    pub stored: AsStored,
}

/// What a write must know of the item that it replaces. The default is that there is none.
#[derive(Clone, Default)]
pub(crate) struct AsStored {
    pub expected: Option<Expected>,
    pub identities: Vec<SecretHash>,
    pub expires_at: Option<Timestamp>,
}

impl AsStored {
    pub fn of(record: &Record) -> Self {
        Self {
            expected: Some(Expected::of(record)),
            identities: record.account.identities.iter().map(|identity| identity.hash).collect(),
            expires_at: record.expires_at(),
        }
    }
}

impl Opened {
    pub async fn new(context: &mut Context<'_>, record: Record) -> Result<Self, Problem> {
        let mut opened = Self::without_tables(context, record);
        let Record { player, account, .. } = &mut opened.record;
        if account.deleted_at.is_some() {
            account.edition = context.live.in_force(opened.now);
        }
        opened.data = editions::catch_up(context, player, &mut account.edition, opened.now).await?;
        opened.live = Arc::clone(&context.live);
        Ok(opened)
    }

    /// For a deletion, which must work even when no edition can be loaded.
    pub async fn to_delete(context: &mut Context<'_>, record: Record) -> Self {
        let mut opened = Self::without_tables(context, record);
        if let Ok(data) = editions::in_force(context).await {
            opened.data = data;
        }
        opened
    }

    fn without_tables(context: &Context<'_>, mut record: Record) -> Self {
        let stored = AsStored::of(&record);
        let written_at = record.player.time;
        let now = context.now().max(written_at);
        let account = &mut record.account;
        account.write_debt = RateLimit::remaining(account.write_debt, written_at, now);
        account.account_debt = RateLimit::remaining(account.account_debt, written_at, now);
        account.expire(now);
        if account.deleted_at.is_none() {
            // Format 1 kept no such time, and its last write is the best guess.
            account.last_seen_at.get_or_insert(written_at);
        }
        let data = Arc::clone(&context.server.app.data);
        Self { record, now, data, live: Arc::clone(&context.live), stored }
    }
}
