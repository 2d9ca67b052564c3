//! The other items that must change in one transaction with a player's.

use super::{context::Context, writer::draft::Draft};
use crate::{
    base::{
        Code, Problem,
        record::{PlayerId, SecretHash},
    },
    store::Write,
};

/// Nearly always none, and then it reads nothing.
pub(super) async fn of(context: &mut Context<'_>, draft: &Draft) -> Result<Vec<Write>, Problem> {
    let Draft { record, stored, .. } = draft;
    let mut writes = Vec::new();
    for identity in &record.account.identities {
        if !stored.identities.contains(&identity.hash) {
            writes.push(claim(context, &identity.hash, &record.id).await?);
        }
    }
    for identity in &stored.identities {
        if !record.account.has_identity(identity) {
            writes.extend(free(context, identity, draft).await?);
        }
    }
    if record.expires_at() != stored.expires_at {
        writes.extend(expire_purchases_alike(context, draft).await?);
    }
    Ok(writes)
}

/// The write is conditional on the identity's item, so of several villages only one gets it.
async fn claim(
    context: &mut Context<'_>,
    identity: &SecretHash,
    player: &PlayerId,
) -> Result<Write, Problem> {
    let store = context.store();
    let usage = &mut context.trace.usage;
    let (holder, revision) = store.linked_player(identity, usage).await?;
    if let Some(holder) = holder.filter(|holder| holder != player)
        && let Some(other) = store.player(&holder, usage).await?
        && other.account.has_identity(identity)
    {
        return Err(Code::IdentityTaken.into());
    }
    Ok(Write::link(&revision, player)?)
}

async fn free(
    context: &mut Context<'_>,
    identity: &SecretHash,
    draft: &Draft,
) -> Result<Option<Write>, Problem> {
    let usage = &mut context.trace.usage;
    let (holder, revision) = context.server.app.store.linked_player(identity, usage).await?;
    if holder.as_ref() != Some(&draft.record.id) {
        return Ok(None);
    }
    Ok(Some(Write::unlink(&revision, draft.now())?))
}

/// The list that leads from purchases to a player goes when the player's own item does.
async fn expire_purchases_alike(
    context: &mut Context<'_>,
    draft: &Draft,
) -> Result<Option<Write>, Problem> {
    let id = draft.record.id.as_str();
    let (buyer, revision) = context.store().buyer(id, &mut context.trace.usage).await?;
    let Some(mut buyer) = buyer.filter(|buyer| !buyer.purchases.is_empty()) else {
        return Ok(None);
    };
    buyer.expires_at = draft.record.expires_at();
    Ok(Some(Write::buyer(&revision, &buyer)?))
}
