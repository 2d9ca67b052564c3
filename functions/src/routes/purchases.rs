//! What the app stores have reported, for a player and for support.

use http::Method;
use serde::Deserialize;
use utoipa::ToSchema;

use super::{
    credentials::parameter,
    respond,
    route::{Access, Call, Kind, Route, admin},
    shape::Shape,
};
use crate::{
    base::{
        Code, Problem,
        purchase::{MAX_NAME_BYTES, Purchase, Transaction},
        record::PlayerId,
        reply::Reply,
    },
    services::{
        caller::{Proof, no_such_player},
        context::Context,
        live::editions,
        players,
        purchases::{
            buyers,
            news::News,
            update::{self, no_such_purchase},
        },
    },
    wire::{
        fields::{Amount, Because, Reason},
        purchase::{WithPurchase, WithPurchases},
    },
};

pub const LIST: Route = Route {
    method: Method::GET,
    path: "/v1/account/purchases",
    name: "purchases",
    summary: "The player's purchases by transaction, held and refunded ones too",
    access: Access::Player,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::default().replying::<WithPurchases>(),
    handler: |call| Box::pin(list(call)),
};

async fn list(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let player = respond::read(call).await?;
    let purchases = buyers::purchases_of(&mut call.context, &player.record.id).await?;
    Reply::json(&WithPurchases::new(purchases))
}

pub const SHOW: Route = admin(
    Method::GET,
    "/admin/purchases/{store}/{transactionId}",
    "support-purchase",
    "What is known of a store transaction",
    &[],
    || Shape::default().replying::<WithPurchase>(),
    |call| Box::pin(show(call)),
);

async fn show(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let transaction = in_path(call)?;
    let purchase = update::read(&mut call.context, &transaction).await?;
    reply(&mut call.context, purchase).await
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = CreditRequest, examples(json!({"playerId": "7k2m9qxd4bwh", "reason": "bought before signing in"})))]
struct Credit {
    player_id: String,
    /// Needed when the catalog does not have the product.
    seals: Option<Amount>,
    reason: Reason,
}

pub const CREDIT: Route = admin(
    Method::POST,
    "/admin/purchases/{store}/{transactionId}/credit",
    "support-credit",
    "Credit a held purchase to a player. A repeat changes nothing",
    &[Code::UnknownProduct, Code::PlayerDeleted, Code::PurchaseNotHeld],
    || Shape::default().taking::<Credit>().replying::<WithPurchase>(),
    |call| Box::pin(credit(call)),
);

async fn credit(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Credit { player_id, seals, reason } = call.request.json()?;
    respond::because(call, &reason);
    let sign_in = call.context.settings().sign_in;
    let buyer = PlayerId::typed(sign_in, &player_id).ok_or_else(no_such_player)?;
    let record = players::read(&mut call.context, &Proof::Support(buyer).into()).await?.record;
    if record.is_deleted() {
        return Err(Code::PlayerDeleted.into());
    }
    let player_id = record.id.as_str().to_owned();
    tell(call, News::CreditedBySupport { player_id, seals: seals.map(|seals| seals.0) }).await
}

pub const REFRESH: Route = admin(
    Method::POST,
    "/admin/purchases/{store}/{transactionId}/refresh",
    "support-refresh",
    "Do what is due of a purchase now, as when the store sends its event again",
    &[Code::LimitReached],
    || Shape::default().taking::<Because>().replying::<WithPurchase>(),
    |call| Box::pin(refresh(call)),
);

async fn refresh(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Because { reason } = call.request.json()?;
    respond::because(call, &reason);
    tell(call, News::Nothing).await
}

async fn tell(call: &mut Call<'_>, news: News) -> Result<Reply, Problem> {
    let transaction = in_path(call)?;
    let purchase = update::update(&mut call.context, &transaction, &news).await?;
    reply(&mut call.context, purchase).await
}

pub(super) async fn reply(context: &mut Context<'_>, purchase: Purchase) -> Result<Reply, Problem> {
    let data = editions::in_force(context).await?;
    Reply::json(&WithPurchase::new(&data.catalog, purchase))
}

fn in_path(call: &Call<'_>) -> Result<Transaction, Problem> {
    if call.parameters.iter().any(|name| name.len() > MAX_NAME_BYTES) {
        return Err(no_such_purchase());
    }
    Ok(Transaction { store: parameter(call, 0).to_owned(), id: parameter(call, 1).to_owned() })
}
