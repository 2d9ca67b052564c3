//! The `state` and the `tables` of a reply, from which a predictor renders the player.
//!
//! Neither is stored on the server, and only a predictor of the same [`RULES_VERSION`] reads them.
//! Each is Base64 of that version, the content and a checksum, so that nothing foreign or damaged
//! reaches the rules, which trust a compiled catalog.

use adler2::adler32_slice;
use data_encoding::BASE64;
use maeul_rules::{Catalog, Player, Timestamp};
use prost::Message;

use super::{
    checks::{Unreadable, each},
    game::{StoredPlayer, decode_player, encode_player},
    mail::{StoredMail, decode_mail, encode_mail},
    message::message,
};
use crate::{
    RULES_VERSION,
    mail::{Mail, MailId},
    views::{PlayerState, Profile},
};

message! {
    SentState {
        1 (string) catalog_version: String,
        2 (uint32) edition: u32,
        3 (string) id: String,
        4 (message, optional) player: Option<StoredPlayer>,
        5 (string) profile_name: String,
        6 (string) profile_data: String,
        7 (message, repeated) mail: Vec<SentMail>,
    }
}

message! {
    SentMail known by [1] {
        1 (string) id: String,
        2 (message, optional) mail: Option<StoredMail>,
    }
}

message! {
    SentTables {
        1 (string) version: String,
        2 (bytes = "vec") catalog: Vec<u8>,
    }
}

/// A player as a phone knows them.
#[derive(Clone, Debug)]
pub struct State {
    pub catalog_version: String,
    pub edition: u32,
    pub id: String,
    pub game: Player,
    pub profile: Profile,
    /// What could be claimed at the time of the reply, oldest first.
    pub mail: Vec<(MailId, Mail)>,
}

pub struct Tables {
    pub version: String,
    pub catalog: Catalog,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is for rules version {0}, and this predictor has {RULES_VERSION}")]
    OtherRules(String),
    #[error("it is damaged")]
    Damaged,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

pub fn encode_state(player: &PlayerState<'_>, catalog_version: &str, edition: u32) -> String {
    let PlayerState { id, game, profile: Profile { name, data }, mail } = player;
    let mail = mail.iter();
    wrap(&SentState {
        catalog_version: catalog_version.to_owned(),
        edition,
        id: (*id).to_owned(),
        player: Some(encode_player(&Player::clone(game).without_secrets())),
        profile_name: name.clone(),
        profile_data: data.clone(),
        mail: mail
            .map(|(id, mail)| SentMail { id: id.to_string(), mail: Some(encode_mail(mail)) })
            .collect(),
    })
}

pub fn encode_tables(catalog: &Catalog, version: &str) -> String {
    let catalog = catalog.clone().without_texts().to_bytes();
    wrap(&SentTables { version: version.to_owned(), catalog })
}

impl State {
    pub fn decode(text: &str) -> Result<Self, DecodeError> {
        let sent: SentState = unwrap(text)?;
        let mail = each(sent.mail, |SentMail { id, mail }| {
            let id = id.parse().map_err(|()| Unreadable::Damaged("mail"))?;
            Ok((id, decode_mail(mail.unwrap_or_default())?))
        });
        Ok(Self {
            catalog_version: sent.catalog_version,
            edition: sent.edition,
            id: sent.id,
            game: decode_player(sent.player.unwrap_or_default())?,
            profile: Profile { name: sent.profile_name, data: sent.profile_data },
            mail: mail?,
        })
    }

    pub fn at(&self, now: Timestamp) -> PlayerState<'_> {
        let claimable = self.mail.iter().filter(|(_, mail)| now < mail.expires_at);
        let mail = claimable.map(|(id, mail)| (*id, mail)).collect();
        PlayerState { id: &self.id, game: &self.game, profile: &self.profile, mail }
    }
}

impl Tables {
    pub fn decode(text: &str) -> Result<Self, DecodeError> {
        let SentTables { version, catalog } = unwrap(text)?;
        let catalog = Catalog::from_bytes(&catalog).map_err(|_| DecodeError::Damaged)?;
        Ok(Self { version, catalog })
    }
}

fn wrap(message: &impl Message) -> String {
    let mut bytes = [RULES_VERSION.as_bytes(), &message.encode_to_vec()].concat();
    bytes.extend(adler32_slice(&bytes).to_le_bytes());
    BASE64.encode(&bytes)
}

fn unwrap<M: Message + Default>(text: &str) -> Result<M, DecodeError> {
    let bytes = BASE64.decode(text.as_bytes()).map_err(|_| DecodeError::Damaged)?;
    let (version, content) = (bytes.split_last_chunk())
        .filter(|(checked, sum)| adler32_slice(checked) == u32::from_le_bytes(**sum))
        .and_then(|(checked, _)| checked.split_at_checked(RULES_VERSION.len()))
        .ok_or(DecodeError::Damaged)?;
    if version != RULES_VERSION.as_bytes() {
        return Err(DecodeError::OtherRules(String::from_utf8_lossy(version).into_owned()));
    }
    M::decode(content).map_err(|_| DecodeError::Damaged)
}
