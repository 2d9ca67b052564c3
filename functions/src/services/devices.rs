//! A guest's ways in: devices, the codes that sign one in, and linked identities.

use maeul_rules::{Millis, Timestamp};

use super::{
    caller::Caller,
    writer::draft::{Change, Draft},
};
use crate::base::{
    Code, Problem,
    account::{Identity, Transfer},
    record::{Record, SecretHash},
    secrets::{Salt, Token, TransferCode, digest},
};

/// How long a player's own transfer code lasts, and how long any redemption can be repeated.
pub(crate) const CODE_LIFE: Millis = Millis(15 * 60 * 1000);
/// As many as a deployment can have providers.
const MAX_IDENTITIES: usize = 8;

/// What a code is made from. Only the salt is stored, and only the caller knows the secret.
pub(crate) struct CodeSource {
    pub salt: Salt,
    pub callers_secret: Vec<u8>,
}

impl CodeSource {
    pub fn issue(&self, record: &Record, expires_at: Timestamp) -> Transfer {
        let code = TransferCode::derive(&record.id, &self.salt, &self.callers_secret);
        Transfer { code: code.hash(), salt: self.salt, expires_at, redeemed: false }
    }

    /// Derived again from what is stored, which is also all that a replay has.
    pub fn reveal(&self, record: &Record, kept: &Transfer) -> Result<String, Problem> {
        let code = TransferCode::derive(&record.id, &kept.salt, &self.callers_secret);
        if kept.redeemed || !code.hash().matches(&kept.code) {
            return Err(Code::TransferCodeGone.into());
        }
        Ok(code.reveal())
    }
}

/// Signs a device in with a transfer or recovery code.
pub(crate) fn redeem(
    draft: &mut Draft,
    code: &TransferCode,
    callers_secret: &[u8],
) -> Result<Change, Problem> {
    let now = draft.now();
    let token = token_of_code(&draft.record, code, callers_secret)?.hash();
    let account = &mut draft.record.account;
    let mut codes = account.transfer.iter_mut().chain(&mut account.recovery);
    let kept =
        codes.find(|kept| kept.code.matches(&code.hash())).ok_or(Code::InvalidTransferCode)?;
    if kept.redeemed {
        // Only the same key gives the token that the first redemption stored.
        account.device(&token).ok_or(Code::InvalidTransferCode)?;
        return Ok(Change::account(false));
    }
    kept.redeemed = true;
    kept.expires_at = now + CODE_LIFE;
    account.sign_in(token, now);
    Ok(Change::account(true))
}

pub(crate) fn token_of_code(
    record: &Record,
    code: &TransferCode,
    callers_secret: &[u8],
) -> Result<Token, Problem> {
    let mut codes = record.account.transfer.iter().chain(&record.account.recovery);
    let kept =
        codes.find(|kept| kept.code.matches(&code.hash())).ok_or(Code::InvalidTransferCode)?;
    Ok(code.token(&kept.salt, callers_secret))
}

/// The same ID token and key give the same device token, so a repeat adds no device.
pub(crate) fn token_of_identity(record: &Record, id_token: &str, callers_secret: &[u8]) -> Token {
    let secret = digest(&[b"sign-in", &record.secret(), id_token.as_bytes(), callers_secret]);
    Token { player: record.id.clone(), secret }
}

pub(crate) fn sign_in(draft: &mut Draft, token: &Token) -> Change {
    let now = draft.now();
    let account = &mut draft.record.account;
    let is_new = account.device(&token.hash()).is_none();
    if is_new {
        account.sign_in(token.hash(), now);
    }
    Change::account(is_new)
}

/// Signs out the device with this number, or with none, the caller's.
pub(crate) fn sign_out(
    draft: &mut Draft,
    caller: &Caller,
    device: Option<u32>,
) -> Result<Change, Problem> {
    let own = caller.device(&draft.record);
    let leaving = device.or(own);
    let account = &mut draft.record.account;
    let place = account.devices.iter().position(|device| Some(device.id) == leaving);
    account.devices.remove(place.ok_or(Code::UnknownDevice)?);
    account.transfer = None;
    // A device that is being shut out may have asked for the recovery code.
    if leaving != own {
        account.recovery = None;
    }
    let has_a_way_back = account.has_recovery_code() || !account.identities.is_empty();
    if account.devices.is_empty() && !has_a_way_back {
        return Err(Code::LastDevice.into());
    }
    Ok(Change::shutting_out(true))
}

pub(crate) fn sign_out_others(draft: &mut Draft, caller: &Caller) -> Change {
    let kept = caller.device(&draft.record);
    let account = &mut draft.record.account;
    let before = account.clone();
    account.sign_out_all_but(kept);
    Change::shutting_out(*account != before)
}

/// The writer claims the identity's own item in the same transaction.
pub(crate) fn link(draft: &mut Draft, provider: &str, hash: SecretHash) -> Result<Change, Problem> {
    let linked_at = draft.now();
    let account = &mut draft.record.account;
    if account.has_identity(&hash) {
        return Ok(Change::account(false));
    }
    let identities = &mut account.identities;
    if identities.len() >= MAX_IDENTITIES || identities.iter().any(|one| one.provider == provider) {
        return Err(Code::AlreadyLinked.into());
    }
    identities.push(Identity { provider: provider.to_owned(), hash, linked_at });
    Ok(Change::account(true))
}

pub(crate) fn unlink(draft: &mut Draft, provider: &str) -> Change {
    let identities = &mut draft.record.account.identities;
    let linked = identities.len();
    identities.retain(|identity| identity.provider != provider);
    Change::shutting_out(identities.len() < linked)
}
