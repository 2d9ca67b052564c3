//! The file of `--players`: a CSV, such as a query's, with a row for each player.

use std::{collections::HashMap, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};

const MAX_BYTES: u64 = 32 << 20;
const MAX_ROWS: usize = 200_000;
/// The most that the server gives or takes at once.
const MAX_AMOUNT: u64 = 1_000_000_000;
/// As [`plain`] writes them.
const ID_COLUMNS: [&str; 2] = ["playerid", "player"];
const AMOUNT_COLUMNS: [&str; 2] = ["gold", "seals"];
/// Excel's "CSV (Macintosh)" ends its lines with the second alone.
const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Row {
    pub line: u64,
    pub player: String,
    /// One for each column of amounts that the file has. A blank is 0.
    pub amounts: Vec<(&'static str, u64)>,
}

pub fn read(file: &Path) -> Result<Vec<Row>> {
    ensure!(file.metadata()?.len() <= MAX_BYTES, "it is over the limit of {MAX_BYTES} bytes");
    let bytes = fs::read(file)?;
    // This follows a byte order mark: PowerShell's `>` writes UTF-16.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let first_line = text.split(LINE_ENDS).next().unwrap_or_default();
    let delimiter = first_line.bytes().find(|byte| b",;\t".contains(byte));
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter.unwrap_or(b','))
        .flexible(true)
        .from_reader(text.as_bytes());

    let header = Vec::from_iter(reader.headers()?.iter().map(plain));
    ensure!(
        !reader.headers()?.as_slice().contains(LINE_ENDS),
        "its header has a quote that is not closed"
    );
    let id_at = place(&header, &ID_COLUMNS)?.context(
        "its first line must name the columns, with commas between them, and one must be player_id",
    )?;
    let mut amounts_at = Vec::new();
    for name in AMOUNT_COLUMNS {
        amounts_at.extend(place(&header, &[name])?.map(|at| (name, at)));
    }

    // An amount under a misspelt name would be left out without a word.
    for name in header.iter().filter(|name| !AMOUNT_COLUMNS.contains(&name.as_str())) {
        let meant = AMOUNT_COLUMNS.iter().find(|it| strsim::damerau_levenshtein(name, it) == 1);
        // A query of sales may well have a column `sold`.
        if let Some(meant) = meant.filter(|_| name != "sold") {
            bail!(
                "it has a column {name}; name it {meant}, or give it an unrelated name to have it ignored"
            );
        }
    }

    let (mut rows, mut lines) = (Vec::new(), HashMap::new());
    for record in reader.records() {
        let mut record = record?;
        let line = record.position().map_or(0, csv::Position::line);
        ensure!(
            !record.as_slice().contains(LINE_ENDS),
            "line {line} has a quote that is not closed on that line"
        );
        // Only now, or the line end after an open quote would go too.
        record.trim();
        if record.iter().all(str::is_empty) {
            continue;
        }
        let (cells, columns) = (record.len(), header.len());
        ensure!(cells == columns, "line {line} has {cells} cells, and the header {columns}");
        let player = record[id_at].to_owned();
        ensure!(!player.is_empty(), "line {line} has no player_id");
        if let Some(first) = lines.insert(player.clone(), line) {
            bail!("lines {first} and {line} are both {player}; give each player one row");
        }
        let mut amounts = Vec::new();
        for &(name, at) in &amounts_at {
            let cell = &record[at];
            let wrong = || {
                format!("line {line}: {name} is {cell:?}, not plain digits from 0 to {MAX_AMOUNT}")
            };
            amounts.push((name, amount(cell).with_context(wrong)?));
        }
        ensure!(rows.len() < MAX_ROWS, "it has more than the limit of {MAX_ROWS} rows");
        rows.push(Row { line, player, amounts });
    }
    ensure!(!rows.is_empty(), "it lists no player");
    Ok(rows)
}

/// `Player ID`, `playerId` and `player_id` are one name.
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).collect::<String>().to_lowercase()
}

fn place(header: &[String], names: &[&str]) -> Result<Option<usize>> {
    let mut places = (0..header.len()).filter(|at| names.contains(&header[*at].as_str()));
    let first = places.next();
    ensure!(places.next().is_none(), "two of its columns are named {}", names.join(" or "));
    Ok(first)
}

fn amount(cell: &str) -> Option<u64> {
    if cell.is_empty() { Some(0) } else { cell.parse().ok().filter(|it| *it <= MAX_AMOUNT) }
}
