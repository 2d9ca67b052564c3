//! `Maeul-Catalog` and `upTo`: a player never pays more, or is paid less, than their screen showed.

use std::sync::Arc;

use maeul_api::{
    Code, Problem,
    commands::{Action, Resolved},
};
use maeul_data::GameData;

use crate::{app::Context, http::call::Call, live::editions, player::loaded::LoadedPlayer};

/// The tables that the player saw.
pub(super) enum SeenPrices {
    /// The client did not say, and takes any price.
    Unstated,
    Of(Arc<GameData>),
    /// No edition has that version, or it is damaged.
    Unknown,
    /// The database failed. Only a command that must be checked fails for it, and no replay does.
    Unavailable(Problem),
}

impl SeenPrices {
    pub async fn load(call: &mut Call<'_>) -> Result<Self, Problem> {
        let header = call.request.single_header("Maeul-Catalog")?;
        Ok(match header.filter(|version| !version.is_empty()) {
            Some(version) => Self::of_version(&mut call.context, &version).await,
            None => Self::Unstated,
        })
    }

    async fn of_version(context: &mut Context<'_>, version: &[u8]) -> Self {
        let built_in = &context.app.built_in;
        if built_in.version().as_bytes() == version {
            return built_in.data().cloned().map_or(Self::Unknown, Self::Of);
        }
        let listed = context.live.standing().rfind(|(_, one)| one.version.as_bytes() == version);
        let Some((number, _)) = listed else { return Self::Unknown };
        match editions::load(context, number).await {
            Ok(data) => Self::Of(data),
            Err(problem) if problem.is_unreadable => Self::Unknown,
            Err(problem) => Self::Unavailable(problem),
        }
    }

    pub fn require_unchanged(
        &self,
        player: &LoadedPlayer,
        asked: &Resolved,
    ) -> Result<(), Problem> {
        asked.require_seen_rank(&player.data.catalog, &player.record.player)?;
        let Action::Rules(command) = &asked.action else { return Ok(()) };
        let seen = match self {
            Self::Unstated => return Ok(()),
            Self::Of(seen) if seen.version == player.data.version => return Ok(()),
            Self::Of(seen) => Some(&seen.catalog),
            Self::Unknown => None,
            Self::Unavailable(problem) => return Err(problem.clone()),
        };
        let (active, game) = (&player.data.catalog, &player.record.player);
        if maeul_rules::price_changed(seen, active, game, player.now, command) {
            return Err(Code::PriceChanged.into());
        }
        Ok(())
    }
}
