//! Rewarded ads. AdMob's server-side verification reports each one that was watched, and its
//! reward is paid in one DynamoDB transaction with the item that stops a repeat.

pub(crate) mod callback;
pub(crate) mod keys;
pub(crate) mod webhook;

mod payment;
