//! Private parsers, exposed for `tests/fuzz`. Test builds compile it too, so that it cannot go stale.

use crate::{
    Request,
    ads::callback::Callback,
    coupons::code::{Code, Serial},
    http::preference::Preference,
    live::config::ClientVersion,
    player::secrets::{Token, TransferCode},
    store::SavedGame,
};

/// The token that this text is read as, written out again.
pub fn token(text: &str) -> Option<String> {
    Token::parse(text).map(|token| token.reveal())
}

/// The code that this text is read as, written out again.
pub fn transfer_code(text: &str) -> Option<String> {
    TransferCode::parse(text).map(|code| code.reveal())
}

pub fn is_client_version(text: &str) -> bool {
    ClientVersion::parse(text).is_some()
}

pub fn is_export(text: &str) -> bool {
    SavedGame::decode(text).is_ok()
}

/// The serial code that this text is read as, written out again.
pub fn serial_code(text: &str) -> Option<String> {
    Serial::parse(&Code::typed(text)?).map(|serial| serial.reveal())
}

/// What Google would have signed, and the ad unit and the transaction that are read from this query.
pub fn ad_callback(query: &str) -> Option<(Vec<u8>, [String; 2])> {
    let Callback { signed, ad_unit, transaction_id, .. } = Callback::parse(query).ok()?;
    Some((signed, [ad_unit, transaction_id]))
}

/// Whether this `Prefer` header gets the whole player.
pub fn prefers_whole_player(header: &str) -> bool {
    let mut request = Request::default();
    request
        .headers
        .extend(header.parse().ok().map(|it| (http::HeaderName::from_static("prefer"), it)));
    Preference::of(&request) == Preference::Whole
}
