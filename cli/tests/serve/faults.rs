//! What goes wrong around the local server.

use std::{
    io::{Read, Write},
    net::TcpStream,
    process::Stdio,
    time::Duration,
};

use serde_json::json;
use tokio::task::JoinSet;

use crate::{Running, reply};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A keyed command, which is always a write.
fn write(server: &Running, token: &str) -> reqwest::RequestBuilder {
    let request = server.post("/v1/settle", json!({})).bearer_auth(token).timeout(PATIENCE);
    request.header("idempotency-key", fastrand::u64(..))
}

async fn status(request: reqwest::RequestBuilder) -> u16 {
    request.send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn it_answers_when_its_log_is_closed() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Running::logging_to(Stdio::piped(), folder.path(), &[]);
    drop(server.child.stderr.take());
    let (_, token) = server.sign_up().await;
    assert_eq!(status(write(&server, &token)).await, 200);
}

#[tokio::test]
async fn it_answers_when_nobody_reads_its_log() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::logging_to(Stdio::piped(), folder.path(), &[]);
    // A pipe holds 64 KB, and a line takes over 150 bytes.
    for _ in 0..600 {
        assert_eq!(status(server.get("/v1/nothing").timeout(PATIENCE)).await, 404);
    }
}

#[tokio::test]
async fn a_locked_database_gives_503_while_it_is_still_locked() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &[]);
    let (_, token) = server.sign_up().await;
    let other_program = rusqlite::Connection::open(folder.path().join("maeul.db")).unwrap();
    other_program.execute_batch("BEGIN EXCLUSIVE").unwrap();

    // SQLite waits 5 s for each, so behind one another they would outlast the test's patience.
    let writes: JoinSet<_> = (0..64).map(|_| status(write(&server, &token))).collect();
    assert_eq!(writes.join_all().await, [503; 64]);
    assert_eq!(status(server.get("/openapi.json").timeout(PATIENCE)).await, 200);
}

#[test]
fn an_unfinished_request_is_closed() {
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &[]);
    let head = "POST /v1/players HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\n";
    let streams = ["", &head[..30], head].map(|sent| {
        let mut stream = TcpStream::connect(server.url.strip_prefix("http://").unwrap()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(sent.as_bytes()).unwrap();
        stream
    });
    let [.., without_body] = streams.map(|mut stream| {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).expect("it is still open");
        answer
    });
    assert!(without_body.contains("the body did not arrive"), "{without_body}");
}

#[tokio::test]
async fn retry_after_comes_true_on_a_frozen_clock_and_on_one_moved_back() {
    for (flags, advance) in [(&["--frozen-clock"][..], 0), (&[], -3_600_000)] {
        let folder = tempfile::tempdir().unwrap();
        let server = Running::start(folder.path(), &[flags, &["--write-burst", "5"]].concat());
        let (_, token) = server.sign_up().await;
        reply(server.post("/dev/clock", json!({"advanceMs": advance}))).await;

        let mut refusals = 0;
        for _ in 0..14 {
            let response = write(&server, &token).send().await.unwrap();
            if response.status() == 429 {
                refusals += 1;
                let seconds = response.headers()["retry-after"].to_str().unwrap().parse().unwrap();
                tokio::time::sleep(Duration::from_secs(seconds)).await;
                assert_eq!(status(write(&server, &token)).await, 200);
            }
        }
        assert_eq!(refusals, 2, "after the fifth write, and after the tenth");
    }
}
