//! What changed between two versions of the data, in the game's words.

mod added;
mod entry;
mod facts;
mod risks;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use self::entry::{Entry, Section};
use super::{checked::Checked, words::counted};

pub const USUAL_LIMITS: Limits = Limits { max_factor: 3 };

#[derive(Clone, Copy, clap::Args)]
pub struct Limits {
    /// Warn of a price, cost or reward that grows or shrinks by more than this factor
    #[arg(long, value_name = "N", default_value_t = USUAL_LIMITS.max_factor, value_parser = clap::value_parser!(u64).range(1..))]
    pub max_factor: u64,
}

/// Gives the warnings that the change brings, which it has printed too.
pub fn print(
    out: &mut impl Write,
    old: &Checked,
    new: &Checked,
    limits: Limits,
) -> io::Result<Vec<String>> {
    let [from, to] = [old, new].map(|tables| &tables.loaded.data);
    let sections = facts::of(&from.catalog).into_iter().zip(facts::of(&to.catalog));
    let sections =
        sections.map(<[Section; 2]>::from).chain(added::sections(&old.tables, &new.tables));
    let mut changes = 0;
    let mut warnings = Vec::new();
    for [before, after] in sections.filter(|_| from.version != to.version) {
        let lines = compare(&before, &after);
        if !lines.is_empty() {
            writeln!(out, "{}\n{}\n", after.title, lines.join("\n"))?;
        }
        changes += lines.len();
        warnings.extend(risks::of_ids(&before, &after));
    }
    warnings.extend(risks::of_ranks(&from.catalog, &to.catalog));
    warnings.extend(risks::of_nodes(&from.catalog, &to.catalog));
    warnings.extend(risks::of_artifacts_and_packages(&from.catalog, &to.catalog));
    warnings.extend(risks::of_store_ids(&from.catalog, &to.catalog));

    let jumps = new.tables.jumps_from(&old.tables, limits.max_factor);
    for finding in new.loaded.warnings_since(&old.loaded).into_iter().chain(&jumps) {
        match finding.is_serious {
            true => warnings.push(finding.to_string()),
            false => writeln!(out, "note: {finding}")?,
        }
    }
    for warning in &warnings {
        writeln!(out, "warning: {warning}")?;
    }
    if from.version == to.version && warnings.is_empty() {
        writeln!(out, "No changes. Data version {}.", to.version)?;
    } else {
        let changes = counted(changes, "change");
        let count = counted(warnings.len(), "warning");
        writeln!(out, "{changes}, {count}. Data version {} → {}.", from.version, to.version)?;
    }
    Ok(warnings)
}

/// One text for each row that came, went or changed.
fn compare(before: &Section, after: &Section) -> Vec<String> {
    let mut pairs: BTreeMap<_, [Option<&Entry>; 2]> = BTreeMap::new();
    for (side, section) in [before, after].into_iter().enumerate() {
        for entry in &section.entries {
            pairs.entry(entry.identity()).or_default()[side] = Some(entry);
        }
    }
    let texts = pairs.into_values().filter_map(|pair| {
        let (sign, entry, details) = match pair {
            [Some(old), Some(new)] => {
                ('~', new, Some(differences(old, new)).filter(|all| !all.is_empty())?)
            }
            [None, Some(new)] => {
                let facts = new.facts.iter().filter(|(name, _)| !name.starts_with("name"));
                ('+', new, facts.map(|(name, value)| format!("{name}: {value}")).collect())
            }
            [old, None] => ('-', old?, Vec::new()),
        };
        let details = details.iter().map(|line| format!("\n      {}", line.replace('\n', " ⏎ ")));
        Some(format!("  {sign} {entry}{}", details.collect::<String>()))
    });
    texts.collect()
}

fn differences(old: &Entry, new: &Entry) -> Vec<String> {
    let lost = old.facts.iter().filter(|(name, _)| new.fact(name).is_none());
    let changed = new.facts.iter().chain(lost).filter_map(|(name, _)| {
        let [was, is] = [old, new].map(|entry| entry.fact(name).unwrap_or("none"));
        (was != is).then(|| format!("{name}: {was} → {is}"))
    });
    let renamed = (old.key != new.key).then(|| format!("key: {} → {}", old.key, new.key));
    renamed.into_iter().chain(changed).collect()
}
