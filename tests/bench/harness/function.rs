//! One process of a function, driven through the Lambda Runtime API.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command},
    sync::Arc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use axum::{
    Router,
    body::Bytes,
    http::StatusCode,
    routing::{get, post},
    serve::ListenerExt,
};
use serde_json::Value;
use tokio::{
    net::TcpListener,
    sync::{Mutex, mpsc, watch},
    task::JoinHandle,
};

use crate::database::Database;

pub struct Function {
    child: Child,
    api: JoinHandle<std::io::Result<()>>,
    events: mpsc::UnboundedSender<String>,
    /// Each with when its event was handed over, and when it came.
    replies: mpsc::UnboundedReceiver<(Instant, Instant, Bytes)>,
    log: tempfile::NamedTempFile,
    /// The first call is timed from here.
    started: Option<Instant>,
}

pub struct Reply {
    pub took: Duration,
    /// From when the function took the event, which leaves its initialisation out.
    pub took_in_handler: Duration,
    /// The body as the client would receive it.
    pub wire_bytes: usize,
}

impl Function {
    pub async fn start(binary: &Path, database: &Database) -> anyhow::Result<Self> {
        let (events, waiting) = mpsc::unbounded_channel::<String>();
        let (replied, replies) = mpsc::unbounded_channel();
        let (hand_over, handed_over) = watch::channel(Instant::now());
        let waiting = Arc::new(Mutex::new(waiting));
        let next = async move || {
            let headers = [
                ("lambda-runtime-aws-request-id", "8476a536-e9f4-11e8-9739-2dfe598c3fcd"),
                ("lambda-runtime-deadline-ms", "99999999999999"),
                (
                    "lambda-runtime-invoked-function-arn",
                    "arn:aws:lambda:us-east-1:123456789012:function:bench",
                ),
            ];
            let event = waiting.lock().await.recv().await.unwrap_or_default();
            hand_over.send_replace(Instant::now());
            (headers, event)
        };
        let done = async move |body: Bytes| {
            replied.send((*handed_over.borrow(), Instant::now(), body)).ok();
            StatusCode::ACCEPTED
        };
        let router = Router::new()
            .route("/2018-06-01/runtime/invocation/next", get(next))
            .route("/2018-06-01/runtime/invocation/{id}/{outcome}", post(done));
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (address, log) = (listener.local_addr()?, tempfile::NamedTempFile::new()?);
        let api = tokio::spawn(
            axum::serve(listener.tap_io(|stream| drop(stream.set_nodelay(true))), router)
                .into_future(),
        );

        let mut command = Command::new(binary);
        command
            .env_clear()
            .envs(database.env.clone())
            .env("AWS_LAMBDA_RUNTIME_API", address.to_string())
            .envs([
                ("AWS_LAMBDA_FUNCTION_NAME", "bench"),
                ("AWS_LAMBDA_FUNCTION_VERSION", "$LATEST"),
                ("AWS_LAMBDA_FUNCTION_MEMORY_SIZE", "128"),
                ("AWS_REGION", "us-east-1"),
                ("AWS_ACCESS_KEY_ID", "local"),
                ("AWS_SECRET_ACCESS_KEY", "local"),
                ("AWS_EC2_METADATA_DISABLED", "true"),
            ]);
        command.stdout(log.reopen()?);
        let started = Some(Instant::now());
        let child =
            command.spawn().with_context(|| format!("cannot start {}", binary.display()))?;
        Ok(Self { child, api, events, replies, log, started })
    }

    /// Anything but a 200 is an error, so that no failure is timed as a success.
    pub async fn call(&mut self, event: String) -> anyhow::Result<Reply> {
        let from = self.started.take().unwrap_or_else(Instant::now);
        self.events.send(event)?;
        let reply = tokio::time::timeout(Duration::from_secs(20), self.replies.recv()).await?;
        let (handed_over, at, reply) = reply.context("the function has gone")?;
        let reply: Value = serde_json::from_slice(&reply)?;
        ensure!(reply["statusCode"] == 200, "{reply}");
        let body = reply["body"].as_str().unwrap_or_default();
        let wire_bytes = if reply["isBase64Encoded"] == true {
            body.trim_end_matches('=').len() * 3 / 4
        } else {
            body.len()
        };
        Ok(Reply { took: at - from, took_in_handler: at - handed_over, wire_bytes })
    }

    pub fn peak_rss_mb(&self) -> anyhow::Result<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let kb = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(kb.trim_end_matches("kB").trim().parse::<f64>()? / 1024.0)
    }

    /// A figure of the function's own request lines, added up.
    pub fn total_logged(&self, field: &str) -> anyhow::Result<f64> {
        let lines = BufReader::new(self.log.reopen()?).lines().map_while(Result::ok);
        let figures: Vec<_> = lines
            .filter_map(|line| serde_json::from_str::<Value>(&line).ok()?[field].as_f64())
            .collect();
        ensure!(!figures.is_empty(), "no line has {field}");
        Ok(figures.iter().sum())
    }

    pub fn log_bytes(&self) -> anyhow::Result<u64> {
        Ok(self.log.path().metadata()?.len())
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
        self.api.abort();
    }
}
