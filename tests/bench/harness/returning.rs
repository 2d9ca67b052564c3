//! A player who returns across editions that all change gathering, to a function that has none of
//! them in its cache but the active one.

use serde_json::json;

use crate::{
    Args,
    database::{Database, Subject, tables_with_an_event},
    event::Event,
    function::Function,
    report::Report,
};

const EDITIONS: u64 = 16;
/// With a minute's notice, the last starts before the player's 15 minutes are over.
const APART: i64 = 45_000;
const WARM_CALLS: usize = 10;

pub async fn run(args: &Args, report: &mut Report) -> anyhow::Result<()> {
    let database = Database::start(&args.tls).await?;
    let stages = database.stages().await;
    for number in 1..=EDITIONS {
        let mut files = tables_with_an_event();
        let settings = files.get_mut("settings.csv").expect("every edition has settings");
        let faster = format!("base_ms_per_unit,{}", 8000 - number * 100);
        anyhow::ensure!(settings.contains("base_ms_per_unit,8000"), "the pace has changed");
        *settings = settings.replace("base_ms_per_unit,8000", &faster);
        database.world.operate("editions", json!({"files": files, "basedOn": number})).await.ok();
        database.world.advance(APART);
    }

    let mut worst = 0.0_f64;
    for stage in &stages {
        let away = &stage.subject;
        // The same player, as if they had been counted under the active edition all along.
        let present = away.edited(|record| record.account.edition = EDITIONS as u32 + 1).await;
        let (mut warm, mut returning) = (Vec::new(), Vec::new());
        for _ in 0..args.rounds {
            let mut function = Function::start(&args.ours.join("settle"), &database).await?;
            let mut settle = async |subject: &Subject| {
                subject.reset().await;
                function.call(Event::settle().sent_by(&subject.guest)).await.map(|reply| reply.took)
            };
            for _ in 1..WARM_CALLS {
                settle(&present).await?;
            }
            warm.push(settle(&present).await?);
            returning.push(settle(away).await?);
        }
        let name = stage.name;
        let warm = report.timing(format!("{name}, on the active edition"), warm);
        let returning = report.timing(format!("{name}, back after {EDITIONS} editions"), returning);
        worst = worst.max(returning / warm);
    }
    report.figure("returning_vs_warm", worst);
    Ok(())
}
