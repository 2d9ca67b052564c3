//! The handlers, wired to a database of their own through the proxy.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use aws_sdk_dynamodb::{
    Client,
    config::{
        ConfigBag, Intercept, RuntimeComponents, interceptors::BeforeTransmitInterceptorContextMut,
    },
    error::BoxError,
};
use http::{HeaderMap, Method};
use maeul::serve::{create_table, start_database};
use maeul_functions::{
    App, BuiltIn, Config, Request,
    config::{IdentityProvider, WebhookAuth},
    player::{PlayerId, Record},
    routes,
    store::{Connection, Store},
    telemetry::Usage,
};
use maeul_rules::Timestamp;
use maeul_tests::admob::{AdMob, View};
use serde_json::{Value, json};

use crate::{
    errors,
    proxy::{Commit, Proxy, TAG_HEADER},
};

pub const START: Timestamp = Timestamp(1_800_000_000_000);
const WEBHOOK_AUTH: &str = "the-store";

#[derive(Clone)]
pub struct World {
    pub app: App,
    pub proxy: Arc<Proxy>,
    admob: AdMob,
    database: String,
    connection: Connection,
    /// Goes round the proxy.
    direct: Store,
}

impl World {
    /// `timeout` is the SDK's for one try. None keeps the deployed one.
    pub async fn start(timeout: Option<Duration>) -> Self {
        errors::capture();
        let database = start_database().await.unwrap();
        let mut connection = Connection::local(&database);
        let patient = Connection { timeout: Duration::from_secs(30), ..connection.clone() };
        let direct = store(patient.client());
        create_table(&direct).await.unwrap();

        connection.timeout = timeout.unwrap_or(connection.timeout);
        let proxy = Proxy::start(database.clone(), connection.timeout).await;
        connection.endpoint = Some(proxy.url.clone());
        let admob = AdMob::start().await;
        let config = Config {
            webhook_auth: Some(WebhookAuth::of(WEBHOOK_AUTH)),
            ad_keys: Some(admob.keys()),
            ..Config::default()
        };
        let built_in =
            BuiltIn::of(maeul_tests::tables::furnished(), maeul_tests::tables::furnished_files());
        let app = App::new(tagging_store(&connection), built_in, config, Arc::new(|| START));
        Self { app, proxy, admob, database, connection, direct }
    }

    /// The same, as another Lambda instance has it: with an SDK client and caches of its own.
    pub fn another_instance(&self) -> Self {
        let mut app = maeul_tests::restarted(&self.app);
        app.store = tagging_store(&self.connection);
        Self { app, ..self.clone() }
    }

    /// The same, on the database itself.
    pub fn without_proxy(mut self) -> Self {
        self.connection.endpoint = Some(self.database.clone());
        self.another_instance()
    }

    pub fn with_provider(&self, provider: IdentityProvider) -> Self {
        let mut world = self.clone();
        world.app.config.identity_providers = vec![provider];
        world
    }

    /// AdMob's word that this ad has been watched.
    pub fn ad(&self, view: &View) -> Message {
        let mut message = Message::get("/webhooks/admob");
        message.request.query = self.admob.callback(view);
        message
    }

    /// Creates a campaign with these fields, and returns its codes.
    pub async fn campaign(&self, mut fields: Value) -> Vec<String> {
        fields["title"] = json!({"ko": "선물", "en": "A gift"});
        fields["reason"] = json!("test");
        let mut answer = self.insist(&Message::post("/admin/coupons", &fields).keyed(), true).await;
        assert_eq!(answer.status, 200, "{answer:?}");
        serde_json::from_value(answer.body["codes"].take()).unwrap()
    }

    /// Sends it again after each 503, as a client is told to, and once more if `missed`.
    pub async fn insist(&self, message: &Message, mut missed: bool) -> Answer {
        for _ in 0..60 {
            let answer = self.send(message).await;
            if answer.status != 503 && !std::mem::take(&mut missed) {
                return answer;
            }
        }
        panic!("{} never got through", message.request.path);
    }

    pub async fn send(&self, Message { tag, request }: &Message) -> Answer {
        let response = TAG.scope(*tag, self.app.handle(&routes::ALL, request)).await;
        let (head, body) = response.into_parts();
        let body = serde_json::from_slice(&body).unwrap();
        Answer { status: head.status.as_u16(), headers: head.headers, body }
    }

    pub async fn stored(&self, id: &PlayerId) -> Record {
        self.direct.player(id, &mut Usage::default()).await.unwrap().unwrap()
    }

    /// Looks at the writes to a player that the database has accepted.
    pub fn commits<T>(&self, id: &PlayerId, look: impl FnOnce(&[Commit]) -> T) -> T {
        let key = match id {
            PlayerId::Guest(id) => format!("guest#{id}"),
            PlayerId::Oidc(subject) => format!("oidc#{subject}"),
        };
        look(self.proxy.journal.lock().unwrap().commits.get(&key).map_or(&[], Vec::as_slice))
    }
}

fn store(client: Client) -> Store {
    Store { client, table: "maeul".to_owned() }
}

fn tagging_store(connection: &Connection) -> Store {
    // A process has one budget of SDK retries for each region. Shared, it would soon be spent.
    let client =
        Connection { region: format!("test-{}", next_tag()), ..connection.clone() }.client();
    store(Client::from_conf(client.config().to_builder().interceptor(Tagger).build()))
}

/// A request. Every copy of it, and every database call for it, has the same tag.
#[derive(Clone)]
pub struct Message {
    pub tag: u64,
    pub request: Request,
}

impl Message {
    pub fn new(method: Method, path: &str, body: &Value) -> Self {
        let tag = next_tag();
        let request = Request {
            id: tag.to_string(),
            method,
            path: path.to_owned(),
            body: body.to_string().into(),
            operator: path.starts_with("/admin/").then(|| "support".to_owned()),
            ..Request::default()
        };
        Self { tag, request }
    }

    pub fn post(path: &str, body: &Value) -> Self {
        Self::new(Method::POST, path, body)
    }

    /// The store's word that a player has bought a product.
    pub fn purchase(player: &PlayerId, product: &str) -> Self {
        Self::event(&json!({
            "type": "NON_RENEWING_PURCHASE", "store": "APP_STORE", "app_user_id": player.as_str(),
            "product_id": product, "transaction_id": next_tag().to_string(),
        }))
    }

    pub fn event(event: &Value) -> Self {
        Self::post("/webhooks/revenuecat", &json!({"event": event}))
            .header("authorization", WEBHOOK_AUTH)
    }

    pub fn get(path: &str) -> Self {
        Self::new(Method::GET, path, &json!({}))
    }

    pub fn bearer(self, token: &str) -> Self {
        self.header("authorization", &format!("Bearer {token}"))
    }

    pub fn keyed(self) -> Self {
        let key = format!("key-{}", self.tag);
        self.header("idempotency-key", &key)
    }

    pub fn since(self, version: u64) -> Self {
        self.header("idempotency-since", &version.to_string())
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.request.headers.insert(name, value.parse().unwrap());
        self
    }
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Answer {
    pub fn code(&self) -> &str {
        self.body["code"].as_str().unwrap_or_default()
    }

    pub fn replayed(&self) -> bool {
        self.headers.contains_key("idempotent-replayed")
    }

    /// The player and the token of a sign-up or a redemption.
    pub fn guest(&self) -> (PlayerId, String) {
        let text = |value: &Value| value.as_str().unwrap_or_else(|| panic!("{self:?}")).to_owned();
        (PlayerId::Guest(text(&self.body["player"]["id"])), text(&self.body["token"]))
    }
}

fn next_tag() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

tokio::task_local! {
    static TAG: u64;
}

/// Tells the proxy whose call this is, so that its record owes nothing to the receipts.
#[derive(Debug)]
struct Tagger;

impl Intercept for Tagger {
    fn name(&self) -> &'static str {
        "Tagger"
    }

    fn modify_before_transmit(
        &self,
        context: &mut BeforeTransmitInterceptorContextMut<'_>,
        _: &RuntimeComponents,
        _: &mut ConfigBag,
    ) -> Result<(), BoxError> {
        context.request_mut().headers_mut().insert(TAG_HEADER, TAG.get().to_string());
        Ok(())
    }
}
