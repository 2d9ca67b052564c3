//! What operators change with no deployment.

pub(crate) mod cache;
pub(crate) mod change;
pub(crate) mod editions;
pub(crate) mod history;
pub(crate) mod publish;
mod warm_up;
