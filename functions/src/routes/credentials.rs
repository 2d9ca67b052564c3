//! What a request's headers and path say of who sent it, and of whether it is a repeat.

use super::route::{Access, Call};
use crate::{
    base::{
        Code, Problem, json,
        live::ClientVersion,
        record::PlayerId,
        request::Request,
        secrets::{self, Token},
        settings::SignIn,
    },
    services::{
        caller::{Caller, Proof, no_such_player},
        idempotency::{Idempotency, KeyedRequest},
    },
};

const MAX_KEY_BYTES: usize = 255;

/// The checks that need no item. They run before every handler, so that none can forget them.
pub(crate) fn check_gate(call: &Call<'_>) -> Result<(), Problem> {
    if call.access == Access::Admin && call.request.operator.is_none() {
        return Err(Problem::new(Code::Forbidden, "support routes need a request signed for IAM"));
    }
    if call.access == Access::Webhook {
        let sent = call.request.header("authorization").unwrap_or_default();
        let expected = call.context.settings().webhook_auth.as_ref();
        if !expected.is_some_and(|expected| expected.accepts(&sent)) {
            return Err(Code::Unauthorized.into());
        }
    }
    Ok(())
}

/// Holds `Maeul-Client: <platform>/<version>` to its platform's minimum. A
/// client that is too old can still read the status, which tells it what to do.
pub(crate) fn check_client(call: &Call<'_>) -> Result<(), Problem> {
    if matches!(call.access, Access::Public | Access::Admin | Access::Webhook) {
        return Ok(());
    }
    let Some(header) = call.request.header("maeul-client") else { return Ok(()) };
    let first = header.split(',').next().unwrap_or_default().trim();
    let (platform, version) = first.split_once('/').unwrap_or((first, ""));
    let minimums = &call.context.live.status.min_client;
    let Some(minimum) = minimums.get(&platform.to_ascii_lowercase()) else { return Ok(()) };
    let version = ClientVersion::parse(version)
        .ok_or_else(|| Problem::invalid("Maeul-Client must be like ios/1.2.0"))?;
    if Some(version) < ClientVersion::parse(minimum) {
        return Err(Problem::new(Code::UpdateRequired, format!("{platform} needs {minimum}")));
    }
    Ok(())
}

pub(super) fn parameter<'a>(call: &'a Call<'_>, index: usize) -> &'a str {
    call.parameters.get(index).map_or("", String::as_str)
}

/// The player is whoever the credentials say, or for support the one in the path.
pub(super) fn caller(call: &Call<'_>) -> Result<Caller, Problem> {
    let sign_in = call.context.settings().sign_in;
    if call.access == Access::Admin {
        let id = PlayerId::typed(sign_in, parameter(call, 0)).ok_or_else(no_such_player)?;
        return Ok(Proof::Support(id).into());
    }
    let proof = match sign_in {
        SignIn::Guest => bearer_token(call.request).map(Proof::Device),
        SignIn::Oidc => {
            let subject = call.request.subject.as_deref();
            subject.and_then(|subject| PlayerId::new(sign_in, subject)).map(Proof::Subject)
        }
    };
    Ok(Caller {
        proof: proof.ok_or(Code::Unauthorized)?,
        despite_ban: call.access == Access::Owner,
    })
}

fn bearer_token(request: &Request) -> Option<Token> {
    let header = String::from_utf8(request.single_header("authorization").ok()??).ok()?;
    let (scheme, token) = header.split_once(' ')?;
    if !scheme.eq_ignore_ascii_case("bearer") {
        return None;
    }
    Token::parse(token.trim())
}

pub(super) fn idempotency(call: &Call<'_>) -> Result<Idempotency, Problem> {
    let since = since(call.request)?;
    let Some(key) = key(call.request)? else {
        return match since {
            Some(_) => Err(Problem::invalid("Idempotency-Since needs an Idempotency-Key")),
            None => Idempotency::unkeyed(),
        };
    };
    Idempotency::keyed(&KeyedRequest {
        key: &key,
        since,
        by_support: call.access == Access::Admin,
        action: call.context.action,
        body: &json::canonical(call.request.json_text()),
    })
}

/// What lets a repeat, and nobody else, arrive at the same secret.
pub(super) fn key_or_random(request: &Request) -> Result<Vec<u8>, Problem> {
    match key(request)? {
        Some(key) => Ok(key),
        None => Ok(secrets::random::<32>()?.to_vec()),
    }
}

fn key(request: &Request) -> Result<Option<Vec<u8>>, Problem> {
    match request.single_header("Idempotency-Key")? {
        Some(key) if !(1..=MAX_KEY_BYTES).contains(&key.len()) => {
            Err(Problem::invalid(format!("Idempotency-Key must have 1 to {MAX_KEY_BYTES} bytes")))
        }
        key => Ok(key),
    }
}

fn since(request: &Request) -> Result<Option<u64>, Problem> {
    let Some(bytes) = request.single_header("Idempotency-Since")? else { return Ok(None) };
    let text = String::from_utf8_lossy(&bytes);
    // A client that keeps its numbers as floats writes version 5 as `5.0`.
    let version = text.strip_suffix(".0").unwrap_or(&text).parse();
    version.map(Some).map_err(|_| Problem::invalid("Idempotency-Since must be a version number"))
}
