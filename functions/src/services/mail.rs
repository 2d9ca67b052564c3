//! Sending letters, and claiming them.

use maeul_rules::{
    Command, Millis, Timestamp,
    catalog::{Items, Reward},
};

use super::writer::draft::{Change, Draft};
use crate::base::{
    Code, Problem,
    account::Account,
    live::Live,
    mail::{Letter, MailId},
    text::Text,
};

const DAY: u64 = 24 * 60 * 60 * 1000;
const DEFAULT_LIFE: Millis = Millis(30 * DAY);
const LONGEST_LIFE: Millis = Millis(366 * DAY);
/// Letters to one player are in their item, where every KB is billed on every write.
const OWN_LETTERS: Room = Room { letters: 10, text_bytes: 6 * 1024 };
/// Letters to everyone are in every reply to a player who has not claimed them.
const LETTERS_TO_ALL: Room = Room { letters: 20, text_bytes: 32 * 1024 };

struct Room {
    letters: usize,
    text_bytes: usize,
}

/// A letter that has not been sent yet.
pub(crate) struct Unsent {
    pub title: Text,
    pub body: Option<Text>,
    pub gift: Reward,
    pub expires_at: Option<Timestamp>,
}

/// The letters that this player can claim, oldest first.
pub(crate) fn claimable<'a>(
    account: &'a Account,
    live: &'a Live,
    now: Timestamp,
) -> Vec<(MailId, &'a Letter)> {
    let own = account.mailbox.letters.iter().map(|letter| (MailId::Own(letter.number), letter));
    let to_all = (live.letters.iter())
        .filter(|_| account.deleted_at.is_none())
        .filter(|letter| account.created_at.is_none_or(|joined| joined <= letter.sent_at))
        .filter(|letter| !account.mailbox.claimed.contains_key(&letter.number))
        .map(|letter| (MailId::All(letter.number), letter));
    let mut letters: Vec<_> = own.chain(to_all).filter(|(_, one)| now < one.expires_at).collect();
    letters.sort_by_key(|(_, letter)| letter.sent_at);
    letters
}

pub(super) fn claim(draft: &mut Draft, id: MailId) -> Result<Change, Problem> {
    let letters = claimable(&draft.record.account, &draft.live, draft.now());
    let (_, letter) = letters.into_iter().find(|(one, _)| *one == id).ok_or(Code::UnknownMail)?;
    let expires_at = letter.expires_at;
    if letter.gift.items.keys().any(|item| draft.data.catalog.items.get(*item).is_none()) {
        return Err(Problem::new(Code::UnknownItem, "the catalog no longer has one of its gifts"));
    }
    let grant = Command::Grant { reward: letter.gift.clone(), warehouse: Items::new() };
    let change = draft.apply(&grant)?;
    let mailbox = &mut draft.record.account.mailbox;
    match id {
        MailId::Own(number) => mailbox.letters.retain(|letter| letter.number != number),
        MailId::All(number) => drop(mailbox.claimed.insert(number, expires_at)),
    }
    Ok(Change { changed: true, ..change })
}

/// A letter from the very millisecond of a sign-up may still be older than the player.
pub(super) fn pass_over_earlier_letters(account: &mut Account, live: &Live, now: Timestamp) {
    for letter in live.letters.iter().filter(|letter| letter.sent_at >= now) {
        account.mailbox.claimed.insert(letter.number, letter.expires_at);
    }
}

pub(crate) fn send_to_one(draft: &mut Draft, unsent: Unsent) -> Result<Change, Problem> {
    draft.require_not_deleted()?;
    let now = draft.now();
    let mailbox = &mut draft.record.account.mailbox;
    mailbox.received = mailbox.received.saturating_add(1);
    mailbox.letters.push(unsent.sent(mailbox.received, now)?);
    OWN_LETTERS.require(&mailbox.letters)?;
    Ok(Change::account(true))
}

/// Gives the letter's number.
pub(crate) fn send_to_all(live: &mut Live, unsent: Unsent, now: Timestamp) -> Result<u32, Problem> {
    live.letters.retain(|letter| now < letter.expires_at);
    live.letters_sent = live.letters_sent.saturating_add(1);
    live.letters.push(unsent.sent(live.letters_sent, now)?);
    LETTERS_TO_ALL.require(&live.letters)?;
    Ok(live.letters_sent)
}

/// Those who have claimed it keep what they got.
pub(crate) fn withdraw(live: &mut Live, number: u32) -> Result<u32, Problem> {
    if !(1..=live.letters_sent).contains(&number) {
        return Err(Code::UnknownMail.into());
    }
    live.letters.retain(|letter| letter.number != number);
    Ok(number)
}

impl Unsent {
    fn sent(self, number: u32, now: Timestamp) -> Result<Letter, Problem> {
        let Self { title, body, gift, expires_at } = self;
        let expires_at = expires_at.unwrap_or(now + DEFAULT_LIFE);
        if expires_at <= now || expires_at > now + LONGEST_LIFE {
            return Err(Problem::invalid("expiresAt: must be in the next 366 days"));
        }
        Ok(Letter { number, title, body, gift, sent_at: now, expires_at })
    }
}

impl Room {
    fn require(&self, kept: &[Letter]) -> Result<(), Problem> {
        let Self { letters, text_bytes } = *self;
        if kept.len() > letters || kept.iter().map(Letter::text_bytes).sum::<usize>() > text_bytes {
            let limit =
                format!("there is room for {letters} letters and {text_bytes} bytes of text");
            return Err(Problem::new(Code::MailboxFull, limit));
        }
        Ok(())
    }
}
