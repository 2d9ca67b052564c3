//! All that is kept of a player beside their game.

use maeul_api::{
    encoding::{
        checks::{Unreadable, each, exactly, instant, optional_instant},
        lists::{Counts, decode_counts, encode_counts},
        mail::{StoredMail, StoredText, decode_mail, decode_text, encode_mail, encode_text},
    },
    message,
    views::Profile,
};

use super::credentials::{
    StoredCode, StoredDevice, StoredIdentity, decode_code, decode_device, decode_identity,
    encode_code, encode_device, encode_identity,
};
use super::totals::{
    StoredReward, StoredTotals, decode_reward, decode_totals, encode_reward, encode_totals,
};
use crate::player::{Account, Ban, BanTerms, Mailbox, Refunds, SealChange};
use maeul_api::encoding::checks::amount;
use maeul_rules::{Player, Seals, catalog::Reward};

message! {
    StoredAccount {
        1 (message, repeated) devices: Vec<StoredDevice>,
        2 (uint32) sign_ins: u32,
        3 (message, optional) transfer: Option<StoredCode>,
        4 (message, optional) ban: Option<StoredBan>,
        5 (uint64, optional) deleted_at: Option<u64>,
        6 (sint64) bought: i64,
        7 (uint64) write_debt: u64,
        8 (uint64) account_debt: u64,
        9 (uint64, optional) created_at: Option<u64>,
        10 (uint64, optional) last_seen_at: Option<u64>,
        11 (bytes = "vec", optional) secret: Option<Vec<u8>>,
        12 (message, optional) recovery: Option<StoredCode>,
        13 (message, repeated) identities: Vec<StoredIdentity>,
        14 (uint32) edition: u32,
        15 (message, repeated) seal_history: Vec<StoredSealChange>,
        16 (uint64, optional) banned_until: Option<u64>,
        17 (message, optional) ban_message: Option<StoredText>,
        18 (bool) tester: bool,
        19 (uint32) review_purchases: u32,
        20 (message, optional) refunds: Option<StoredRefunds>,
        /// End to end, oldest first.
        21 (bytes = "vec") support_keys: Vec<u8>,
        22 (string) profile_name: String,
        23 (string) profile_data: String,
        24 (message, optional) mailbox: Option<StoredMailbox>,
        /// Left out when it is what [`presumed_paid_seals`] says.
        25 (uint64, optional) paid_seals: Option<u64>,
        /// Its seals are the `shortfall` of `refunds`.
        26 (message, optional) debt: Option<StoredReward>,
        27 (message, optional) totals: Option<StoredTotals>,
        28 (uint64, optional) lost_at: Option<u64>,
        /// Left out when it equals the debt of seals.
        29 (uint64, optional) free_seals_charged: Option<u64>,
    }
}

message! {
    StoredBan known by [1] {
        1 (uint64) at: u64,
        2 (string) reason: String,
    }
}

message! {
    StoredRefunds {
        1 (uint32) count: u32,
        2 (uint64) worth: u64,
        3 (uint64) shortfall: u64,
    }
}

message! {
    StoredSealChange known by [1, 2, 3] {
        1 (uint64) at: u64,
        2 (sint64) change: i64,
        3 (uint64) balance: u64,
        4 (string) cause: String,
    }
}

/// For an account that does not store them. Free seals count as spent first, so the paid ones are as
/// many as were bought and not refunded, up to the balance.
fn presumed_paid_seals(seals: Seals, bought: i64) -> Seals {
    seals.min(Seals(bought.max(0).unsigned_abs()))
}

/// It also holds the player's paid seals and debt, which a deletion must be able to read.
pub fn encode(account: &Account, player: &Player) -> StoredAccount {
    let Account {
        devices,
        sign_ins,
        transfer,
        ban,
        deleted_at,
        bought,
        write_debt,
        account_debt,
        created_at,
        last_seen_at,
        secret,
        recovery,
        identities,
        ban_terms: BanTerms { until, message },
        tester,
        review_purchases,
        refunds,
        totals,
        lost_at,
        seal_history,
        support_keys,
        profile: Profile { name, data },
        mailbox,
        edition,
    } = account;
    StoredAccount {
        devices: devices.iter().map(encode_device).collect(),
        sign_ins: *sign_ins,
        transfer: transfer.as_ref().map(encode_code),
        ban: ban.as_ref().map(encode_ban),
        deleted_at: deleted_at.map(|at| at.0),
        bought: *bought,
        write_debt: *write_debt,
        account_debt: *account_debt,
        created_at: created_at.map(|at| at.0),
        last_seen_at: last_seen_at.map(|at| at.0),
        secret: secret.map(Vec::from),
        recovery: recovery.as_ref().map(encode_code),
        identities: identities.iter().map(encode_identity).collect(),
        edition: *edition,
        seal_history: seal_history.iter().map(encode_seal_change).collect(),
        banned_until: until.map(|at| at.0),
        ban_message: message.as_ref().map(encode_text),
        tester: *tester,
        review_purchases: *review_purchases,
        refunds: encode_refunds(*refunds, player.debt.seals),
        paid_seals: Some(player.paid_seals)
            .filter(|paid| *paid != presumed_paid_seals(player.seals, *bought))
            .map(|paid| paid.0),
        free_seals_charged: Some(player.free_seals_charged.0)
            .filter(|charged| *charged != player.debt.seals.0),
        debt: encode_reward(&Reward { seals: Seals(0), ..player.debt.clone() }),
        totals: encode_totals(totals),
        lost_at: lost_at.map(|at| at.0),
        support_keys: support_keys.concat(),
        profile_name: name.clone(),
        profile_data: data.clone(),
        mailbox: encode_mailbox(mailbox),
    }
}

/// `player` must have their seals, and gets their paid seals and debt.
pub fn decode(account: StoredAccount, player: &mut Player) -> Result<Account, Unreadable> {
    let StoredRefunds { count, worth, shortfall } = account.refunds.unwrap_or_default();
    player.debt =
        Reward { seals: Seals(amount(shortfall, "account")?), ..decode_reward(account.debt)? };
    player.free_seals_charged =
        Seals(amount(account.free_seals_charged.unwrap_or(shortfall), "account")?);
    player.paid_seals = match account.paid_seals {
        Some(paid) => Seals(paid).min(player.seals),
        None => presumed_paid_seals(player.seals, account.bought),
    };
    Ok(Account {
        devices: each(account.devices, decode_device)?,
        sign_ins: account.sign_ins,
        transfer: account.transfer.map(decode_code).transpose()?,
        ban: account.ban.map(decode_ban).transpose()?,
        deleted_at: optional_instant(account.deleted_at)?,
        bought: account.bought,
        write_debt: account.write_debt,
        account_debt: account.account_debt,
        created_at: optional_instant(account.created_at)?,
        last_seen_at: optional_instant(account.last_seen_at)?,
        secret: account.secret.map(|secret| exactly(&secret, "account")).transpose()?,
        recovery: account.recovery.map(decode_code).transpose()?,
        identities: each(account.identities, decode_identity)?,
        ban_terms: BanTerms {
            until: optional_instant(account.banned_until)?,
            message: account.ban_message.map(decode_text),
        },
        tester: account.tester,
        review_purchases: account.review_purchases,
        refunds: Refunds { count, worth },
        totals: decode_totals(account.totals)?,
        lost_at: optional_instant(account.lost_at)?,
        seal_history: each(account.seal_history, decode_seal_change)?,
        support_keys: account.support_keys.as_chunks().0.to_vec(),
        profile: Profile { name: account.profile_name, data: account.profile_data },
        mailbox: decode_mailbox(account.mailbox)?,
        edition: account.edition,
    })
}

fn encode_ban(Ban { at, reason }: &Ban) -> StoredBan {
    StoredBan { at: at.0, reason: reason.clone() }
}

fn decode_ban(ban: StoredBan) -> Result<Ban, Unreadable> {
    Ok(Ban { at: instant(ban.at)?, reason: ban.reason })
}

fn encode_refunds(Refunds { count, worth }: Refunds, debt: Seals) -> Option<StoredRefunds> {
    let refunds = StoredRefunds { count, worth, shortfall: debt.0 };
    (refunds != StoredRefunds::default()).then_some(refunds)
}

fn encode_seal_change(SealChange { at, change, balance, cause }: &SealChange) -> StoredSealChange {
    StoredSealChange { at: at.0, change: *change, balance: *balance, cause: cause.clone() }
}

fn decode_seal_change(stored: StoredSealChange) -> Result<SealChange, Unreadable> {
    let StoredSealChange { at, change, balance, cause } = stored;
    Ok(SealChange { at: instant(at)?, change, balance, cause })
}

message! {
    StoredMailbox {
        1 (message, repeated) unclaimed: Vec<StoredMail>,
        2 (uint32) received: u32,
        /// The expiry of each claimed broadcast, by its number.
        3 (message, optional) claimed: Option<Counts>,
        4 (message, repeated) set_aside: Vec<StoredMail>,
    }
}

fn encode_mailbox(mailbox: &Mailbox) -> Option<StoredMailbox> {
    if *mailbox == Mailbox::default() {
        return None;
    }
    let Mailbox { unclaimed, received, claimed, set_aside } = mailbox;
    let expiries = claimed.iter().map(|(number, expires_at)| (*number, expires_at.0));
    Some(StoredMailbox {
        unclaimed: unclaimed.iter().map(encode_mail).collect(),
        received: *received,
        set_aside: set_aside.iter().map(encode_mail).collect(),
        claimed: encode_counts(&expiries.collect()),
    })
}

fn decode_mailbox(mailbox: Option<StoredMailbox>) -> Result<Mailbox, Unreadable> {
    let mailbox = mailbox.unwrap_or_default();
    let expiries = decode_counts(mailbox.claimed)?.into_iter();
    let claimed = expiries.map(|(number, expires_at)| Ok((number, instant(expires_at)?)));
    Ok(Mailbox {
        unclaimed: each(mailbox.unclaimed, decode_mail)?,
        received: mailbox.received,
        set_aside: each(mailbox.set_aside, decode_mail)?,
        claimed: claimed.collect::<Result<_, _>>()?,
    })
}
