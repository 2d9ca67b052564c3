//! Turns HTTP on loopback into the requests that the functions take.

use std::{net::Ipv4Addr, sync::Arc};

use anyhow::Context;
use http::{Method, request::Parts};
use maeul_api::Code;
use maeul_functions::{
    App, BuiltIn, Config, Request, Response,
    config::{AdKeys, RateLimit, WebhookAuth},
    http::problem_response,
    store::{Connection, Store},
};
use tokio::net::TcpListener;

use super::{
    args::Args,
    clock::DevClock,
    connections::{self, Body},
    database::{create_table, open_database},
    dev,
    guard::Guard,
    history::LocalHistory,
    local::Local,
    log::say,
    page, reload,
    retry_after::Waits,
};

const NO_HISTORY: &str = "cannot keep the history in the database";

/// A running server. It stops with the runtime that it was started on.
pub struct Server {
    pub url: String,
}

impl Server {
    pub async fn start(args: Args) -> anyhow::Result<Self> {
        let mut tables = args.data.map(reload::Watched::new);
        let files = match &mut tables {
            Some(tables) => tables.load()?,
            None => maeul_data::embedded_files(),
        };
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).await.with_context(|| {
                format!("cannot listen on port {}; choose another with --port", args.port)
            })?;
        let guard = Guard::new(&args.allow_host)?;
        let is_embedded = args.dynamodb_endpoint.is_none();
        let endpoint = match args.dynamodb_endpoint {
            Some(endpoint) => endpoint,
            None => open_database(&args.db, args.db_port, guard.clone()).await?,
        };
        let store =
            Store { client: Connection::local(&endpoint).client(), table: "maeul".to_owned() };
        create_table(&store)
            .await
            .with_context(|| format!("cannot use the database at {endpoint}"))?;
        let history = match is_embedded {
            true => Some(LocalHistory::follow(&args.db, &store).await.context(NO_HISTORY)?),
            false => None,
        };

        let clock = Arc::new(DevClock::resume(store.clone(), args.frozen_clock).await?);
        let config = Config {
            rate_limit: RateLimit { per_second: args.writes_per_second, burst: args.write_burst },
            webhook_auth: args
                .revenuecat_auth
                .filter(|value| !value.is_empty())
                .as_deref()
                .map(WebhookAuth::of),
            sandbox_purchases: true,
            // Ads are on for `/dev/ad`, which brings its own key. No signature fits an empty one.
            ad_keys: Some(args.admob_keys.unwrap_or(AdKeys::Fixed(Vec::new()))),
            collect_debt: args.collect_shortfall,
            identity_providers: args.identity_provider,
            ..Config::default()
        };
        let reading = Arc::clone(&clock);
        let mut functions =
            App::new(store, BuiltIn::default(), config, Arc::new(move || reading.now()));
        let findings = tables.as_ref().map(|tables| tables.findings.clone()).unwrap_or_default();
        // Stored as an edition, so that time played under them stays theirs across a restart.
        match functions.follow_tables(files, tables.is_some()).await {
            // The command that repairs it needs a server to call.
            Err(problem) if problem.is_unreadable => {
                say("The live config cannot be read. Run `maeul admin repair-live`, then restart."
                    .to_owned());
            }
            stored => stored.context("cannot store the tables")?,
        }
        if let Some(history) = history {
            history.open_balances(&functions).await.context(NO_HISTORY)?;
            functions.history = Some(Arc::new(history));
        }
        if let Some(tables) = tables {
            tokio::spawn(tables.follow(functions.clone()));
        }
        let local = Arc::new(Local { functions, clock, guard, waits: Waits::default(), findings });

        let url = format!("http://{}", listener.local_addr()?);
        tokio::spawn(connections::accept(listener, move |head, body| {
            serve(Arc::clone(&local), head, body)
        }));
        Ok(Self { url })
    }
}

async fn serve(local: Arc<Local>, head: Parts, body: Body) -> Response {
    let origin = match local.guard.admit(&head.headers) {
        Ok(origin) => origin,
        Err(problem) => return problem_response(problem),
    };
    let mut response = match body {
        _ if origin.is_some() && head.method == Method::OPTIONS => Response::default(),
        Err(problem) => problem_response(problem),
        Ok(body) => {
            let request = Request {
                id: format!("{:016x}", fastrand::u64(..)),
                method: head.method,
                path: head.uri.path().to_owned(),
                query: head.uri.query().unwrap_or_default().to_owned(),
                headers: head.headers,
                body,
                subject: None,
                operator: Some("local".to_owned()),
            };
            // A task of its own, so that it ends as a Lambda would when the client hangs up.
            let answered = tokio::spawn(async move { answer(&local, &request).await }).await;
            answered.unwrap_or_else(|_| problem_response(Code::Unavailable))
        }
    };
    if let Some(origin) = origin {
        Guard::share_with(origin, &mut response);
    }
    response
}

async fn answer(local: &Local, request: &Request) -> Response {
    if let Some(response) = dev::answer(local, request).await {
        return response;
    }
    if matches!(request.method, Method::GET | Method::HEAD)
        && let Some(asset) = page::asset(&request.path)
    {
        return asset;
    }
    local.waits.handle(&local.functions, request).await
}
