//! What a publish makes of an edition: the source's new edits, and nothing else unless it is asked.
//!
//! A source also holds its earlier changes. Those that are scheduled stay where they are. Those that
//! were withdrawn or rolled back are a conflict, since only its owner knows whether they are wanted.
//! So is a shared edit that another source has published, unless the edition agrees with this one.

use std::io::Write;

use anyhow::{Result, bail};
use maeul_data::{
    Files,
    tables::{Grain, Side, Tables, changed_from},
};

use super::{base::Standing, publication::Publication, publish::Position};
use crate::remote::terminal::date;

const SHARED: &str = "shares an edit that another source has published, and would change";

pub struct Rebase<'a> {
    /// The source's, for messages.
    pub name: String,
    pub standing: &'a Standing,
    /// What other sources have published here of edits that this one has held.
    pub others: Vec<&'a Publication>,
    pub onto: &'a Position,
    /// The tables of that position.
    pub active: &'a Tables,
    /// [`Side::Ours`] is the source.
    pub winner: Option<Side>,
}

pub struct Planned {
    pub tables: Tables,
    /// The source's changes, as its tables before and after them. None if it publishes nothing.
    pub changes: Option<[Tables; 2]>,
    /// For a scheduled edition, which keeps even those changes that the one before it has too.
    pub changed_from: Files,
}

impl Rebase<'_> {
    /// `held` is what the source holds now.
    pub fn plan(&self, out: &mut impl Write, held: &Tables) -> Result<Planned> {
        let published = self.standing.tables_by(u64::MAX);
        let before = self.standing.tables_by(self.onto.start);
        let edited = held.with_changes([&self.seen(out, held)?, &published], Side::Ours);
        let withdrawn = edited.changes_to(held);
        let wanted = if self.winner == Some(Side::Ours) { held } else { &edited };
        let after = wanted.with_changes([&published, &before], Side::Ours);
        self.refuse_edits_of_later(out, [&before, &after], [&published, wanted])?;

        // A source with nothing new asks for all that it has published, whoever has changed it since.
        let is_edited = !after.has_rows_of(&before);
        let third_values = if is_edited { Side::Ours } else { Side::Theirs };
        let restored = self.standing.replayed_on(self.active, self.onto.start, third_values);
        let undone = self.active.changes_to(&restored);

        let target = if self.winner == Some(Side::Theirs) { self.active } else { &restored };
        let winner = self.winner.unwrap_or(Side::Ours);
        let [own, cleared] =
            [&after, target].map(|it| self.without_others(it, &published, &before));
        // The source has held what another has published of its edits, so it edits on from there.
        let known = before.with_changes([&cleared, target], Side::Theirs);
        let mut theirs = own.with_changes([&before, &known], Side::Ours);
        let merged = theirs.merge(&known, target, Grain::Cell, winner);
        let mine = after.with_changes([&before, &cleared], winner);
        let shared = theirs.changes_to(&mine);
        let tables = if self.winner == Some(Side::Ours) { mine } else { theirs };
        for kept in &merged.kept {
            writeln!(out, "note: {}", kept.told("keeps the edition's change"))?;
        }
        let in_edition = format!("in edition {}", self.onto.edition.number);
        let conflicts = Vec::from_iter(
            (merged.conflicts.iter().map(|it| it.between("here", &in_edition)))
                .chain(withdrawn.iter().map(|it| it.told("still has a change that was withdrawn")))
                .chain(undone.iter().map(|it| it.told("still has a change that was undone")))
                .chain(shared.iter().map(|it| it.told(SHARED))),
        );
        for conflict in &conflicts {
            writeln!(out, "conflict: {conflict}")?;
        }
        if self.winner.is_none() && !conflicts.is_empty() {
            bail!(
                "nothing was published; add --prefer mine to publish these rows as {} has them, or \
                 --prefer theirs to leave them as they are",
                self.name
            );
        }

        if !is_edited && tables.has_rows_of(self.active) {
            self.require_repeat(held)?;
            return Ok(Planned {
                tables: self.active.clone(),
                changes: None,
                changed_from: Files::new(),
            });
        }
        let changed_from = match self.onto.is_scheduled {
            true => changed_from(self.active, [&before, &own]),
            false => Files::new(),
        };
        Ok(Planned { tables, changes: Some([before, after]), changed_from })
    }

    /// `tables`, with the value of `before` wherever they have one that only another source has
    /// published. `published` has all that this one has.
    fn without_others(&self, tables: &Tables, published: &Tables, before: &Tables) -> Tables {
        self.others.iter().fold(tables.clone(), |tables, other| {
            let news = [published, &other.applied_to(published, Side::Theirs)];
            tables.with_changes([&before.with_changes(news, Side::Theirs), before], Side::Ours)
        })
    }

    /// What the source's new edits are counted from. Its last changes are new again if they were
    /// withdrawn, and it is now being scheduled or has nothing else to publish.
    fn seen(&self, out: &mut impl Write, held: &Tables) -> Result<Tables> {
        let mut seen = self.standing.seen.clone();
        if self.onto.is_scheduled || held.has_rows_of(&seen) {
            for withdrawn in self.standing.withdrawn_last.iter().rev() {
                let (name, number) = (&self.name, withdrawn.edition.number);
                writeln!(
                    out,
                    "note: edition {number} was withdrawn, so {name} has its changes to publish again"
                )?;
                seen = withdrawn.taken_from(&seen);
            }
        }
        Ok(seen)
    }

    /// An edit that only takes back what the source has scheduled for later would change nothing.
    fn refuse_edits_of_later(
        &self,
        out: &mut impl Write,
        changes: [&Tables; 2],
        [published, wanted]: [&Tables; 2],
    ) -> Result<()> {
        let idle = published.with_changes(changes, Side::Theirs).changes_to(wanted);
        let starts = self.standing.publications.iter().map(|it| it.edition.starts_at);
        let Some(last) = starts.max().filter(|_| !idle.is_empty()) else { return Ok(()) };
        for edit in idle {
            writeln!(
                out,
                "conflict: {}",
                edit.told("takes back a change that is scheduled for later")
            )?;
        }
        bail!(
            "nothing was published; undo that edit, publish it --at {}, or withdraw the edition",
            date(last)
        )
    }

    /// Publishing nothing is a success only if what is asked for has been done before.
    fn require_repeat(&self, held: &Tables) -> Result<()> {
        let (name, start, publications) =
            (&self.name, self.onto.start, &self.standing.publications);
        let Some(last) = publications.last() else {
            if held.has_rows_of(self.active) {
                return Ok(());
            }
            bail!(
                "{name} has no changes of its own, so nothing was published; edition {} differs \
                 from it, and --overwrite would undo that",
                self.onto.edition.number
            );
        };
        let is_repeat = match self.onto.is_scheduled {
            true => publications.iter().any(|it| it.edition.starts_at == start),
            false => last.edition.starts_at <= start,
        };
        if !is_repeat {
            bail!(
                "{name} has no new edits, so nothing was published; its last ones are in edition {}, \
                 from {}. To move them, withdraw it or roll back, and then publish again",
                last.edition.number,
                date(last.edition.starts_at)
            );
        }
        Ok(())
    }
}
