//! The report as a terminal shows it.

use std::fmt::{self, Display, Formatter};

use indicatif::HumanCount;

use super::{ledger::Ledger, progress::Moment, report::Report};

impl Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let title = self.title();
        let version = &self.catalog_version;
        writeln!(f, "{title}: {} commands on tables {version}", HumanCount(self.commands))?;

        heading(f, "Milestone", &["Day", "Visit"])?;
        for (label, moment) in self.milestones_in_order() {
            row(f, label, &when(moment))?;
        }
        self.write_reached(f)?;
        heading(f, "System", &["Times"])?;
        for (label, times) in self.uses.labelled() {
            row(f, label, &[HumanCount(times)])?;
        }
        write_ledger(f, "Gold", &self.gold)?;
        write_ledger(f, "Seals", &self.seals)?;

        heading(f, "Mission", &["Day", "Visit", "Seals", "Progress"])?;
        for mission in &self.missions {
            let [day, visit] = when(mission.claimed);
            let share = format!("{}%", mission.progress * 100 / mission.target.max(1));
            row(f, &mission.key, &[day, visit, mission.seals.to_string(), share])?;
        }

        heading(f, "Dish, in gold", &["Ingredients", "Sold", "Eaten, away", "Watching"])?;
        for dish in &self.dishes {
            let [away, watching] = [dish.eaten_away, dish.eaten_watching].map(cell);
            row(f, &dish.key, &[cell(dish.ingredients), dish.price.to_string(), away, watching])?;
        }
        Ok(())
    }
}

impl Report {
    fn write_reached(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let missing = &self.missing;
        let unlocks: Vec<_> = missing.unlocks.iter().map(u32::to_string).collect();
        let keys =
            [&missing.villagers, &unlocks, &missing.sites, &missing.recipes, &missing.dishes];
        let counts = self.reached.labelled().into_iter().zip(self.totals.labelled());
        heading(f, "Content", &["Reached", "Of"])?;
        for (((label, reached), (_, total)), keys) in counts.zip(keys) {
            row(f, label, &[reached, total])?;
            for line in keys.chunks(4) {
                writeln!(f, "    missing {}", line.join(", "))?;
            }
        }
        Ok(())
    }
}

fn write_ledger(f: &mut Formatter<'_>, title: &str, ledger: &Ledger) -> fmt::Result {
    heading(f, title, &["In", "Out"])?;
    for (account, &amount) in &ledger.sources {
        row(f, account.label(), &[HumanCount(amount)])?;
    }
    for (account, &amount) in &ledger.sinks {
        row(f, account.label(), &[String::new(), HumanCount(amount).to_string()])?;
    }
    row(f, "Left at the end", &[String::new(), HumanCount(ledger.balance).to_string()])
}

fn heading(f: &mut Formatter<'_>, title: &str, columns: &[&str]) -> fmt::Result {
    write!(f, "\n{title:<24}")?;
    figures(f, columns)
}

fn row(f: &mut Formatter<'_>, label: &str, cells: &[impl Display]) -> fmt::Result {
    write!(f, "  {label:<22}")?;
    figures(f, cells)
}

fn figures(f: &mut Formatter<'_>, cells: &[impl Display]) -> fmt::Result {
    cells.iter().try_for_each(|cell| write!(f, " {:>12}", cell.to_string()))?;
    writeln!(f)
}

fn when(moment: Option<Moment>) -> [String; 2] {
    [cell(moment.map(|moment| moment.day)), cell(moment.map(|moment| moment.visit))]
}

fn cell(figure: Option<impl Display>) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| figure.to_string())
}
