//! The numbers that many columns and settings hold. Their ranges are the rules' own, and are
//! applied here too so that an error can name the cell.

use maeul_rules::catalog::bounds::{self, Bounds};

use super::column::Kind;

pub(super) const TID: Kind = whole(bounds::ID);
pub(super) const AMOUNT: Kind = whole(bounds::AMOUNT);
pub(super) const COUNT: Kind = whole(bounds::COUNT);
pub(super) const LEVEL: Kind = whole(bounds::LEVEL);
pub(super) const STRENGTH: Kind = whole(bounds::STRENGTH);
pub(super) const STRENGTH_OR_0: Kind = whole(bounds::STRENGTH_OR_0);
pub(super) const MULTIPLIER: Kind = decimal(bounds::MULTIPLIER);
pub(super) const ADD: Kind = whole(bounds::ADD);
pub(super) const LIMIT: Kind = whole(bounds::LIMIT);
pub(super) const BONUS: Kind = whole(bounds::BONUS);

pub(super) const fn whole(bounds: Bounds) -> Kind {
    Kind::Whole(bounds.min, bounds.max)
}

/// For bounds in permille.
pub(super) const fn decimal(bounds: Bounds) -> Kind {
    Kind::Decimal(bounds.min, bounds.max)
}

/// Written in a larger unit, which is `size` of the rules' own.
pub(super) const fn in_units_of(size: u64, bounds: Bounds) -> Kind {
    Kind::Whole(bounds.min.div_ceil(size), bounds.max / size)
}
