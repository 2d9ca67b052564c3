//! A page that shows what the tables come to. It needs no other file and runs no script.

mod ceilings;
mod dishes;
mod html;
mod roster;
mod sites;
mod study;
mod trees;

use maeul_data::{Loaded, tables::Staff};
use maeul_rules::MAX_POUCH;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use self::study::Study;
use super::words::counted;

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

fn warnings(loaded: &Loaded) -> Markup {
    html! {
        @if loaded.warnings.is_empty() { p { "None." } }
        ul.warnings { @for warning in &loaded.warnings { li { (warning) } } }
    }
}
