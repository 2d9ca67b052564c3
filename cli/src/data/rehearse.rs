//! `maeul data rehearse`: a sample of a running game's villages, and the change to play on them.

use std::{collections::HashSet, io::Write, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use data_encoding::BASE64;
use maeul_api::encoding::game::{StoredPlayer, decode_player};
use maeul_rules::Timestamp;
use prost::Message;
use serde::Deserialize;
use serde_json::json;

use super::{
    checked::Checked,
    deployment::Deployment,
    publish::{Position, Prefer},
    source::Source,
};
use crate::{
    remote::{
        client::{Client, Target},
        terminal::{parse_time, stderr},
    },
    simulate::rehearsal::{Rehearsal, Report, Sampled},
};

/// Each is 250 items of the table.
const MAX_PAGES: usize = 800;
/// Those of a guest's id.
const ID_LETTERS: &[u8] = b"0123456789abcdefghjkmnpqrstvwxyz";

#[derive(clap::Args)]
pub struct Args {
    /// A folder of tables, or a workbook
    #[arg(value_name = "DIR | FILE.xlsx", default_value = "data")]
    source: PathBuf,
    #[command(flatten)]
    size: Size,
    /// Print every village's figures as JSON
    #[arg(long)]
    json: bool,
    /// When the change would start [default: in a minute]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    at: Option<u64>,
    /// As for `publish`
    #[arg(long, value_name = "WHOSE")]
    prefer: Option<Prefer>,
    /// As for `publish`
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    target: Target,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Size {
    /// How many villages to play, 1 to 5000
    #[arg(long, default_value_t = USUAL_SIZE.players, value_parser = value_parser!(u16).range(1..=5000))]
    players: u16,
    /// Days to play, 1 to 90
    #[arg(long, default_value_t = USUAL_SIZE.days, value_parser = value_parser!(u64).range(1..=90))]
    days: u64,
    /// Take players who have played within so many days, 1 to 365
    #[arg(long, default_value_t = USUAL_SIZE.active_days, value_parser = value_parser!(u16).range(1..=365))]
    active_days: u16,
}

pub const USUAL_SIZE: Size = Size { players: 200, days: 7, active_days: 7 };

#[derive(Deserialize)]
struct Page {
    players: Vec<Listed>,
    next: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Listed {
    player_id: String,
    has_paid: bool,
    game: String,
}

pub async fn run(out: &mut impl Write, args: Args) -> Result<()> {
    let deployment = Deployment::open(args.target).await?;
    let notes = &mut stderr();
    let (url, winner) = (deployment.client.url(), args.prefer.map(Into::into));
    let mut source = Source::open(notes, &args.source, url, args.overwrite, winner)?;
    let position = Position::at(&deployment, args.at).await?;
    let rebased = source.rebase(notes, &deployment, &position, args.overwrite, winner).await;
    let rebased = rebased.context("it cannot be rehearsed, as it could not be published")?;
    let report = rehearse(&deployment.client, &position, &rebased.checked, args.size).await?;
    match args.json {
        true => Ok(writeln!(out, "{}", serde_json::to_string_pretty(&report)?)?),
        false => Ok(write!(out, "{report}")?),
    }
}

/// What `new` would do, in place of the tables of `position`.
pub async fn rehearse(
    client: &Client,
    position: &Position,
    new: &Checked,
    size: Size,
) -> Result<Report> {
    let old = position.tables.as_ref().ok().context("there are no tables to compare with")?;
    let villages = sample(client, size).await?;
    ensure!(
        !villages.is_empty(),
        "nobody was found who has played in the last {} days, so there is nothing to rehearse on",
        size.active_days
    );
    let [old, new] = [old, new].map(|tables| &tables.loaded.data.catalog);
    Rehearsal { old, new, start: Timestamp(position.start), days: size.days }.run(&villages)
}

/// The table is in the order of its keys' hashes, so any stretch of it is a random sample. This one
/// starts at a random key, and goes round the table once at most.
async fn sample(client: &Client, size: Size) -> Result<Vec<Sampled>> {
    let letters = (0..12).filter_map(|_| fastrand::choice(ID_LETTERS).copied().map(char::from));
    let mut after = Some(format!("guest#{}", String::from_iter(letters)));
    let (mut villages, mut seen, mut has_wrapped) = (Vec::new(), HashSet::new(), false);
    for _ in 0..MAX_PAGES {
        let body = json!({"activeDays": size.active_days, "after": after});
        let Page { players, next } =
            serde_json::from_value(client.post(&["sample"], &body, None).await?)?;
        for listed in players {
            if !seen.insert(listed.player_id.clone()) {
                return Ok(villages);
            }
            villages.push(
                listed
                    .decoded()
                    .context("the deployment is of another release than this command")?,
            );
            if villages.len() == usize::from(size.players) {
                return Ok(villages);
            }
        }
        if next.is_none() && std::mem::replace(&mut has_wrapped, true) {
            break;
        }
        after = next;
    }
    Ok(villages)
}

impl Listed {
    fn decoded(self) -> Result<Sampled> {
        let stored = StoredPlayer::decode(&*BASE64.decode(self.game.as_bytes())?)?;
        Ok(Sampled { id: self.player_id, has_paid: self.has_paid, player: decode_player(stored)? })
    }
}
