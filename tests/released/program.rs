//! A program written against the first release's crates. It is never edited:
//! when it stops building, so do our users' programs.

use std::{num::NonZeroU32, path::Path, sync::Arc};

use anyhow::{Context, Result, anyhow, bail};
use maeul::serve::{create_table, start_database};
use maeul_data::{
    GameData, Loaded,
    tables::{SCHEMAS, Staff, Tables},
};
use maeul_functions::{
    App, Code, Function, MAX_BODY, Problem, RateLimit, Request, Response, Settings, SignIn,
    WebhookAuth, openapi,
    record::{MAX_DEVICES, PlayerId, RECEIPTS, Record},
    routes,
    store::{Connection, Expected, Put, Store, Usage, decode_item, encode_item},
    system_time,
    telemetry::{Metric, Metrics},
    wire::CatalogView,
};
use maeul_rules::{
    Applied, Catalog, Command, Count, Gold, Meal, Millis, Player, Refusal, Timestamp, UnlockId,
    Village, apply,
    catalog::{Items, Reward},
};
use serde_json::Value;

const START: Timestamp = Timestamp(1_800_000_000_000);

pub async fn run(tables: &Path) -> Result<()> {
    let catalog = read_tables(tables)?;
    play_the_rules(&catalog)?;
    serve(catalog).await
}

fn read_tables(folder: &Path) -> Result<Catalog> {
    let tables = Tables::read(folder)?;
    assert_eq!(tables.iter().count(), SCHEMAS.len());
    let Loaded { data, .. } = tables.check()?;
    assert_eq!(data, maeul_data::load(folder)?.data);
    assert!(!Staff::of(&data.catalog).is_empty());
    assert!(!maeul_data::embedded()?.version.is_empty());
    Ok(data.catalog)
}

fn play_the_rules(catalog: &Catalog) -> Result<()> {
    let villager = catalog.candidates.find("farmer-2").context("no farmer")?;
    let food = catalog.items.find("spore_soup").context("no soup")?;
    let wheat = catalog.items.find("wheat").context("no wheat")?;
    let step = |player: &Player, minute: u64, command: Command| -> Result<Applied> {
        let now = START + Millis(minute * 60_000);
        apply(catalog, player, now, &command).map_err(|refusal| anyhow!("{refusal:?}"))
    };

    let player = Player { gold: Gold(100), ..Player::new(catalog, 7, START) };
    let recruited = step(&player, 0, Command::Recruit { villager })?;
    assert_eq!(recruited.outcome.paid.gold, Gold(25));
    let reward = Reward { items: Items::from([(food, 1)]), ..Reward::default() };
    let given = step(&recruited.player, 0, Command::Grant { reward, warehouse: Items::new() })?;
    let fed = step(&given.player, 3, Command::Eat { villager, food })?;
    assert!(matches!(fed.outcome.meal, Some(Meal::Buff(_))));

    let village = Village::at(catalog, fed.player.clone(), START + Millis(480_000));
    let resident = village.residents().next().context("nobody lives here")?;
    assert_eq!(resident.pouch().context("no pouch")?.units, 69);
    assert_eq!(village.refund(&resident), Some(Gold(12)));
    assert_eq!(village.standing().level, 1);

    let settled = step(&fed.player, 8, Command::Settle { villager: None })?;
    assert_eq!(settled.outcome.collected[&wheat], 69);
    let count = Count::new(20).context("no count")?;
    let sold = step(&settled.player, 8, Command::Sell { item: wheat, count })?;
    match apply(catalog, &sold.player, START, &Command::Unlock { unlock: UnlockId(4101) }) {
        Err(Refusal::NotEnoughItem { missing }) => assert_eq!(missing[&wheat], 1),
        other => bail!("{other:?}"),
    }
    match apply(catalog, &sold.player, START, &Command::Unlock { unlock: UnlockId(4102) }) {
        Err(Refusal::UnlockLocked { missing }) => assert_eq!(missing, [UnlockId(4101)]),
        other => bail!("{other:?}"),
    }
    Ok(())
}

async fn serve(catalog: Catalog) -> Result<()> {
    let endpoint = start_database(None, 0).await?;
    let store = Store { client: Connection::local(endpoint).client(), table: "own".to_owned() };
    create_table(&store).await?;
    let settings = Settings {
        sign_in: SignIn::Guest,
        rate_limit: RateLimit { per_second: NonZeroU32::MIN, burst: NonZeroU32::MAX },
        webhook_auth: Some(WebhookAuth::of("secret")),
        ..Settings::from_env(|_| None).map_err(|cause| anyhow!(cause))?
    };
    let data = Arc::new(GameData { catalog, version: "own".to_owned() });
    let app = App { store, data, settings, clock: Arc::new(system_time) };

    let functions: [&Function; 2] = [&routes::ACCOUNT, &routes::VILLAGE];
    let sign_up = Request {
        method: http::Method::POST,
        path: "/v1/players".to_owned(),
        body: b"{}".to_vec(),
        ..Request::default()
    };
    let response: Response = app.handle(&functions, &sign_up).await;
    let metrics = response.extensions().get::<Metrics>().context("no metrics")?;
    assert_eq!(metrics.0[&Metric::SignUps], 1);
    let reply: Value = serde_json::from_slice(response.body())?;

    let id = PlayerId::Guest(reply["player"]["id"].as_str().context("no id")?.to_owned());
    let mut usage = Usage::default();
    let mut record: Record = app.store.player(&id, &mut usage).await?.context("no player")?;
    assert!(record.receipts.len() <= RECEIPTS && record.account.devices.len() <= MAX_DEVICES);
    let item = encode_item(&record).map_err(|why| anyhow!("{why:?}"))?;
    assert_eq!(decode_item(&id, &item).as_ref(), Ok(&record));
    let expected = Some(Expected::of(&record));
    record.player.gold = Gold(5);
    assert!(matches!(app.store.put_player(&record, expected, &mut usage).await?, Put::Stored));

    let problem = Problem::new(Code::BodyTooLarge, MAX_BODY);
    assert_eq!(problem.code().as_str(), "body_too_large");
    assert_eq!(Response::from(problem).status(), 413);
    assert_eq!(routes::ALL.len(), 9);
    assert!(openapi::document()["paths"]["/v1/settle"].is_object());
    assert_eq!(serde_json::to_value(CatalogView::new(&app.data))?["catalogVersion"], "own");
    Ok(())
}
