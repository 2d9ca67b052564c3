//! Any commands on a state with a few bytes changed, and any text as a request. The predictor never
//! panics, and answers each command or else says why it cannot.
#![no_main]

use std::{cell::RefCell, sync::LazyLock};

use adler2::adler32_slice;
use data_encoding::BASE64;
use libfuzzer_sys::fuzz_target;
use maeul_api::{
    encoding::state::{encode_state, encode_tables},
    views::{PlayerState, Profile},
};
use maeul_fuzz::{SHIPPED, VETERAN};
use maeul_predictor::Predictor;
use serde_json::{Value, json};

/// Without its checksum, which would stop every change.
static STATE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let player =
        PlayerState { id: "a", game: &VETERAN, profile: &Profile::default(), mail: vec![] };
    let state = BASE64.decode(encode_state(&player, &SHIPPED.version, 0).as_bytes()).unwrap();
    state[..state.len() - 4].to_vec()
});

thread_local! {
    static PREDICTOR: RefCell<Predictor> = RefCell::new({
        let load = json!({"load": {"tables": encode_tables(&SHIPPED.catalog, &SHIPPED.version)}});
        let mut predictor = Predictor::default();
        predictor.call(load.to_string().as_bytes());
        predictor
    });
}

// The input is lines of a path, a space and a body. After a 0xFF come changes of the state, each a
// place in two bytes and a value.
fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |byte| *byte == 0xFF);
    let text = String::from_utf8_lossy(parts.next().unwrap());
    Predictor::default().call(text.as_bytes());

    let mut state = STATE.clone();
    for [high, low, value] in parts.next().unwrap_or_default().as_chunks().0 {
        state[usize::from(u16::from_be_bytes([*high, *low])) % STATE.len()] = *value;
    }
    let is_whole = state == *STATE;
    state.extend(adler32_slice(&state).to_le_bytes());
    let lines = text.lines().filter_map(|line| line.split_once(' ')).take(4);
    let commands = Vec::from_iter(lines.map(|(path, body)| json!({"path": path, "body": body})));
    let now = VETERAN.time.0 + 60_000;
    let request =
        json!({"predict": {"state": BASE64.encode(&state), "commands": commands, "now": now}});

    let reply = PREDICTOR.with_borrow_mut(|it| it.call(request.to_string().as_bytes()));
    let reply: Value = serde_json::from_slice(&reply).unwrap();
    match reply["verdicts"].as_array() {
        Some(verdicts) => assert_eq!(verdicts.len(), commands.len()),
        None => assert!(!is_whole && reply["error"].is_string(), "{reply}"),
    }
});
