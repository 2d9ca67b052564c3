//! The codes that sign a guest in on another device.

use http::Method;
use maeul_rules::{Millis, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    credentials::{caller, key_or_random},
    respond::{self, Shown, WithResult},
    route::{Access, Call, Kind, Route, admin},
    shape::Shape,
};
use crate::{
    base::{
        Code, Problem,
        reply::Reply,
        secrets::{self, TransferCode},
        settings::SignIn,
    },
    services::{
        caller::Proof,
        devices::{self, CODE_LIFE, CodeSource},
        idempotency::Idempotency,
        players::{Effect, Order},
        writer::draft::{Change, Draft},
    },
    wire::{
        account::SignedIn,
        fields::{Empty, Reason},
    },
};

/// Long enough for an answer by mail to be read.
const SUPPORT_CODE_LIFE: Millis = Millis(72 * 60 * 60 * 1000);

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"code": "7K2M-9QXD-4BWH-T0RC-5ZNE-8GVA", "expiresAt": 1_800_001_380_000_u64})))]
struct IssuedCode {
    code: String,
    expires_at: u64,
}

pub const TRANSFER_CODE: Route = Route {
    method: Method::POST,
    path: "/v1/account/transfer-code",
    name: "transfer-code",
    summary: "Get a single-use code that signs in another device. It replaces any earlier one",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[Code::TransferCodeGone],
    shape: Shape::command::<Empty, IssuedCode>,
    handler: |call| Box::pin(transfer_code(call)),
};

async fn transfer_code(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Empty {} = call.request.json()?;
    let source = code_source(call)?;
    let shown = respond::change(call, |draft| issue_transfer(draft, &source, CODE_LIFE)).await?;
    reveal_transfer(&shown, &source)
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = LostDeviceRequest, examples(json!({"signOutDevices": true, "reason": "lost phone, ticket 1042"})))]
struct LostDevice {
    /// Also sign out every device that is signed in now, and cancel the recovery code.
    #[serde(default)]
    sign_out_devices: bool,
    /// Also unlink every identity, for a village that a thief may have linked to their own.
    #[serde(default)]
    unlink_identities: bool,
    reason: Reason,
}

pub const SUPPORT_CODE: Route = admin(
    Method::POST,
    "/admin/players/{id}/transfer-code",
    "support-transfer-code",
    "Get a transfer code for a guest who has lost their device. It lasts 72 hours",
    &[Code::PlayerDeleted, Code::TransferCodeGone],
    Shape::command::<LostDevice, IssuedCode>,
    |call| Box::pin(support_code(call)),
);

async fn support_code(call: &mut Call<'_>) -> Result<Reply, Problem> {
    if call.context.settings().sign_in == SignIn::Oidc {
        return Err(Problem::new(Code::NotFound, "there are no transfer codes in OIDC mode"));
    }
    let LostDevice { sign_out_devices, unlink_identities, reason } = call.request.json()?;
    respond::because(call, &reason);
    let source = code_source(call)?;
    let shown = respond::change(call, |draft| {
        if sign_out_devices {
            draft.record.account.sign_out_all_but(None);
        }
        if unlink_identities {
            draft.record.account.identities.clear();
        }
        issue_transfer(draft, &source, SUPPORT_CODE_LIFE)
    });
    reveal_transfer(&shown.await?, &source)
}

fn code_source(call: &Call<'_>) -> Result<CodeSource, Problem> {
    let mut callers_secret = key_or_random(call.request)?;
    if let Proof::Device(token) = caller(call)?.proof {
        callers_secret.extend(token.secret);
    }
    Ok(CodeSource { salt: secrets::random()?, callers_secret })
}

fn issue_transfer(draft: &mut Draft, source: &CodeSource, life: Millis) -> Result<Change, Problem> {
    draft.require_not_deleted()?;
    draft.record.account.transfer = Some(source.issue(&draft.record, draft.now() + life));
    Ok(Change::account(true))
}

fn reveal_transfer(shown: &Shown, source: &CodeSource) -> Result<Reply, Problem> {
    let record = &shown.changed.player.record;
    let kept = record.account.transfer.as_ref().ok_or(Code::TransferCodeGone)?;
    let result = IssuedCode { code: source.reveal(record, kept)?, expires_at: kept.expires_at.0 };
    shown.with(WithResult { result })
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"code": "7K2M-9QXD-4BWH-T0RC-5ZNE-8GVA"})))]
struct RecoveryCode {
    code: String,
}

pub const RECOVERY_CODE: Route = Route {
    method: Method::POST,
    path: "/v1/account/recovery-code",
    name: "recovery-code",
    summary: "Get a code to write down. It lasts until it is used or replaced, or other devices are signed out",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[Code::TransferCodeGone],
    shape: Shape::command::<Empty, RecoveryCode>,
    handler: |call| Box::pin(recovery_code(call)),
};

async fn recovery_code(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Empty {} = call.request.json()?;
    let source = code_source(call)?;
    let shown = respond::change(call, |draft| {
        draft.record.account.recovery = Some(source.issue(&draft.record, Timestamp::MAX));
        Ok(Change::account(true))
    });
    let shown = shown.await?;
    let record = &shown.changed.player.record;
    let kept = record.account.recovery.as_ref().ok_or(Code::TransferCodeGone)?;
    shown.with(WithResult { result: RecoveryCode { code: source.reveal(record, kept)? } })
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RedeemRequest, examples(json!({"code": "7K2M-9QXD-4BWH-T0RC-5ZNE-8GVA"})))]
struct Redeem {
    /// Letter case, spaces and dashes do not matter.
    code: String,
}

pub const REDEEM: Route = Route {
    method: Method::POST,
    path: "/v1/account/redeem",
    name: "redeem",
    summary: "Sign this device in with a transfer or recovery code. A repeat with the same random key gets the same token",
    access: Access::Redeem,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::snapshot().taking::<Redeem>().replying::<SignedIn>().keyed(),
    handler: |call| Box::pin(redeem(call)),
};

async fn redeem(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Redeem { code } = call.request.json()?;
    let code = TransferCode::parse(&code).ok_or(Code::InvalidTransferCode)?;
    let secret = key_or_random(call.request)?;
    let order = Order {
        caller: &Proof::Code(code.clone()).into(),
        idempotency: &Idempotency::unkeyed()?,
        change: &|draft| devices::redeem(draft, &code, &secret),
    };
    let shown = respond::change_as(call, order).await?;
    let token = devices::token_of_code(&shown.changed.player.record, &code, &secret)?;
    let reply = shown.with(SignedIn { token: Some(token.reveal()) })?;
    Ok(reply.replayed(shown.changed.effect == Effect::Unchanged))
}
