//! The real handlers and the real SDK, on a real DynamoDB-compatible server.

mod accounts;
mod commands;
mod decoders;
mod errors;
mod events;
mod formats;
mod golden;
mod idempotency;
mod logs;
mod oidc;
mod packages;
mod purchases;
mod sizes;
mod support;
mod systems;
mod transport;
