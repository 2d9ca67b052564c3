//! A page that shows what the tables come to. It needs no other file and runs no script.

mod ceilings;
mod dishes;
mod roster;
mod sites;
mod trees;

use maeul_data::{
    Loaded,
    tables::{Staff, Trial},
};
use maeul_rules::{Catalog, ItemId, MAX_POUCH, Millis, catalog::Text};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::words::{counted, grouped};

const HOUR: Millis = Millis(3_600_000);
/// Between three visits a day: twice by day, and the night.
const ABSENCES: [Millis; 3] = [Millis(19_200_000), Millis(19_200_000), Millis(48_000_000)];
/// Long enough for a warrior's falls and rests to even out.
const HOURS_PLAYED: u64 = 24;

/// What every section works from.
struct Study<'a> {
    catalog: &'a Catalog,
    /// The same with pouches that never fill, as for a player who always collects in time.
    roomy: &'a Catalog,
    staff: Vec<Staff>,
}

pub fn page(loaded: &Loaded) -> String {
    let catalog = &loaded.data.catalog;
    let mut roomy = catalog.clone();
    roomy.settings.pouch_base = MAX_POUCH as u32;
    let study = Study { catalog, roomy: &roomy, staff: Staff::of(catalog) };
    let sections = [
        ("roster", "Roster", study.roster()),
        ("sites", "Gold by site", study.sites()),
        ("dishes", "Dishes", study.dishes()),
        ("ceilings", "Ceilings", study.ceilings()),
        ("buildings", "Buildings", study.trees()),
        ("warnings", "Warnings", warnings(loaded)),
    ];
    let sizes = [
        counted(catalog.candidates.iter().len(), "candidate"),
        counted(catalog.items.iter().len(), "item"),
        counted(catalog.sites.iter().len(), "site"),
        counted(catalog.unlocks.iter().len(), "unlock"),
        counted(loaded.warnings.len(), "warning"),
    ];
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Maeul data report" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                header {
                    h1 { "Maeul data report" }
                    p { "Data version " code { (loaded.data.version) } " · " (sizes.join(" · ")) }
                }
                nav { @for (id, title, _) in &sections { a href={ "#" (id) } { (title) } } }
                main { @for (id, title, body) in &sections { section id=(id) { h2 { (title) } (body) } } }
            }
        }
    };
    page.into_string()
}

impl Study<'_> {
    /// What one unit or drop sells for, on average, rare finds and yield included.
    fn gold_per_unit(&self, trial: &Trial) -> f64 {
        trial.items_per_unit().into_iter().map(|(item, count)| count * self.price(item)).sum()
    }

    fn gold_per_hour(&self, trial: &Trial) -> f64 {
        units_per_hour(trial) * self.gold_per_unit(trial)
    }

    /// The average of a day's three visits. The trial must have pouches that fill.
    fn gold_per_visit(&self, trial: &Trial) -> f64 {
        let units: u64 = ABSENCES.iter().map(|absence| trial.units_after(*absence)).sum();
        units as f64 / ABSENCES.len() as f64 * self.gold_per_unit(trial)
    }

    fn price(&self, item: ItemId) -> f64 {
        self.catalog.items.get(item).map_or(0.0, |item| item.price.0 as f64)
    }
}

fn units_per_hour(trial: &Trial) -> f64 {
    trial.units_after(HOUR.times(HOURS_PLAYED)) as f64 / HOURS_PLAYED as f64
}

fn warnings(loaded: &Loaded) -> Markup {
    html! {
        @if loaded.warnings.is_empty() { p { "None." } }
        ul.warnings { @for warning in &loaded.warnings { li { (warning) } } }
    }
}

/// A heading that starts with `>` is over figures, and stands to the right.
fn table(headings: &[&str], body: Markup) -> Markup {
    html! {
        div.scroll { table {
            thead { tr { @for heading in headings {
                th.n[heading.starts_with('>')] { (heading.trim_start_matches('>')) }
            } } }
            tbody { (body) }
        } }
    }
}

fn group(columns: usize, icon: &str, text: &Text) -> Markup {
    html! { tr.group { th colspan=(columns) { (icon) " " (name(text)) } } }
}

fn name(text: &Text) -> Markup {
    html! { (text.en) @if text.ko != text.en { " " small lang="ko" { (text.ko) } } }
}

fn whole(figure: f64) -> String {
    grouped(figure.round() as i64)
}

/// A figure over a bar that shows its share of `most`.
fn bar(figure: f64, most: f64) -> Markup {
    let share = if most > 0.0 { 100.0 * figure.max(0.0) / most } else { 0.0 };
    html! { td.n.bar style=(format!("--share:{share:.0}%")) { (whole(figure)) } }
}
