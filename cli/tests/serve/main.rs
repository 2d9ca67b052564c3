//! The `maeul` program, run as its users run it.

mod admin;
mod ads;
mod bulk;
mod coupons;
mod earlier_changes;
mod event_walk;
mod faults;
mod gateway;
mod history;
mod imports;
mod languages;
mod leaks;
mod live;
mod operator;
mod readme;
mod rebase;
mod rebase_model;
mod rehearsal;
mod server;
mod smoke;
mod sources;

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

fn maeul(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_maeul"));
    command.current_dir(folder).env_clear().env("AWS_EC2_METADATA_DISABLED", "true");
    command.env("AWS_ENDPOINT_URL", "http://127.0.0.1:9").env("HOME", folder);
    command
}

/// `maeul serve` on a free port, ended when this is dropped.
struct Running {
    child: Child,
    url: String,
    http: reqwest::Client,
}

impl Running {
    fn start(folder: &Path, flags: &[&str]) -> Self {
        Self::logging_to(std::fs::File::create(folder.join("log")).unwrap().into(), folder, flags)
    }

    fn logging_to(log: Stdio, folder: &Path, flags: &[&str]) -> Self {
        let mut command = maeul(folder);
        let mut child = command
            .args(["serve", "--port", "0"])
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(log)
            .spawn()
            .unwrap();
        let ready = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .next()
            .expect("it did not start")
            .unwrap();
        let url = ready[ready.find("http://127.0.0.1:").unwrap()..].to_owned();
        Self { child, url, http: reqwest::Client::builder().no_proxy().build().unwrap() }
    }

    fn get(&self, path: &str) -> reqwest::RequestBuilder {
        self.http.get(format!("{}{path}", self.url))
    }

    fn post(&self, path: &str, body: Value) -> reqwest::RequestBuilder {
        self.http.post(format!("{}{path}", self.url)).json(&body)
    }

    /// A new player's id and token.
    async fn sign_up(&self) -> (String, String) {
        let reply = reply(self.post("/v1/players", serde_json::json!({}))).await;
        (
            reply["player"]["id"].as_str().unwrap().to_owned(),
            reply["token"].as_str().unwrap().to_owned(),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

async fn reply(request: reqwest::RequestBuilder) -> Value {
    request.send().await.unwrap().json().await.unwrap()
}
