//! The live config and the editions that it lists, as every request reads them. `liveops` changes
//! them.

pub(crate) mod built_in;
pub(crate) mod cache;
pub(crate) mod catch_up;
pub(crate) mod config;
pub(crate) mod deployed;
pub(crate) mod editions;
