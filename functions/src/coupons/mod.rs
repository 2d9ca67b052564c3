//! Coupons. A campaign has one shared code or a batch of serial codes, and mails its gift to each
//! player once. The player, the record of their use and the campaign's count change in one
//! DynamoDB transaction.

pub(crate) mod code;
pub(crate) mod create;
pub(crate) mod redeem;
pub(crate) mod support;

mod campaign;
mod counter;
mod items;
mod views;
