//! `maeul simulate`: a seeded bot plays the real rules, so that a designer can
//! see how a set of tables paces before any player does.

mod bot;
mod chart;
mod dishes;
mod game;
mod goals;
mod ledger;
mod outlook;
mod plan;
mod playthrough;
mod progress;
pub(crate) mod rehearsal;
mod report;
mod text;
mod uses;
mod worth;

use std::{
    fmt::Display,
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use maeul_data::GameData;

use self::{goals::Verdict, plan::Plan, playthrough::Playthrough, report::Report};
use crate::output::report_file;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    plan: Plan,
    /// Measure the pacing goals on --seed and the two after it; exit with 1 if one is missed
    #[arg(long, conflicts_with_all = ["days", "visits", "start", "bad_start", "greedy", "chart"])]
    goals: bool,
    /// Play the tables in this folder instead of the built-in ones
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Also draw the run as an SVG chart
    #[arg(long, value_name = "FILE.svg", value_parser = report_file)]
    chart: Option<PathBuf>,
    /// Also write every figure as JSON
    #[arg(long, value_name = "FILE", value_parser = report_file)]
    json: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    ensure!(
        args.chart.is_none() || args.chart != args.json,
        "--chart and --json name the same file"
    );
    let data = match &args.data {
        Some(dir) => maeul_data::load(dir)?.data,
        None => maeul_data::embedded()?,
    };
    if args.goals { judge(&data, args) } else { play(&data, args) }
}

fn play(data: &GameData, args: Args) -> Result<ExitCode> {
    let style = ProgressStyle::with_template("{bar:40} day {pos} of {len}, {eta} left")?;
    let bar = ProgressBar::new(args.plan.days).with_style(style);
    let mut run = Playthrough::new(&data.catalog, args.plan);
    for day in 1..=args.plan.days {
        run.through_day(day);
        bar.inc(1);
    }
    bar.finish_and_clear();

    let report = Report::new(args.plan, &data.version, run.game);
    print(&report)?;
    let chart = args.chart.map(|path| save(&path, chart::draw(&report)));
    let json = args.json.map(|path| save(&path, serde_json::to_string_pretty(&report)?));
    chart.into_iter().chain(json).collect::<Result<()>>()?;
    Ok(ExitCode::SUCCESS)
}

fn judge(data: &GameData, args: Args) -> Result<ExitCode> {
    let spinner = ProgressBar::new_spinner().with_message("playing three seeds");
    spinner.enable_steady_tick(Duration::from_millis(100));
    let verdict = Verdict::of(data, args.plan);
    spinner.finish_and_clear();

    print(&verdict)?;
    if let Some(path) = args.json {
        save(&path, serde_json::to_string_pretty(&verdict)?)?;
    }
    Ok(if verdict.is_met() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// A reader that stops early, such as `head`, must not cost the files.
fn print(report: &impl Display) -> Result<()> {
    match write!(crate::remote::terminal::stdout(), "{report}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed.context("cannot print the report"),
    }
}

fn save(path: &Path, text: String) -> Result<()> {
    fs::write(path, text + "\n").with_context(|| format!("cannot write {}", path.display()))
}
