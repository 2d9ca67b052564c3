//! Requests, replies, and the way from one to the other through a route's handler.

pub(crate) mod call;
pub(crate) mod dispatch;
pub(crate) mod fields;
pub(crate) mod handler;
pub(crate) mod preference;
pub(crate) mod reply;
pub(crate) mod route;

mod request;

pub use self::{
    reply::{Response, problem_response},
    request::Request,
    route::{Function, MAX_BODY, MAX_EDITION_BODY},
};
