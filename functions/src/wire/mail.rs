//! Letters, and the texts that operators write for players.

use std::collections::BTreeMap;

use maeul_rules::Catalog;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts;
use crate::{
    base::{
        Problem,
        mail::{Letter, MailId},
        text::Text,
    },
    services::{mail, opened::Opened},
};

const MAX_TITLE_CHARS: usize = 80;
const MAX_BODY_CHARS: usize = 1000;
/// A ban's is kept in the player's item.
const MAX_MESSAGE_CHARS: usize = 200;

/// A text for players, in both languages: up to 80 characters for a title, 200 for a message and 1,000 for a body.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct WrittenText {
    #[schema(min_length = 1, max_length = 1000)]
    ko: String,
    #[schema(min_length = 1, max_length = 1000)]
    en: String,
}

impl WrittenText {
    pub fn title(&self) -> Result<Text, Problem> {
        self.within(MAX_TITLE_CHARS, "title")
    }

    pub fn body(&self) -> Result<Text, Problem> {
        self.within(MAX_BODY_CHARS, "body")
    }

    pub fn message(&self) -> Result<Text, Problem> {
        self.within(MAX_MESSAGE_CHARS, "message")
    }

    fn within(&self, limit: usize, field: &str) -> Result<Text, Problem> {
        let text = Text { ko: self.ko.trim().to_owned(), en: self.en.trim().to_owned() };
        for (language, written) in [("ko", &text.ko), ("en", &text.en)] {
            if !(1..=limit).contains(&written.chars().count()) {
                let detail = format!("{field}.{language}: must have 1 to {limit} characters");
                return Err(Problem::invalid(detail));
            }
        }
        Ok(text)
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Letter)]
pub struct LetterView<'a> {
    /// What `/v1/claim-mail` takes.
    id: String,
    title: &'a Text,
    #[schema(required)]
    body: Option<&'a Text>,
    gold: u64,
    seals: u64,
    items: BTreeMap<&'a str, u64>,
    sent_at: u64,
    /// From then on it cannot be claimed.
    expires_at: u64,
}

impl<'a> LetterView<'a> {
    pub fn claimable(opened: &'a Opened) -> Vec<Self> {
        let letters = mail::claimable(&opened.record.account, &opened.live, opened.now);
        letters.into_iter().map(|(id, one)| Self::new(&opened.data.catalog, id, one)).collect()
    }

    pub fn new(catalog: &'a Catalog, id: MailId, letter: &'a Letter) -> Self {
        Self {
            id: id.to_string(),
            title: &letter.title,
            body: letter.body.as_ref(),
            gold: letter.gift.gold.0,
            seals: letter.gift.seals.0,
            items: counts(catalog, &letter.gift.items),
            sent_at: letter.sent_at.0,
            expires_at: letter.expires_at.0,
        }
    }
}
