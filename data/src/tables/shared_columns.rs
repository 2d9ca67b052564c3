//! Columns that several tables have, seen as one.

use super::{
    field::Field,
    schema::{GroundRow, RecipeRow, WorksiteRow},
    set::Tables,
};

macro_rules! shared_columns {
    ($($field:ident),*) => {
        #[derive(Clone, Copy)]
        pub(super) struct SiteRow<'a> {
            $(pub $field: Field<'a>,)*
        }

        impl<'a> From<WorksiteRow<'a>> for SiteRow<'a> {
            fn from(row: WorksiteRow<'a>) -> Self {
                Self { $($field: row.$field,)* }
            }
        }

        impl<'a> From<GroundRow<'a>> for SiteRow<'a> {
            fn from(row: GroundRow<'a>) -> Self {
                Self { $($field: row.$field,)* }
            }
        }
    };
}

shared_columns! {
    tid, key, name, name_en, job, industry, level, rare_item, rare_chance, trait_gate, trait_rank,
    unlock
}

impl Tables {
    /// The worksites, then the hunting grounds.
    pub(super) fn sites(&self) -> impl Iterator<Item = SiteRow<'_>> {
        let worksites = self.rows::<WorksiteRow>().map(SiteRow::from);
        worksites.chain(self.rows::<GroundRow>().map(SiteRow::from))
    }

    /// Every cell in which a piece of content may name the unlock that opens it.
    pub(super) fn unlock_gates(&self) -> impl Iterator<Item = Field<'_>> {
        let recipes = self.rows::<RecipeRow>().map(|row| row.unlock);
        recipes.chain(self.sites().map(|row| row.unlock))
    }
}
