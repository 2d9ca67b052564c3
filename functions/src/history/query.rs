//! Support asks the history a question in SQL. A query may outlast a request, so it is started by
//! one and read, page by page, by those that follow.

use std::pin::Pin;

use http::Method;
use maeul_api::{Code, Problem};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use super::{entries::calendar, rows};
use crate::http::{
    call::Call,
    handler::{Body, Handled, handler},
    reply::Reply,
    route::{Route, admin},
};

const MAX_SQL_BYTES: usize = 64 * 1024;

pub type Asking<'a, T> = Pin<Box<dyn Future<Output = Result<T, Problem>> + Send + 'a>>;

/// What runs queries: Athena, or the local server's database. Behind this trait, Athena's client
/// is linked into `admin` alone.
pub trait Engine: Send + Sync {
    /// Returns the cursor of the first page.
    fn start<'a>(&'a self, query: &'a Select) -> Asking<'a, String>;
    fn page<'a>(&'a self, cursor: &'a str) -> Asking<'a, Page>;
}

#[derive(Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = QueryPage, examples(json!({"columns": ["cause", "gold"], "rows": [["sell", 1900]]})))]
pub struct Page {
    /// Empty while the query is running.
    pub columns: Vec<String>,
    /// Each has a text, a number or null for each column.
    pub rows: Vec<Vec<Value>>,
    /// Present until the last page. Send it back for the next, after a pause if `columns` is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub cursor: Option<String>,
    /// What Athena bills the query by. It is on the first page that has columns.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub scanned_bytes: Option<u64>,
}

/// A statement that begins as a query does. In Athena such a one can only read.
pub struct Select(String);

impl Select {
    pub fn new(sql: &str) -> Result<Self, Problem> {
        if sql.len() > MAX_SQL_BYTES {
            return Err(Problem::invalid(format!("sql: it is over {MAX_SQL_BYTES} bytes")));
        }
        let sql = after_comments(sql).trim_end().trim_end_matches(';');
        if after_keyword(sql, "SELECT").or(after_keyword(sql, "WITH")).is_none() {
            return Err(Problem::invalid("sql: give one query, which starts with SELECT or WITH"));
        }
        Ok(Self(sql.to_owned()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The same, where the files are the table `deliveries` and may hold a row more than once.
    /// Wrapping it as a subquery would be simpler, but Athena would then drop its `ORDER BY`.
    pub fn over_deliveries(&self) -> String {
        const HISTORY: &str = "history AS (SELECT DISTINCT * FROM deliveries)";
        match after_keyword(&self.0, "WITH").map(|rest| (rest, after_keyword(rest, "RECURSIVE"))) {
            None => format!("WITH {HISTORY} {}", self.0),
            Some((rest, None)) => format!("WITH {HISTORY}, {rest}"),
            Some((_, Some(rest))) => format!("WITH RECURSIVE {HISTORY}, {rest}"),
        }
    }
}

fn after_comments(mut sql: &str) -> &str {
    loop {
        sql = sql.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let ends = [("--", "\n"), ("/*", "*/")];
        match ends.iter().find_map(|(start, end)| sql.strip_prefix(start)?.split_once(end)) {
            Some((_, rest)) => sql = rest,
            None => return sql,
        }
    }
}

fn after_keyword<'a>(sql: &'a str, keyword: &str) -> Option<&'a str> {
    let (word, rest) = sql.split_at_checked(keyword.len())?;
    let goes_on = rest.starts_with(|letter: char| letter.is_alphanumeric() || letter == '_');
    (word.eq_ignore_ascii_case(keyword) && !goes_on).then(|| after_comments(rest))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"sql": "SELECT cause, sum(gold_change) AS gold FROM history GROUP BY cause"})))]
struct QueryRequest {
    /// Starts a query of the table `history`.
    sql: Option<String>,
    /// In place of `sql`: that of the last page.
    cursor: Option<String>,
}

pub(crate) const QUERY: Route = admin(
    Method::POST,
    "/admin/history/query",
    "support-query",
    "Start a read-only SQL query of the history, or read its next page",
    &[],
    handler!(query),
);

async fn query(call: &mut Call<'_>, Body(request): Body<QueryRequest>) -> Handled<Page> {
    let engine = call.context.app.history.as_deref().ok_or_else(|| {
        Problem::new(Code::NotFound, "this server keeps no history, as its database is not its own")
    })?;
    let cursor = match (request.sql, request.cursor) {
        (Some(sql), None) => engine.start(&Select::new(&sql)?).await?,
        (None, Some(cursor)) => cursor,
        _ => return Err(Problem::invalid("give either `sql` or `cursor`")),
    };
    Reply::json(&engine.page(&cursor).await?)
}

#[derive(Serialize, ToSchema)]
#[schema(as = HistoryDay, examples(json!({"today": "2027-01-15"})))]
struct Today {
    today: String,
}

pub(crate) const TODAY: Route = admin(
    Method::GET,
    "/admin/history",
    "support-today",
    "The game's day, as the history's `day` names it",
    &[],
    handler!(today),
);

async fn today(call: &mut Call<'_>, (): ()) -> Handled<Today> {
    let day = calendar(&mut call.context).await?.day(call.context.now());
    Reply::json(&Today { today: rows::date(day).unwrap_or_default() })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_query_gets_the_history_without_copies_whatever_it_starts_with() {
        let history = "history AS (SELECT DISTINCT * FROM deliveries)";
        for (sql, expected) in [
            ("\u{feff} -- a\r\n/* b */select*from t;\n", format!("WITH {history} select*from t")),
            ("With /**/ recursively AS (x) y", format!("WITH {history}, recursively AS (x) y")),
            ("WITH RECURSIVE r(n) AS (x) y", format!("WITH RECURSIVE {history}, r(n) AS (x) y")),
        ] {
            assert_eq!(Select::new(sql).unwrap().over_deliveries(), expected);
        }
    }

    #[test]
    fn no_other_statement_is_a_query() {
        for sql in ["", "DROP TABLE t", "/* SELECT */ UNLOAD (SELECT 1)", "selected", "-- SELECT"] {
            assert!(Select::new(sql).is_err(), "{sql}");
        }
    }
}
