//! How a repeat is told from a new request.

use crate::base::{
    Code, Problem,
    record::{Mark, Receipt, Record},
    secrets::{digest, random},
};

/// Where a [`Mark`] passes from the key's hash to the request's, and from that to chance.
const KEY_END: usize = 6;
const REQUEST_END: usize = 9;

/// What one request's write will be known by.
pub(crate) struct Idempotency {
    pub mark: Mark,
    pub keyed: bool,
    /// The version that the client held when it first sent the key.
    since: Option<u64>,
}

/// A request with an `Idempotency-Key`.
pub(crate) struct KeyedRequest<'a> {
    pub key: &'a [u8],
    pub since: Option<u64>,
    /// Support's keys and the player's are kept apart.
    pub by_support: bool,
    pub action: &'a str,
    pub body: &'a str,
}

impl Idempotency {
    pub fn unkeyed() -> Result<Self, Problem> {
        Ok(Self { mark: Mark(random()?), keyed: false, since: None })
    }

    pub fn keyed(request: &KeyedRequest<'_>) -> Result<Self, Problem> {
        let key = digest(&[&[u8::from(request.by_support)], request.key]);
        let content = digest(&[request.action.as_bytes(), request.body.as_bytes()]);
        let mut mark = Mark(random()?);
        mark.0[..KEY_END].copy_from_slice(&key[..KEY_END]);
        mark.0[KEY_END..REQUEST_END].copy_from_slice(&content[KEY_END..REQUEST_END]);
        Ok(Self { mark, keyed: true, since: request.since })
    }

    pub fn key_hash(&self) -> [u8; KEY_END] {
        std::array::from_fn(|index| self.mark.0[index])
    }

    /// Whether an earlier copy of this request left this mark. An error when
    /// another request left it under the same key.
    pub fn is_repeat_of(&self, mark: Mark) -> Result<bool, Problem> {
        let same_up_to = |end: usize| mark.0[..end] == self.mark.0[..end];
        let same_key = self.keyed && same_up_to(KEY_END);
        if same_key && !same_up_to(REQUEST_END) {
            return Err(Code::IdempotencyKeyReused.into());
        }
        Ok(same_key)
    }

    /// The receipt of an earlier copy of this request. An error when such a
    /// receipt may have been forgotten.
    pub fn earlier<'r>(&self, record: &'r Record) -> Result<Option<&'r Receipt>, Problem> {
        for receipt in &record.receipts {
            if self.is_repeat_of(receipt.mark)? {
                return Ok(Some(receipt));
            }
        }
        let unknown = |why: String| Problem::new(Code::OutcomeUnknown, why + "; read the player");
        if self.keyed && record.account.support_keys.contains(&self.key_hash()) {
            return Err(unknown("a change with this key has already been made".to_owned()));
        }
        match self.since {
            Some(since) if since < record.forgotten_through() => {
                Err(unknown(format!("writes after version {since} have been forgotten")))
            }
            // Only after a restore of the table from a backup.
            Some(since) if since > record.version => {
                Err(unknown(format!("the player has not reached version {since}")))
            }
            _ => Ok(None),
        }
    }
}
