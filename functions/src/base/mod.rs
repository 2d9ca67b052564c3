//! Plain types that every other layer uses. Nothing here does I/O.

pub mod record;
pub mod telemetry;

pub(crate) mod account;
pub(crate) mod carried;
pub(crate) mod json;
pub(crate) mod json_object;
pub(crate) mod live;
pub(crate) mod mail;
pub(crate) mod options;
pub(crate) mod player_id;
pub(crate) mod problem;
pub(crate) mod purchase;
pub(crate) mod rate_limit;
pub(crate) mod refunds;
pub(crate) mod reply;
pub(crate) mod request;
pub(crate) mod secrets;
pub(crate) mod settings;
pub(crate) mod text;

pub(crate) use self::problem::{Code, Problem};
