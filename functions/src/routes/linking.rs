//! Linking a guest to Apple, Google or another provider, and signing in with it.

use http::Method;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    credentials::{key_or_random, parameter},
    respond::{self, Shown, WithResult},
    route::{Access, Call, Kind, Route, admin},
    shape::Shape,
};
use crate::{
    base::{Code, Problem, record::SecretHash, reply::Reply},
    services::{
        caller::{self, Proof},
        devices,
        idempotency::Idempotency,
        identity::{holder, verify},
        players::{Effect, Order},
    },
    wire::account::{IdentityView, SignedIn},
};

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = IdentityRequest, examples(json!({"provider": "apple", "idToken": "eyJhbGciOi...", "nonce": "n-0S6_WzA2Mj"})))]
struct Credential {
    /// The name of one of the deployment's providers.
    provider: String,
    /// The OpenID Connect ID token that the provider gave the app.
    id_token: String,
    /// Needed if the token has one. The token holds either it or its SHA-256 in hex.
    nonce: Option<String>,
}

impl Credential {
    async fn verify(&self, call: &Call<'_>) -> Result<SecretHash, Problem> {
        let provider = verify::provider(&call.context, &self.provider)?;
        verify::verify(&call.context, provider, &self.id_token, self.nonce.as_deref()).await
    }
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"identities": [{"provider": "apple", "linkedAt": 1_800_000_480_000_u64}]})))]
struct Linked<'a> {
    /// All that are linked now.
    identities: Vec<IdentityView<'a>>,
}

fn with_identities(shown: &Shown) -> Result<Reply, Problem> {
    let identities = IdentityView::all(&shown.changed.player.record);
    shown.with(WithResult { result: Linked { identities } })
}

pub const LINK: Route = Route {
    method: Method::POST,
    path: "/v1/account/link",
    name: "link",
    summary: "Link a provider's identity to this village. A clash changes nothing, and has `otherVillage`",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[
        Code::UnknownProvider,
        Code::InvalidIdToken,
        Code::AlreadyLinked,
        Code::IdentityTaken,
    ],
    shape: || Shape::command::<Credential, Linked<'_>>(),
    handler: |call| Box::pin(link(call)),
};

async fn link(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let credential: Credential = call.request.json()?;
    let identity = credential.verify(call).await?;
    let linked =
        respond::change(call, |draft| devices::link(draft, &credential.provider, identity));
    match linked.await {
        Err(problem) if problem.code() == Code::IdentityTaken => {
            Err(holder::clash(&mut call.context, &identity).await?)
        }
        linked => with_identities(&linked?),
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = UnlinkRequest, examples(json!({"provider": "apple"})))]
struct Unlink {
    provider: String,
}

pub const UNLINK: Route = Route {
    method: Method::POST,
    path: "/v1/account/unlink",
    name: "unlink",
    summary: "Free this village's identity of a provider, if it has one",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::command::<Unlink, Linked<'_>>(),
    handler: |call| Box::pin(unlink(call)),
};

async fn unlink(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Unlink { provider } = call.request.json()?;
    with_identities(&respond::change(call, |draft| Ok(devices::unlink(draft, &provider))).await?)
}

pub const SIGN_IN: Route = Route {
    method: Method::POST,
    path: "/v1/account/sign-in",
    name: "sign-in",
    summary: "Sign this device in with a linked identity. A repeat with the same random key gets the same token",
    access: Access::SignIn,
    kind: Kind::Plain,
    errors: &[Code::UnknownProvider, Code::IdentityNotLinked],
    shape: || Shape::snapshot().taking::<Credential>().replying::<SignedIn>().keyed(),
    handler: |call| Box::pin(sign_in(call)),
};

async fn sign_in(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let credential: Credential = call.request.json()?;
    let secret = key_or_random(call.request)?;
    let identity = credential.verify(call).await?;
    let Some(player) = holder::named_player(&mut call.context, &identity).await? else {
        caller::require_open(&call.context.live, call.context.now())?;
        return Err(Code::IdentityNotLinked.into());
    };
    let order = Order {
        caller: &Proof::Identity(player, identity).into(),
        idempotency: &Idempotency::unkeyed()?,
        change: &|draft| {
            let token = devices::token_of_identity(&draft.record, &credential.id_token, &secret);
            Ok(devices::sign_in(draft, &token))
        },
    };
    let shown = respond::change_as(call, order).await?;
    let record = &shown.changed.player.record;
    let token = devices::token_of_identity(record, &credential.id_token, &secret);
    let reply = shown.with(SignedIn { token: Some(token.reveal()) })?;
    Ok(reply.replayed(shown.changed.effect == Effect::Unchanged))
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"playerId": "7k2m9qxd4bwh"})))]
struct IdentityHolder<'a> {
    player_id: &'a str,
}

pub const FIND: Route = admin(
    Method::GET,
    "/admin/identities/{provider}/{subject}",
    "support-identity",
    "The player who has linked a provider's subject",
    &[Code::UnknownProvider, Code::IdentityNotLinked],
    || Shape::default().replying::<IdentityHolder<'_>>(),
    |call| Box::pin(find(call)),
);

async fn find(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let provider = verify::provider(&call.context, parameter(call, 0))?;
    let identity = verify::hash_of(provider, parameter(call, 1));
    let record = holder::holder(&mut call.context, &identity).await?;
    let record = record.ok_or(Code::IdentityNotLinked)?;
    call.context.trace.player = Some(record.id.as_str().to_owned());
    Reply::json(&IdentityHolder { player_id: record.id.as_str() })
}
