//! Redeeming a code: in the app with a token, or on a studio's web form with a player's id.

use std::time::Duration;

use http::Method;
use maeul_api::{Code, Problem, encoding::checks::exactly, mail::MailId, views::Snapshot};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};
use utoipa::ToSchema;

use super::{
    campaign::{Campaign, CampaignState, Coupon},
    counter,
    items::Once,
    views::CouponGift,
};
use crate::{
    app::Context,
    http::{
        call::Call,
        handler::{Body, Handled, Keyed, handler},
        reply::{CommandReply, Reply, WithResult, both},
        route::{Access, Route},
    },
    live::editions,
    liveops::mail,
    player::{
        PlayerId, Receipt,
        caller::{Caller, require_open},
        loaded::{Limit, LoadedPlayer},
    },
    store::{Purpose, Write},
    write,
    write::{Changed, Effect, attempts::Attempts, idempotency::Idempotency},
};

/// Longer than a delivery takes, so that a form's reply does not show by its speed that there was none.
const FORM_REPLY_AFTER: Duration = Duration::from_millis(300);

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(examples(json!({"code": "SEOLLAL"})))]
struct CouponRequest {
    code: String,
    /// With it, the route needs no token, and does what `/v1/coupons/form` does. The reply then has no
    /// `player`, and its `version` is 0.
    player_id: Option<String>,
}

pub const REDEEM: Route = Route {
    method: Method::POST,
    path: "/v1/coupons/redeem",
    name: "redeem-coupon",
    summary: "Redeem a coupon. Its gift arrives as mail",
    access: Access::Player,
    body_limit: None,
    errors: &[
        Code::UnknownCoupon,
        Code::CouponExpired,
        Code::CouponUsedUp,
        Code::CouponAlreadyRedeemed,
        Code::LimitReached,
    ],
    handler: handler!(redeem),
};

async fn redeem(
    call: &mut Call<'_>,
    Keyed(CouponRequest { code, player_id }, idempotency): Keyed<CouponRequest>,
) -> Handled<CommandReply<CouponGift>> {
    if let Some(player_id) = player_id {
        let result = submit(&mut call.context, &CouponForm { code, player_id }).await?;
        let nobody = Snapshot {
            now: call.context.now().0,
            version: 0,
            catalog_version: editions::active(&mut call.context).await?.version.clone(),
            player: None,
            state: None,
            tables: None,
        };
        return Reply::json(&both(nobody, WithResult { result }));
    }
    let caller = call.caller()?;
    let changed = redeem_as(&mut call.context, &caller, &idempotency, &code).await?;
    let Delivery { campaign, mail } = &changed.outcome;
    let result = CouponGift::new(&changed.player.data.catalog, campaign, *mail);
    call.render(&changed, WithResult { result })
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(examples(json!({"code": "SEOLLAL", "playerId": "7k2m9qxd4bwh"})))]
struct CouponForm {
    code: String,
    player_id: String,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CouponFormOutcome, examples(json!({"result": {
    "title": {"ko": "설날 선물", "en": "New Year gift"}, "gold": 0, "seals": 8, "items": {}, "mailId": null
}})))]
struct FormOutcome {
    result: CouponGift,
}

/// It is a route of its own, because under OIDC the gateway asks for a token on the other.
pub const FORM: Route = Route {
    method: Method::POST,
    path: "/v1/coupons/form",
    name: "redeem-coupon-by-form",
    summary: "Redeem a coupon for a player's id. The reply tells of the code, and never of the id",
    access: Access::Public,
    body_limit: None,
    errors: &[Code::UnknownCoupon, Code::CouponExpired, Code::CouponUsedUp],
    handler: handler!(form),
};

async fn form(call: &mut Call<'_>, Body(request): Body<CouponForm>) -> Handled<FormOutcome> {
    Reply::json(&FormOutcome { result: submit(&mut call.context, &request).await? })
}

async fn submit(context: &mut Context<'_>, request: &CouponForm) -> Result<CouponGift, Problem> {
    let reply_at = Instant::now() + FORM_REPLY_AFTER;
    let id = PlayerId::typed(context.config().sign_in, request.player_id.trim());
    let id = id.ok_or_else(|| Problem::invalid("playerId: must have 1 to 255 bytes"))?;
    require_open(&context.live, context.now())?;
    let data = editions::active(context).await?;
    let campaign = redeem_for(context, &id, &request.code).await?;
    sleep_until(reply_at).await;
    Ok(CouponGift::new(&data.catalog, &campaign, None))
}

struct Delivery {
    campaign: Campaign,
    /// None if the gift was paid at once.
    mail: Option<MailId>,
}

async fn redeem_as(
    context: &mut Context<'_>,
    caller: &Caller,
    idempotency: &Idempotency,
    code: &str,
) -> Result<Changed<Delivery>, Problem> {
    let mut attempts = Attempts::default();
    loop {
        // The player is read last. If another copy of this request has just used the code, its
        // receipt is then there too.
        let available = available_to(context, code, caller.player()).await;
        let mut player = write::load(context, caller, Purpose::Play, None).await?;
        if let Some(receipt) = idempotency.earlier(&player.record, None)? {
            let outcome = Delivery::decode(context, &receipt.outcome).await?;
            return Ok(Changed { player, outcome, effect: Effect::Replayed, snapshot: None });
        }

        let (coupon, counted) = available?;
        let mut writes = vec![counted];
        let mail = deliver(&mut player, &coupon, &mut writes)?;
        write::note_caller(&mut player, caller, Limit::Account, context.config())?;
        let outcome = Delivery { campaign: coupon.campaign, mail };
        let receipt = Receipt { fingerprint: idempotency.fingerprint, outcome: outcome.encode() };
        let committed = attempts.try_commit(context, &mut player, receipt, writes).await;
        if committed.map_err(|problem| idempotency.after_a_write(problem))? {
            log(context, &outcome.campaign, caller.player());
            return Ok(Changed { player, outcome, effect: Effect::Written, snapshot: None });
        }
    }
}

async fn available_to(
    context: &mut Context<'_>,
    code: &str,
    player: &PlayerId,
) -> Result<(Coupon, Write), Problem> {
    let coupon = started(context, code).await?;
    if has_redeemed(context, &coupon, player).await? {
        return Err(Code::CouponAlreadyRedeemed.into());
    }
    let counted = take_use(context, &coupon).await?;
    Ok((coupon, counted))
}

/// Every refusal here is about the code. Whatever is wrong with the player passes as a success
/// that spends nothing, or the form would tell anyone who has a code which ids exist.
async fn redeem_for(
    context: &mut Context<'_>,
    id: &PlayerId,
    code: &str,
) -> Result<Campaign, Problem> {
    let mut attempts = Attempts::repeatable();
    loop {
        let coupon = started(context, code).await?;
        let counted = match take_use(context, &coupon).await {
            Ok(counted) => counted,
            Err(_) if is_own_use(context, &coupon, id).await? => return Ok(coupon.campaign),
            Err(problem) => return Err(problem),
        };
        if has_redeemed(context, &coupon, id).await? {
            return Ok(coupon.campaign);
        }
        let now = context.now();
        let found = context.store().player(id, &mut context.trace.usage).await?;
        let Some(record) = found.filter(|it| !it.is_deleted() && !it.account.is_banned(now)) else {
            return Ok(coupon.campaign);
        };

        let mut player = LoadedPlayer::new(context, record).await?;
        let mut writes = vec![counted];
        match deliver(&mut player, &coupon, &mut writes) {
            Err(problem) if problem.code == Code::LimitReached => return Ok(coupon.campaign),
            delivered => delivered?,
        };
        if attempts.try_commit(context, &mut player, Receipt::unkeyed()?, writes).await? {
            log(context, &coupon.campaign, id);
            return Ok(coupon.campaign);
        }
    }
}

/// Until its start, a code cannot be told from a wrong one.
async fn started(context: &mut Context<'_>, code: &str) -> Result<Coupon, Problem> {
    let found = Coupon::find(context, code).await?;
    let now = context.now();
    let found = found.filter(|coupon| coupon.campaign.state(now) != CampaignState::Scheduled);
    found.ok_or_else(|| Code::UnknownCoupon.into())
}

/// The write that counts this use, or why nobody can use the code now.
async fn take_use(context: &mut Context<'_>, coupon: &Coupon) -> Result<Write, Problem> {
    let Coupon { campaign, revision, serial } = coupon;
    match campaign.state(context.now()) {
        CampaignState::Open => {}
        CampaignState::UsedUp => return Err(Code::CouponUsedUp.into()),
        _ => return Err(Code::CouponExpired.into()),
    }
    let store = context.store();
    if let Some(index) = *serial {
        let of = Once::Serial(campaign.id, index);
        if store.redemption(of, &mut context.trace.usage).await?.is_some() {
            return Err(Code::CouponUsedUp.into());
        }
    }
    if let Some(counted) = counter::one_more(context, campaign).await? {
        return Ok(counted);
    }
    let noted = Write::campaign(revision, &Campaign { is_used_up: true, ..campaign.clone() })?;
    // The note only saves reads. If it fails, the next player makes it.
    store.transact(vec![noted], &mut context.trace.usage).await.ok();
    Err(Code::CouponUsedUp.into())
}

async fn has_redeemed(
    context: &mut Context<'_>,
    coupon: &Coupon,
    player: &PlayerId,
) -> Result<bool, Problem> {
    let of = Once::Player(coupon.campaign.id, player);
    Ok(context.store().redemption(of, &mut context.trace.usage).await?.is_some())
}

/// Whether a form is repeating its own success. Of a shared code, that is told only to the request
/// that sent the write, as anyone else would learn that the id exists.
async fn is_own_use(
    context: &mut Context<'_>,
    coupon: &Coupon,
    player: &PlayerId,
) -> Result<bool, Problem> {
    let of = match coupon.serial {
        Some(index) => Once::Serial(coupon.campaign.id, index),
        None if context.trace.attempts > 0 => Once::Player(coupon.campaign.id, player),
        None => return Ok(false),
    };
    let redemption = context.store().redemption(of, &mut context.trace.usage).await?;
    Ok(redemption.is_some_and(|redemption| redemption.is_by(player)))
}

/// Gives the gift, and adds the writes that record it.
fn deliver(
    player: &mut LoadedPlayer,
    Coupon { campaign, serial, .. }: &Coupon,
    writes: &mut Vec<Write>,
) -> Result<Option<MailId>, Problem> {
    let (id, now) = (&player.record.id, player.now);
    writes.push(Write::redemption(Once::Player(campaign.id, id), id, now)?);
    if let Some(index) = *serial {
        writes.push(Write::redemption(Once::Serial(campaign.id, index), id, now)?);
        writes.push(Write::redeemer(campaign.id, index, id, now)?);
    }
    player.ledger.cause.subject = Some(campaign.id.to_string());
    mail::send_or_pay(player, campaign.title.clone(), campaign.gift.clone())
}

fn log(context: &Context<'_>, campaign: &Campaign, player: &PlayerId) {
    let (player, campaign) = (player.as_str(), campaign.id);
    tracing::info!(requestId = context.request_id, player, campaign, "coupon");
}

impl Delivery {
    /// For a receipt: the campaign's id, and the mail's number or 0.
    fn encode(&self) -> Vec<u8> {
        let mail = match self.mail {
            Some(MailId::Own(number)) => number,
            _ => 0,
        };
        (u64::from(self.campaign.id) << 32 | u64::from(mail)).to_be_bytes().to_vec()
    }

    async fn decode(context: &mut Context<'_>, kept: &[u8]) -> Result<Self, Problem> {
        let both = u64::from_be_bytes(exactly(kept, "receipts")?);
        let (id, mail) = ((both >> 32) as u32, both as u32);
        let (campaign, _) = context.store().campaign(id, &mut context.trace.usage).await?;
        let campaign = campaign.ok_or(Code::OutcomeUnknown)?;
        Ok(Self { campaign, mail: (mail > 0).then_some(MailId::Own(mail)) })
    }
}
