//! The village that an identity is linked to.

use maeul_rules::Village;

use crate::{
    base::{
        Code, Problem,
        problem::OtherVillage,
        record::{PlayerId, Record, SecretHash},
    },
    services::{context::Context, opened::Opened},
};

/// Whom the identity's own item names. Their account has the last word.
pub(crate) async fn named_player(
    context: &mut Context<'_>,
    identity: &SecretHash,
) -> Result<Option<PlayerId>, Problem> {
    Ok(context.store().linked_player(identity, &mut context.trace.usage).await?.0)
}

pub(crate) async fn holder(
    context: &mut Context<'_>,
    identity: &SecretHash,
) -> Result<Option<Record>, Problem> {
    let Some(id) = named_player(context, identity).await? else { return Ok(None) };
    let record = context.store().player(&id, &mut context.trace.usage).await?;
    Ok(record.filter(|record| record.account.has_identity(identity)))
}

/// `identity_taken`, with enough of the other village for the player to choose
/// between the two. They have just proven that they could sign in to it.
pub(crate) async fn clash(
    context: &mut Context<'_>,
    identity: &SecretHash,
) -> Result<Problem, Problem> {
    let mut problem = Problem::from(Code::IdentityTaken);
    let Some(record) = holder(context, identity).await? else { return Ok(problem) };
    let Opened { record, now, data, .. } = Opened::new(context, record).await?;
    let village = Village::at(&data.catalog, record.player, now);
    problem.0.other_village = Some(OtherVillage {
        player_id: record.id.as_str().to_owned(),
        name: Some(record.account.profile.name).filter(|name| !name.is_empty()),
        level: village.standing().level,
        villagers: village.residents().count() as u32,
        gold: village.player().gold.0,
        seals: village.player().seals.0,
        last_seen_at: record.account.last_seen_at.unwrap_or(now).0,
    });
    Ok(problem)
}
