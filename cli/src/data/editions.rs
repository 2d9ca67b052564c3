//! The commands that work on a running game's editions.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use maeul_data::tables::Tables;
use serde_json::json;

use super::{
    base::Base,
    checked::Checked,
    deployment::{Deployment, State, WithFiles, fetch},
    diff::{Diff, USUAL_LIMITS},
    folder::Folder,
    publish::Change,
    rehearse,
};
use crate::remote::{
    client::{Client, Target},
    terminal::{date, escaped, parse_time},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Publish a folder's or a workbook's own changes, and carry them into later scheduled editions
    Publish {
        /// A folder of tables, or a workbook
        #[arg(value_name = "DIR | FILE.xlsx", default_value = "data")]
        source: PathBuf,
        /// When it starts, as 2027-01-15T18:00:00+09:00 [default: in a minute]
        #[arg(long, value_name = "TIME", value_parser = parse_time)]
        at: Option<u64>,
        /// Go on although the change brings warnings
        #[arg(long)]
        accept_warnings: bool,
        /// Publish all of it, undoing whatever else has been published since its base
        #[arg(long)]
        overwrite: bool,
        #[command(flatten)]
        change: Change,
    },
    /// Play a sample of real villages forward, with and without a folder's or a workbook's changes
    Rehearse(rehearse::Args),
    /// Publish an earlier edition's tables anew
    Rollback {
        /// Its data version or its number, as `history` shows them
        #[arg(value_name = "VERSION")]
        edition: String,
        #[command(flatten)]
        change: Change,
    },
    /// Withdraw an edition that is scheduled for more than a minute from now, and take its changes out of later ones
    Withdraw {
        /// Its data version or its number
        #[arg(value_name = "VERSION")]
        edition: String,
        #[command(flatten)]
        change: Change,
    },
    /// Store an edition again: its compiled form, or its damaged tables
    Repair {
        /// Its number or data version, or `all` to compile every edition for this release
        #[arg(value_name = "VERSION")]
        edition: String,
        /// A folder that holds the tables of a damaged edition
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
        /// Let other tables stand in for those that are lost
        #[arg(long, requires = "from")]
        force: bool,
        /// Why; it is logged
        #[arg(long)]
        reason: String,
        #[command(flatten)]
        target: Target,
    },
    /// Say who published what, when and why
    History(Target),
    /// Write a running game's tables to a folder
    Pull {
        dir: PathBuf,
        /// A data version or a number, in place of the live edition
        #[arg(long, value_name = "VERSION", default_value = "live", hide_default_value = true)]
        edition: String,
        /// Replace other tables that the folder holds
        #[arg(long)]
        force: bool,
        #[command(flatten)]
        target: Target,
    },
}

impl Command {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(self.send(out))
    }

    async fn send(self, out: &mut impl Write) -> Result<()> {
        match self {
            Self::Publish { source, at, accept_warnings, overwrite, change } => {
                change.publish(out, &source, at, accept_warnings, overwrite).await
            }
            Self::Rehearse(args) => rehearse::run(out, args).await,
            Self::Rollback { edition, change } => change.roll_back(out, &edition).await,
            Self::Withdraw { edition, change } => change.withdraw(out, &edition).await,
            Self::Repair { edition, from, force, reason, target } => {
                repair(
                    out,
                    &Deployment::open(target).await?,
                    &edition,
                    from.as_deref(),
                    force,
                    &reason,
                )
                .await
            }
            Self::History(target) => history(out, &Deployment::open(target).await?),
            Self::Pull { dir, edition, force, target } => {
                pull(out, Client::new(target).await?, &edition, &dir, force).await
            }
        }
    }
}

async fn pull(
    out: &mut impl Write,
    client: Client,
    name: &str,
    dir: &Path,
    force: bool,
) -> Result<()> {
    let WithFiles { edition, files, .. } = fetch(&client, name).await?;
    let pulled = Checked::of_files(&files)?;
    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
    let folder = Folder::open(dir)?;
    let held = Tables::read(dir)?;
    let is_empty = held.iter().all(|table| table.rows().is_empty());
    // A pull is how a damaged record is replaced.
    let old = Base::of_folder(dir).ok().flatten().unwrap_or_default();
    ensure!(
        force
            || is_empty
            || held.files() == pulled.files()
            || old.has_all_of(&held, &Deployment::behind(client).await?).await?,
        "{} holds other tables, which may have edits that this deployment lacks; --force replaces them",
        dir.display()
    );
    let base = old.pulled(pulled.files(), &edition);
    folder.replace(&held, &pulled.tables, Some(&base))?;
    let (number, version) = (edition.number, escaped(&edition.version));
    Ok(writeln!(out, "Wrote {} from edition {number}. Data version {version}.", dir.display())?)
}

async fn repair(
    out: &mut impl Write,
    deployment: &Deployment,
    name: &str,
    from: Option<&Path>,
    force: bool,
    reason: &str,
) -> Result<()> {
    let files = from.map(Checked::of_folder).transpose()?.map(|tables| tables.files());
    let body = json!({"files": files, "force": force, "reason": reason});
    let names = match name {
        "all" => {
            ensure!(from.is_none(), "--from repairs one edition, so name it");
            let last = deployment.history.editions.first().map_or(0, |edition| edition.number);
            (0..=last).rev().map(|number| number.to_string()).collect()
        }
        name => vec![name.to_owned()],
    };
    let mut failed = 0;
    for name in names {
        match deployment.client.post(&["editions", &name, "repair"], &body, None).await {
            Ok(reply) => writeln!(out, "Edition {} is whole.", reply["edition"]["number"])?,
            Err(error) => {
                failed += 1;
                writeln!(out, "error: edition {name}: {error:#}")?;
            }
        }
    }
    ensure!(failed == 0, "{failed} could not be repaired");
    Ok(())
}

/// What `maeul data diff` would print for two of a running game's editions.
pub async fn diff_text(client: &Client, from: &str, to: &str) -> Result<String> {
    let old = Checked::of_files(&fetch(client, from).await?.files)?;
    let new = Checked::of_files(&fetch(client, to).await?.files)?;
    let mut text = Vec::new();
    Diff::new(&old, &new, USUAL_LIMITS).print(&mut text)?;
    Ok(String::from_utf8(text)?)
}

fn history(out: &mut impl Write, deployment: &Deployment) -> Result<()> {
    for edition in &deployment.history.editions {
        let (number, version) = (edition.number, escaped(&edition.version));
        let state = match edition.state {
            _ if edition.replaced_by.is_some() => "reissued",
            State::Past => "past",
            State::Live => "live",
            State::Scheduled => "scheduled",
            State::Withdrawn => "withdrawn",
        };
        let start = if number == 0 { "the start".into() } else { date(edition.starts_at) };
        let heir =
            edition.replaced_by.map(|heir| format!(", as edition {heir}")).unwrap_or_default();
        writeln!(out, "{number:>4}  {version}  {state:<9}  from {start}{heir}")?;
        match (edition.published_at, &edition.published_by, &edition.reason) {
            (Some(at), Some(by), Some(reason)) => {
                writeln!(
                    out,
                    "      published {} by {}: {}",
                    date(at),
                    escaped(by),
                    escaped(reason)
                )?;
            }
            _ => writeln!(out, "      its tables cannot be read; see `maeul data repair`")?,
        }
    }
    if let Some(version) = &deployment.history.unpublished_tables {
        writeln!(
            out,
            "warning: the tables that were deployed, {}, are not in play; publish them, or run `maeul admin keep-tables`",
            escaped(version)
        )?;
    }
    Ok(())
}
