//! One player's game: several clients at once, on a clock of the player's own.

use std::{
    ops::RangeInclusive,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::SeqCst},
    },
    time::Duration,
};

use fastrand::Rng;
use maeul_functions::{player::PlayerId, store::decode_item};
use maeul_rules::Timestamp;
use maeul_tests::admob::View;
use serde_json::{Value, json};
use tokio::{task::JoinSet, time::sleep};

use crate::{
    batches::TAPS,
    orders::{MAILS, Order},
    schedule::TABLES,
    world::{Answer, Message, START, World},
};

const MAX_TRIES: usize = 100;
const MAX_CLOCK_STEP_MS: u64 = 5 * 60 * 1000;

/// What one player's clients did and saw.
pub struct History {
    pub id: PlayerId,
    pub sent: Vec<Sent>,
}

pub struct Sent {
    pub tag: u64,
    pub order: Order,
    pub keyed: bool,
    /// From the first copy to the last answer, on the player's clock.
    pub during: RangeInclusive<Timestamp>,
    /// One for each copy, even those that the client is taken to have missed.
    pub answers: Vec<Seen>,
}

#[derive(Debug)]
pub enum Seen {
    Done { result: Value, replayed: bool, shown: Option<Shown> },
    Refused(String),
    Unavailable,
    OutcomeUnknown,
}

/// The player in a reply.
#[derive(Clone, Copy, Debug)]
pub struct Shown {
    pub version: u64,
    pub now: Timestamp,
    pub balances: (u64, u64),
}

/// Signs a player up, and sends about this many commands.
pub async fn play(mut world: World, mut rng: Rng, commands: usize) -> History {
    let clock = Arc::new(AtomicU64::new(START.0));
    let reading = Arc::clone(&clock);
    world.app.clock = Arc::new(move || Timestamp(reading.load(SeqCst)));
    let (id, token) = sign_up(&world).await;
    let mut first = Client { world, clock, id: id.clone(), token, version: 1, rng: rng.fork() };
    let stock = Order::stock(&first.world.app.built_in.data().unwrap().catalog);
    let mut sent = vec![first.send(stock, true).await.1];
    for _ in 0..MAILS {
        sent.push(first.send(Order::mail(), true).await.1);
    }

    let (count, mut clients) = (rng.usize(2..=4), JoinSet::new());
    for number in 0..count {
        let client =
            Client { world: first.world.another_instance(), rng: rng.fork(), ..first.clone() };
        // The third has no keys.
        clients.spawn(client.run(commands / count, number != 2));
    }
    sent.extend(clients.join_all().await.into_iter().flatten());
    History { id, sent }
}

/// A guest whose sign-up fails just signs up again: nobody holds the first one's token.
async fn sign_up(world: &World) -> (PlayerId, String) {
    for _ in 0..MAX_TRIES {
        let answer = world.send(&Message::post("/v1/players", &json!({}))).await;
        if answer.status != 503 {
            return answer.guest();
        }
    }
    panic!("no sign-up got through");
}

#[derive(Clone)]
struct Client {
    world: World,
    clock: Arc<AtomicU64>,
    id: PlayerId,
    token: String,
    /// The latest that this client has seen.
    version: u64,
    rng: Rng,
}

impl Client {
    async fn run(mut self, commands: usize, keyed: bool) -> Vec<Sent> {
        let mut done: Vec<(Message, Sent)> = Vec::new();
        for _ in 0..commands {
            let order = self.choose();
            done.push(self.send(order, keyed).await);
            // A copy of an old command turns up, perhaps after its receipt has gone.
            let old = self.rng.usize(done.len().saturating_sub(20)..done.len());
            let (message, sent) = &mut done[old];
            let succeeded = sent.answers.iter().any(|seen| matches!(seen, Seen::Done { .. }));
            if sent.keyed && succeeded && self.rng.u8(..16) == 0 {
                sent.answers.push(seen(&sent.order, &self.world.send(message).await));
            }
        }
        done.into_iter().map(|(_, sent)| sent).collect()
    }

    fn choose(&mut self) -> Order {
        let latest = self.world.commits(&self.id, |all| all.last().unwrap().item.clone());
        let player = decode_item(&self.id, &latest).unwrap().player;
        let now = self.tick();
        let order = Order::random(
            &mut self.rng,
            &self.world.app.built_in.data().unwrap().catalog,
            &player,
            now,
        );
        // One in four says nothing of what its player saw.
        Order { seen: TABLES.get(self.rng.usize(..=TABLES.len())), ..order }
    }

    fn tick(&mut self) -> Timestamp {
        let step = self.rng.u64(..MAX_CLOCK_STEP_MS);
        Timestamp(self.clock.fetch_add(step, SeqCst) + step)
    }

    /// With a key it retries unchanged, as a client is told to. Without, it sends once.
    async fn send(&mut self, order: Order, keyed: bool) -> (Message, Sent) {
        let message = match order.kind {
            "purchase" => Message::purchase(&self.id, order.body.as_str().unwrap()),
            "ad" => {
                let placement = order.body.as_str().unwrap();
                self.world.ad(&View::new(placement, self.id.as_str(), self.clock.load(SeqCst)))
            }
            kind @ ("grant" | "take-back" | "mail") => {
                Message::post(&format!("/admin/players/{}/{kind}", self.id.as_str()), &order.body)
            }
            TAPS => Message::post("/v1/batch", &order.body).bearer(&self.token),
            kind => Message::post(&format!("/v1/{kind}"), &order.body).bearer(&self.token),
        };
        let message = match order.seen {
            Some(tables) => message.header("maeul-catalog", &tables.version),
            None => message,
        };
        let (message, keyed) = match order.kind {
            // Its transaction's id does the work of a key.
            "purchase" | "ad" => (message, true),
            _ if keyed => (message.keyed().since(self.version), true),
            _ => (message, false),
        };
        let (first_sent, mut answers) = (self.tick(), Vec::new());
        loop {
            let answer = self.world.send(&message).await;
            answers.push(seen(&order, &answer));
            let missed = self.rng.u8(..10) == 0;
            if !keyed || !(missed || answer.status == 503) {
                self.catch_up(answer).await;
                break;
            }
            assert!(answers.len() < MAX_TRIES, "{} never got through: {answer:?}", order.kind);
            sleep(Duration::from_millis(self.rng.u64(..50))).await;
            self.tick();
        }
        let (tag, during) = (message.tag, first_sent..=self.tick());
        (message, Sent { tag, order, keyed, during, answers })
    }

    async fn catch_up(&mut self, mut answer: Answer) {
        if answer.status == 412 {
            let read = Message::new(http::Method::GET, "/v1/player", &json!({}));
            answer = self.world.send(&read.bearer(&self.token)).await;
            assert!(matches!(answer.status, 200 | 503), "{answer:?}");
        }
        self.version = self.version.max(answer.body["version"].as_u64().unwrap_or(0));
    }
}

fn seen(order: &Order, answer: &Answer) -> Seen {
    let (body, number) = (&answer.body, |value: &Value| value.as_u64().unwrap());
    match answer.status {
        200 => Seen::Done {
            result: order.told(body),
            replayed: answer.replayed(),
            shown: body.get("player").map(|player| Shown {
                version: number(&body["version"]),
                now: Timestamp(number(&body["now"])),
                balances: (number(&player["gold"]), number(&player["seals"])),
            }),
        },
        409 => Seen::Refused(answer.code().to_owned()),
        422 if answer.code() == "unknown_mail" => Seen::Refused(answer.code().to_owned()),
        412 => Seen::OutcomeUnknown,
        503 if answer.headers.contains_key("retry-after") => Seen::Unavailable,
        _ => panic!("{} {} got {answer:?}", order.kind, order.body),
    }
}
