//! The query of AdMob's callback.

use data_encoding::BASE64URL_NOPAD;
use maeul_api::Problem;
use maeul_rules::Timestamp;
use percent_encoding::percent_decode_str;

use crate::http::{
    call::Call,
    handler::{Input, Shape},
};

const MAX_QUERY_BYTES: usize = 4096;

/// Nothing in it is true until its signature has been verified.
pub struct Callback {
    /// What Google signs: the query before `&signature=`, percent-decoded.
    pub signed: Vec<u8>,
    pub signature: Vec<u8>,
    pub key_id: u64,
    /// The digits after the `/` of an ad unit's id.
    pub ad_unit: String,
    pub transaction_id: String,
    pub watched_at: Timestamp,
    /// The app chooses these two.
    pub user_id: Option<String>,
    pub custom_data: Option<String>,
}

impl Input for Callback {
    fn describe(shape: &mut Shape) {
        shape.query = &[
            "ad_unit",
            "custom_data",
            "timestamp",
            "transaction_id",
            "user_id",
            "signature",
            "key_id",
        ];
    }

    fn read(call: &Call<'_>) -> Result<Self, Problem> {
        Self::parse(&call.request.query).map_err(Problem::invalid)
    }
}

impl Callback {
    pub fn parse(query: &str) -> Result<Self, String> {
        const NO_ENDING: &str = "the query must end with signature and key_id";
        if query.len() > MAX_QUERY_BYTES {
            return Err(format!("the query is over {MAX_QUERY_BYTES} bytes"));
        }
        let (content, ending) = query.rsplit_once("&signature=").ok_or(NO_ENDING)?;
        let (signature, key_id) = ending.split_once("&key_id=").ok_or(NO_ENDING)?;
        let signature = BASE64URL_NOPAD.decode(decoded(signature).trim_end_matches('=').as_bytes());

        // The signature does not tell an `&` from a `%26`. So what Google vouches for is read from
        // the decoded text, where an app's own `custom_data` cannot stand in for it.
        let text = decoded(content);
        let vouched = |name| match Vec::from_iter(values(&text, name)).as_slice() {
            [only] => Ok((*only).to_owned()),
            _ => Err(format!("the query must have {name} once")),
        };
        let timestamp = vouched("timestamp")?.parse().or(Err("timestamp is not a number"))?;
        Ok(Self {
            signed: percent_decode_str(content).collect(),
            signature: signature.or(Err("signature is not base64url"))?,
            key_id: key_id.parse().or(Err("key_id is not a number"))?,
            ad_unit: vouched("ad_unit")?,
            transaction_id: vouched("transaction_id")?,
            watched_at: instant(timestamp),
            user_id: values(content, "user_id").next().map(decoded),
            custom_data: values(content, "custom_data").next().map(decoded),
        })
    }
}

fn values<'a>(query: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    query.split('&').filter_map(move |pair| pair.strip_prefix(name)?.strip_prefix('='))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Callbacks have milliseconds. The example in AdMob's document has microseconds.
fn instant(timestamp: u64) -> Timestamp {
    let millis = if timestamp > Timestamp::MAX.0 { timestamp / 1000 } else { timestamp };
    Timestamp(millis).min(Timestamp::MAX)
}
