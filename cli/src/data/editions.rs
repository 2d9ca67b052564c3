//! The commands that work on a running game's editions.

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, Result, bail, ensure};
use maeul_data::{Files, tables::Tables};
use serde_json::{Value, json};

use super::{
    checked::Checked,
    diff,
    folder::Folder,
    source::{self, Proposal},
    words::counted,
};
use crate::remote::{
    client::{Client, Key, Target},
    terminal::{confirm, date, escaped, parse_time},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Check tables, show what they change in a running game, and make them its next edition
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
        /// Let a workbook undo what has been published since it was exported
        #[arg(long)]
        overwrite: bool,
        #[command(flatten)]
        publishing: Publishing,
    },
    /// Publish an earlier edition's tables anew
    Rollback {
        /// Its data version or its number, as `history` shows them
        #[arg(value_name = "VERSION")]
        edition: String,
        #[command(flatten)]
        publishing: Publishing,
    },
    /// Withdraw an edition that is scheduled for more than a minute from now
    Withdraw {
        /// Its data version or its number
        #[arg(value_name = "VERSION")]
        edition: String,
        /// Why; it is logged beside who withdrew it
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

#[derive(clap::Args)]
pub struct Publishing {
    /// Why; `history` shows it beside who published
    #[arg(long)]
    reason: String,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    /// The idempotency key, to run it again without publishing twice [default: random]
    #[arg(long)]
    key: Option<String>,
    #[command(flatten)]
    limits: diff::Limits,
    #[command(flatten)]
    target: Target,
}

/// What a new edition would follow: the live one, or the last that is scheduled.
struct Newest {
    number: u64,
    /// An error if they cannot be fetched or do not load.
    tables: Result<Checked>,
}

impl Command {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(self.send(out))
    }

    async fn send(self, out: &mut impl Write) -> Result<()> {
        match self {
            Self::Publish { source, at, accept_warnings, overwrite, publishing } => {
                let client = Client::new(publishing.target.clone()).await?;
                let newest = Newest::fetch(&client).await?;
                let none = Tables::from_files(&Files::new());
                let tables = newest.tables.as_ref().map_or(&none, |checked| &checked.tables);
                let target = source::Target { tables, name: client.url(), overwrite };
                let proposal = Proposal::read(out, &source, &target)?;
                let warnings = newest.compare(out, &proposal.checked, publishing.limits)?;
                ensure!(
                    warnings == 0 || accept_warnings,
                    "{} new, so nothing was published; mend that, or add --accept-warnings",
                    counted(warnings, "warning") + if warnings == 1 { " is" } else { " are" },
                );
                publishing.publish(out, &client, &newest, &proposal.checked, at).await?;
                proposal.remember(out)
            }
            // The way back from a bad change must not be stopped by the warnings that it causes.
            Self::Rollback { edition, publishing } => {
                let client = Client::new(publishing.target.clone()).await?;
                let newest = Newest::fetch(&client).await?;
                let earlier = Checked::of_files(&files_of(&client, &edition).await?)?;
                newest.compare(out, &earlier, publishing.limits)?;
                publishing.publish(out, &client, &newest, &earlier, None).await
            }
            Self::Withdraw { edition, reason, target } => {
                let path = ["editions", &edition, "withdraw"];
                let body = json!({"reason": reason});
                let reply = Client::new(target).await?.post(&path, &body, None).await?;
                Ok(writeln!(out, "Withdrew edition {}.", reply["edition"]["number"])?)
            }
            Self::History(target) => history(out, &Client::new(target).await?).await,
            Self::Pull { dir, edition, force, target } => {
                let files = files_of(&Client::new(target).await?, &edition).await?;
                let pulled = Checked::of_files(&files)?;
                fs::create_dir_all(&dir)
                    .with_context(|| format!("cannot make {}", dir.display()))?;
                let folder = Folder::open(&dir)?;
                let held = Tables::read(&dir)?;
                let is_empty = held.iter().all(|table| table.rows().is_empty());
                ensure!(
                    force || is_empty || held.files() == pulled.tables.files(),
                    "{} holds other tables, which may have unpublished edits; \
                     --force replaces them",
                    dir.display()
                );
                folder.replace(&held, &pulled.tables)?;
                let version = pulled.loaded.data.version;
                Ok(writeln!(out, "Wrote {}. Data version {version}.", dir.display())?)
            }
        }
    }
}

impl Newest {
    async fn fetch(client: &Client) -> Result<Self> {
        let history = client.get(&["editions"]).await?;
        let mut editions = history["editions"].as_array().into_iter().flatten();
        let newest = editions.find(|edition| edition["state"] != "withdrawn");
        let Some(number) = newest.and_then(|edition| edition["number"].as_u64()) else {
            // More have been withdrawn in a row than the history shows.
            let reply = client.get(&["editions", "newest"]).await?;
            let number = reply["edition"]["number"].as_u64().context("it lists no edition")?;
            return Ok(Self::with_tables(client, number).await);
        };
        Ok(Self::with_tables(client, number).await)
    }

    async fn with_tables(client: &Client, number: u64) -> Self {
        let files = files_of(client, &number.to_string()).await;
        Self { number, tables: files.and_then(|files| Ok(Checked::of_files(&files)?)) }
    }

    /// Prints the diff, and gives how many warnings it has.
    fn compare(&self, out: &mut impl Write, new: &Checked, limits: diff::Limits) -> Result<usize> {
        match &self.tables {
            Ok(old) => Ok(diff::print(out, old, new, limits)?.len()),
            Err(cause) => {
                writeln!(out, "warning: cannot compare with edition {}: {cause:#}", self.number)?;
                Ok(1)
            }
        }
    }
}

impl Publishing {
    async fn publish(
        self,
        out: &mut impl Write,
        client: &Client,
        newest: &Newest,
        new: &Checked,
        at: Option<u64>,
    ) -> Result<()> {
        let version = &new.loaded.data.version;
        if newest.tables.as_ref().is_ok_and(|old| old.loaded.data.version == *version) {
            return Ok(writeln!(out, "Edition {} already has these tables.", newest.number)?);
        }
        if !self.yes {
            out.flush()?;
            confirm(&format!("Publish {version} to {}?", client.url()))?;
        }
        let body = json!({
            "files": new.files(), "basedOn": newest.number, "startsAt": at, "reason": self.reason,
        });
        let key = self.key.map_or_else(|| Key::random(None), |key| Ok(Key::given(key)))?;
        let edition = client.post(&["editions"], &body, Some(&key)).await?["edition"].take();
        let start = time(&edition["startsAt"]);
        writeln!(out, "Published edition {}, which starts at {start}.", edition["number"])?;
        Ok(writeln!(out, "Data version {}.", text(&edition["version"]))?)
    }
}

/// What `maeul data diff` would print for two of a running game's editions.
pub async fn diff_text(client: &Client, from: &str, to: &str) -> Result<String> {
    let old = files_of(client, from).await?;
    let new = files_of(client, to).await?;
    let mut text = Vec::new();
    diff::print(
        &mut text,
        &Checked::of_files(&old)?,
        &Checked::of_files(&new)?,
        diff::USUAL_LIMITS,
    )?;
    Ok(String::from_utf8(text)?)
}

async fn files_of(client: &Client, edition: &str) -> Result<Files> {
    Ok(serde_json::from_value(client.get(&["editions", edition]).await?["files"].take())?)
}

async fn history(out: &mut impl Write, client: &Client) -> Result<()> {
    let reply = client.get(&["editions"]).await?;
    let Some(editions) = reply["editions"].as_array() else { bail!("it lists no editions") };
    for edition in editions {
        let [version, state, by, reason] =
            ["version", "state", "publishedBy", "reason"].map(|field| text(&edition[field]));
        let number = edition["number"].to_string();
        if number == "0" {
            writeln!(out, "{number:>4}  {version}  {state:<9}  from the start: {reason}")?;
            continue;
        }
        writeln!(out, "{number:>4}  {version}  {state:<9}  from {}", time(&edition["startsAt"]))?;
        writeln!(out, "      published {} by {by}: {reason}", time(&edition["publishedAt"]))?;
    }
    Ok(())
}

fn text(value: &Value) -> String {
    escaped(value.as_str().unwrap_or("?"))
}

fn time(value: &Value) -> String {
    value.as_u64().map_or_else(|| "?".to_owned(), date)
}
