//! What the commands that work on a running game have in common.

pub mod client;
pub mod terminal;

mod signer;
