//! What a player, or support, sees of an account.

use maeul_api::Text;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    http::{call::Call, handler::Handled, reply::PlayerAnd},
    player::{Identity, Record, SealChange, caller::Caller, secrets::Token},
    write::{Changed, Effect},
};

/// The player and their account, as support's changes answer.
pub(crate) type AccountReply = PlayerAnd<WithAccount<'static>>;

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"account": {
    "devices": [{"id": 1, "signedInAt": 1_800_000_000_000_u64, "current": false}],
    "bannedAt": null, "bannedUntil": null, "banMessage": null, "deletedAt": null,
    "createdAt": 1_800_000_000_000_u64, "lastSeenAt": 1_800_000_480_000_u64,
    "identities": [], "hasRecoveryCode": false, "tester": false,
    "sealsBought": 27, "refunds": 0, "sealsRefunded": 0, "refundShortfall": 0,
    "sealHistory": [{"at": 1_800_000_480_000_u64, "change": -10, "balance": 17, "cause": "recruit farmer-5"}]
}})))]
pub struct WithAccount<'a> {
    account: AccountView<'a>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Account)]
struct AccountView<'a> {
    devices: Vec<DeviceView>,
    identities: Vec<IdentityView<'a>>,
    has_recovery_code: bool,
    /// Null for a player who dates from format 1.
    #[schema(required)]
    created_at: Option<u64>,
    /// The last change that the player made themself.
    #[schema(required)]
    last_seen_at: Option<u64>,
    #[schema(required)]
    banned_at: Option<u64>,
    #[schema(required)]
    banned_until: Option<u64>,
    #[schema(required)]
    ban_message: Option<&'a Text>,
    /// Shown to support only.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    ban_reason: Option<&'a str>,
    #[schema(required)]
    deleted_at: Option<u64>,
    /// A tester plays during maintenance, and their sandbox purchases count.
    tester: bool,
    /// From purchases, less refunds.
    seals_bought: i64,
    /// How many purchases stand refunded.
    refunds: u32,
    /// The seals that those purchases gave.
    seals_refunded: u64,
    /// The same as `player.debt.seals`.
    refund_shortfall: u64,
    /// The last 20 changes of seals, oldest first.
    seal_history: Vec<SealChangeView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Device)]
pub struct DeviceView {
    id: u32,
    signed_in_at: u64,
    /// Whether it made this request.
    current: bool,
    /// The `version` that its latest write made. Absent if none is on record.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    last_write: Option<u64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Identity)]
pub struct IdentityView<'a> {
    provider: &'a str,
    linked_at: u64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = SealChange)]
struct SealChangeView<'a> {
    at: u64,
    change: i64,
    /// After the change.
    balance: u64,
    /// The command, with its item, villager or mission.
    cause: &'a str,
}

impl<'a> WithAccount<'a> {
    pub fn new(caller: &Caller, record: &'a Record) -> Self {
        let account = &record.account;
        let ban = account.ban.as_ref();
        let view = AccountView {
            devices: DeviceView::all(caller, record),
            identities: IdentityView::all(record),
            has_recovery_code: account.has_recovery_code(),
            created_at: account.created_at.map(|at| at.0),
            last_seen_at: account.last_seen_at.map(|at| at.0),
            banned_at: ban.map(|ban| ban.at.0),
            banned_until: account.ban_terms.until.map(|at| at.0),
            ban_message: account.ban_terms.message.as_ref(),
            ban_reason: ban.filter(|_| caller.is_support()).map(|ban| ban.reason.as_str()),
            deleted_at: account.deleted_at.map(|at| at.0),
            tester: account.tester,
            seals_bought: account.bought,
            refunds: account.refunds.count,
            seals_refunded: account.refunds.worth,
            refund_shortfall: record.player.debt.seals.0,
            seal_history: account.seal_history.iter().map(SealChangeView::new).collect(),
        };
        Self { account: view }
    }
}

impl DeviceView {
    pub fn all(caller: &Caller, record: &Record) -> Vec<Self> {
        let current = caller.device(record);
        let devices = record.account.devices.iter().map(|device| Self {
            id: device.id,
            signed_in_at: device.signed_in_at.0,
            current: Some(device.id) == current,
            last_write: Some(device.last_write).filter(|version| *version > 0),
        });
        devices.collect()
    }
}

impl<'a> IdentityView<'a> {
    pub fn all(record: &'a Record) -> Vec<Self> {
        let view = |one: &'a Identity| Self { provider: &one.provider, linked_at: one.linked_at.0 };
        record.account.identities.iter().map(view).collect()
    }
}

impl<'a> SealChangeView<'a> {
    fn new(SealChange { at, change, balance, cause }: &'a SealChange) -> Self {
        Self { at: at.0, change: *change, balance: *balance, cause }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(examples(json!({"token": "7k2m9qxd4bwh.the-secret-of-this-device"})))]
pub struct SignedIn {
    /// This device's bearer token. It is shown once. There is none in OIDC mode.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub token: Option<String>,
}

impl SignedIn {
    /// A device that is signing in holds no player yet, so it gets one whatever it prefers.
    pub(super) fn reply(
        call: &Call<'_>,
        changed: &Changed,
        token: &Token,
    ) -> Handled<PlayerAnd<Self>> {
        let reply = call.show(&changed.player, Self { token: Some(token.reveal()) })?;
        Ok(reply.replayed(changed.effect == Effect::Unchanged))
    }
}
