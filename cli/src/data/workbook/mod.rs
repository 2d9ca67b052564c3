//! The tables as an Excel workbook, with a sheet for each.

mod archive;
pub mod baseline;
mod edits;
mod read;
mod sheet;
mod shown;
mod write;

pub use self::{
    baseline::Baseline,
    read::{Book, open},
    write::write,
};
