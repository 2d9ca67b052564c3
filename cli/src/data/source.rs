//! A folder or a workbook, and what its own changes make of an edition.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};
use maeul_data::{
    Files,
    tables::{Side, Tables},
};

use super::{
    base::{Base, Found, Standing},
    checked::Checked,
    deployment::{Deployment, Edition},
    publication::Publication,
    publish::Position,
    rebase::{Planned, Rebase},
    workbook::{self, Baseline, Book},
};
use crate::remote::terminal::date;

pub struct Source {
    path: PathBuf,
    content: Content,
    base: Base,
}

enum Content {
    Folder(Tables),
    Workbook(Book, Box<Baseline>),
}

/// The tables to publish, and how they came about.
pub struct Rebased {
    pub checked: Checked,
    /// For a scheduled edition, which keeps even those changes that the one before it has too.
    pub changed_from: Files,
    standing: Standing,
    /// What the source holds.
    held: Tables,
    /// The source's changes, as its tables before and after them. None if it has no new ones.
    changes: Option<[Tables; 2]>,
}

impl Rebased {
    /// Whether the source knows that it has published something that starts then.
    pub fn has_published_at(&self, start: u64) -> bool {
        self.standing.publications.iter().any(|it| it.edition.starts_at == start)
    }

    /// Whether the source's changes are all that its tables have over `previous`.
    pub fn follows(&self, previous: &Tables) -> bool {
        self.changes.as_ref().is_some_and(|changes| {
            previous
                .with_changes(changes.each_ref(), Side::Theirs)
                .has_rows_of(&self.checked.tables)
        })
    }
}

impl Source {
    pub fn open(
        out: &mut impl Write,
        path: &Path,
        url: &str,
        overwrite: bool,
        winner: Option<Side>,
    ) -> Result<Self> {
        let (content, base) = if path.is_file() {
            let book = workbook::open(out, path)?;
            let advice = "Add --prefer mine to publish those rows as this workbook has them, or \
                          --prefer theirs to leave them as they are.";
            let winner = if overwrite { Some(Side::Theirs) } else { winner };
            let baseline = Baseline::open((path, &book), url, winner, advice)?;
            let base = baseline.base();
            (Content::Workbook(book, baseline.into()), base)
        } else {
            let tables = Checked::of_folder(path)?.tables;
            (Content::Folder(tables), Base::of_folder(path).map(Option::unwrap_or_default))
        };
        let base = if overwrite { base.unwrap_or_default() } else { base? };
        Ok(Self { path: path.into(), content, base })
    }

    /// With `overwrite`, or with no base that the deployment knows, the source arrives whole.
    pub async fn rebase(
        &mut self,
        out: &mut impl Write,
        deployment: &Deployment,
        onto: &Position,
        overwrite: bool,
        winner: Option<Side>,
    ) -> Result<Rebased> {
        let name = self.path.display();
        let found = self.base.find_in(deployment).await?;
        let Ok(active) = &onto.tables else { return self.whole(Tables::from_files(&Files::new())) };
        // Its edits are of tables that do not exist yet. One that reverts a change would do nothing.
        if !overwrite && let Some(base) = self.base.scheduled_after(onto.start, deployment).await? {
            bail!(
                "{name} is based on edition {}, which starts later, so nothing was published; add \
                 --at {} to amend that edition, or pull the active one and repeat your changes",
                base.number,
                date(base.starts_at)
            );
        }
        match found {
            _ if overwrite => self.whole(active.tables.clone()),
            Found::Known(standing) => {
                let others = self.base.journal.others_in(deployment).await?;
                self.own_changes(out, standing, others, onto, active, winner)
            }
            Found::Withdrawn(number) => bail!(
                "{name} is based on edition {number}, which was withdrawn, so nothing was published; \
                 pull again and repeat your changes, or add --overwrite to publish all of it"
            ),
            Found::Unknown => {
                writeln!(
                    out,
                    "note: {name} has no base that this deployment knows, so it replaces all of edition {}",
                    onto.edition.number
                )?;
                self.whole(active.tables.clone())
            }
        }
    }

    fn whole(&self, active: Tables) -> Result<Rebased> {
        let checked = self.check(self.laid_over(&active))?;
        let held = checked.tables.clone();
        let changes = Some([active.clone(), held.clone()]);
        let standing = Standing::at(active);
        Ok(Rebased { checked, changed_from: Files::new(), standing, held, changes })
    }

    fn own_changes(
        &self,
        out: &mut impl Write,
        standing: Standing,
        others: Vec<&Publication>,
        onto: &Position,
        active: &Checked,
        winner: Option<Side>,
    ) -> Result<Rebased> {
        let held = self.laid_over(&standing.tables_by(u64::MAX));
        // A merge passes over a table that cannot be read, which would drop its edits.
        held.readable().with_context(|| format!("{} does not load", self.path.display()))?;
        let (name, active) = (self.path.display().to_string(), &active.tables);
        let rebase = Rebase { name, standing: &standing, others, onto, active, winner };
        let Planned { tables, changes, changed_from } = rebase.plan(out, &held)?;
        Ok(Rebased { checked: self.check(tables)?, changed_from, standing, held, changes })
    }

    /// A table that a workbook has no sheet for stays as it is in `base`.
    fn laid_over(&self, base: &Tables) -> Tables {
        match &self.content {
            Content::Folder(tables) => tables.clone(),
            Content::Workbook(book, _) => book.laid_over(base),
        }
    }

    fn check(&self, tables: Tables) -> Result<Checked> {
        let name = self.path.display();
        Checked::of(tables)
            .with_context(|| format!("with the changes of {name}, the edition does not load"))
    }

    /// Call it once `edition` holds the changes, so that they are not published a second time.
    pub fn remember(
        mut self,
        out: &mut impl Write,
        rebased: Rebased,
        edition: &Edition,
    ) -> Result<()> {
        let Some(changes) = &rebased.changes else { return Ok(()) };
        let publication = Publication::new(edition.id(), changes.each_ref());
        self.base.record(rebased.standing, publication.clone(), &rebased.held);
        let saved = match self.content {
            Content::Workbook(_, baseline) => {
                baseline.announce(&publication).and(baseline.save_base(&self.base, &rebased.held))
            }
            Content::Folder(_) => {
                // An import may have run while the publish was waiting for its answer.
                if let Ok(Some(saved)) = Base::of_folder(&self.path) {
                    self.base.journal.hear_of(saved.journal.into_others());
                }
                self.base.save_in(&self.path)
            }
        };
        if let Err(error) = saved {
            writeln!(out, "warning: {error:#}; pull the tables again before you edit them")?;
        }
        Ok(())
    }
}
