//! One of support's changes, made to every player in a file.
//!
//! All its requests have one idempotency key, which comes from the command and its reason. The server
//! keeps keys by player, so running it again reaches only those whom it has not reached.

use std::{io::Write, path::Path};

use anyhow::{Context, Result, bail, ensure};
use data_encoding::HEXLOWER;
use futures_util::{StreamExt, stream};
use http::{Method, Response};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{
    flags::{Change, has_gifts, in_words},
    player_list::{self, Row},
};
use crate::remote::{
    client::{Client, refusal},
    terminal::{confirm, stderr},
};

const AT_ONCE: usize = 8;
/// After so many failures in a row, the cause is not the players.
const MAX_FAILURES_IN_A_ROW: usize = 50;
const SHOWN_ROWS: usize = 5;

#[derive(Default)]
struct Tally {
    done: usize,
    done_before: usize,
    failed: usize,
}

/// `verb` is the last part of the route, and `body` what the flags ask for each player.
pub async fn run(
    client: &Client,
    file: &Path,
    verb: &str,
    mut body: Value,
    change: Change,
) -> Result<Value> {
    let name = file.display();
    let mut rows = player_list::read(file).with_context(|| format!("cannot use {name}"))?;
    let (listed, needs_goods) = (rows.len(), matches!(verb, "grant" | "take-back"));
    if verb == "ban" {
        rows.iter_mut().for_each(|row| row.amounts.clear());
    }
    for (column, _) in rows.iter().take(1).flat_map(|row| &row.amounts) {
        ensure!(body[column].is_null(), "{name} has a column {column}, so leave --{column} out");
    }
    if needs_goods {
        rows.retain(|row| has_gifts(&body_for(row, &body)));
        ensure!(!rows.is_empty(), "nobody has an amount; add a column gold or seals, or a flag");
    }
    let skipped = listed - rows.len();
    summarize(&rows, verb, &body, skipped)?;
    if !change.yes {
        confirm(&format!("Do that on {}?", client.url()))?;
    }

    body["reason"] = json!(change.reason);
    let named = change.key.as_ref().unwrap_or(&change.reason);
    let key = HEXLOWER.encode(&Sha256::digest(format!("{verb} {}", named.trim())));
    let Tally { done, done_before, failed } = send_all(client, &rows, verb, &body, &key).await?;
    if done_before > 0 {
        writeln!(
            stderr(),
            "note: an earlier run with this reason or --key did it for {done_before}, so it was not \
             done again, even if it has been undone since. Give another reason to repeat it"
        )?;
    }
    let untried = rows.len() - done - done_before - failed;
    ensure!(
        failed == 0,
        "{done} done, {done_before} done before, {failed} failed, {untried} not tried; \
         the same command again does only the rest"
    );
    Ok(json!({"done": done, "doneBefore": done_before, "skipped": skipped}))
}

fn body_for(row: &Row, shared: &Value) -> Value {
    let mut body = shared.clone();
    for (column, amount) in &row.amounts {
        body[column] = json!(amount);
    }
    body
}

fn summarize(rows: &[Row], verb: &str, body: &Value, skipped: usize) -> Result<()> {
    let (mut out, count) = (stderr(), rows.len());
    let mut total = json!({});
    for row in rows {
        add(&mut total, &body_for(row, body));
    }
    let goods = |body: &Value| if verb == "ban" { String::new() } else { in_words(body) };
    let in_all =
        if verb == "ban" { String::new() } else { format!(", in all {}", in_words(&total)) };
    writeln!(out, "{verb}: {count} {}{in_all}", if count == 1 { "player" } else { "players" })?;
    let mut largest = Vec::from_iter(rows);
    // Seals first, as they are worth the most.
    largest.sort_by_key(|row| std::cmp::Reverse(Vec::from_iter(row.amounts.iter().rev().copied())));
    for row in largest.iter().take(SHOWN_ROWS) {
        writeln!(out, "  {}  {}", row.player, goods(&body_for(row, body)))?;
    }
    if count > SHOWN_ROWS {
        writeln!(out, "  and {} more, none with a larger amount", count - SHOWN_ROWS)?;
    }
    if skipped > 0 {
        writeln!(out, "Rows with no amount are skipped: {skipped}.")?;
    }
    Ok(())
}

/// Adds every number of `part` to the same place in `total`.
fn add(total: &mut Value, part: &Value) {
    match part {
        Value::Object(fields) => fields.iter().for_each(|(name, it)| add(&mut total[name], it)),
        Value::Number(number) => {
            *total =
                json!(total.as_u64().unwrap_or(0).saturating_add(number.as_u64().unwrap_or(0)));
        }
        _ => {}
    }
}

async fn send_all(
    client: &Client,
    rows: &[Row],
    verb: &str,
    body: &Value,
    key: &str,
) -> Result<Tally> {
    let style = ProgressStyle::with_template("{bar:40} {pos} of {len} players, {eta} left")?;
    let bar = ProgressBar::new(rows.len() as u64).with_style(style);
    let headers = [("idempotency-key", key), ("prefer", "return=minimal")];
    let send = async |row: &Row| {
        let body = body_for(row, body).to_string().into();
        client.persist(Method::POST, &["players", &row.player, verb], body, &headers).await
    };
    let mut replies = stream::iter(rows).map(send).buffered(AT_ONCE).zip(stream::iter(rows));
    let (mut tally, mut failures_in_a_row) = (Tally::default(), 0);
    while failures_in_a_row < MAX_FAILURES_IN_A_ROW
        && let Some((reply, row)) = replies.next().await
    {
        bar.inc(1);
        // A refusal is about one player, and must not keep a rerun from those after them.
        failures_in_a_row = if reply.is_ok() { 0 } else { failures_in_a_row + 1 };
        match reply.and_then(was_replayed) {
            Ok(false) => tally.done += 1,
            Ok(true) => tally.done_before += 1,
            Err(error) => {
                tally.failed += 1;
                let (line, player) = (row.line, &row.player);
                bar.suspend(|| writeln!(stderr(), "error: line {line}, {player}: {error:#}"))?;
            }
        }
    }
    bar.finish_and_clear();
    Ok(tally)
}

fn was_replayed(reply: Response<Vec<u8>>) -> Result<bool> {
    if reply.status().is_success() {
        return Ok(reply.headers().contains_key("idempotent-replayed"));
    }
    match refusal(reply.status(), reply.body()) {
        refused if refused.to_string().starts_with("idempotency_key_reused") => {
            bail!("an earlier run with this reason or --key did something else to them")
        }
        refused => Err(refused),
    }
}
