//! From tables to checked game data.

use std::{collections::HashMap, path::Path};

use maeul_rules::Catalog;
use sha2::{Digest, Sha256};

use super::{
    catalog, checks,
    header::UnknownColumns,
    links,
    problem::{Problem, Problems},
    schema::{SCHEMAS, SettingRow},
    set::{Files, Tables},
    settings::Setting,
    warnings,
};

/// A checked catalog.
#[derive(Clone, Debug, PartialEq)]
pub struct GameData {
    pub catalog: Catalog,
    /// A short hash of the catalog. It does not depend on how the files were saved.
    pub version: String,
}

impl GameData {
    fn new(catalog: Catalog) -> Result<Self, Problem> {
        let bytes = postcard::to_stdvec(&catalog)
            .map_err(|error| Problem::in_file("the catalog", error.to_string()))?;
        let version = Sha256::digest(bytes).iter().take(6).map(|b| format!("{b:02x}")).collect();
        Ok(Self { catalog, version })
    }
}

/// Game data that may ship, and what a designer should know about it.
#[derive(Clone, Debug)]
pub struct Loaded {
    pub data: GameData,
    pub warnings: Vec<Problem>,
}

impl Loaded {
    /// The warnings that `old` did not have. One that has only moved to another row is not new.
    pub fn warnings_since(&self, old: &Self) -> Vec<&Problem> {
        let gist = |it: &Problem| (it.column.clone(), it.value.clone(), it.cause.clone());
        let mut unmatched: HashMap<_, usize> = HashMap::new();
        for warning in &old.warnings {
            *unmatched.entry(gist(warning)).or_default() += 1;
        }
        let mut new = Vec::new();
        for warning in &self.warnings {
            match unmatched.get_mut(&gist(warning)) {
                Some(left @ 1..) => *left -= 1,
                _ => new.push(warning),
            }
        }
        new
    }
}

/// Reads and checks the tables in a folder.
pub fn load(dir: &Path) -> Result<Loaded, Problems> {
    let tables = Tables::read(dir)?;
    if SCHEMAS.iter().all(|schema| !dir.join(schema.file).exists()) {
        let cause = "holds none of the game's tables";
        return Err(Problem::in_file(dir.display().to_string(), cause).into());
    }
    tables.check()
}

/// Reads and checks tables that were published, perhaps by a later release: the tables, columns
/// and settings that this one does not know are ignored. It looks for no warnings.
pub fn read_edition(files: &Files) -> Result<GameData, Problems> {
    let mut tables = Tables::parse(files, UnknownColumns::Ignored);
    for table in tables.iter_mut().filter(|table| table.schema.file == SettingRow::FILE) {
        table.rows.retain(|row| Setting::named(&row.name()).is_some());
    }
    Ok(GameData::new(tables.build()?)?)
}

impl Tables {
    /// Builds the catalog, or finds every reason not to.
    pub fn check(mut self) -> Result<Loaded, Problems> {
        let catalog = self.build()?;
        let mut warnings: Vec<_> = self.iter().flat_map(|table| table.warnings.clone()).collect();
        warnings::find(&self, &catalog, &mut warnings);
        Ok(Loaded { data: GameData::new(catalog)?, warnings })
    }

    fn build(&mut self) -> Result<Catalog, Problems> {
        let mut errors: Vec<_> = self.iter().flat_map(|table| table.errors.clone()).collect();
        links::resolve(self, &mut errors);
        let catalog = catalog::build(self);
        checks::check(self, &catalog, &mut errors);
        if !errors.is_empty() {
            return Err(Problems::new(errors));
        }
        Ok(catalog)
    }
}
