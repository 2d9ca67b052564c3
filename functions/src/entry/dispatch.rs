//! One request, from routing to its log line.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use http::header;

use crate::{
    base::{
        Code, Problem,
        options::Options,
        reply::{Reply, Response},
        request::Request,
        settings::{Settings, SignIn},
        telemetry::{Metric, Trace},
    },
    routes::{
        credentials,
        route::{Access, Call, Function, Route},
    },
    services::{app::App, context::Context, server::Server},
};

/// Well inside the function's ten seconds, so that a database that never
/// answers gives a 503 and not a timeout.
const DEADLINE: Duration = Duration::from_secs(6);

/// A route that is on a request's path.
struct Match<'a> {
    function: &'a Function,
    route: &'static Route,
    parameters: Vec<String>,
}

impl App {
    /// As [`Server::handle`] with the default options, and remembering nothing:
    /// each request reads what is live anew.
    pub async fn handle(&self, functions: &[&Function], request: &Request) -> Response {
        Server::new(self.clone(), Options::default()).handle(functions, request).await
    }
}

impl Server {
    /// Answers a request with the routes of these functions.
    pub async fn handle(&self, functions: &[&Function], request: &Request) -> Response {
        let started = Instant::now();
        let settings = &self.app.settings;
        let chosen =
            on_path(settings, functions, request).find(|one| one.route.method == request.method);
        let Some(Match { function, route, parameters }) = chosen else {
            return no_route(settings, functions, request, started);
        };
        let context = Context::new(self, &request.id, route.name);
        let mut call = Call { request, function, access: route.access, parameters, context };
        // Boxed, or the SDK's deep futures would pass the compiler's limits in whatever awaits this.
        let running = Box::pin(run(route, &mut call));
        let handled = match tokio::time::timeout(DEADLINE, running).await {
            Ok(handled) => handled,
            Err(late) => Err(Problem::unavailable("the database did not answer in time", late)),
        };
        finish(request, Some(route), handled, call.context.trace, started)
    }
}

async fn run(route: &Route, call: &mut Call<'_>) -> Result<Reply, Problem> {
    credentials::check_gate(call)?;
    let limit = route.body_limit();
    if call.request.body.len() > limit {
        return Err(Problem::new(Code::BodyTooLarge, format!("the body is over {limit} bytes")));
    }
    match route.access {
        // An operator must see what they have just set.
        Access::Admin => call.context.reload_live().await?,
        _ => call.context.load_live().await?,
    }
    credentials::check_client(call)?;
    (route.handler)(call).await
}

fn on_path<'a>(
    settings: &Settings,
    functions: &[&'a Function],
    request: &Request,
) -> impl Iterator<Item = Match<'a>> {
    functions.iter().flat_map(move |&function| {
        let offered = function.routes.iter().filter(|route| is_offered(settings, route));
        offered.filter_map(move |route| {
            Some(Match { function, route, parameters: route.parameters(&request.path)? })
        })
    })
}

fn is_offered(settings: &Settings, route: &Route) -> bool {
    match route.access {
        Access::Guest | Access::Redeem | Access::SignIn => settings.sign_in == SignIn::Guest,
        Access::Webhook => settings.webhook_auth.is_some(),
        Access::Public | Access::SignUp | Access::Player | Access::Owner | Access::Admin => true,
    }
}

fn no_route(
    settings: &Settings,
    functions: &[&Function],
    request: &Request,
    started: Instant,
) -> Response {
    let known = functions.iter().map(|function| function.known).chain([functions]);
    let allowed: BTreeSet<_> = known
        .flat_map(|functions| on_path(settings, functions, request))
        .map(|one| one.route.method.as_str())
        .filter(|method| request.method != *method)
        .collect();
    if allowed.is_empty() {
        let problem = Problem::new(Code::NotFound, "there is no such route");
        return finish(request, None, Err(problem), Trace::default(), started);
    }
    let problem = Code::MethodNotAllowed.into();
    let mut response = finish(request, None, Err(problem), Trace::default(), started);
    if let Ok(methods) = Vec::from_iter(allowed).join(", ").parse() {
        response.headers_mut().insert(header::ALLOW, methods);
    }
    response
}

/// Logs the request, and gives its response.
pub(super) fn finish(
    request: &Request,
    route: Option<&Route>,
    handled: Result<Reply, Problem>,
    mut trace: Trace,
    started: Instant,
) -> Response {
    trace.log_unconfirmed(&request.id);
    trace.metrics.add(Metric::UnreadableItems, trace.usage.unreadable);
    if let Some(metric) = handled.as_ref().err().and_then(metric_of) {
        trace.metrics.add(metric, 1);
    }
    log(request, route, handled.as_ref(), &trace, started);
    let mut response = handled.unwrap_or_else(Reply::from).send_to(request);
    response.extensions_mut().insert(trace.metrics);
    response
}

fn metric_of(Problem(details): &Problem) -> Option<Metric> {
    match details.code {
        Code::RateLimited => Some(Metric::RateLimited),
        // Maintenance is meant, and must raise no alarm.
        Code::Unavailable if details.maintenance.is_none() => Some(Metric::Unavailable),
        Code::OutcomeUnknown => Some(Metric::OutcomeUnknown),
        _ => None,
    }
}

fn log(
    request: &Request,
    route: Option<&Route>,
    handled: Result<&Reply, &Problem>,
    trace: &Trace,
    started: Instant,
) {
    let problem = handled.err().map(|Problem(details)| details);
    let code = problem.map_or("ok", |details| details.code.as_str());
    if let Some(route) = route.filter(|route| route.access == Access::Admin) {
        tracing::info!(
            requestId = request.id,
            actor = request.operator,
            action = route.name,
            player = trace.player,
            reason = trace.reason,
            version = trace.version,
            code,
            "support"
        );
    }
    tracing::info!(
        requestId = request.id,
        route = route.map(|route| format!("{} {}", route.method, route.path)),
        player = trace.player,
        joinedAt = trace.joined_at.map(|at| at.0),
        status = handled.map_or_else(|Problem(details)| details.status, Reply::status_code),
        code,
        error = problem.and_then(|details| details.cause.as_deref()),
        attempts = trace.attempts,
        readUnits = trace.usage.read_units,
        writeUnits = trace.usage.write_units,
        ms = started.elapsed().as_micros() as f64 / 1000.0,
        "request"
    );
}
