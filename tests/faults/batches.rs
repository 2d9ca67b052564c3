//! Batches of random commands, and the price check that each of their commands meets.

use fastrand::Rng;
use maeul_rules::{Applied, Catalog, Command, Outcome, Player, Timestamp};
use serde_json::{Value, json};

use crate::orders::Order;

/// The kind of a batch that is not atomic.
pub const TAPS: &str = "taps";
pub const PRICE_CHANGED: &str = "price_changed";
const REFUSED: &str = "refused";

/// The present level or rank, for a command that buys the next.
pub fn rank_raised_by(command: &Command, player: &Player) -> Option<u64> {
    let rank = match command {
        Command::LevelUp { villager } => player.villagers.get(villager)?.level,
        Command::Enchant { villager } => player.villagers.get(villager)?.enchant,
        Command::Improve { villager, facility } => {
            player.villagers.get(villager)?.facility_rank(*facility)
        }
        _ => return None,
    };
    Some(rank.into())
}

impl Order {
    /// An all-or-none batch makes no instant draw here, so it equals its commands one by one.
    pub fn batch(rng: &mut Rng, catalog: &Catalog, player: &Player, kind: &'static str) -> Self {
        let mut kinds = vec!["settle", "recruit", "sell", "level-up", "move", "exchange"];
        if kind == TAPS {
            kinds.extend(["level-up", "eat", "appraise", "dismiss"]);
        }
        let mut batch = Self { kind, ..Self::default() };
        let mut entries = Vec::new();
        for _ in 0..rng.usize(2..=5) {
            let kind = *rng.choice(&kinds).unwrap();
            let mut part = Self::of_kind(rng, catalog, player, kind);
            part.body["command"] = json!(kind);
            entries.push(part.body.clone());
            batch.commands.extend(part.commands.clone());
            batch.parts.push(part);
        }
        batch.body = json!({"commands": entries, "atomic": kind != TAPS});
        batch
    }

    /// What the rules make of each command in turn. One that is refused changes nothing.
    pub fn steps(
        &self,
        catalog: &Catalog,
        player: &Player,
        now: Timestamp,
    ) -> Vec<Result<Applied, &'static str>> {
        let mut player = player.clone();
        let step = |(index, command)| {
            let order: &Self = self.parts.get(index).unwrap_or(self);
            let up_to = order.body["upTo"].as_u64();
            let is_past = up_to
                .zip(rank_raised_by(command, &player))
                .is_some_and(|(most, rank)| rank >= most);
            if is_past || self.costs_more_than_seen(command, catalog, &player) {
                return Err(PRICE_CHANGED);
            }
            let applied = maeul_rules::apply(catalog, &player, now, command).or(Err(REFUSED))?;
            player = applied.player.clone();
            Ok(applied)
        };
        self.commands.iter().enumerate().map(step).collect()
    }

    /// A level's is the only price in which the run's editions differ.
    fn costs_more_than_seen(&self, command: &Command, catalog: &Catalog, player: &Player) -> bool {
        let (Command::LevelUp { villager }, Some(seen)) = (command, self.seen) else {
            return false;
        };
        let settings = &catalog.settings;
        settings.level_cost_factor > seen.catalog.settings.level_cost_factor
            && player.villagers.get(villager).is_some_and(|one| one.level < settings.level_cap)
    }

    /// What a client must be told of these steps, in the form of [`Order::told_of_each`].
    pub fn result_of_each(&self, catalog: &Catalog, steps: Vec<Result<Applied, &str>>) -> Value {
        let outcomes = steps.into_iter().map(|step| step.map(|applied| applied.outcome));
        let result = |(part, outcome): (&Self, Result<Outcome, &str>)| match outcome {
            Ok(outcome) => part.result(catalog, &outcome),
            Err(refusal) => json!(refusal),
        };
        self.parts.iter().zip(outcomes).map(result).collect()
    }

    pub fn told_of_each(&self, reply: &Value) -> Value {
        let results = reply["results"].as_array().unwrap();
        assert_eq!(results.len(), self.parts.len());
        let told = |(part, answer): (&Self, &Value)| match answer["problem"]["code"].as_str() {
            None => part.told(answer),
            Some(PRICE_CHANGED) => json!(PRICE_CHANGED),
            Some(_) => json!(REFUSED),
        };
        self.parts.iter().zip(results).map(told).collect()
    }
}
