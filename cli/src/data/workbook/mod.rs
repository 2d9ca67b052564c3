//! The tables as an Excel workbook, with a sheet for each.

pub mod baseline;
mod read;
mod sheet;
mod shown;
mod write;

pub use self::{baseline::Baseline, read::read, write::write};
