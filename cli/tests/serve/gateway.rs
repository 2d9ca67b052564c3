//! The real functions behind a stand-in for API Gateway, which a test can tamper with.

use std::sync::{Arc, Mutex};

use axum::body::{Body, to_bytes};
use maeul::serve::{LocalHistory, create_table};
use maeul_functions::{
    App, BuiltIn, Config, Request, Response,
    config::{SignIn, WebhookAuth},
    routes,
    store::{Connection, Store},
    system_time,
};
use serde_json::{Value, json};
use tokio::net::TcpListener;

pub const REVENUECAT_AUTH: &str = "Bearer only-for-tests";
/// Under OIDC, a token is this and then its subject.
pub const JWT_OF: &str = "jwt-of-";

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    None,
    /// The gateway answers requests whose path starts so by itself, with this status.
    Answers(&'static str, u16),
    /// The function that serves this path cannot use its table.
    NoTable(&'static str),
    Request(fn(&mut Request)),
    Response(fn(&Request, &mut Response)),
}

pub struct Gateway {
    pub url: String,
    pub fault: Mutex<Fault>,
    /// Each request's path, with its reply's status.
    pub seen: Mutex<Vec<(String, u16)>>,
    app: App,
    _folder: tempfile::TempDir,
}

impl Gateway {
    pub async fn start(sign_in: SignIn) -> Arc<Self> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("maeul.db");
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let database = dynoxide::Database::new(file.to_str().unwrap()).unwrap();
        tokio::spawn(dynoxide::server::serve_on(listener, database));
        let store = Store { client: Connection::local(&endpoint).client(), table: "maeul".into() };
        create_table(&store).await.unwrap();
        let webhook_auth = Some(WebhookAuth::of(REVENUECAT_AUTH));
        let config = Config { sign_in, webhook_auth, ..Config::default() };
        let mut app = App::new(store, BuiltIn::default(), config, Arc::new(system_time));
        app.history = Some(Arc::new(LocalHistory::follow(&file, &app.store).await.unwrap()));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let gateway = Arc::new(Self {
            url,
            fault: Fault::None.into(),
            seen: vec![].into(),
            app,
            _folder: folder,
        });
        let serving = Arc::clone(&gateway);
        let router = axum::Router::new().fallback(|request: http::Request<Body>| async move {
            serving.relay(request).await.map(Body::from)
        });
        tokio::spawn(async { axum::serve(listener, router).await });
        gateway
    }

    /// Calls a function directly, as support or as the OIDC user `auth0|old`.
    pub async fn call(&self, route: &str, body: Value) -> Value {
        let (method, path) = route.split_once(' ').unwrap();
        let request = Request {
            method: method.parse().unwrap(),
            path: path.to_owned(),
            body: body.to_string().into(),
            operator: Some("a test".to_owned()),
            subject: Some("auth0|old".to_owned()),
            ..Request::default()
        };
        serde_json::from_slice(self.app.handle(&routes::ALL, &request).await.body()).unwrap()
    }

    async fn relay(&self, request: http::Request<Body>) -> Response {
        let (head, body) = request.into_parts();
        let sent = head.headers.get("authorization").map_or("", |value| value.to_str().unwrap());
        let mut request = Request {
            id: "a request".to_owned(),
            path: head.uri.path().to_owned(),
            query: head.uri.query().unwrap_or_default().to_owned(),
            body: to_bytes(body, usize::MAX).await.unwrap().into(),
            operator: sent.starts_with("AWS4-HMAC-SHA256 ").then(|| "an operator".to_owned()),
            subject: sent.strip_prefix(&format!("Bearer {JWT_OF}")).map(str::to_owned),
            method: head.method,
            headers: head.headers,
        };
        let fault = *self.fault.lock().unwrap();
        if let Fault::Request(change) = fault {
            change(&mut request);
        }
        let mut response = self.answer(&request, fault).await;
        if let Fault::Response(change) = fault {
            change(&request, &mut response);
        }
        self.seen.lock().unwrap().push((request.path, response.status().as_u16()));
        response
    }

    async fn answer(&self, request: &Request, fault: Fault) -> Response {
        let path = request.path.as_str();
        let needs_jwt = self.app.config.sign_in == SignIn::Oidc
            && path.starts_with("/v1/")
            && !["/v1/status", "/v1/catalog"].contains(&path);
        let mut app = self.app.clone();
        match fault {
            Fault::Answers(start, status) if path.starts_with(start) => return own_error(status),
            Fault::NoTable(broken) if path == broken => {
                // A process of its own, which has nothing in its cache.
                let store = Store { table: "missing".to_owned(), ..app.store };
                app = App::new(store, app.built_in, app.config, app.clock);
            }
            _ if path.starts_with("/admin/") && request.operator.is_none() => {
                return own_error(403);
            }
            _ if needs_jwt && request.subject.is_none() => return own_error(401),
            _ => {}
        }
        app.handle(&routes::ALL, request).await
    }
}

fn own_error(status: u16) -> Response {
    let body = json!({"message": "from the gateway"}).to_string().into();
    http::Response::builder().status(status).body(body).unwrap()
}
