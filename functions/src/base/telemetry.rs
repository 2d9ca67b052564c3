//! Log lines and embedded metrics. No header or body is ever written to either.

use std::{collections::BTreeMap, fmt};

use maeul_rules::{Player, Timestamp};
use serde_json::{Value, json};
use tracing_subscriber::fmt::MakeWriter;

/// One flat JSON object for each event.
pub fn json_logs<W>(writer: W) -> impl tracing::Subscriber + Send + Sync
where
    W: for<'a> MakeWriter<'a> + Send + Sync + 'static,
{
    let logs = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
    logs.with_current_span(false).with_span_list(false).with_writer(writer).finish()
}

/// Counted only when something happens: API Gateway and DynamoDB already
/// publish request counts, latency and capacity for free.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Metric {
    Conflicts,
    RateLimited,
    Unavailable,
    OutcomeUnknown,
    UnreadableItems,
    SignUps,
    SealsPurchased,
    SealsRefunded,
    RefundShortfall,
    PurchasesHeld,
}

/// One request's metrics. A reply carries them as an extension.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Metrics(pub BTreeMap<Metric, u64>);

impl Metrics {
    pub(crate) fn add(&mut self, metric: Metric, count: u64) {
        if count > 0 {
            *self.0.entry(metric).or_default() += count;
        }
    }

    pub(crate) fn add_all(&mut self, others: &Self) {
        for (metric, count) in &others.0 {
            self.add(*metric, *count);
        }
    }

    /// The line in CloudWatch's embedded metric format, if there is anything to say.
    pub fn line(&self, stack: &str, now: Timestamp) -> Option<String> {
        if self.0.is_empty() {
            return None;
        }
        let names =
            self.0.keys().map(|metric| json!({"Name": format!("{metric:?}"), "Unit": "Count"}));
        let directive = json!({"Namespace": "Maeul", "Dimensions": [["Stack"]], "Metrics": Value::from_iter(names)});
        let mut line =
            json!({"_aws": {"Timestamp": now.0, "CloudWatchMetrics": [directive]}, "Stack": stack});
        for (metric, count) in &self.0 {
            line[format!("{metric:?}")] = json!(count);
        }
        Some(line.to_string())
    }
}

/// What a request has cost so far, as the database reports it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub read_units: f64,
    pub write_units: f64,
    pub(crate) unreadable: u64,
}

/// What a request gathers on its way, for its log lines.
#[derive(Default)]
pub(crate) struct Trace {
    pub player: Option<String>,
    /// Why support made this change.
    pub reason: Option<String>,
    /// When the player signed up.
    pub joined_at: Option<Timestamp>,
    /// The version that it wrote.
    pub version: Option<u64>,
    /// How many writes it tried.
    pub attempts: u32,
    pub usage: Usage,
    pub metrics: Metrics,
    /// A change of balances that has been sent and not yet confirmed.
    pub unconfirmed: Option<LedgerLine>,
}

impl Trace {
    /// Logs the change whose fate this request cannot learn, if there is one.
    pub fn log_unconfirmed(&mut self, request_id: &str) {
        if let Some(line) = self.unconfirmed.take() {
            line.log(request_id, false);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Balances {
    pub gold: u64,
    pub seals: u64,
}

/// Why a balance changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cause {
    /// The route's name, with a purchase's transaction.
    pub action: String,
    /// The item, villager or mission, if there is one.
    pub subject: Option<String>,
}

/// One change of gold or seals.
#[derive(Clone, Debug)]
pub(crate) struct Movement {
    pub cause: Cause,
    pub before: Balances,
    pub after: Balances,
}

/// What one write does to a player's balances.
#[derive(Clone, Debug)]
pub(crate) struct LedgerLine {
    pub player: String,
    pub version: u64,
    pub whole: Movement,
    /// For a batch, or a write that also collects a shortfall: what the whole is made of.
    pub steps: Vec<Movement>,
}

impl Balances {
    pub fn of(player: &Player) -> Self {
        Self { gold: player.gold.0, seals: player.seals.0 }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.subject {
            Some(subject) => write!(formatter, "{} {subject}", self.action),
            None => formatter.write_str(&self.action),
        }
    }
}

impl Movement {
    pub fn gold_change(&self) -> i64 {
        self.after.gold.cast_signed() - self.before.gold.cast_signed()
    }

    pub fn seals_change(&self) -> i64 {
        self.after.seals.cast_signed() - self.before.seals.cast_signed()
    }
}

impl LedgerLine {
    pub fn log(&self, request_id: &str, confirmed: bool) {
        let log = |movement: &Movement, message: &str, in_steps: bool| {
            tracing::info!(
                requestId = request_id,
                player = self.player,
                version = self.version,
                cause = movement.cause.action,
                subject = movement.cause.subject,
                gold = movement.after.gold,
                seals = movement.after.seals,
                goldChange = movement.gold_change(),
                sealsChange = movement.seals_change(),
                confirmed,
                inSteps = in_steps,
                "{message}"
            );
        };
        log(&self.whole, "ledger", !self.steps.is_empty());
        for step in &self.steps {
            log(step, "ledger-step", false);
        }
    }
}
