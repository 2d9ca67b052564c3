//! Publishing an edition, and withdrawing one. Either is carried into every edition that is scheduled
//! after it, in the same write.
//!
//! An edition never changes, and editions start in the order of their numbers. So a later one is
//! withdrawn, and reissued under a new number with the change in it.

use maeul_api::{Code, Problem};
use maeul_data::{
    Files,
    tables::{Scheduled, Side, Tables, carry},
};
use maeul_rules::Timestamp;

use super::{
    change::{LiveChanged, LiveDraft, change_live},
    history::no_such_edition,
    prepare::{Prepared, check_size, invalid, signed},
};
use crate::{
    app::Context,
    live::{
        cache::LEAD,
        config::{Edition, LiveConfig},
        editions,
    },
    store::Write,
    write::idempotency::Idempotency,
};

/// A change is carried through all of them within one request.
const MAX_SCHEDULED: usize = 16;
/// A transaction holds 4 MB. The rest is for the live config and its copy.
const MAX_REISSUED_BYTES: usize = 3_200_000;

pub(super) struct Publication {
    pub files: Files,
    pub changed_from: Files,
    /// The newest edition that the publisher has seen.
    pub based_on: u32,
    /// The edition that `files` are a change of.
    pub follows: u32,
    /// None for as soon as every function can know of it.
    pub starts_at: Option<Timestamp>,
    pub winner: Option<Side>,
    pub by: String,
    pub reason: String,
}

/// All that was worked out from one reading of the live config.
struct Plan {
    /// Edition 0, if this is the first publish.
    first: Option<Prepared>,
    new: Prepared,
    reissued: Reissued,
}

/// Scheduled editions by number, and what each becomes.
#[derive(Default)]
struct Reissued(Vec<(u32, Prepared)>);

pub(super) async fn publish(
    context: &mut Context<'_>,
    idempotency: &Idempotency,
    publication: Publication,
) -> Result<LiveChanged, Problem> {
    let seen = context.live.editions.clone();
    // A refusal waits for the write, which answers a repeat from its receipt instead.
    let plan = plan(context, &publication).await;
    let edit = |draft: &mut LiveDraft| {
        let starts_at = publication.start(&draft.live, draft.now)?;
        let Plan { first, new, reissued } = plan.as_ref().map_err(Clone::clone)?;
        if draft.live.editions != seen {
            return Err(overtaken());
        }
        if let Some(first) = first {
            first.add_to(draft, Timestamp(0))?;
        }
        let number = new.add_to(draft, starts_at)?;
        reissued.add_to(draft)?;
        Ok(number)
    };
    change_live(context, idempotency, &edit).await
}

async fn plan(context: &mut Context<'_>, publication: &Publication) -> Result<Plan, Problem> {
    let Publication { files, changed_from, follows, winner, by, reason, .. } = publication;
    publication.start(&context.live, context.now())?;
    check_size(changed_from)?;
    if !changed_from.is_empty() {
        let base =
            files.iter().chain(changed_from).map(|(name, text)| (name.clone(), text.clone()));
        let readable = Tables::from_files(&base.collect()).readable();
        readable.map_err(|errors| invalid(format!("changedFrom: {errors}")))?;
    }
    let like = signed(by.clone(), reason.clone(), context.now());
    let like = Edition { changed_from: changed_from.clone(), ..like };
    let new = Prepared::of(context, files.clone(), like).await?;
    let mut first = None;
    if context.live.editions.is_empty() {
        let (edition, data) =
            (editions::fetch(context, 0).await?, editions::load_with_texts(context, 0).await?);
        first = Some(Prepared::new(context, edition, &data.catalog).await?);
    }
    let mut reissued = Reissued::default();
    if *follows != context.live.newest() {
        reissued = Reissued::plan(context, *follows, files, *winner).await?;
    }
    Ok(Plan { first, new, reissued })
}

impl Publication {
    /// When it starts, if the timeline is still as its publisher saw it.
    fn start(&self, live: &LiveConfig, now: Timestamp) -> Result<Timestamp, Problem> {
        require_newest(live, self.based_on)?;
        if self.starts_at.is_some_and(|at| at < now) {
            return Err(Problem::invalid("startsAt: it is in the past"));
        }
        let starts_at = self.starts_at.unwrap_or_default().max(now + LEAD);
        let (active, follows) = (live.active(starts_at), self.follows);
        if active != follows {
            return Err(conflict(format!(
                "edition {active} is active at its start, not {follows}: change that one, and name it in `follows`"
            )));
        }
        let scheduled = live.standing().filter(|(_, listing)| listing.starts_at > now + LEAD);
        if starts_at > now + LEAD && scheduled.count() >= MAX_SCHEDULED {
            return Err(invalid(format!(
                "at most {MAX_SCHEDULED} editions may be scheduled at once"
            )));
        }
        Ok(starts_at)
    }
}

/// Only while no function can have begun to use it. Returns the number that it had by then.
pub(super) async fn withdraw(
    context: &mut Context<'_>,
    named: u32,
    based_on: Option<u32>,
    winner: Option<Side>,
) -> Result<u32, Problem> {
    let number = context.live.current(named);
    let listing = context.live.listing(number).ok_or_else(no_such_edition)?;
    if listing.withdrawn {
        return Ok(number);
    }
    let (starts_at, seen) = (listing.starts_at, context.live.editions.clone());
    let require_in_time = |now| match starts_at < now + LEAD {
        true => {
            Err(conflict("it has started, or starts within a minute: roll back instead".into()))
        }
        false => Ok(()),
    };
    require_in_time(context.now())?;
    based_on.map_or(Ok(()), |based_on| require_newest(&context.live, based_on))?;

    let mut reissued = Reissued::default();
    if number != context.live.newest() {
        let before = context.live.standing().rfind(|(other, _)| *other < number);
        let before = editions::fetch(context, before.map_or(0, |(number, _)| number)).await?;
        reissued = Reissued::plan(context, number, &before.files, winner).await?;
    }
    let edit = |draft: &mut LiveDraft| {
        require_in_time(draft.now)?;
        if draft.live.editions != seen {
            return Err(overtaken());
        }
        draft.live.editions.get_mut(number as usize).ok_or_else(no_such_edition)?.withdrawn = true;
        reissued.add_to(draft)?;
        Ok(number)
    };
    Ok(change_live(context, &Idempotency::unkeyed()?, &edit).await?.number)
}

impl Reissued {
    /// Each edition after `changed`, as it is once the tables of `changed` have become `files`.
    async fn plan(
        context: &mut Context<'_>,
        changed: u32,
        files: &Files,
        winner: Option<Side>,
    ) -> Result<Self, Problem> {
        let before = Tables::from_files(&editions::fetch(context, changed).await?.files);
        let numbers = context.live.standing().map(|(number, _)| number);
        let (mut later, mut stored) = (Vec::new(), Vec::new());
        for number in Vec::from_iter(numbers.filter(|number| *number > changed)) {
            let edition = editions::fetch(context, number).await?;
            let tables = Tables::from_files(&edition.files);
            later.push(Scheduled { number, tables, changed_from: edition.changed_from.clone() });
            stored.push(edition);
        }
        let carried = carry(&before, &Tables::from_files(files), &later, winner)
            .map_err(|error| conflict(error.to_string()))?;
        let mut reissued = Vec::new();
        for (edition, Scheduled { number, tables, changed_from }) in stored.into_iter().zip(carried)
        {
            let like = Edition { changed_from, ..edition };
            reissued.push((number, Prepared::of(context, tables.files(), like).await?));
        }
        Ok(Self(reissued))
    }

    fn add_to(&self, draft: &mut LiveDraft) -> Result<(), Problem> {
        for (number, prepared) in &self.0 {
            let heir = draft.live.editions.len() as u32;
            let old = draft.live.editions.get_mut(*number as usize).ok_or_else(no_such_edition)?;
            (old.withdrawn, old.replaced_by) = (true, Some(heir));
            let starts_at = old.starts_at;
            prepared.add_to(draft, starts_at)?;
        }
        if draft.related.iter().map(Write::state_bytes).sum::<usize>() > MAX_REISSUED_BYTES {
            return Err(invalid(
                "with the editions after them, they are too large for one write; withdraw the last",
            ));
        }
        Ok(())
    }
}

fn require_newest(live: &LiveConfig, based_on: u32) -> Result<(), Problem> {
    match live.newest() {
        newest if newest == based_on => Ok(()),
        newest => Err(conflict(format!(
            "the newest edition is now {newest}, not {based_on}: compare again"
        ))),
    }
}

pub(super) fn overtaken() -> Problem {
    conflict("the editions have changed meanwhile: compare again".into())
}

pub(super) fn conflict(detail: String) -> Problem {
    Problem::new(Code::EditionConflict, detail)
}
