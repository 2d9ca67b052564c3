//! A guest's devices: listing them, and signing them out.

use http::Method;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    credentials::caller,
    respond,
    route::{Access, Call, Kind, Route},
    shape::Shape,
};
use crate::{
    base::{Code, Problem, reply::Reply},
    services::devices,
    wire::{
        account::{DeviceView, IdentityView},
        fields::Empty,
        results::Nothing,
    },
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({
    "devices": [{"id": 1, "signedInAt": 1_800_000_000_000_u64, "current": true}],
    "identities": [{"provider": "apple", "linkedAt": 1_800_000_480_000_u64}], "hasRecoveryCode": false
})))]
struct Devices<'a> {
    devices: Vec<DeviceView>,
    identities: Vec<IdentityView<'a>>,
    has_recovery_code: bool,
}

pub const LIST: Route = Route {
    method: Method::GET,
    path: "/v1/account/devices",
    name: "devices",
    summary: "The devices that are signed in, and the other ways in",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::default().replying::<Devices<'_>>(),
    handler: |call| Box::pin(list(call)),
};

async fn list(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let record = respond::read(call).await?.record;
    Reply::json(&Devices {
        devices: DeviceView::all(&caller(call)?, &record),
        identities: IdentityView::all(&record),
        has_recovery_code: record.account.has_recovery_code(),
    })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = SignOutRequest, examples(json!({"deviceId": 1})))]
struct SignOut {
    /// Leave it out to sign this device out.
    device_id: Option<u32>,
}

pub const SIGN_OUT: Route = Route {
    method: Method::POST,
    path: "/v1/account/sign-out",
    name: "sign-out",
    summary: "Sign one device out, and cancel any transfer code. For another device, the recovery code too",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[Code::UnknownDevice, Code::LastDevice],
    shape: Shape::command::<SignOut, Nothing>,
    handler: |call| Box::pin(sign_out(call)),
};

async fn sign_out(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let SignOut { device_id } = call.request.json()?;
    let caller = caller(call)?;
    let shown = respond::change(call, |draft| devices::sign_out(draft, &caller, device_id));
    shown.await?.result::<Nothing>()
}

pub const SIGN_OUT_OTHERS: Route = Route {
    method: Method::POST,
    path: "/v1/account/sign-out-others",
    name: "sign-out-others",
    summary: "Sign every other device out, and cancel any transfer or recovery code",
    access: Access::Guest,
    kind: Kind::Plain,
    errors: &[],
    shape: Shape::command::<Empty, Nothing>,
    handler: |call| Box::pin(sign_out_others(call)),
};

async fn sign_out_others(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Empty {} = call.request.json()?;
    let caller = caller(call)?;
    let shown = respond::change(call, |draft| Ok(devices::sign_out_others(draft, &caller)));
    shown.await?.result::<Nothing>()
}
