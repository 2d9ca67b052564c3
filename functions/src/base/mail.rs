//! Letters from the studio. A letter to one player is in their item. A letter
//! to everyone is stored once, and a player's item only notes that it is claimed.

use std::{collections::BTreeMap, fmt, str::FromStr};

use maeul_rules::{Timestamp, catalog::Reward};

use super::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Letter {
    /// Counted from 1, apart for each player and for the letters to everyone.
    pub number: u32,
    pub title: Text,
    pub body: Option<Text>,
    pub gift: Reward,
    pub sent_at: Timestamp,
    pub expires_at: Timestamp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mailbox {
    /// The unclaimed letters to this player alone.
    pub(crate) letters: Vec<Letter>,
    /// How many of those there have ever been.
    pub(crate) received: u32,
    /// The letters to everyone that cannot be claimed again, each with its expiry.
    pub(crate) claimed: BTreeMap<u32, Timestamp>,
}

/// `own-3` or `all-12`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MailId {
    Own(u32),
    All(u32),
}

impl Letter {
    pub fn text_bytes(&self) -> usize {
        self.title.bytes() + self.body.as_ref().map_or(0, Text::bytes)
    }
}

impl Mailbox {
    /// A player's time never goes back, so a letter that has expired needs no note.
    pub(crate) fn expire(&mut self, now: Timestamp) {
        self.letters.retain(|letter| now < letter.expires_at);
        self.claimed.retain(|_, expires_at| now < *expires_at);
    }

    pub(crate) fn without_letters(&self) -> Self {
        Self { letters: Vec::new(), ..self.clone() }
    }
}

impl fmt::Display for MailId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(number) => write!(formatter, "own-{number}"),
            Self::All(number) => write!(formatter, "all-{number}"),
        }
    }
}

impl FromStr for MailId {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (kind, number) = text.split_once('-').ok_or(())?;
        let number = number.parse().map_err(drop)?;
        match kind {
            "own" => Ok(Self::Own(number)),
            "all" => Ok(Self::All(number)),
            _ => Err(()),
        }
    }
}
