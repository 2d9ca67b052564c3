//! What the app stores have reported, for a player and for support.

use http::Method;
use maeul_api::{Code, Problem};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    buyers,
    event::PurchaseEvent,
    event::no_such_purchase,
    purchase::{MAX_NAME_BYTES, Purchase, Transaction},
    update,
    views::{WithPurchase, WithPurchases},
};
use crate::{
    app::Context,
    http::{
        call::Call,
        fields::{Amount, Reason, ReasonOnly},
        handler::{Body, Handled, handler},
        reply::Reply,
        route::{Access, Route, admin},
    },
    live::editions,
    player::{
        PlayerId,
        caller::{Proof, no_such_player},
    },
    write,
};

pub const LIST: Route = Route {
    method: Method::GET,
    path: "/v1/account/purchases",
    name: "purchases",
    summary: "The player's purchases by transaction, held and refunded ones too",
    access: Access::Player,
    body_limit: None,
    errors: &[],
    handler: handler!(list),
};

async fn list(call: &mut Call<'_>, (): ()) -> Handled<WithPurchases> {
    let player = call.read().await?;
    let purchases = buyers::purchases_of(&mut call.context, &player.record.id).await?;
    Reply::json(&WithPurchases::new(purchases))
}

pub const SHOW: Route = admin(
    Method::GET,
    "/admin/purchases/{store}/{transactionId}",
    "support-purchase",
    "What is known of a store transaction",
    &[],
    handler!(show),
);

async fn show(call: &mut Call<'_>, (): ()) -> Handled<WithPurchase> {
    let transaction = in_path(call)?;
    let purchase = update::read(&mut call.context, &transaction).await?;
    render(&mut call.context, purchase).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = CreditRequest, examples(json!({"playerId": "7k2m9qxd4bwh", "reason": "bought before signing in"})))]
struct Credit {
    player_id: String,
    /// Needed when no edition has the product.
    seals: Option<Amount>,
    reason: Reason,
}

pub const CREDIT: Route = admin(
    Method::POST,
    "/admin/purchases/{store}/{transactionId}/credit",
    "support-credit",
    "Credit a held purchase to a player. A repeat changes nothing",
    &[Code::UnknownProduct, Code::PlayerDeleted, Code::PurchaseNotHeld],
    handler!(credit),
);

async fn credit(
    call: &mut Call<'_>,
    Body(Credit { player_id, seals, reason }): Body<Credit>,
) -> Handled<WithPurchase> {
    call.log_reason(&reason);
    let sign_in = call.context.config().sign_in;
    let buyer = PlayerId::typed(sign_in, &player_id).ok_or_else(no_such_player)?;
    let record = write::read(&mut call.context, &Proof::Support(buyer).into()).await?.record;
    if record.is_deleted() {
        return Err(Code::PlayerDeleted.into());
    }
    let player_id = record.id.as_str().to_owned();
    tell(call, PurchaseEvent::CreditedBySupport { player_id, seals: seals.map(|seals| seals.0) })
        .await
}

pub const REFRESH: Route = admin(
    Method::POST,
    "/admin/purchases/{store}/{transactionId}/refresh",
    "support-refresh",
    "Do what is due of a purchase now, as when the store sends its event again",
    &[Code::LimitReached],
    handler!(refresh),
);

async fn refresh(
    call: &mut Call<'_>,
    Body(ReasonOnly { reason }): Body<ReasonOnly>,
) -> Handled<WithPurchase> {
    call.log_reason(&reason);
    tell(call, PurchaseEvent::Refresh).await
}

async fn tell(call: &mut Call<'_>, event: PurchaseEvent) -> Handled<WithPurchase> {
    let transaction = in_path(call)?;
    let purchase = update::update(&mut call.context, &transaction, &event).await?;
    render(&mut call.context, purchase).await
}

pub(super) async fn render(context: &mut Context<'_>, purchase: Purchase) -> Handled<WithPurchase> {
    // The tables only name its items, and a purchase that has been recorded must not fail for them.
    context.load_live().await.ok();
    let data = editions::active_or_built_in(context).await?;
    Reply::json(&WithPurchase::new(&data.catalog, purchase))
}

fn in_path(call: &Call<'_>) -> Result<Transaction, Problem> {
    if call.parameters.iter().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(no_such_purchase());
    }
    Ok(Transaction { store: call.parameter(0).to_owned(), id: call.parameter(1).to_owned() })
}
