//! Whether the rules can play on a catalog: every figure within its bounds, and
//! every id a row. Whether it makes a good game is for the data check to say.

mod fault;
mod features;
mod goods;
mod growth;
mod inspector;
mod recurring;
mod work;

pub use self::fault::{Fault, Flaw, Place};
use self::inspector::Inspector;
use crate::Catalog;

impl Catalog {
    /// Finds every fault. Run it on a catalog that arrives at run time.
    pub fn validate(&self) -> Result<(), Vec<Fault>> {
        let mut inspector = Inspector { catalog: self, place: Place::Settings, faults: Vec::new() };
        inspector.work();
        inspector.goods();
        inspector.growth();
        inspector.features();
        inspector.recurring();
        if inspector.faults.is_empty() { Ok(()) } else { Err(inspector.faults) }
    }
}
