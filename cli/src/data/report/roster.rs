use maeul_rules::{
    Permille, Worker,
    catalog::{Candidate, JobKind, Talent},
};
use maud::{Markup, html};

use super::{
    html::{group, name, table, whole},
    study::Study,
};
use crate::data::words::{grouped, keys, times};

const COMMON: [&str; 5] = ["Key", "Name", ">Gold", ">Seals", ">Level"];

impl Study<'_> {
    pub(super) fn roster(&self) -> Markup {
        let gatherers =
            [">Gather", ">Pouch", ">ms a unit", ">A minute", ">Capacity", ">Full in min"];
        html! {
            p { "Each candidate on the day they join, at their first site." }
            (self.roster_of(JobKind::Gatherer, &gatherers))
            (self.roster_of(JobKind::Warrior, &[">Atk", ">ATK", ">Health", ">Capacity"]))
            (self.roster_of(JobKind::Crafter, &[">Recipes", "Repertoire"]))
        }
    }

    fn roster_of(&self, kind: JobKind, derived: &[&str]) -> Markup {
        let headings = [&COMMON, derived].concat();
        let everyone = self.catalog.candidates.iter().map(|(_, one)| one);
        let mut people: Vec<_> = everyone.filter(|one| one.talent.kind() == kind).collect();
        people.sort_by_key(|one| one.job);
        let body = html! {
            @for people in people.chunk_by(|a, b| a.job == b.job) {
                @if let Some(job) = self.catalog.jobs.get(people[0].job) {
                    (group(headings.len(), &job.icon, &job.name))
                }
                @for one in people { tr {
                    td { code { (one.key) } }
                    td { (name(&one.name)) }
                    td.n { (grouped(one.gold.0)) }
                    td.n { @if one.is_seal_villager() { (grouped(one.seals.0)) } @else { "—" } }
                    td.n { (one.level) }
                    (self.derived(one))
                } }
            }
        };
        table(&headings, body)
    }

    fn derived(&self, one: &Candidate) -> Markup {
        let Some(worker) = Worker::on_joining(self.catalog, one) else {
            let known = one.repertoire();
            return html! { td.n { (known.len()) } td.wrap { (keys(&self.catalog.items, known)) } };
        };
        let capacity = worker.capacity(Permille::ONE);
        html! {
            @if let (Talent::Gatherer { gather, pouch }, Some(pace)) = (&one.talent, worker.gatherer()) {
                @let minutes = pace.ms_per_unit.0 as f64 / 60_000.0;
                td.n { (times(*gather)) }
                td.n { (times(*pouch)) }
                td.n.derived { (grouped(pace.ms_per_unit.0)) }
                td.n.derived { (whole(1.0 / minutes)) }
                td.n.derived { (grouped(capacity)) }
                td.n.derived { (whole(minutes * capacity as f64)) }
            }
            @if let Some(warrior) = worker.warrior() {
                td.n { (grouped(one.atk)) }
                td.n.derived { (grouped(warrior.atk)) }
                td.n.derived { (grouped(warrior.max_hp)) }
                td.n.derived { (grouped(capacity)) }
            }
        }
    }
}
