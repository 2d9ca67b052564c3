//! Exporting a game, and putting a player back to an export.

use std::fmt::Display;

use maeul_rules::{MAX_AMOUNT, Seals, Timestamp};

use super::{
    context::Context,
    live::editions,
    opened::Opened,
    writer::draft::{Change, Draft},
};
use crate::{
    base::{Code, Problem, refunds::SealBooks, secrets},
    store::SavedGame,
};

/// An export that has been checked against its player.
pub(crate) struct Restore {
    saved: SavedGame,
    /// False for an export of the first release, which its holder may have edited.
    pub verified: bool,
    /// The instant of the last change that the export holds.
    pub as_of: Timestamp,
}

impl Restore {
    pub async fn prepare(
        context: &mut Context<'_>,
        today: &Opened,
        state: &str,
    ) -> Result<Self, Problem> {
        let record = &today.record;
        let mut saved = SavedGame::decode(state).map_err(invalid)?;
        if saved.player_id != record.id.as_str() {
            return Err(invalid(format!("it is of player {:?}", saved.player_id)));
        }
        let verified = saved.is_signed_with(&record.secret());
        if saved.is_signed() && !verified {
            return Err(invalid("it has been edited, or is from another deployment"));
        }
        if !verified && !record.dates_from_format_1() {
            return Err(invalid("it is not signed, and every export of this player is"));
        }
        let as_of = saved.player.time;
        if as_of > today.now {
            return Err(invalid("its time is in the future"));
        }
        saved.player.seed = match record.is_deleted() {
            true => u64::from_le_bytes(secrets::random()?),
            false => record.player.seed,
        };
        // Only a restore of the table from a backup can take an edition away.
        if context.live.listing(saved.edition).is_none() {
            saved.edition = record.account.edition;
        }
        editions::catch_up(context, &mut saved.player, &mut saved.edition, today.now).await?;
        Ok(Self { saved, verified, as_of })
    }

    pub fn apply(&self, draft: &mut Draft) -> Result<Change, Problem> {
        let saved = &self.saved;
        let player = &mut draft.record.player;
        let account = &mut draft.record.account;
        if account.edition != saved.edition {
            return Err(Problem::unavailable("an edition has just started", "edition"));
        }
        // A deleted player's count of packages has gone with their game.
        let mut packages = Vec::new();
        if account.deleted_at.take().is_some() {
            player.seed = saved.player.seed;
        } else {
            packages = player.packages_since(&saved.player, &draft.data.catalog);
        }
        let today = SealBooks { seals: 0, bought: account.bought, refunds: account.refunds };
        let books = saved.books.brought_up_to(today);
        *player = player.restored_to(saved.player.clone(), 0);
        player.seals = Seals(books.seals.min(MAX_AMOUNT));
        account.refunds = books.refunds;
        account.carried.game = saved.carried.game.clone();
        account.carried.reader = account.carried.reader.max(saved.carried.reader);
        for command in &packages {
            draft.apply(command)?;
        }
        Ok(Change::account(true))
    }
}

fn invalid(cause: impl Display) -> Problem {
    Problem::new(Code::InvalidExport, format!("the export cannot be used: {cause}"))
}

/// The `state` of an export, which is all that a restore reads.
pub(crate) fn export(player: &Opened) -> Result<String, Problem> {
    if player.record.is_deleted() {
        return Err(Code::PlayerDeleted.into());
    }
    Ok(SavedGame::encode(&player.record)?)
}
