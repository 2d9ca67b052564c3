use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::SeqCst},
};

use aws_sdk_dynamodb::types::AttributeValue;
use http::{HeaderMap, HeaderName, Method};
use maeul::serve::{create_table, start_database};
use maeul_data::GameData;
use maeul_functions::{
    App, BuiltIn, Config, Request, Response,
    config::WebhookAuth,
    player::{PlayerId, Record},
    routes,
    store::{Connection, Expected, Item, Put, Store},
    telemetry::{Metric, Metrics, Usage},
};
use maeul_rules::{Catalog, Timestamp};
use serde_json::{Value, json};

use crate::{logs, tables};

pub const START: u64 = 1_800_000_000_000;
pub const WEBHOOK_AUTH: &str = "Bearer a value, with a comma";

/// The handlers, on the frozen game data, with a table of their own and a
/// clock that stands still.
#[derive(Clone)]
pub struct World {
    pub app: App,
    clock: Arc<AtomicU64>,
}

impl World {
    /// On a new embedded database, or on the server at `MAEUL_TEST_DYNAMODB`.
    pub async fn new() -> Self {
        match std::env::var("MAEUL_TEST_DYNAMODB") {
            Ok(endpoint) => Self::on(&endpoint).await,
            Err(_) => Self::on(&start_database().await.unwrap()).await,
        }
    }

    pub async fn on(endpoint: &str) -> Self {
        logs::collect();
        // Patient, because a busy machine is no fault of the database.
        let connection = Connection {
            timeout: std::time::Duration::from_secs(5),
            ..Connection::local(endpoint)
        };
        let store =
            Store { client: connection.client(), table: format!("test-{:x}", fastrand::u64(..)) };
        create_table(&store).await.unwrap();
        let clock = Arc::new(AtomicU64::new(START));
        let reading = Arc::clone(&clock);
        let config =
            Config { webhook_auth: Some(WebhookAuth::of(WEBHOOK_AUTH)), ..Config::default() };
        let app = App::new(
            store,
            BuiltIn::of(tables::frozen(), tables::frozen_files()),
            config,
            Arc::new(move || Timestamp(reading.load(SeqCst))),
        );
        Self { app, clock }
    }

    /// The same table and clock, as a function that has just started sees them.
    pub fn another_instance(&self) -> Self {
        Self { app: restarted(&self.app), ..self.clone() }
    }

    /// The same table and clock, under another configuration.
    pub fn with_config(&self, edit: impl FnOnce(&mut Config)) -> Self {
        let mut world = self.clone();
        edit(&mut world.app.config);
        world
    }

    /// The same table and clock, under the game data in `data/`.
    pub fn with_shipped_tables(&self) -> Self {
        let mut world = self.clone();
        world.app.built_in = BuiltIn::of(tables::shipped(), maeul_data::embedded_files());
        world
    }

    /// The same table and clock, with a few rows of every newer system.
    pub fn furnished(&self) -> Self {
        let mut world = self.clone();
        world.app.built_in = BuiltIn::of(tables::furnished(), tables::furnished_files());
        world
    }

    /// The same table and clock, under other game data.
    pub fn with_catalog(&self, edit: impl FnOnce(&mut Catalog)) -> Self {
        let (mut world, mut catalog) = (self.clone(), self.catalog().clone());
        edit(&mut catalog);
        let data = Arc::new(GameData { catalog, version: "edited".to_owned() });
        world.app.built_in = BuiltIn::of(data, self.app.built_in.files());
        world
    }

    pub fn catalog(&self) -> &Catalog {
        &self.app.built_in.data().unwrap().catalog
    }

    pub fn now(&self) -> u64 {
        self.clock.load(SeqCst)
    }

    pub fn set_clock(&self, now: u64) {
        self.clock.store(now, SeqCst);
    }

    pub fn advance(&self, millis: i64) {
        self.set_clock(self.clock.load(SeqCst).checked_add_signed(millis).unwrap());
    }

    pub fn ask(&self, method: Method, path: &str) -> Ask {
        let id = format!("request-{:016x}", fastrand::u64(..));
        Ask {
            app: self.app.clone(),
            request: Request { id, method, path: path.to_owned(), ..Request::default() },
        }
    }

    pub fn get(&self, path: &str) -> Ask {
        self.ask(Method::GET, path)
    }

    pub fn post(&self, path: &str, body: Value) -> Ask {
        self.ask(Method::POST, path).body(body.to_string())
    }

    /// A change by an operator under `/admin/`, with a reason added.
    pub fn operate(&self, route: &str, mut body: Value) -> Ask {
        body["reason"] = json!("a test");
        self.post(&format!("/admin/{route}"), body).by_support()
    }

    pub async fn guest(&self) -> Guest {
        let answer = self.post("/v1/players", json!({})).await;
        assert_eq!(answer.status, 201, "{}", answer.json);
        self.signed_in(&answer)
    }

    /// The device that a sign-up or a redemption has signed in.
    pub fn signed_in(&self, answer: &Answer) -> Guest {
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        Guest {
            world: self.clone(),
            id: text(&answer.json["player"]["id"]),
            token: text(&answer.json["token"]),
        }
    }

    pub async fn item(&self, key: &str) -> Option<Item> {
        let Store { client, table } = &self.app.store;
        let get = client.get_item().table_name(table).key("pk", AttributeValue::S(key.to_owned()));
        get.consistent_read(true).send().await.unwrap().item
    }

    pub async fn put_item(&self, item: Item) {
        let Store { client, table } = &self.app.store;
        client.put_item().table_name(table).set_item(Some(item)).send().await.unwrap();
    }
}

/// The same app with empty caches.
pub fn restarted(app: &App) -> App {
    let App { store, built_in, config, clock, .. } = app.clone();
    App::new(store, built_in, config, clock)
}

/// One device of a guest.
#[derive(Clone)]
pub struct Guest {
    pub world: World,
    pub id: String,
    pub token: String,
}

impl Guest {
    pub fn in_world(&self, world: &World) -> Self {
        Self { world: world.clone(), ..self.clone() }
    }

    pub fn ask(&self, method: Method, route: &str) -> Ask {
        self.world
            .ask(method, &format!("/v1/{route}"))
            .header("authorization", format!("Bearer {}", self.token))
    }

    pub fn get(&self, route: &str) -> Ask {
        self.ask(Method::GET, route)
    }

    pub fn post(&self, route: &str, body: Value) -> Ask {
        self.ask(Method::POST, route).body(body.to_string())
    }

    /// A command that names one villager.
    pub fn villager(&self, route: &str, id: &str) -> Ask {
        self.post(route, json!({"villagerId": id}))
    }

    /// A change by support, with a reason added.
    pub fn support(&self, action: &str, body: Value) -> Ask {
        self.world.operate(&format!("players/{}/{action}", self.id), body)
    }

    /// What support sees of this player.
    pub async fn shown(&self) -> Value {
        self.world.get(&format!("/admin/players/{}", self.id)).by_support().await.ok().clone()
    }

    pub async fn grant(&self, body: Value) {
        self.support("grant", body).await.ok();
    }

    pub async fn player(&self) -> Value {
        self.get("player").await.ok()["player"].clone()
    }

    pub fn key(&self) -> String {
        format!("guest#{}", self.id)
    }

    pub async fn item(&self) -> Item {
        self.world.item(&self.key()).await.unwrap()
    }

    pub async fn record(&self) -> Record {
        let id = PlayerId::Guest(self.id.clone());
        self.world.app.store.player(&id, &mut Usage::default()).await.unwrap().unwrap()
    }

    /// Changes the stored player behind the handlers' back.
    pub async fn edit(&self, edit: impl FnOnce(&mut Record)) {
        let mut record = self.record().await;
        let expected = Some(Expected::of(&record));
        edit(&mut record);
        let put = self.world.app.store.put_player(&record, expected, &mut Usage::default()).await;
        assert!(matches!(put, Ok(Put::Stored)), "{put:?}");
    }
}

/// A request that is sent when it is awaited.
#[derive(Clone)]
pub struct Ask {
    app: App,
    pub request: Request,
}

impl Ask {
    pub fn header(mut self, name: &'static str, value: impl ToString) -> Self {
        self.request
            .headers
            .append(HeaderName::from_static(name), value.to_string().parse().unwrap());
        self
    }

    pub fn key(self, key: impl ToString) -> Self {
        self.header("idempotency-key", key)
    }

    pub fn since(self, version: impl ToString) -> Self {
        self.header("idempotency-since", version)
    }

    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Self {
        self.request.body = body.into();
        self
    }

    /// As API Gateway passes on a request that IAM has let in.
    pub fn by_support(mut self) -> Self {
        self.request.operator = Some("arn:aws:iam::123456789012:role/support".to_owned());
        self
    }

    /// As API Gateway passes on a request whose JWT it has verified.
    pub fn subject(mut self, subject: &str) -> Self {
        self.request.subject = Some(subject.to_owned());
        self
    }

    /// Sends them all at once.
    pub async fn race(asks: impl IntoIterator<Item = Self>) -> Vec<Answer> {
        let tasks: tokio::task::JoinSet<_> =
            asks.into_iter().map(IntoFuture::into_future).collect();
        tasks.join_all().await
    }
}

impl IntoFuture for Ask {
    type Output = Answer;
    type IntoFuture = std::pin::Pin<Box<dyn Future<Output = Answer> + Send>>;

    fn into_future(mut self) -> Self::IntoFuture {
        self.request.id += &format!("-{:08x}", fastrand::u32(..));
        Box::pin(async move {
            Answer::of(self.app.handle(&routes::ALL, &self.request).await, &self.request.id)
        })
    }
}

pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
    /// Null when the body is not JSON.
    pub json: Value,
    pub logs: Vec<Value>,
    pub metrics: Metrics,
}

impl Answer {
    pub fn of(response: Response, request_id: &str) -> Self {
        let (mut head, body) = response.into_parts();
        Self {
            status: head.status.as_u16(),
            headers: head.headers,
            json: serde_json::from_slice(&body).unwrap_or_default(),
            body,
            logs: logs::take(request_id),
            metrics: head.extensions.remove().unwrap_or_default(),
        }
    }

    #[track_caller]
    pub fn ok(&self) -> &Value {
        assert_eq!(self.status, 200, "{}", self.json);
        &self.json
    }

    #[track_caller]
    pub fn result(&self) -> &Value {
        &self.ok()["result"]
    }

    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> &Value {
        assert_eq!(
            (self.status, self.json["code"].as_str()),
            (status, Some(code)),
            "{}",
            self.json
        );
        assert_eq!(self.headers["content-type"], "application/problem+json");
        &self.json
    }

    pub fn replayed(&self) -> bool {
        self.headers.get("idempotent-replayed").is_some_and(|value| value == "true")
    }

    pub fn lines(&self, message: &str) -> Vec<&Value> {
        self.logs.iter().filter(|line| line["message"] == message).collect()
    }

    pub fn metric(&self, metric: Metric) -> u64 {
        self.metrics.0.get(&metric).copied().unwrap_or(0)
    }
}
