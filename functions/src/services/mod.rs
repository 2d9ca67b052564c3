//! What the server does, apart from HTTP and from how items are stored.

pub(crate) mod action;
pub(crate) mod app;
pub(crate) mod caller;
pub(crate) mod context;
pub(crate) mod devices;
pub(crate) mod idempotency;
pub(crate) mod identity;
pub(crate) mod live;
pub(crate) mod mail;
pub(crate) mod opened;
pub(crate) mod players;
pub(crate) mod purchases;
pub(crate) mod restore;
pub(crate) mod server;
pub(crate) mod sign_up;
pub(crate) mod writer;

mod companions;
mod refusals;
