//! The game's status, and the editions of its tables.

use std::collections::BTreeMap;

use maeul_data::GameData;
use maeul_rules::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use super::mail::LetterView;
use crate::base::{
    live::{Edition, Listing, Live},
    mail::MailId,
    problem::MaintenanceView,
    text::Text,
};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = GameStatus, examples(json!({
    "now": 1_800_000_480_000_u64, "catalogVersion": "3f2a9c1e", "maintenance": null,
    "minClient": {"ios": "1.2.0"}, "notices": []
})))]
pub struct StatusView<'a> {
    now: u64,
    catalog_version: &'a str,
    #[schema(required)]
    maintenance: Option<MaintenanceView>,
    /// The oldest version that may play, by platform.
    min_client: &'a BTreeMap<String, String>,
    notices: Vec<NoticeView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Notice)]
struct NoticeView<'a> {
    title: &'a Text,
    #[schema(required)]
    body: Option<&'a Text>,
    #[schema(required)]
    until: Option<u64>,
}

/// What only operators see of the status.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(examples(json!({"sandboxUntil": null, "mail": []})))]
pub struct OperatorStatus<'a> {
    /// Until then, each player's first ten sandbox purchases count.
    #[schema(required)]
    sandbox_until: Option<u64>,
    /// The letters to everyone that have not expired.
    mail: Vec<LetterView<'a>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Edition)]
pub struct EditionView {
    /// 0 is what was built in before anything was published.
    number: u32,
    /// The `catalogVersion` of its tables.
    version: String,
    state: EditionState,
    starts_at: u64,
    /// These three are null if the edition's item cannot be read.
    #[schema(required)]
    published_at: Option<u64>,
    #[schema(required)]
    published_by: Option<String>,
    #[schema(required)]
    reason: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EditionState {
    Past,
    Live,
    Scheduled,
    Withdrawn,
}

impl<'a> StatusView<'a> {
    pub fn new(live: &'a Live, catalog_version: &'a str, now: Timestamp) -> Self {
        let status = &live.status;
        let notices = status.notices_at(now).map(|notice| NoticeView {
            title: &notice.title,
            body: notice.body.as_ref(),
            until: notice.until.map(|at| at.0),
        });
        Self {
            now: now.0,
            catalog_version,
            maintenance: status.maintenance_at(now).map(|maintenance| MaintenanceView {
                message: maintenance.message.clone(),
                until: maintenance.until.map(|at| at.0),
            }),
            min_client: &status.min_client,
            notices: notices.collect(),
        }
    }
}

impl<'a> OperatorStatus<'a> {
    pub fn new(live: &'a Live, data: &'a GameData, now: Timestamp) -> Self {
        let open = live.letters.iter().filter(|letter| now < letter.expires_at);
        let mail = open.map(|one| LetterView::new(&data.catalog, MailId::All(one.number), one));
        let sandbox_until = live.status.sandbox_until.filter(|until| now < *until);
        Self { sandbox_until: sandbox_until.map(|at| at.0), mail: mail.collect() }
    }
}

impl EditionView {
    pub fn new(
        live: &Live,
        number: u32,
        listing: &Listing,
        edition: Option<&Edition>,
        now: Timestamp,
    ) -> Self {
        let state = if listing.withdrawn {
            EditionState::Withdrawn
        } else if listing.starts_at > now {
            EditionState::Scheduled
        } else if number == live.in_force(now) {
            EditionState::Live
        } else {
            EditionState::Past
        };
        Self {
            number,
            version: listing.version.clone(),
            state,
            starts_at: listing.starts_at.0,
            published_at: edition.map(|edition| edition.published_at.0),
            published_by: edition.map(|edition| edition.published_by.clone()),
            reason: edition.map(|edition| edition.reason.clone()),
        }
    }
}
