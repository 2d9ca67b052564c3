//! The start and the end of a player, and the export of their data.

use http::{Method, StatusCode};
use serde::Serialize;
use utoipa::ToSchema;

use super::{
    credentials::{caller, idempotency},
    respond,
    route::{Access, Call, Kind, Route},
    shape::Shape,
};
use crate::{
    base::{Code, Problem, reply::Reply, secrets::Token, settings::SignIn},
    services::{players, purchases::buyers, restore, sign_up},
    wire::{
        account::{SignedIn, WithAccount},
        both,
        fields::Empty,
        purchase::WithPurchases,
    },
};

pub const SIGN_UP: Route = Route {
    method: Method::POST,
    path: "/v1/players",
    name: "sign-up",
    summary: "Create a player",
    access: Access::SignUp,
    kind: Kind::Plain,
    errors: &[Code::RateLimited],
    shape: || Shape::snapshot().taking::<Empty>().replying::<SignedIn>().created(),
    handler: |call| Box::pin(sign_up(call)),
};

async fn sign_up(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Empty {} = call.request.json()?;
    let subject = match call.context.settings().sign_in {
        SignIn::Guest => None,
        SignIn::Oidc => Some(caller(call)?.player().clone()),
    };
    let signed_up = sign_up::sign_up(&mut call.context, subject.as_ref()).await?;
    let token = signed_up.token.as_ref().map(Token::reveal);
    let status = if signed_up.created { StatusCode::CREATED } else { StatusCode::OK };
    Ok(respond::whole_player(&signed_up.player, SignedIn { token })?.status(status))
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"deletedAt": 1_800_000_480_000_u64})))]
#[serde(rename_all = "camelCase")]
pub struct Deleted {
    deleted_at: u64,
}

pub const DELETE: Route = Route {
    method: Method::DELETE,
    path: "/v1/player",
    name: "delete",
    summary: "Delete the player. A repeat gets 401, as does a device that has been signed out",
    access: Access::Owner,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::default().replying::<Deleted>().keyed(),
    handler: |call| Box::pin(delete(call)),
};

async fn delete(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let caller = caller(call)?;
    let idempotency = idempotency(call)?;
    let changed = players::delete(&mut call.context, &caller, &idempotency).await?;
    Reply::json(&Deleted { deleted_at: changed.player.now.0 })
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"state": "1.eJzjYsxPS..."})))]
struct WithState {
    /// The same game in the stored format, signed and without its random seed. A restore reads only this.
    state: String,
}

pub const EXPORT: Route = Route {
    method: Method::GET,
    path: "/v1/account/export",
    name: "export",
    summary: "All of the player's data",
    access: Access::Owner,
    kind: Kind::Plain,
    errors: &[],
    shape: export_shape,
    handler: |call| Box::pin(export(call)),
};

pub fn export_shape() -> Shape {
    let shape = Shape::snapshot().replying::<WithAccount<'_>>().replying::<WithState>();
    shape.replying::<WithPurchases>()
}

pub async fn export(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let player = respond::read(call).await?;
    let state = WithState { state: restore::export(&player)? };
    let purchases = buyers::purchases_of(&mut call.context, &player.record.id).await?;
    let account = WithAccount::new(&caller(call)?, &player.record);
    respond::whole_player(&player, both(both(account, WithPurchases::new(purchases)), state))
}
