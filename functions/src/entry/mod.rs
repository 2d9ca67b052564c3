//! Where a request comes in, and the document that describes what may.

pub mod lambda;
pub mod openapi;

mod dispatch;
mod event;
