//! The status as players see it, and what only operators see of it.

use std::collections::BTreeMap;

use maeul_api::{
    Text,
    mail::{MailId, MailView},
    problem::MaintenanceView,
};
use maeul_data::GameData;
use maeul_rules::Timestamp;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{app::Context, live::config::LiveConfig};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = GameStatus, examples(json!({
    "now": 1_800_000_480_000_u64, "catalogVersion": "3f2a9c1e", "maintenance": null,
    "minClient": {"ios": "1.2.0"}, "notices": []
})))]
pub(super) struct StatusView<'a> {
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
#[schema(examples(json!({"sandboxUntil": null, "mail": [], "unpublishedTables": null})))]
pub(super) struct OperatorStatus<'a> {
    /// Until then, each player's first ten sandbox purchases count.
    #[schema(required)]
    sandbox_until: Option<u64>,
    /// The broadcast mail that has not expired.
    mail: Vec<MailView<'a>>,
    /// The version of the tables that this deployment was built with, if no edition has them.
    #[schema(required)]
    unpublished_tables: Option<&'a str>,
}

impl<'a> StatusView<'a> {
    pub fn new(live: &'a LiveConfig, catalog_version: &'a str, now: Timestamp) -> Self {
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
    pub fn new(
        context: &'a Context<'_>,
        data: &'a GameData,
        unpublished_tables: Option<&'a str>,
    ) -> Self {
        let (live, now) = (&context.live, context.now());
        let open = live.broadcasts.iter().filter(|mail| now < mail.expires_at);
        let mail = open.map(|one| MailView::new(&data.catalog, MailId::All(one.number), one));
        let sandbox_until = live.status.sandbox_until.filter(|until| now < *until);
        Self {
            sandbox_until: sandbox_until.map(|at| at.0),
            mail: mail.collect(),
            unpublished_tables,
        }
    }
}
