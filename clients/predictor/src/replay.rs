//! The waiting commands, run on a confirmed state.
//!
//! They all run at one instant, now, because that is what the server would do if they reached it
//! now. Running each at the time of its tap would show goods that the server never gives.

use maeul_api::{
    Code, Problem,
    batch::{BatchRequest, MAX_COMMANDS},
    commands::{Action, COMMANDS, Resolved},
    encoding::state::State,
    json,
    problem::Details,
    refusal,
};
use maeul_rules::{
    Catalog, Command, Meal, Player, Prediction, Refusal, Timestamp, Village, Withheld,
    price_changed,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// A command as the clients save it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct WaitingCommand {
    path: String,
    body: String,
    catalog_version: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "is", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Verdict {
    /// It cannot wait if it needs a draw, starts a buff or spends seals.
    Applied {
        can_wait: bool,
    },
    Refused {
        problem: Box<Details>,
    },
    /// Only the server can say. The view leaves it out.
    Undecided,
}

/// Why a command has no effect on the view.
enum Stop {
    Refused(Problem),
    Undecided,
}

#[derive(Clone)]
pub struct Replay<'a> {
    catalog: &'a Catalog,
    state: State,
    now: Timestamp,
    /// Of the running command alone.
    prediction: Prediction,
    is_urgent: bool,
    saw_other_prices: bool,
    /// By the commands before it.
    withheld: Withheld,
    /// One of those was undecided, so nobody knows what this one will find.
    is_stuck: bool,
}

impl<'a> Replay<'a> {
    pub fn new(catalog: &'a Catalog, state: State, now: Timestamp) -> Self {
        Self {
            catalog,
            now: now.max(state.game.time),
            state,
            prediction: Prediction::default(),
            is_urgent: false,
            saw_other_prices: false,
            withheld: Withheld::Nothing,
            is_stuck: false,
        }
    }

    pub fn run(&mut self, command: &WaitingCommand) -> Verdict {
        let seen = command.catalog_version.as_ref();
        self.saw_other_prices = seen.is_some_and(|seen| *seen != self.state.catalog_version);
        self.is_urgent = false;
        match self.run_request(command) {
            Ok(()) => Verdict::Applied { can_wait: !self.is_urgent },
            Err(Stop::Refused(problem)) => Verdict::Refused { problem: (*problem).clone().into() },
            Err(Stop::Undecided) => {
                self.is_stuck = true;
                Verdict::Undecided
            }
        }
    }

    pub fn render(&self) -> Result<Box<RawValue>, Problem> {
        self.state.at(self.now).render(self.catalog, self.now)
    }

    /// Whether some draws would make this game of the replayed one.
    pub fn could_end_in(self, game: Player) -> bool {
        let known_part = |game| {
            let mut game = Village::at(self.catalog, game, self.now).player().clone();
            if self.withheld == Withheld::Items {
                (game.bag, game.warehouse, game.debt.items) = Default::default();
            }
            game.without_secrets()
        };
        self.withheld == Withheld::Anything
            || known_part(game) == known_part(self.state.game.clone())
    }

    fn run_request(&mut self, command: &WaitingCommand) -> Result<(), Stop> {
        let name = command.path.strip_prefix("/v1/").filter(|_| !self.is_stuck);
        let name = name.ok_or(Stop::Undecided)?;
        let body = json::parse(command.body.as_bytes())?;
        if name == "batch" {
            return self.run_batch(&json::read(&body)?);
        }
        let named = COMMANDS.iter().find(|one| one.name == name).ok_or(Stop::Undecided)?;
        self.run_alone((named.resolve)(&body, self.catalog)?)
    }

    fn run_batch(&mut self, BatchRequest { commands, atomic }: &BatchRequest) -> Result<(), Stop> {
        if !(1..=MAX_COMMANDS).contains(&commands.len()) {
            return Err(Stop::Undecided);
        }
        let catalog = self.catalog;
        let resolved = commands.iter().map(|entry| entry.resolve(catalog));
        let mut trial = self.clone();
        if *atomic == Some(false) {
            for command in resolved.flatten() {
                if let Err(Stop::Undecided) = trial.run_alone(command) {
                    return Err(Stop::Undecided);
                }
            }
        } else {
            let indexed = resolved.enumerate().map(|(at, one)| one.map_err(|it| it.at_index(at)));
            for (at, command) in indexed.collect::<Result<Vec<_>, _>>()?.into_iter().enumerate() {
                trial.run_action(command).map_err(|stop| stop.at_index(at))?;
            }
            trial.finish();
        }
        *self = trial;
        Ok(())
    }

    fn run_alone(&mut self, command: Resolved) -> Result<(), Stop> {
        self.run_action(command)?;
        self.finish();
        Ok(())
    }

    /// A stop changes nothing.
    fn run_action(&mut self, asked: Resolved) -> Result<(), Stop> {
        asked.require_seen_rank(self.catalog, &self.state.game)?;
        match asked.action {
            Action::Rules(command) => self.apply(&command)?,
            Action::ClaimMail(id) => {
                let claimable = self.state.at(self.now).mail;
                let found = claimable.into_iter().find(|(one, _)| *one == id);
                let (_, mail) = found.ok_or_else(|| Problem::from(Code::UnknownMail))?;
                let claimed = mail.claim(self.catalog, &self.state.game, self.now);
                self.state.game = claimed.map_err(|refused| self.judge(refused))?.player;
                self.state.mail.retain(|(one, _)| *one != id);
            }
            Action::SetProfile { name, data } => _ = self.state.profile.set(name, data),
        }
        Ok(())
    }

    fn apply(&mut self, command: &Command) -> Result<(), Stop> {
        let (catalog, game, now) = (self.catalog, &self.state.game, self.now);
        // The server compares the price with that in tables which the predictor no longer has.
        if self.saw_other_prices && price_changed(None, catalog, game, now, command) {
            return Err(Stop::Undecided);
        }
        let applied = self.prediction.apply(catalog, game, now, command);
        let applied = applied.map_err(|refused| self.judge(refused))?;
        let starts_a_buff = matches!(applied.outcome.meal, Some(Meal::Buff(_)));
        self.is_urgent |= starts_a_buff || applied.outcome.paid.seals.0 > 0;
        self.state.game = applied.player;
        Ok(())
    }

    fn finish(&mut self) {
        let mut prediction = std::mem::take(&mut self.prediction);
        let game = std::mem::take(&mut self.state.game);
        self.state.game = prediction.finish(self.catalog, game, self.now);
        self.is_urgent |= prediction.withheld != Withheld::Nothing;
        self.withheld = self.withheld.max(prediction.withheld);
    }

    fn judge(&self, refused: Refusal) -> Stop {
        if self.withheld.max(self.prediction.withheld).may_change(&refused) {
            return Stop::Undecided;
        }
        Stop::Refused(refusal(self.catalog, refused))
    }
}

impl Verdict {
    pub fn is_applied(&self) -> bool {
        matches!(self, Self::Applied { .. })
    }
}

impl Stop {
    fn at_index(self, index: usize) -> Self {
        match self {
            Self::Refused(problem) => Self::Refused(problem.at_index(index)),
            Self::Undecided => Self::Undecided,
        }
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}
