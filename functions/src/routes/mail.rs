//! Sending letters, and claiming them.

use http::Method;
use maeul_rules::Catalog;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    command::GameCommand,
    credentials::{idempotency, parameter},
    respond,
    route::{Call, Route, admin},
    shape::Shape,
};
use crate::{
    base::{Code, Problem, mail::MailId, reply::Reply},
    services::{
        action::Action,
        idempotency::Idempotency,
        live::{change, editions},
        mail::{self, Unsent},
    },
    wire::{
        fields::{Amount, Because, Instant, ItemAmounts, Reason, reward},
        mail::WrittenText,
        results::{Nothing, Received},
    },
};

const MAX_KINDS_OF_ITEM: usize = 20;

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = ClaimMailRequest, examples(json!({"mailId": "all-1"})))]
pub struct ClaimMail {
    /// The `id` of one of `player.mail`.
    mail_id: String,
}

impl GameCommand for ClaimMail {
    const PATH: &str = "/v1/claim-mail";
    const SUMMARY: &str = "Claim a letter's gifts. The letter then leaves the mailbox";
    const ERRORS: &[Code] = &[Code::UnknownMail, Code::UnknownItem, Code::LimitReached];
    type Result = Received;

    fn resolve(&self, _: &Catalog) -> Result<Action, Problem> {
        Ok(Action::ClaimMail(self.mail_id.parse().or(Err(Code::UnknownMail))?))
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = MailRequest, examples(json!({
    "title": {"ko": "점검 보상", "en": "Sorry for the outage"}, "seals": 5, "reason": "outage of 3 March"
})))]
struct Mail {
    title: WrittenText,
    body: Option<WrittenText>,
    gold: Option<Amount>,
    seals: Option<Amount>,
    /// Up to 20 kinds.
    #[serde(default)]
    items: ItemAmounts,
    /// Within 366 days. Leave it out for 30 days.
    expires_at: Option<Instant>,
    reason: Reason,
}

impl Mail {
    fn letter(&self, catalog: &Catalog) -> Result<Unsent, Problem> {
        let gift = reward(catalog, self.gold, self.seals, &self.items)?;
        if gift.items.len() > MAX_KINDS_OF_ITEM {
            return Err(Problem::invalid(format!("items: give at most {MAX_KINDS_OF_ITEM} kinds")));
        }
        Ok(Unsent {
            title: self.title.title()?,
            body: self.body.as_ref().map(WrittenText::body).transpose()?,
            gift,
            expires_at: self.expires_at.map(|at| at.0),
        })
    }
}

pub const TO_ONE: Route = admin(
    Method::POST,
    "/admin/players/{id}/mail",
    "support-mail",
    "Send a letter to one player",
    &[Code::UnknownItem, Code::PlayerDeleted, Code::MailboxFull],
    Shape::command::<Mail, Nothing>,
    |call| Box::pin(to_one(call)),
);

async fn to_one(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let request: Mail = call.request.json()?;
    respond::because(call, &request.reason);
    let shown = respond::change(call, |draft| {
        let letter = request.letter(&draft.data.catalog)?;
        mail::send_to_one(draft, letter)
    });
    shown.await?.result::<Nothing>()
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"mailId": "all-1"})))]
struct SentMail {
    mail_id: String,
}

pub const TO_ALL: Route = admin(
    Method::POST,
    "/admin/mail",
    "support-mail-all",
    "Send a letter to everyone who has joined by now, in one write",
    &[Code::UnknownItem, Code::MailboxFull],
    || Shape::default().taking::<Mail>().replying::<SentMail>().keyed(),
    |call| Box::pin(to_all(call)),
);

async fn to_all(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let request: Mail = call.request.json()?;
    respond::because(call, &request.reason);
    let idempotency = idempotency(call)?;
    let data = editions::in_force(&mut call.context).await?;
    let sent = change::change(&mut call.context, &idempotency, &|draft| {
        mail::send_to_all(&mut draft.live, request.letter(&data.catalog)?, draft.now)
    })
    .await?;
    let mail_id = MailId::All(sent.number).to_string();
    Ok(Reply::json(&SentMail { mail_id })?.replayed(sent.replayed))
}

pub const WITHDRAW: Route = admin(
    Method::POST,
    "/admin/mail/{mailId}/withdraw",
    "support-withdraw-mail",
    "Take a letter to everyone back from those who have not claimed it. A repeat changes nothing",
    &[Code::UnknownMail],
    || Shape::default().taking::<Because>().replying::<SentMail>(),
    |call| Box::pin(withdraw(call)),
);

async fn withdraw(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let Because { reason } = call.request.json()?;
    respond::because(call, &reason);
    let Ok(id @ MailId::All(number)) = parameter(call, 0).parse() else {
        return Err(Code::UnknownMail.into());
    };
    let idempotency = Idempotency::unkeyed()?;
    change::change(&mut call.context, &idempotency, &|draft| {
        mail::withdraw(&mut draft.live, number)
    })
    .await?;
    Reply::json(&SentMail { mail_id: id.to_string() })
}
