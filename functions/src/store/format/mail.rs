//! Letters, and the texts that operators write.

use maeul_rules::{Gold, Seals, catalog::Reward};

use super::{
    checks::{Unreadable, amount, each, instant},
    lists::{Counts, decode_counts, encode_counts},
    message::message,
};
use crate::base::{
    mail::{Letter, Mailbox},
    text::Text,
};

message! {
    StoredText {
        1 (string) ko: String,
        2 (string) en: String,
    }
}

message! {
    StoredLetter known by [1] {
        1 (uint32) number: u32,
        2 (message, optional) title: Option<StoredText>,
        3 (message, optional) body: Option<StoredText>,
        4 (uint64) gold: u64,
        5 (uint64) seals: u64,
        6 (message, optional) items: Option<Counts>,
        7 (uint64) sent_at: u64,
        8 (uint64) expires_at: u64,
    }
}

message! {
    StoredMailbox {
        1 (message, repeated) letters: Vec<StoredLetter>,
        2 (uint32) received: u32,
        /// The expiry of each claimed letter to everyone, by its number.
        3 (message, optional) claimed: Option<Counts>,
    }
}

pub fn encode_text(Text { ko, en }: &Text) -> StoredText {
    StoredText { ko: ko.clone(), en: en.clone() }
}

pub fn decode_text(StoredText { ko, en }: StoredText) -> Text {
    Text { ko, en }
}

pub fn encode_letter(letter: &Letter) -> StoredLetter {
    let Letter { number, title, body, gift, sent_at, expires_at } = letter;
    let Reward { gold, seals, items } = gift;
    StoredLetter {
        number: *number,
        title: Some(encode_text(title)),
        body: body.as_ref().map(encode_text),
        gold: gold.0,
        seals: seals.0,
        items: encode_counts(items),
        sent_at: sent_at.0,
        expires_at: expires_at.0,
    }
}

pub fn decode_letter(letter: StoredLetter) -> Result<Letter, Unreadable> {
    Ok(Letter {
        number: letter.number,
        title: decode_text(letter.title.unwrap_or_default()),
        body: letter.body.map(decode_text),
        gift: Reward {
            gold: Gold(amount(letter.gold, "mail")?),
            seals: Seals(amount(letter.seals, "mail")?),
            items: decode_counts(letter.items)?,
        },
        sent_at: instant(letter.sent_at)?,
        expires_at: instant(letter.expires_at)?,
    })
}

pub fn encode_mailbox(mailbox: &Mailbox) -> Option<StoredMailbox> {
    if *mailbox == Mailbox::default() {
        return None;
    }
    let Mailbox { letters, received, claimed } = mailbox;
    let expiries = claimed.iter().map(|(number, expires_at)| (*number, expires_at.0));
    Some(StoredMailbox {
        letters: letters.iter().map(encode_letter).collect(),
        received: *received,
        claimed: encode_counts(&expiries.collect()),
    })
}

pub fn decode_mailbox(mailbox: Option<StoredMailbox>) -> Result<Mailbox, Unreadable> {
    let mailbox = mailbox.unwrap_or_default();
    let expiries = decode_counts(mailbox.claimed)?.into_iter();
    let claimed = expiries.map(|(number, expires_at)| Ok((number, instant(expires_at)?)));
    Ok(Mailbox {
        letters: each(mailbox.letters, decode_letter)?,
        received: mailbox.received,
        claimed: claimed.collect::<Result<_, _>>()?,
    })
}
