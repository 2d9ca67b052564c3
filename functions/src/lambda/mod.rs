//! Runs one function on Lambda, behind API Gateway's HTTP API.

mod event;
mod memory;
mod priming;
pub mod stream;

use std::{io::Write, sync::Arc, time::Instant};

use http::header::CONTENT_ENCODING;
use lambda_http::{
    Body, Error, LambdaEvent,
    aws_lambda_events::apigw::ApiGatewayV2httpResponse,
    lambda_runtime::{LambdaInvocation, Runtime},
    service_fn,
    tower::util::MapRequestLayer,
};
use serde_json::value::RawValue;

use crate::{
    App, BuiltIn, Config,
    app::system_time,
    history::{athena::Athena, query::Engine},
    http::{Function, Request, Response, dispatch},
    routes,
    store::{Connection, Store},
    telemetry::{Metrics, Trace, json_logs},
};

pub fn run(function: &'static Function) -> Result<(), Error> {
    run_with(function, None)
}

/// The one function that can query the history.
pub fn run_admin() -> Result<(), Error> {
    run_with(&routes::ADMIN, Athena::from_env(env)?.map(|athena| Arc::new(athena) as _))
}

/// Builds the client and loads the game data once, then serves events.
fn run_with(function: &'static Function, history: Option<Arc<dyn Engine>>) -> Result<(), Error> {
    tracing::subscriber::set_global_default(json_logs(std::io::stdout))?;
    memory::keep_when_freed();
    let table = env("MAEUL_TABLE").ok_or("MAEUL_TABLE is not set")?;
    let stack = &env("MAEUL_STACK").unwrap_or_else(|| table.clone());
    let store = Store { client: Connection::from_env(env)?.client(), table };
    let app = App::new(store, BuiltIn::default(), Config::from_env(env)?, Arc::new(system_time));
    let app = &App { history, ..app };
    let serve = service_fn(|event: LambdaEvent<Box<RawValue>>| async move {
        let id = event.context.request_id;
        let response = handle_json(app, function, event.payload.get(), id).await;
        if let Some(metrics) = response.extensions().get() {
            publish(metrics, stack);
        }
        Ok::<_, Error>(to_event(response))
    });
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    publish(&runtime.block_on(priming::during(app, app.warm_up())), stack);
    // Not `lambda_runtime::run`, which formats a span for each event that no line of ours shows.
    runtime.block_on(Runtime::new(serve).layer(MapRequestLayer::new(null_unless_json)).run())
}

fn env(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// Losing a metric must not fail a request whose write has committed.
fn publish(metrics: &Metrics, stack: &str) {
    if let Some(line) = metrics.line(stack, system_time()) {
        writeln!(std::io::stdout(), "{line}").ok();
    }
}

/// The runtime would fail such an invocation and log its error. This way it gets a 400.
fn null_unless_json(mut invocation: LambdaInvocation) -> LambdaInvocation {
    if serde_json::from_slice::<&RawValue>(&invocation.body).is_err() {
        invocation.body = "null".into();
    }
    invocation
}

/// Answers one event, as the JSON that Lambda delivers.
pub async fn handle_json(app: &App, function: &Function, json: &str, id: String) -> Response {
    match event::parse(json).and_then(|event| event::request(function, event, id.clone())) {
        Ok(request) => app.handle(&[function], &request).await,
        Err(problem) => {
            let unread = Request { id, ..Request::default() };
            dispatch::finish(&unread, None, Err(problem), Trace::default(), Instant::now())
        }
    }
}

fn to_event(response: Response) -> ApiGatewayV2httpResponse {
    let (parts, body) = response.into_parts();
    let mut event = ApiGatewayV2httpResponse::default();
    event.status_code = parts.status.as_u16().into();
    event.is_base64_encoded = parts.headers.contains_key(CONTENT_ENCODING);
    event.headers = parts.headers;
    event.body = Some(match event.is_base64_encoded {
        true => Body::Binary(body),
        false => Body::Text(String::from_utf8(body).unwrap_or_default()),
    });
    event
}
