//! What an operator chooses for a deployment.

use std::{fmt::Display, str::FromStr};

use data_encoding::HEXLOWER_PERMISSIVE;
use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;

use super::rate_limit::RateLimit;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub sign_in: SignIn,
    pub rate_limit: RateLimit,
    /// None turns the purchase webhook off.
    pub webhook_auth: Option<WebhookAuth>,
    pub sandbox_purchases: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SignIn {
    /// Maeul issues a token to each device.
    #[default]
    Guest,
    /// The player is the `sub` that API Gateway's JWT authorizer verified.
    Oidc,
}

/// The SHA-256 of the `Authorization` value that RevenueCat sends, so that no
/// template or environment holds the value itself.
#[derive(Clone, Debug)]
pub struct WebhookAuth([u8; 32]);

impl Settings {
    /// Reads the `MAEUL_*` variables through `env`. An empty one counts as unset.
    pub fn from_env(env: impl Fn(&str) -> Option<String>) -> Result<Self, String> {
        let default = RateLimit::default();
        Ok(Self {
            sign_in: variable(&env, "MAEUL_SIGN_IN")?.unwrap_or_default(),
            rate_limit: RateLimit {
                per_second: variable(&env, "MAEUL_WRITES_PER_SECOND")?
                    .unwrap_or(default.per_second),
                burst: variable(&env, "MAEUL_WRITE_BURST")?.unwrap_or(default.burst),
            },
            webhook_auth: variable(&env, "MAEUL_REVENUECAT_AUTH_SHA256")?,
            sandbox_purchases: variable(&env, "MAEUL_SANDBOX_PURCHASES")?.unwrap_or(false),
        })
    }
}

/// The error leaves the value out: a secret may have been put there by mistake.
pub(super) fn variable<T: FromStr<Err: Display>>(
    env: impl Fn(&str) -> Option<String>,
    name: &str,
) -> Result<Option<T>, String> {
    let value = env(name).filter(|value| !value.trim().is_empty());
    value.map(|value| value.trim().parse().map_err(|cause| format!("{name}: {cause}"))).transpose()
}

impl FromStr for SignIn {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "guest" => Ok(Self::Guest),
            "oidc" => Ok(Self::Oidc),
            _ => Err("expected `guest` or `oidc`"),
        }
    }
}

impl WebhookAuth {
    pub fn of(authorization: &str) -> Self {
        Self(Sha256::digest(authorization).into())
    }

    pub(crate) fn accepts(&self, authorization: &str) -> bool {
        self.0.ct_eq(&Self::of(authorization).0).into()
    }
}

impl FromStr for WebhookAuth {
    type Err = &'static str;

    fn from_str(hex: &str) -> Result<Self, Self::Err> {
        let bytes = HEXLOWER_PERMISSIVE.decode(hex.as_bytes()).ok();
        bytes.and_then(|bytes| bytes.try_into().ok()).map(Self).ok_or("expected 64 hex digits")
    }
}
