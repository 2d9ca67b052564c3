//! How the time to load the tables, and a full village's reply, grow with ten times the rows.

use std::time::Instant;

use anyhow::anyhow;
use maeul_data::{
    Files,
    tables::{Grid, Kind, Row, Table, Tables},
};
use maeul_rules::{Catalog, Command, Gold, Player, Seals, apply};
use maeul_tests::tables::frozen_folder;

use crate::{
    Args,
    contest::{Contestant, call_in_turns},
    database::{Database, Subject},
    event::Event,
    report::Report,
};

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let tables = Tables::read(&frozen_folder())?;
    let sizes = [("once", copies_of(&tables, 1)?), ("tenfold", copies_of(&tables, 10)?)];

    let mut loads = [Vec::new(), Vec::new()];
    for _ in 0..args.rounds {
        for ((_, files), times) in sizes.iter().zip(&mut loads) {
            let started = Instant::now();
            maeul_data::read_edition(files)?;
            times.push(started.elapsed());
        }
    }
    let [once, tenfold] = loads;
    let once = report.timing("load once", once);
    let tenfold = report.timing("load tenfold", tenfold);
    report.figure("load_tenfold_vs_once", tenfold / once);

    let mut medians = Vec::new();
    for (name, files) in &sizes {
        medians.push(settle_full_village(args, name, files, report).await?);
    }
    report.figure("warm_tenfold_vs_once", medians[1] / medians[0]);
    Ok(())
}

/// Gives the median time.
async fn settle_full_village(
    args: &Args,
    name: &str,
    files: &Files,
    report: &mut Report,
) -> anyhow::Result<f64> {
    let database = Database::start(&args.tls).await?;
    database.publish(files).await;
    let catalog = maeul_data::read_edition(files)?.catalog;
    let guest = database.world.guest().await;
    let player = with_everything(&catalog, guest.record().await.player)?;
    guest.edit(|record| record.player = player).await;
    let subject = Subject::of(guest).await;
    let settle = || args.ours.join("settle");
    let mut contestants = [
        Contestant::new("settle", settle(), &subject, Event::settle()),
        Contestant::new("settle, gzip", settle(), &subject, Event::settle().gzip()),
    ];
    let functions = call_in_turns(&mut contestants, &database, args.rounds).await?;
    report.figure(format!("reply_bytes_{name}"), contestants[0].wire_bytes);
    report.figure(format!("reply_bytes_{name}_gzip"), contestants[1].wire_bytes);
    report.figure(format!("peak_rss_mb_{name}"), functions[0].peak_rss_mb()?);
    let [plain, _] = contestants.map(|mut one| one.median(name, report));
    Ok(plain)
}

/// Every villager, unlock and item.
fn with_everything(catalog: &Catalog, mut player: Player) -> anyhow::Result<Player> {
    player.gold = Gold(100_000_000);
    player.seals = Seals(100_000);
    player.unlocks = catalog.unlocks.iter().map(|(id, _)| id).collect();
    player.bag = catalog.items.iter().map(|(id, _)| (id, 100)).collect();
    for (villager, _) in catalog.candidates.iter() {
        let recruited = apply(catalog, &player, player.time, &Command::Recruit { villager });
        player = recruited.map_err(|refusal| anyhow!("{refusal:?}"))?.player;
    }
    Ok(player)
}

/// Several whole games side by side, each with keys and TIDs of its own.
fn copies_of(tables: &Tables, copies: u32) -> anyhow::Result<Files> {
    let mut files = Files::new();
    for table in tables.iter() {
        let file = table.schema().file;
        let is_single = ["settings.csv", "facilities.csv", "enchants.csv"].contains(&file);
        let mut grid = Grid::new(file);
        let mut line = 1;
        grid.push(line, table.header().map(Ok))?;
        for copy in 0..if is_single { 1 } else { copies } {
            for row in table.rows() {
                line += 1;
                grid.push(line, renamed(table, row, copy).iter().map(|text| Ok(text.as_str())))?;
            }
        }
        let text = String::from_utf8(Table::new(table.schema(), Ok(grid)).to_file()?)?;
        files.insert(file.to_owned(), text);
    }
    Ok(files)
}

fn renamed(table: &Table, row: &Row, copy: u32) -> Vec<String> {
    let rename = |name: &str| match name.parse::<u32>() {
        Ok(tid) => (tid + copy * 10_000).to_string(),
        Err(_) => format!("{name}-{copy}"),
    };
    let cells = table.header().zip(row.texts()).enumerate().map(|(at, (column, text))| {
        let is_name = column.ends_with("TID") || matches!(row.kind(at), Kind::Key | Kind::Link(_));
        match is_name && copy > 0 {
            true => text.split_terminator('|').map(rename).collect::<Vec<_>>().join("|"),
            false => text.into(),
        }
    });
    cells.collect()
}
