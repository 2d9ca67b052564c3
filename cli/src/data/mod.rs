//! `maeul data`: the commands for designers.

mod base;
mod checked;
mod deployment;
mod diff;
pub(crate) mod editions;
mod folder;
mod import;
mod journal;
mod odds;
mod publication;
mod publish;
mod rebase;
mod rehearse;
mod report;
mod source;
pub(crate) mod words;
mod workbook;

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use maeul_api::views::CatalogView;
use maeul_data::{Diagnostics, Loaded};

use self::{
    base::{Base, pack_uniquely},
    checked::Checked,
    diff::Diff,
    words::{counted, warn},
};
use crate::{output::report_file, remote::terminal};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// List every error and warning, and the texts that each language lacks; exit with 1 on an error
    Check(Folder),
    /// Print the catalog as JSON, as GET /v1/catalog gives it
    Show(Folder),
    /// Write the tables to an Excel workbook
    Export {
        #[arg(value_name = "FILE.xlsx")]
        file: PathBuf,
        /// The folder of tables
        #[arg(long, value_name = "DIR", default_value = "data")]
        data: PathBuf,
        /// Replace the workbook if it exists
        #[arg(long)]
        force: bool,
    },
    /// Check a workbook's sheets, and write all of them to the tables or none
    Import {
        #[arg(value_name = "FILE.xlsx")]
        file: PathBuf,
        /// The folder of tables
        #[arg(long, value_name = "DIR", default_value = "data")]
        data: PathBuf,
        /// Let the workbook undo the changes made to the tables since it was exported
        #[arg(long)]
        overwrite: bool,
    },
    /// Say what a change does to the game, and to the players who are in it
    Diff {
        /// A folder of tables
        old: PathBuf,
        /// Another folder, or a workbook as if it were imported into OLD
        new: PathBuf,
        /// Exit with 1 if the change brings a warning
        #[arg(long)]
        deny_warnings: bool,
        #[command(flatten)]
        limits: diff::Limits,
    },
    /// Write a page of derived figures and building trees
    Report {
        #[command(flatten)]
        folder: Folder,
        /// Where to write it
        #[arg(long, value_name = "FILE.html", default_value = "data-report.html", value_parser = report_file)]
        out: PathBuf,
    },
    /// Write a page of the odds of every random draw, for your website, in every language
    Odds(odds::Args),
    #[command(flatten)]
    Editions(editions::Command),
}

#[derive(clap::Args)]
struct Folder {
    /// The folder of tables
    #[arg(default_value = "data")]
    dir: PathBuf,
}

pub fn run(args: Args) -> Result<ExitCode> {
    let error = match args.command.run() {
        Ok(code) => return Ok(code),
        Err(error) => error,
    };
    let Some(problems) = error.downcast_ref::<Diagnostics>() else { return Err(error) };
    let mut out = terminal::stderr();
    for problem in problems.iter() {
        writeln!(out, "error: {problem}")?;
    }
    writeln!(out, "{}: {error}", counted(problems.iter().len(), "error"))?;
    Ok(ExitCode::FAILURE)
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        let out = &mut terminal::stdout();
        match self {
            Self::Check(Folder { dir }) => {
                let Checked { tables, loaded: Loaded { data, warnings } } =
                    Checked::of_folder(&dir)?;
                warn(out, &warnings)?;
                words::languages(out, &tables)?;
                let warnings = counted(warnings.len(), "warning");
                writeln!(out, "No errors, {warnings}. Data version {}.", data.version)?;
            }
            Self::Show(Folder { dir }) => {
                let data = Checked::of_folder(&dir)?.loaded.data;
                writeln!(
                    out,
                    "{}",
                    serde_json::to_string_pretty(&CatalogView::new(&data.catalog, &data.version))?
                )?;
            }
            Self::Export { file, data, force } => {
                let name = file.display();
                let is_xlsx = file.extension().is_some_and(|end| end.eq_ignore_ascii_case("xlsx"));
                ensure!(is_xlsx, "{name} must end in .xlsx");
                ensure!(force || !file.exists(), "{name} exists; add --force to replace it");
                let tables = Checked::of_folder(&data)?.tables;
                let (record, base) = (pack_uniquely(&tables.files())?, Base::of_folder(&data)?);
                save(&file, workbook::write(&tables, &record, base.as_ref())?)?;
                workbook::baseline::forget(&file);
                if base.is_some() {
                    workbook::baseline::link(&file, record, &data, &tables)?;
                }
                writeln!(out, "Wrote {name}.")?;
            }
            Self::Import { file, data, overwrite } => import::run(out, &file, &data, overwrite)?,
            Self::Diff { old, new, deny_warnings, limits } => {
                let before = Checked::of_folder(&old)?;
                let after = if new.is_file() {
                    let failure = format!("{} does not load", new.display());
                    import::plan(out, &new, (&old, &before.tables), false, &failure)?.checked
                } else {
                    Checked::of_folder(&new)?
                };
                let diff = Diff::new(&before, &after, limits);
                diff.print(out)?;
                if deny_warnings && !diff.warnings.is_empty() {
                    return Ok(ExitCode::FAILURE);
                }
            }
            Self::Odds(args) => args.run(out)?,
            Self::Editions(command) => command.run(out)?,
            Self::Report { folder, out: file } => {
                save(&file, report::page(&Checked::of_folder(&folder.dir)?.loaded))?;
                writeln!(out, "Wrote {}.", file.display())?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn save(file: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
