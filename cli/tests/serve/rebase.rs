//! Random publishes, schedules, hotfixes, withdrawals, rollbacks and imports from stale folders and
//! workbooks, through the real command and server. A model says what each must do.
//!
//! `MAEUL_SEEDS=20` makes a longer pass.

use std::collections::BTreeMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::{
    Running,
    operator::{Operator, advance},
    rebase_model::{CELLS, Edition, LEAD, Model, Prefer, Refused, Source},
    reply,
};

/// The last two are rows that come and go.
const KEYS: [&str; CELLS] = ["bread", "wheat", "potato", "grape", "new9001", "new9002"];
/// Each workbook is imported into the folder two places before it.
const SOURCES: [&str; 4] = ["a", "b", "c.xlsx", "d.xlsx"];
const STEPS: u32 = 50;
const DAY: u64 = 86_400_000;

fn pull(operator: &Operator, name: &str, number: &Value, edition: &Edition) -> Source {
    let folder = name.replace('.', "-");
    operator.run(&format!("maeul data pull {folder} --edition {number} --force"), "").unwrap();
    if folder != name {
        operator.run(&format!("maeul data export {name} --data {folder} --force"), "").unwrap();
    }
    Source::pulled(edition)
}

/// Counts what happened, by kind.
async fn play(seed: u64, counts: &mut BTreeMap<(&'static str, bool), u32>) {
    let mut rng = Rng::with_seed(seed);
    let folder = tempfile::tempdir().unwrap();
    let server = Running::start(folder.path(), &["--frozen-clock"]);
    let operator = Operator { folder: folder.path(), server: &server };
    let first = operator.timeline(KEYS).await[0];
    let now = reply(server.get("/v1/status")).await["now"].as_u64().unwrap();
    let mut model = Model::new(now, first);
    let mut sources = SOURCES.map(|name| pull(&operator, name, &json!(0), &model.editions[0]));
    let mut past = vec![(0, first)];

    for step in 0..STEPS {
        let timeline = reply(server.get("/admin/editions")).await["timeline"].take();
        let (live, soon) = (model.active_at(model.now), model.now + LEAD);
        let scheduled = model.active_at(soon) + 1..model.editions.len();
        past.push((timeline[0]["number"].as_u64().unwrap(), model.editions[live].prices));
        let (mut next, which) = (model.clone(), rng.usize(..SOURCES.len()));
        let (name, [folder, workbook]) =
            (SOURCES[which], sources.get_disjoint_mut([which % 2, which % 2 + 2]).unwrap());
        let (prefer, flag) = match rng.u32(..6) {
            0 => (Prefer::Mine, "--prefer mine"),
            1 => (Prefer::Theirs, "--prefer theirs"),
            _ => (Prefer::Neither, ""),
        };

        let (kind, words, expected) = match rng.u32(..20) {
            0..4 if !scheduled.is_empty() => {
                let place = rng.usize(scheduled);
                (
                    "withdrawal",
                    format!("withdraw {}", timeline[place - live]["number"]),
                    next.withdraw(place, prefer),
                )
            }
            4..6 => {
                let (number, prices) = past[rng.usize(..past.len())];
                ("rollback", format!("rollback {number}"), next.roll_back(prices, prefer))
            }
            die => {
                let source = if which < 2 { &mut *folder } else { &mut *workbook };
                if die >= 16 || model.start_of(source.base).is_none() {
                    let place = rng.choice(scheduled.clone()).filter(|_| die >= 18).unwrap_or(live);
                    let number = &timeline[place - live]["number"];
                    let pulled = pull(&operator, name, number, &model.editions[place]);
                    *source = if which < 2 { pulled.pulled_over(source) } else { pulled };
                }
                if rng.u32(..5) > 0 {
                    let at = rng.usize(..KEYS.len());
                    let is_removed = at >= 4 && source.prices[at].is_some() && rng.bool();
                    source.prices[at] = (!is_removed).then(|| rng.u32(10..13));
                    operator.set_price(name, KEYS[at], source.prices[at]);
                }
                if rng.bool() {
                    let [into, from] = [which % 2, which % 2 + 2].map(|place| SOURCES[place]);
                    let printed =
                        operator.run(&format!("maeul data import {from} --data {into}"), "");
                    let is_done = workbook.import_into(folder).is_ok();
                    assert_eq!(printed.is_ok(), is_done, "seed {seed}, step {step}: {printed:?}");
                    *counts.entry(("import", is_done)).or_default() += 1;
                }
                let (kind, start) = match rng.bool() && scheduled.len() < 4 {
                    true if !scheduled.is_empty() && rng.u32(..3) == 0 => {
                        ("schedule", model.editions[rng.usize(scheduled)].start)
                    }
                    true => ("schedule", soon + rng.u64(1..5) * DAY),
                    false if scheduled.is_empty() => ("publish", soon),
                    false => ("hotfix", soon),
                };
                let expected = match which < 2 {
                    true => next.publish(folder, start, prefer),
                    false => next.publish_workbook([workbook, folder], start, prefer),
                };
                (kind, format!("publish {name} --accept-warnings --at {start}"), expected)
            }
        };

        let words = format!("{words} {flag}");
        let printed = operator.run(&format!("maeul data {words} --yes --reason {step}"), "");
        let story = format!("seed {seed}, step {step}: {words}\n{printed:?}");
        *counts.entry((kind, expected.is_ok())).or_default() += 1;
        if printed.as_ref().is_err_and(|text| text.contains("shares an edit")) {
            *counts.entry(("shared edit", false)).or_default() += 1;
        }
        match (expected, printed) {
            (Ok(()), Ok(_)) => model = next,
            (Err(Refused::Conflict(at)), Err(text)) => {
                let is_named = |line: &str| line.contains("conflict: ") && line.contains(KEYS[at]);
                assert!(text.lines().any(is_named), "{story}");
            }
            (Err(Refused::NothingNew), Err(text)) => {
                assert!(text.contains("nothing was published"), "{story}")
            }
            (Err(Refused::BeforeItsBase), Err(text)) => {
                assert!(text.contains("which starts later"), "{story}")
            }
            _ => panic!("the model disagrees at {story}"),
        }
        let expected = model.editions[live..].iter().map(|edition| edition.prices);
        assert_eq!(operator.timeline(KEYS).await, Vec::from_iter(expected), "{story}");

        let wait = [0, LEAD, LEAD, LEAD, LEAD, DAY][rng.usize(..6)];
        advance(&server, wait).await;
        model.now += wait;
    }
}

#[tokio::test]
async fn no_change_is_lost_or_revived_without_a_named_conflict() {
    let mut counts = BTreeMap::new();
    for seed in 0..std::env::var("MAEUL_SEEDS").map_or(2, |seeds| seeds.parse().unwrap()) {
        play(seed, &mut counts).await;
    }
    for kind in ["publish", "schedule", "hotfix", "withdrawal", "rollback", "import"] {
        assert!(counts.contains_key(&(kind, true)), "{counts:?}");
    }
    assert!(counts.keys().filter(|(_, is_done)| !is_done).count() >= 2, "{counts:?}");
    println!("{counts:?}");
}
