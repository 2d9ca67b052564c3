//! Purchases. A store transaction's item, its buyer's list and the player
//! change in one DynamoDB transaction.

pub(crate) mod buyers;
pub(crate) mod news;
pub(crate) mod transfer;
pub(crate) mod update;

mod packages;
mod reconcile;
