//! Priming. While a function waits for its first connection, it plays a village that is then thrown
//! away, so that the first request finds its code and its memory paged in.

use std::{hint::black_box, sync::Arc};

use maeul_api::{Problem, views::Snapshot};
use maeul_rules::{Command, Gold, MAX_AMOUNT, Millis, catalog::JobKind};
use tokio::task::yield_now;

use super::memory;
use crate::{
    App,
    app::Context,
    player::{
        PlayerId, Receipt, Record,
        loaded::{AsStored, LoadedPlayer},
    },
    store::{decode_item, encode_item},
};

/// Turns of the runtime that the connection takes to send its greeting, which nothing may delay.
const TURNS_TO_CONNECT: usize = 4;
const AWAY: Millis = Millis(10 * 60 * 1000);

/// Runs `work`, and primes the function in its waits. What is left when `work` ends is not done.
pub async fn during<T>(app: &App, work: impl Future<Output = T>) -> T {
    let prime = async {
        for _ in 0..TURNS_TO_CONNECT {
            yield_now().await;
        }
        black_box(play(app).await).ok();
        memory::fault_in().await;
        std::future::pending().await
    };
    tokio::select! {
        biased;
        done = work => done,
        never = prime => never,
    }
}

/// All of a command but its database calls. It yields often, so that no reply is kept waiting.
async fn play(app: &App) -> Result<Snapshot, Problem> {
    let context = Context::new(app, "priming", "priming");
    let data = app.built_in.data()?;
    let catalog = &data.catalog;
    yield_now().await;

    let mut record = Record::new(PlayerId::Guest("priming".to_owned()), catalog, context.now())?;
    record.player.gold = Gold(MAX_AMOUNT / 2);
    let mut player = LoadedPlayer::created(&context, record, Arc::clone(data), AsStored::default());
    for kind in [JobKind::Gatherer, JobKind::Warrior, JobKind::Crafter] {
        let mut candidates = catalog.candidates.iter();
        let found = candidates.find(|(_, it)| it.talent.kind() == kind && !it.is_seal_villager());
        if let Some((villager, _)) = found {
            player.apply(&Command::Recruit { villager })?;
        }
    }
    yield_now().await;

    player.now = player.now + AWAY;
    player.apply(&Command::Settle { villager: None })?;
    player.finish(&context, Receipt::unkeyed()?)?;
    yield_now().await;

    player.record = decode_item(&player.record.id, &encode_item(&player.record)?)?;
    yield_now().await;

    player.snapshot()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::{
        BuiltIn, Config,
        store::{Connection, Store},
        system_time,
    };

    /// `during` ignores a failure, which would only show as slower starts.
    #[tokio::test]
    async fn the_village_is_played_to_the_end_with_no_database() {
        let client = Connection::local("http://127.0.0.1:0").client();
        let store = Store { client, table: "none".to_owned() };
        let app = App::new(store, BuiltIn::default(), Config::default(), Arc::new(system_time));
        let shown = json!(play(&app).await.unwrap());
        assert_eq!(shown["player"]["villagers"].as_array().unwrap().len(), 3);
        assert!(shown["player"]["counters"]["resourcesGathered"].as_u64().unwrap() > 0);
    }
}
