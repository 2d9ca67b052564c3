//! Publishing, rolling back and withdrawing. Each changes one point of the timeline, and carries that
//! change into every edition that is scheduled after it.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, anyhow, ensure};
use maeul_data::{
    Files,
    tables::{CarryError, Scheduled, Side, Tables, carry},
};
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    checked::Checked,
    deployment::{self, Deployment, Edition, State, WithFiles},
    diff::{Diff, Limits},
    rehearse::{USUAL_SIZE, rehearse},
    source::{Rebased, Source},
    words::counted,
};
use crate::remote::{
    client::{Key, Target},
    terminal::{ask, confirm, escaped, require_yes},
};

#[derive(clap::Args)]
pub struct Change {
    /// Why; `history` shows it beside who made the change
    #[arg(long)]
    reason: String,
    /// Do not ask first
    #[arg(long)]
    yes: bool,
    /// Whose value stands where this change and another edition conflict [default: stop]
    #[arg(long, value_name = "WHOSE")]
    prefer: Option<Prefer>,
    /// The idempotency key, to run it again without publishing twice [default: random]
    #[arg(long)]
    key: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::ValueEnum, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Prefer {
    Mine,
    Theirs,
}

impl From<Prefer> for Side {
    fn from(prefer: Prefer) -> Self {
        match prefer {
            Prefer::Mine => Self::Ours,
            Prefer::Theirs => Self::Theirs,
        }
    }
}

/// A point of the timeline.
pub struct Position {
    pub start: u64,
    /// False for the earliest start that there can be.
    pub is_scheduled: bool,
    /// The edition that is active then.
    pub edition: Edition,
    /// Its tables. An error if they cannot be fetched or do not load.
    pub tables: Result<Checked>,
    later: Vec<Edition>,
}

impl Position {
    pub async fn at(deployment: &Deployment, at: Option<u64>) -> Result<Self> {
        let start = at.unwrap_or(0).max(deployment.history.earliest_start);
        let (edition, later) = deployment.around(start)?;
        let tables = tables_of(deployment, edition).await;
        let is_scheduled = start > deployment.history.earliest_start;
        Ok(Self { start, is_scheduled, edition: edition.clone(), tables, later: later.to_vec() })
    }

    /// Notes count too, which the data version leaves out.
    fn has(&self, new: &Checked) -> bool {
        self.tables.as_ref().is_ok_and(|old| {
            old.loaded.data.version == new.loaded.data.version
                && old.tables.has_rows_of(&new.tables)
        })
    }
}

impl Change {
    pub async fn publish(
        self,
        out: &mut impl Write,
        path: &Path,
        at: Option<u64>,
        accept_warnings: bool,
        overwrite: bool,
    ) -> Result<()> {
        let deployment = Deployment::open(self.target.clone()).await?;
        let mut source =
            Source::open(out, path, deployment.client.url(), overwrite, self.winner())?;
        let position = Position::at(&deployment, at).await?;
        let rebased = source.rebase(out, &deployment, &position, overwrite, self.winner()).await?;
        let warnings = self.preview(out, &deployment, &position, &rebased.checked).await?;
        ensure!(
            warnings == 0 || accept_warnings,
            "{} new, so nothing was published; fix that, or add --accept-warnings",
            counted(warnings, "warning") + if warnings == 1 { " is" } else { " are" },
        );
        let is_done = position.has(&rebased.checked)
            && (rebased.changed_from.is_empty()
                || self.has_landed(&deployment, &position, &rebased).await?);
        if is_done {
            report_unchanged(out, &position)?;
            return source.remember(out, rebased, &position.edition);
        }
        let new = (&rebased.checked, &rebased.changed_from);
        let edition = self.send(out, &deployment, &position, new, at).await?;
        source.remember(out, rebased, &edition)
    }

    /// Whether the edition at `position` is this very publish, whose reply was lost.
    async fn has_landed(
        &self,
        deployment: &Deployment,
        Position { start, edition, .. }: &Position,
        rebased: &Rebased,
    ) -> Result<bool> {
        let is_alike = edition.starts_at == *start && edition.reason.as_ref() == Some(&self.reason);
        let previous = deployment.history.timeline.iter().rfind(|it| it.number < edition.number);
        match previous.filter(|_| is_alike && !rebased.has_published_at(*start)) {
            Some(previous) => Ok(rebased.follows(&tables_of(deployment, previous).await?.tables)),
            None => Ok(false),
        }
    }

    /// The way back from a bad change must not be stopped by the warnings that it causes.
    pub async fn roll_back(self, out: &mut impl Write, name: &str) -> Result<()> {
        let deployment = Deployment::open(self.target.clone()).await?;
        let WithFiles { edition, files, .. } = deployment::fetch(&deployment.client, name).await?;
        // Beside a schedule, the number before a bad edition's may be that of next season's.
        ensure!(
            deployment.has_played(&edition),
            "edition {} has never been active, so nothing was published; `maeul data history` shows \
             the past ones. To release it now, pull it with --edition, and publish with --overwrite",
            edition.number
        );
        let earlier = Checked::of_files(&files)?;
        let position = Position::at(&deployment, None).await?;
        self.preview(out, &deployment, &position, &earlier).await?;
        if position.has(&earlier) {
            return report_unchanged(out, &position);
        }
        self.send(out, &deployment, &position, (&earlier, &Files::new()), None).await.map(drop)
    }

    pub async fn withdraw(self, out: &mut impl Write, name: &str) -> Result<()> {
        let deployment = Deployment::open(self.target.clone()).await?;
        let timeline = &deployment.history.timeline;
        let alike = timeline.iter().filter(|it| it.version == name && it.state == State::Scheduled);
        let alike = Vec::from_iter(alike.map(|it| it.number.to_string()));
        ensure!(
            alike.len() <= 1,
            "editions {} have that data version, so nothing was withdrawn; name one by number",
            alike.join(", ")
        );
        let named = deployment.find(name).await?.context("not_found: there is no such edition")?;
        let edition = deployment.current(named.clone()).await?;
        let number = edition.number;
        if named.number != number {
            writeln!(out, "note: a later change reissued edition {} as {number}", named.number)?;
        }
        if edition.state == State::Withdrawn {
            return Ok(writeln!(out, "Edition {number} was already withdrawn.")?);
        }

        let from_it =
            timeline.iter().position(|it| it.number == number).and_then(|at| at.checked_sub(1));
        if let Some([before, _, later @ ..]) = from_it.map(|at| &timeline[at..])
            && !later.is_empty()
        {
            let old = tables_of(&deployment, &edition).await?;
            let new = tables_of(&deployment, before).await?;
            self.preview_later(out, &deployment, later, [&old, &new], None).await?;
            if !self.yes && io::stdin().is_terminal() {
                out.flush()?;
                confirm(&format!("Withdraw edition {number} from {}?", deployment.client.url()))?;
            }
        }
        let body =
            json!({"basedOn": deployment.newest(), "prefer": self.prefer, "reason": self.reason});
        let reply = deployment
            .client
            .post(&["editions", &number.to_string(), "withdraw"], &body, None)
            .await?;
        writeln!(out, "Withdrew edition {number}.")?;
        let beside = |it: &&Edition| it.starts_at == edition.starts_at && it.number != number;
        for other in timeline.iter().filter(beside) {
            writeln!(out, "note: edition {} starts at the same time, and stays", other.number)?;
        }
        report_reissued(out, &reply)
    }

    fn winner(&self) -> Option<Side> {
        self.prefer.map(Into::into)
    }

    /// Prints all that the change does, and returns how many warnings it brings.
    async fn preview(
        &self,
        out: &mut impl Write,
        deployment: &Deployment,
        position: &Position,
        new: &Checked,
    ) -> Result<usize> {
        let old = match &position.tables {
            Ok(old) => old,
            Err(cause) => {
                writeln!(out, "warning: {cause:#}, so there is nothing to compare with")?;
                return Ok(1);
            }
        };
        let diff = Diff::new(old, new, self.limits);
        diff.print(out)?;
        let is_unchanged = position.has(new);
        if diff.is_empty() && !is_unchanged {
            for change in old.tables.changes_to(&new.tables) {
                writeln!(out, "note: {}", change.told("changes only the text"))?;
            }
        }
        let later = if is_unchanged { &[][..] } else { &position.later };
        Ok(diff.warnings.len()
            + self.preview_later(out, deployment, later, [old, new], Some(&diff)).await?)
    }

    /// What `old` becoming `new` does to each of `later`. Returns how many warnings that adds to
    /// those of the diff that has been `shown`.
    async fn preview_later(
        &self,
        out: &mut impl Write,
        deployment: &Deployment,
        later: &[Edition],
        [old, new]: [&Checked; 2],
        shown: Option<&Diff>,
    ) -> Result<usize> {
        let mut scheduled = Vec::new();
        for edition in later {
            let number = edition.number;
            let shown = deployment::fetch(&deployment.client, &number.to_string()).await;
            let shown = shown.with_context(|| format!("edition {number} cannot be read"))?;
            let tables = Tables::from_files(&shown.files);
            scheduled.push(Scheduled { number, tables, changed_from: shown.changed_from });
        }
        let carried =
            carry(&old.tables, &new.tables, &scheduled, self.winner()).map_err(|error| {
                let advice = match error {
                    CarryError::Conflicts { .. } => "Add --prefer mine or --prefer theirs",
                    CarryError::Invalid { .. } => {
                        "Fix that edition with `publish --at` its start, or withdraw it"
                    }
                };
                anyhow!("{error}\nNothing was changed. {advice}.")
            })?;

        let mut warnings = 0;
        for ((edition, before), after) in later.iter().zip(scheduled).zip(carried) {
            let (before, after) = (Checked::of(before.tables)?, Checked::of(after.tables)?);
            let diff = Diff::new(&before, &after, self.limits);
            let reason = escaped(edition.reason.as_deref().unwrap_or_default());
            write!(out, "Scheduled {edition} ({reason}), ")?;
            let is_new = |warning: &&String| shown.is_none_or(|it| !it.warnings.contains(warning));
            let own_warnings = diff.warnings.iter().filter(is_new).count();
            if diff.is_empty() {
                writeln!(out, "keeps its tables.")?;
            } else if own_warnings == 0 && shown.is_some_and(|it| it.has_changes_of(&diff)) {
                writeln!(out, "gets the same changes.")?;
            } else {
                writeln!(out, "changes so:")?;
                diff.print(out)?;
                warnings += own_warnings;
            }
        }
        Ok(warnings)
    }

    /// Returns the new edition.
    async fn send(
        &self,
        out: &mut impl Write,
        deployment: &Deployment,
        position: &Position,
        (new, changed_from): (&Checked, &Files),
        at: Option<u64>,
    ) -> Result<Edition> {
        let (client, version) = (&deployment.client, &new.loaded.data.version);
        if !self.yes {
            out.flush()?;
            let question = format!("Publish {version} to {}?", client.url());
            match ask(&question, "y/N, or r to rehearse it on real villages first")?.as_str() {
                "r" => {
                    match rehearse(client, position, new, USUAL_SIZE).await {
                        Ok(report) => writeln!(out, "{report}")?,
                        Err(error) => writeln!(out, "warning: {error:#}")?,
                    }
                    confirm(&question)?;
                }
                answer => require_yes(answer)?,
            }
        }
        let body = json!({
            "files": new.files(), "basedOn": deployment.newest(), "follows": position.edition.number,
            "changedFrom": changed_from, "startsAt": at, "prefer": self.prefer, "reason": self.reason,
        });
        let key = Key::new(self.key.clone())?;
        let mut reply = client.post(&["editions"], &body, Some(&key)).await?;
        let edition: Edition = serde_json::from_value(reply["edition"].take())?;
        ensure!(
            deployment.current(edition.clone()).await?.state != State::Withdrawn,
            "that --key published edition {}, which was withdrawn, so nothing was published; use \
             another key",
            edition.number
        );
        writeln!(out, "Published {edition}.")?;
        report_reissued(out, &reply)?;
        writeln!(out, "Data version {}.", escaped(&edition.version))?;
        Ok(edition)
    }
}

async fn tables_of(deployment: &Deployment, edition: &Edition) -> Result<Checked> {
    let files = deployment.files(edition).await;
    let checked =
        files.and_then(|files| Checked::of_files(&files).map_err(|errors| anyhow!("{errors}")));
    checked.with_context(|| format!("edition {} cannot be read", edition.number))
}

fn report_unchanged(out: &mut impl Write, position: &Position) -> Result<()> {
    Ok(writeln!(out, "Edition {} already has these tables.", position.edition.number)?)
}

fn report_reissued(out: &mut impl Write, reply: &Value) -> Result<()> {
    for edition in reply["reissued"].as_array().into_iter().flatten() {
        writeln!(
            out,
            "Scheduled edition {} is now edition {}.",
            edition["was"], edition["number"]
        )?;
    }
    Ok(())
}
