//! All that is kept of a player beside their game.

use maeul_api::{Text, views::Profile};
use maeul_rules::Timestamp;

use super::secrets::Salt;
use crate::{
    player::{Mailbox, SecretHash},
    player::{Refunds, Totals},
};

/// Signing in one more signs out the oldest.
pub const MAX_DEVICES: usize = 8;
/// How many changes of seals are kept for support.
pub(crate) const SEAL_HISTORY: usize = 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Account {
    pub devices: Vec<Device>,
    /// How many devices have ever signed in. It numbers the next.
    pub sign_ins: u32,
    pub transfer: Option<Transfer>,
    pub ban: Option<Ban>,
    /// A deleted player's item stays, emptied, so that a late write finds it
    /// taken and a ban outlasts the deletion.
    pub deleted_at: Option<Timestamp>,
    /// Seals from purchases, less refunds.
    pub bought: i64,
    /// The rate limit's debt for game commands, in microseconds, as of the player's time.
    pub write_debt: u64,
    /// The same for changes to the account, which have a limit of their own.
    pub account_debt: u64,
    /// None for a player who dates from format 1.
    pub created_at: Option<Timestamp>,
    /// The last write that the player made themself.
    pub last_seen_at: Option<Timestamp>,
    /// Signs the player's exports. No reply ever holds it. None for a player of format 1.
    pub secret: Option<Salt>,
    /// A code that does not expire until it has been used.
    pub recovery: Option<Transfer>,
    pub identities: Vec<Identity>,
    pub ban_terms: BanTerms,
    /// A tester plays during maintenance, and their sandbox purchases count.
    pub tester: bool,
    /// Sandbox purchases that counted because of a window for app review.
    pub review_purchases: u32,
    pub refunds: Refunds,
    pub totals: Totals,
    /// When a damaged item was replaced, and the account in it lost. A restore clears it.
    pub lost_at: Option<Timestamp>,
    /// Oldest first.
    pub seal_history: Vec<SealChange>,
    /// The key's part of the fingerprints of support's last writes under format 2.
    pub support_keys: Vec<[u8; 6]>,
    pub profile: Profile,
    pub mailbox: Mailbox,
    /// The edition that the game has been counted under up to the player's time.
    pub edition: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Device {
    pub id: u32,
    pub token: SecretHash,
    pub signed_in_at: Timestamp,
    /// The code that it signed in with, until its first write shows that it got its token.
    pub code: Option<Transfer>,
    /// The version that its latest write made, or 0. By it, a client knows a restored backup.
    pub last_write: u64,
}

/// A code that signs a device in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    pub code: SecretHash,
    pub salt: [u8; 16],
    pub expires_at: Timestamp,
    /// Kept until it expires, so that the one redemption can be repeated.
    pub redeemed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub at: Timestamp,
    pub reason: String,
}

/// What a banned player is told.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BanTerms {
    pub(crate) until: Option<Timestamp>,
    pub(crate) message: Option<Text>,
}

/// An account at Apple, Google or another provider that signs in to this village.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub(crate) provider: String,
    /// Of the issuer and the subject, which are not kept.
    pub(crate) hash: SecretHash,
    pub(crate) linked_at: Timestamp,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SealChange {
    pub(crate) at: Timestamp,
    pub(crate) change: i64,
    pub(crate) balance: u64,
    pub(crate) cause: String,
}

impl Account {
    pub(crate) fn device(&self, token: &SecretHash) -> Option<&Device> {
        self.devices.iter().find(|device| device.token.matches(token))
    }

    /// The open codes, and those whose redemption can still be repeated.
    pub(crate) fn codes(&self) -> impl Iterator<Item = &Transfer> {
        let redeemed = self.devices.iter().filter_map(|device| device.code.as_ref());
        self.transfer.iter().chain(&self.recovery).chain(redeemed)
    }

    pub(crate) fn has_identity(&self, hash: &SecretHash) -> bool {
        self.identities.iter().any(|identity| identity.hash.matches(hash))
    }

    pub(crate) fn has_recovery_code(&self) -> bool {
        self.recovery.as_ref().is_some_and(|code| !code.redeemed)
    }

    pub(crate) fn is_banned(&self, now: Timestamp) -> bool {
        self.ban.is_some() && self.ban_terms.until.is_none_or(|until| now < until)
    }

    pub(crate) fn lift_ban(&mut self) {
        self.ban = None;
        self.ban_terms = BanTerms::default();
    }

    /// Drops what has run out by `now`.
    pub(crate) fn expire(&mut self, now: Timestamp) {
        self.transfer.take_if(|code| code.expires_at <= now);
        self.recovery.take_if(|code| code.expires_at <= now);
        self.mailbox.expire(now);
        if !self.is_banned(now) {
            self.lift_ban();
        }
    }

    pub(crate) fn sign_in(&mut self, token: SecretHash, now: Timestamp) {
        self.sign_ins = self.sign_ins.saturating_add(1);
        let device =
            Device { id: self.sign_ins, token, signed_in_at: now, code: None, last_write: 0 };
        push_latest(&mut self.devices, device, MAX_DEVICES);
    }

    /// Both codes go too: a device that is being shut out may have asked for them.
    pub(crate) fn sign_out_all_but(&mut self, kept: Option<u32>) {
        self.devices.retain(|device| Some(device.id) == kept);
        self.transfer = None;
        self.recovery = None;
    }

    /// What outlasts a deletion: a ban, the limits, and what a late refund or a restore needs.
    pub(crate) fn emptied(&self, now: Timestamp) -> Self {
        Self {
            sign_ins: self.sign_ins,
            ban: self.ban.clone(),
            ban_terms: self.ban_terms.clone(),
            deleted_at: Some(now),
            bought: self.bought,
            refunds: self.refunds,
            totals: self.totals.clone(),
            lost_at: self.lost_at,
            write_debt: self.write_debt,
            account_debt: self.account_debt,
            created_at: self.created_at,
            secret: self.secret,
            review_purchases: self.review_purchases,
            support_keys: self.support_keys.clone(),
            mailbox: self.mailbox.emptied(),
            edition: self.edition,
            ..Self::default()
        }
    }
}

/// Adds to a list that keeps only its latest entries.
pub(crate) fn push_latest<T>(list: &mut Vec<T>, entry: T, limit: usize) {
    list.push(entry);
    list.drain(..list.len().saturating_sub(limit));
}
