//! The report as one SVG: four panels over the same axis of days.

use maud::{Markup, html};

use super::{game::Visit, ledger::Account, plan::DAY, report::Report};

const WIDTH: f64 = 960.0;
const HEIGHT: f64 = 940.0;
const LEFT: f64 = 72.0;
/// The legends are to the right of this.
const RIGHT: f64 = 790.0;
/// Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLOURS: [&str; 5] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00"];
const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#57606a}\
    .title{font-size:22px;font-weight:600;fill:#1f2328}\
    .heading{font-size:14px;font-weight:600;fill:#1f2328}.strong{fill:#1f2328}\
    .grid{stroke:#e9e6df}.axis{stroke:#b6b2a9}\
    .line{fill:none;stroke-width:2;stroke-linejoin:round}";

pub fn draw(report: &Report) -> String {
    let panel = |top, height| Panel { top, height, days: report.plan.days };
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(WIDTH) height=(HEIGHT)
            viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } {
            title { "Pacing of " (report.title()) }
            style { (STYLE) }
            rect width=(WIDTH) height=(HEIGHT) fill="#fdfcf9" {}
            text.title x=(LEFT) y="42" { "How the village grows" }
            text x=(LEFT) y="62" { (report.title()) ", tables " (report.catalog_version) }
            (milestones(report, panel(112.0, 180.0)))
            (content(report, panel(356.0, 170.0)))
            (gold(report, panel(590.0, 140.0)))
            (seals(report, panel(794.0, 90.0)))
            text x=(RIGHT) y=(HEIGHT - 20.0) text-anchor="end" { "days since the first visit" }
        }
    };
    svg.into_string()
}

fn milestones(report: &Report, panel: Panel) -> Markup {
    let rows = report.milestones_in_order();
    let pitch = panel.height / rows.len() as f64;
    html! {
        (panel.frame("Milestones"))
        @for (row, (label, moment)) in rows.into_iter().enumerate() {
            @let y = panel.top + pitch * (row as f64 + 0.5);
            @if let Some(moment) = moment {
                @let x = panel.x(moment.ms);
                line x1=(LEFT) x2=(x) y1=(y) y2=(y) stroke=(COLOURS[0]) stroke-width="6" opacity="0.2" {}
                circle cx=(x) cy=(y) r="4.5" fill=(COLOURS[0]) {}
                text x=(x + 10.0) y=(y + 4.0) {
                    tspan.strong { (label) } ", day " (moment.day)
                }
            } @else {
                text x=(LEFT + 10.0) y=(y + 4.0) font-style="italic" { (label) ": not reached" }
            }
        }
    }
}

fn content(report: &Report, panel: Panel) -> Markup {
    let totals = report.totals.labelled();
    html! {
        (panel.frame("Content reached"))
        (panel.scale(100, 25, "%"))
        @for (index, (label, reached)) in report.reached.labelled().into_iter().enumerate() {
            @let total = totals[index].1;
            (panel.steps(report, index, |visit| {
                visit.reached.labelled()[index].1 as f64 / total.max(1) as f64
            }))
            (panel.legend(index, &format!("{label} {reached} of {total}")))
        }
    }
}

fn gold(report: &Report, panel: Panel) -> Markup {
    use Account::{DishesSold, EquipmentSold, MaterialsSold, Orders};
    let accounts = [MaterialsSold, DishesSold, EquipmentSold, Orders];
    let mut before = [0; 4];
    let mut days = Vec::new();
    for evening in report.timeline.chunks(report.plan.visits as usize).filter_map(<[_]>::last) {
        let so_far = accounts.map(|id| evening.gold.sources.get(&id).copied().unwrap_or(0));
        days.push([0, 1, 2, 3].map(|index| so_far[index] - before[index]));
        before = so_far;
    }
    let (top, step) = round_scale(days.iter().map(|day| day.iter().sum()).max().unwrap_or(0), 4);
    let width = (RIGHT - LEFT) / panel.days as f64;
    html! {
        (panel.frame("Gold earned each day"))
        (panel.scale(top, step, ""))
        @for (day, amounts) in (0..).zip(&days) {
            @for (index, &amount) in amounts.iter().enumerate().filter(|(_, amount)| **amount > 0) {
                @let stacked = amounts[..=index].iter().sum::<u64>() as f64 / top as f64;
                rect x=(tenths(panel.x(day * DAY) + width * 0.12)) y=(panel.y(stacked))
                    width=(tenths(width * 0.76)) height=(tenths(amount as f64 / top as f64 * panel.height))
                    fill=(COLOURS[index]) {}
            }
        }
        @for (index, account) in accounts.into_iter().enumerate() {
            (panel.legend(index, account.label()))
        }
    }
}

fn seals(report: &Report, panel: Panel) -> Markup {
    let (earned, held) = (report.seals.earned(), report.seals.balance);
    let (top, step) = round_scale(earned, 3);
    html! {
        (panel.frame("Seals"))
        (panel.scale(top, step, ""))
        (panel.steps(report, 0, |visit| visit.seals.earned() as f64 / top as f64))
        (panel.steps(report, 1, |visit| visit.seals.balance as f64 / top as f64))
        (panel.legend(0, &format!("Earned {earned}")))
        (panel.legend(1, &format!("Unspent {held}")))
    }
}

#[derive(Clone, Copy)]
struct Panel {
    top: f64,
    height: f64,
    days: u64,
}

impl Panel {
    fn x(self, ms: u64) -> f64 {
        tenths(LEFT + (RIGHT - LEFT) * ms as f64 / (self.days * DAY) as f64)
    }

    /// `share` runs from 0 at the bottom to 1 at the top.
    fn y(self, share: f64) -> f64 {
        tenths(self.top + self.height * (1.0 - share))
    }

    fn frame(self, heading: &str) -> Markup {
        let (bottom, (_, step)) = (self.y(0.0), round_scale(self.days, 10));
        html! {
            text.heading x=(LEFT) y=(self.top - 14.0) { (heading) }
            @for day in (0..=self.days).step_by(step as usize) {
                @let x = self.x(day * DAY);
                line.grid x1=(x) x2=(x) y1=(self.top) y2=(bottom) {}
                text x=(x) y=(bottom + 17.0) text-anchor="middle" { (day) }
            }
            line.axis x1=(LEFT) x2=(RIGHT) y1=(bottom) y2=(bottom) {}
        }
    }

    fn scale(self, top: u64, step: u64, unit: &str) -> Markup {
        html! {
            @for value in (1..=top / step).map(|tick| tick * step) {
                @let y = self.y(value as f64 / top as f64);
                line.grid x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) {}
                text x=(LEFT - 8.0) y=(y + 4.0) text-anchor="end" { (short(value)) (unit) }
            }
        }
    }

    /// A line that holds its height from one visit to the next.
    fn steps(self, report: &Report, colour: usize, share: impl Fn(&Visit) -> f64) -> Markup {
        let (mut path, mut level) = (format!("M{LEFT} {}", self.y(0.0)), self.y(0.0));
        for visit in &report.timeline {
            let y = self.y(share(visit));
            if y != level {
                path += &format!("H{}V{y}", self.x(visit.moment.ms));
                level = y;
            }
        }
        html! { path.line d={ (path) "H" (RIGHT) } stroke=(COLOURS[colour]) {} }
    }

    fn legend(self, index: usize, label: &str) -> Markup {
        let y = self.top + 20.0 * index as f64;
        html! {
            rect x=(RIGHT + 18.0) y=(y) width="10" height="10" rx="2" fill=(COLOURS[index]) {}
            text.strong x=(RIGHT + 34.0) y=(y + 9.5) { (label) }
        }
    }
}

/// The top and the step of an axis that covers `most` in at most `ticks` round steps.
fn round_scale(most: u64, ticks: u64) -> (u64, u64) {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.find(|step| most.div_ceil(*step) <= ticks).unwrap_or(most);
    (most.max(1).div_ceil(step).saturating_mul(step), step)
}

fn short(value: u64) -> String {
    let units = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (size, unit) =
        units.into_iter().find(|(size, _)| value as f64 >= *size).unwrap_or((1.0, ""));
    format!("{}{unit}", value as f64 / size)
}

fn tenths(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}
