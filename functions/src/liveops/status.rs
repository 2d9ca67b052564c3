//! The game's status: maintenance, notices, client versions and the window for app review.

use std::collections::BTreeMap;

use http::Method;
use maeul_api::Problem;
use maeul_rules::Timestamp;
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::{
    change::change_live,
    status_views::{OperatorStatus, StatusView},
};
use crate::{
    app::Context,
    http::{
        call::Call,
        fields::{Instant, Reason, WrittenText},
        handler::{Handled, Keyed, handler},
        reply::{Both, Reply, both},
        route::{Access, Route, admin},
    },
    live::{
        config::{ClientVersion, Maintenance, Notice, Status},
        deployed::unpublished_tables,
        editions,
    },
};

const MAX_NOTICES: usize = 10;
/// In all languages. Notices are in the live config, which is one item.
const MAX_NOTICE_BYTES: usize = 96 * 1024;
const MAX_PLATFORMS: usize = 16;
const MAX_WORD_BYTES: usize = 32;

pub const STATUS: Route = Route {
    method: Method::GET,
    path: "/v1/status",
    name: "status",
    summary: "Maintenance, notices and the oldest client that may play. It answers during maintenance too",
    access: Access::Public,
    body_limit: None,
    errors: &[],
    handler: handler!(status),
};

async fn status(call: &mut Call<'_>, (): ()) -> Handled<StatusView<'static>> {
    Reply::json(&status_view(&call.context))
}

/// It loads no tables, so it answers even when they cannot be loaded.
fn status_view<'a>(context: &'a Context<'_>) -> StatusView<'a> {
    let now = context.now();
    let version = editions::version_of(context, context.live.active(now)).unwrap_or_default();
    StatusView::new(&context.live, version, now)
}

type ForOperators = Both<StatusView<'static>, OperatorStatus<'static>>;

pub const SHOW: Route = admin(
    Method::GET,
    "/admin/status",
    "support-status",
    "The status, with the window for app review and broadcast mail",
    &[],
    handler!(show),
);

async fn show(call: &mut Call<'_>, (): ()) -> Handled<ForOperators> {
    let context = &mut call.context;
    // The tables only name the mail's items, and maintenance must work without them.
    let data = editions::active_or_built_in(context).await?;
    let unpublished = unpublished_tables(context).await;
    let for_operators = OperatorStatus::new(context, &data, unpublished);
    Reply::json(&both(status_view(context), for_operators))
}

/// A field that is left out stays as it is.
#[derive(Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[schema(as = StatusRequest, examples(json!({"minClient": {"ios": "1.2.0"}, "reason": "a crash in 1.1"})))]
struct SetStatus {
    /// Null opens the game again.
    #[serde(default, deserialize_with = "even_null")]
    #[schema(value_type = Option<SetMaintenance>)]
    maintenance: Option<Option<SetMaintenance>>,
    /// The oldest version that may play, by platform. It replaces the whole map.
    min_client: Option<BTreeMap<String, String>>,
    /// Changes only the platforms that it names. Null lets every version play.
    set_min_client: Option<BTreeMap<String, Option<String>>>,
    /// Up to ten. They replace all that there are.
    notices: Option<Vec<SetNotice>>,
    /// Joins those that there are.
    add_notice: Option<SetNotice>,
    /// Removes the one that equals it, if that is still there.
    remove_notice: Option<SetNotice>,
    /// Keep the published tables, and stop reporting this deployment's own as `unpublishedTables`.
    #[serde(default)]
    keep_tables: bool,
    /// Until then, each player's first ten sandbox purchases count. Null closes the window.
    #[serde(default, deserialize_with = "even_null")]
    #[schema(value_type = Option<Instant>)]
    sandbox_until: Option<Option<Instant>>,
    reason: Reason,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = MaintenanceRequest)]
struct SetMaintenance {
    message: WrittenText,
    /// The game opens again by itself then. Leave it out to keep it closed until you open it.
    until: Option<Instant>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = NoticeRequest)]
struct SetNotice {
    title: WrittenText,
    body: Option<WrittenText>,
    /// It is no longer shown from then on.
    until: Option<Instant>,
}

/// Tells a null from a field that is left out.
fn even_null<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    from: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

pub const SET: Route = admin(
    Method::POST,
    "/admin/status",
    "support-set-status",
    "Set maintenance, notices, the oldest client or the window for app review",
    &[],
    handler!(set),
);

async fn set(
    call: &mut Call<'_>,
    Keyed(request, idempotency): Keyed<SetStatus>,
) -> Handled<ForOperators> {
    call.log_reason(&request.reason);
    let deployed = call.context.app.built_in.version();
    let changed = change_live(&mut call.context, &idempotency, &|draft| {
        request.apply(&mut draft.live.status, draft.now)?;
        if request.keep_tables {
            draft.live.declined_tables = deployed.to_owned();
        }
        Ok(0)
    })
    .await?;
    Ok(show(call, ()).await?.replayed(changed.replayed))
}

impl SetStatus {
    fn apply(&self, status: &mut Status, now: Timestamp) -> Result<(), Problem> {
        if let Some(maintenance) = &self.maintenance {
            status.maintenance = maintenance.as_ref().map(|one| one.checked(now)).transpose()?;
        }
        if let Some(minimums) = &self.min_client {
            status.min_client = checked_minimums(minimums)?;
        }
        if let Some(changes) = &self.set_min_client {
            let mut minimums = status.min_client.clone();
            for (platform, version) in changes {
                minimums.remove(&platform.to_ascii_lowercase());
                minimums.extend(version.clone().map(|version| (platform.clone(), version)));
            }
            status.min_client = checked_minimums(&minimums)?;
        }
        self.apply_to_notices(&mut status.notices, now)?;
        if let Some(until) = self.sandbox_until {
            status.sandbox_until = until.map(|until| until.0);
        }
        Ok(())
    }

    fn apply_to_notices(&self, notices: &mut Vec<Notice>, now: Timestamp) -> Result<(), Problem> {
        let has_ended = |notice: &Notice| notice.until.is_some_and(|until| until <= now);
        // Those that have ended take no room.
        notices.retain(|notice| self.notices.is_none() && !has_ended(notice));
        if let Some(removed) = self.remove_notice.as_ref().map(SetNotice::checked).transpose()? {
            notices.retain(|notice| *notice != removed);
        }
        for given in self.notices.iter().flatten().chain(&self.add_notice) {
            let notice = given.checked()?;
            if has_ended(&notice) {
                return Err(Problem::invalid("a notice's until: it is in the past"));
            }
            if self.notices.is_some() || !notices.contains(&notice) {
                notices.push(notice);
            }
            if notices.len() > MAX_NOTICES {
                return Err(Problem::invalid(format!(
                    "notices: there may be at most {MAX_NOTICES}"
                )));
            }
        }
        let texts = notices.iter().flat_map(|notice| notice.body.iter().chain([&notice.title]));
        if texts.map(|text| text.bytes()).sum::<usize>() > MAX_NOTICE_BYTES {
            let detail = format!("notices: their texts may have {MAX_NOTICE_BYTES} bytes in all");
            return Err(Problem::invalid(detail));
        }
        Ok(())
    }
}

impl SetMaintenance {
    fn checked(&self, now: Timestamp) -> Result<Maintenance, Problem> {
        let until = self.until.map(|until| until.0);
        if until.is_some_and(|until| until <= now) {
            return Err(Problem::invalid("maintenance.until: it is in the past"));
        }
        Ok(Maintenance { message: self.message.message()?, until })
    }
}

impl SetNotice {
    fn checked(&self) -> Result<Notice, Problem> {
        Ok(Notice {
            title: self.title.title()?,
            body: self.body.as_ref().map(WrittenText::body).transpose()?,
            until: self.until.map(|until| until.0),
        })
    }
}

fn checked_minimums(given: &BTreeMap<String, String>) -> Result<BTreeMap<String, String>, Problem> {
    if given.len() > MAX_PLATFORMS {
        return Err(Problem::invalid(format!("minClient: give at most {MAX_PLATFORMS} platforms")));
    }
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    let mut minimums = BTreeMap::new();
    for (platform, version) in given {
        if !(1..=MAX_WORD_BYTES).contains(&platform.len()) || !platform.chars().all(is_plain) {
            return Err(Problem::invalid(format!(
                "minClient: {platform:?} is not a word like ios"
            )));
        }
        if version.len() > MAX_WORD_BYTES || ClientVersion::parse(version).is_none() {
            return Err(Problem::invalid(format!("minClient: {version:?} is not like 1.2.0")));
        }
        minimums.insert(platform.to_ascii_lowercase(), version.clone());
    }
    Ok(minimums)
}
