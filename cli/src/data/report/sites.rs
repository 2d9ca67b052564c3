use maeul_data::tables::{Staff, Trial};
use maeul_rules::catalog::Site;
use maud::{Markup, html};

use super::{
    html::{bar, group, name, table, whole},
    study::{HOURS_PLAYED, Study, units_per_hour},
};
use crate::data::words::key;

struct Earnings<'a> {
    staff: Staff,
    site: &'a Site,
    units: f64,
    gold_per_unit: f64,
    /// On entering, and at the peak.
    by_hour: [f64; 2],
    by_visit: [f64; 2],
}

impl Earnings<'_> {
    fn figures(&self) -> [f64; 4] {
        [self.by_hour[0], self.by_hour[1], self.by_visit[0], self.by_visit[1]]
    }
}

/// The place of a figure at the peak among its job's sites, from 1.
fn rank(row: &Earnings, rows: &[Earnings], of: fn(&Earnings) -> [f64; 2]) -> usize {
    1 + rows.iter().filter(|other| of(other)[1] > of(row)[1]).count()
}

impl Study<'_> {
    pub(super) fn sites(&self) -> Markup {
        let catalog = self.catalog;
        let mut rows: Vec<_> =
            self.staff.iter().filter_map(|staff| self.earnings(*staff)).collect();
        rows.sort_by(|a, b| {
            a.site.job.cmp(&b.site.job).then(b.by_visit[1].total_cmp(&a.by_visit[1]))
        });
        let most =
            [0, 1, 2, 3].map(|at| rows.iter().map(|row| row.figures()[at]).fold(0.0, f64::max));
        let headings = [
            "Site",
            "Needs",
            "Entered by",
            ">Units an hour",
            ">Gold a unit",
            ">Gold an hour",
            ">At the peak",
            ">Gold a visit",
            ">At the peak",
            ">Rank by hour",
            ">By visit",
        ];
        let body = html! {
            @for rows in rows.chunk_by(|a, b| a.site.job == b.site.job) {
                @if let Some(job) = catalog.jobs.get(rows[0].site.job) {
                    (group(headings.len(), &job.icon, &job.name))
                }
                @for row in rows { tr {
                    td { (name(&row.site.name)) }
                    td {
                        "level " (row.site.level)
                        @if let Some((id, rank)) = row.site.trait_rank {
                            ", " (key(&catalog.traits, id)) " " (rank)
                        }
                        @if let Some(id) = row.site.unlock { ", unlock " (id.0) }
                    }
                    td { code { (key(&catalog.candidates, row.staff.cheapest)) } }
                    td.n { (whole(row.units)) }
                    td.n { (format!("{:.2}", row.gold_per_unit)) }
                    @for (figure, most) in row.figures().into_iter().zip(most) { (bar(figure, most)) }
                    td.n { (rank(row, rows, |it| it.by_hour)) }
                    td.n { (rank(row, rows, |it| it.by_visit)) }
                } }
            }
        };
        html! {
            p {
                "One villager, with no food and everything sold. " b { "An hour" } " is the average
                of " (HOURS_PLAYED) ", with a pouch that is always collected in time. " b { "A visit" }
                " is the average of three a day, after 5 h 20 min twice and a night, with a pouch that
                can fill. A warrior's falls and rests count. The cheapest candidate enters with the
                least that the site needs. " b { "The peak" } " is the strongest candidate with every
                level, trait, node, artifact, facility and enchant rank, and the best equipment. A
                job's sites are ranked at the peak, and listed by what a visit brings."
            }
            (table(&headings, body))
        }
    }

    fn earnings(&self, staff: Staff) -> Option<Earnings<'_>> {
        let trials = |catalog| {
            let entering = Trial::entering(catalog, staff.cheapest, staff.site)?;
            Some([entering, Trial::at_peak(catalog, staff.strongest, staff.site)?])
        };
        let watched = trials(self.roomy)?;
        let [entering, _] = &watched;
        Some(Earnings {
            staff,
            site: self.catalog.sites.get(staff.site)?,
            units: units_per_hour(entering),
            gold_per_unit: self.gold_per_unit(entering),
            by_hour: watched.each_ref().map(|trial| self.gold_per_hour(trial)),
            by_visit: trials(self.catalog)?.map(|trial| self.gold_per_visit(&trial)),
        })
    }
}
