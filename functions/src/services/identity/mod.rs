//! Signing in with Apple, Google or another OpenID Connect provider.

pub(crate) mod holder;
pub(crate) mod keys;
pub(crate) mod verify;
