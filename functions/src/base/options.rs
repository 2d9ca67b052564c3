//! What an operator chooses beyond [`Settings`](super::settings::Settings), whose fields are fixed.

use std::{collections::BTreeMap, str::FromStr};

use reqwest::Url;

use super::settings::variable;

const MAX_PROVIDERS: usize = 8;
const MAX_NAME_BYTES: usize = 32;

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Whether a refund's shortfall is taken out of the seals that a player gets later.
    pub collect_shortfall: bool,
    /// The providers that a guest may link.
    pub identity_providers: Vec<IdentityProvider>,
    /// The table files that `App::data` was read from, if they are not the built-in ones.
    pub table_files: Option<BTreeMap<String, String>>,
}

/// An OpenID Connect provider, written `NAME=AUDIENCE[,AUDIENCE][@ISSUER]`.
/// `apple` and `google` need no issuer.
#[derive(Clone, Debug)]
pub struct IdentityProvider {
    pub(crate) name: String,
    pub(crate) audiences: Vec<String>,
    pub(crate) issuer: String,
}

impl Options {
    /// Reads the `MAEUL_*` variables through `env`. An empty one counts as unset.
    pub fn from_env(env: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        const PROVIDERS: &str = "MAEUL_IDENTITY_PROVIDERS";
        let providers = env(PROVIDERS).unwrap_or_default();
        let providers: Result<Vec<_>, _> = providers.split_whitespace().map(str::parse).collect();
        let identity_providers = providers.map_err(|cause| format!("{PROVIDERS}: {cause}"))?;
        if identity_providers.len() > MAX_PROVIDERS {
            return Err(format!("{PROVIDERS}: more than {MAX_PROVIDERS} providers"));
        }
        Ok(Self {
            collect_shortfall: variable(&env, "MAEUL_COLLECT_SHORTFALL")?.unwrap_or(false),
            identity_providers,
            table_files: None,
        })
    }
}

impl FromStr for IdentityProvider {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, rest) = text.split_once('=').ok_or("expected NAME=AUDIENCE[@ISSUER]")?;
        let is_plain = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
        if !(1..=MAX_NAME_BYTES).contains(&name.len()) || !name.chars().all(is_plain) {
            return Err(format!("a name has 1 to {MAX_NAME_BYTES} of a-z, 0-9, - and _"));
        }
        // An audience may hold an `@` of its own.
        let (audiences, issuer) = match (rest.rfind("@http"), name) {
            (Some(at), _) => (&rest[..at], &rest[at + 1..]),
            (None, "apple") => (rest, "https://appleid.apple.com"),
            (None, "google") => (rest, "https://accounts.google.com"),
            (None, _) => return Err(format!("{name} needs an issuer: {name}=AUDIENCE@https://…")),
        };
        if audiences.split(',').any(str::is_empty) {
            return Err(format!("{name} has an empty audience"));
        }
        if trusted_url(issuer).is_none() {
            return Err(format!("the issuer of {name} must be an https address"));
        }
        Ok(Self {
            name: name.to_owned(),
            audiences: audiences.split(',').map(str::to_owned).collect(),
            issuer: issuer.to_owned(),
        })
    }
}

/// Keys come over TLS, or from this machine.
pub(crate) fn trusted_url(text: &str) -> Option<Url> {
    let url = Url::parse(text).ok()?;
    let is_loopback = matches!(url.host_str()?, "127.0.0.1" | "localhost" | "[::1]");
    (url.scheme() == "https" || url.scheme() == "http" && is_loopback).then_some(url)
}
