//! Getting the tables of an edition.

use std::{fmt::Display, sync::Arc};

use maeul_api::Problem;
use maeul_data::{Files, GameData};
use maeul_rules::Catalog;

use super::config::{Edition, Listing};
use crate::{App, app::Context};

pub(crate) async fn active(context: &mut Context<'_>) -> Result<Arc<GameData>, Problem> {
    load(context, context.live.active(context.now())).await
}

pub(crate) async fn active_with_texts(context: &mut Context<'_>) -> Result<Arc<GameData>, Problem> {
    load_with_texts(context, context.live.active(context.now())).await
}

/// For what must work when no edition can be loaded, such as a repair, and needs only keys or
/// the calendar.
pub(crate) async fn active_or_built_in(
    context: &mut Context<'_>,
) -> Result<Arc<GameData>, Problem> {
    active(context).await.or_else(|_| context.app.built_in.data().cloned())
}

/// Until an edition is listed, edition 0 is the first deployment's tables, or failing those ours.
pub(crate) fn version_of<'a>(context: &'a Context<'_>, number: u32) -> Option<&'a str> {
    let first = context.live.first_tables.as_ref().map(|first| first.version.as_str());
    match context.live.listing(number) {
        Some(listing) => Some(&listing.version),
        None if number == 0 => Some(first.unwrap_or(context.app.built_in.version())),
        None => None,
    }
}

/// The tables of this version, if they need no loading.
pub(super) fn at_hand(context: &Context<'_>, version: &str) -> Option<Arc<GameData>> {
    if version == context.app.built_in.version() {
        return context.app.built_in.data().ok().cloned();
    }
    context.app.live_cache.edition(version)
}

/// The tables to play by, which may lack their texts. An edition that cannot be had is a 503. No
/// other ever stands in for it.
pub(crate) async fn load(context: &mut Context<'_>, number: u32) -> Result<Arc<GameData>, Problem> {
    if let Some(data) = version_of(context, number).and_then(|version| at_hand(context, version)) {
        return Ok(data);
    }
    let GameData { catalog, version } = read(context, number).await?;
    let data = Arc::new(GameData { catalog: catalog.without_texts(), version });
    context.app.live_cache.keep_edition(&data);
    Ok(data)
}

/// The whole tables, to show, compare or store.
pub(crate) async fn load_with_texts(
    context: &mut Context<'_>,
    number: u32,
) -> Result<Arc<GameData>, Problem> {
    let App { built_in, live_cache, .. } = context.app;
    let version = version_of(context, number);
    if version == Some(built_in.version()) {
        return built_in.data().cloned();
    }
    if let Some(data) = version.and_then(|version| live_cache.with_texts(version)) {
        return Ok(data);
    }
    let data = Arc::new(read(context, number).await?);
    live_cache.keep_with_texts(&data);
    Ok(data)
}

async fn read(context: &mut Context<'_>, number: u32) -> Result<GameData, Problem> {
    let Some(version) = version_of(context, number).map(str::to_owned) else {
        return Err(unusable(context, number, "it is not in the list of editions"));
    };
    let mut compiled = None;
    if context.live.listing(number).is_some_and(Listing::is_compiled) {
        compiled = context.store().compiled(&version, &mut context.trace.usage).await?;
    }
    let catalog = match compiled {
        Some(catalog) => catalog,
        None => parse(context, number, &version).await?,
    };
    // Format 2 worked versions out in another way. The published one stands.
    Ok(GameData { catalog, version })
}

/// From the edition's text, which is the source of truth.
pub(super) async fn parse(
    context: &mut Context<'_>,
    number: u32,
    version: &str,
) -> Result<Catalog, Problem> {
    // The last copy of these tables, so that publishing them again repairs a damaged item.
    let last_copy = context.live.editions.iter().rposition(|listing| listing.version == version);
    let edition = match last_copy.map(|place| place as u32).filter(|last| *last != number) {
        Some(last) => fetch(context, last).await.ok(),
        None => None,
    };
    let files = match edition {
        Some(edition) => edition.files,
        None => fetch(context, number).await?.files,
    };
    let read =
        maeul_data::read_edition(&files).map_err(|cause| unusable(context, number, cause))?;
    Ok(read.catalog)
}

pub(crate) async fn fetch(context: &mut Context<'_>, number: u32) -> Result<Edition, Problem> {
    if number == 0 && context.live.editions.is_empty() {
        let first = context.live.first_tables.as_deref().cloned();
        return Ok(first.unwrap_or_else(|| built_in(context)));
    }
    let found = context.store().edition(number, &mut context.trace.usage).await?;
    let listed = context.live.listing(number).map(|listing| &listing.version);
    let found = found.filter(|edition| Some(&edition.version) == listed);
    found.ok_or_else(|| unusable(context, number, "its item is missing, or is another's"))
}

pub(crate) fn built_in(context: &Context<'_>) -> Edition {
    Edition {
        version: context.app.built_in.version().to_owned(),
        files: context.app.built_in.files(),
        changed_from: Files::new(),
        published_at: context.now(),
        published_by: "the release".to_owned(),
        reason: "the built-in tables".to_owned(),
    }
}

fn unusable(context: &mut Context<'_>, number: u32, cause: impl Display) -> Problem {
    context.trace.usage.unreadable += 1;
    Problem::unreadable("the game's tables cannot be loaded", format!("edition {number}: {cause}"))
}
