//! What a player can ask of the game. A command is a request type, an action and a result type.

pub mod fields;
pub mod goods;
pub mod growth;
pub mod profile;
pub mod rewards;
pub mod villagers;

use maeul_rules::{Catalog, Command, Outcome, Player, goes_past};
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Code, Problem, json, mail::MailId, results::CommandResult};

pub trait GameCommand: DeserializeOwned + ToSchema + Send + Sync + 'static {
    /// Its last word is the command's name. Receipts hold a hash of that, so it never changes.
    const PATH: &'static str;
    const NAME: &'static str = Self::PATH.split_at("/v1/".len()).1;
    const SUMMARY: &'static str;
    /// In the order in which they are checked.
    const ERRORS: &'static [Code];
    type Result: CommandResult;

    /// Turns the request's keys into the catalog's ids.
    fn resolve(&self, catalog: &Catalog) -> Result<Action, Problem>;

    /// What the command is about, for the history: the rows that it names.
    fn subject(&self) -> Option<String>;

    /// The highest level or rank whose price the player has agreed to.
    fn up_to(&self) -> Option<u32> {
        None
    }

    fn resolved(&self, catalog: &Catalog) -> Result<Resolved, Problem> {
        let action = self.resolve(catalog)?;
        Ok(Resolved { name: Self::NAME, subject: self.subject(), action, up_to: self.up_to() })
    }
}

/// What a command asks for. Most are the rules'; a few are about the account.
pub enum Action {
    Rules(Command),
    ClaimMail(MailId),
    /// None leaves a part as it is.
    SetProfile {
        name: Option<String>,
        data: Option<String>,
    },
}

/// A command whose keys have been looked up.
pub struct Resolved {
    pub name: &'static str,
    pub subject: Option<String>,
    pub action: Action,
    pub up_to: Option<u32>,
}

impl Resolved {
    /// Refuses it if the village has come further than the player saw, so that it costs more.
    pub fn require_seen_rank(&self, catalog: &Catalog, player: &Player) -> Result<(), Problem> {
        match (&self.action, self.up_to) {
            (Action::Rules(command), Some(up_to)) if goes_past(catalog, player, command, up_to) => {
                let detail = format!("it would go past `upTo`, which is {up_to}; read the player");
                Err(Problem::new(Code::PriceChanged, detail))
            }
            _ => Ok(()),
        }
    }
}

/// A command whose type is known only by its name.
pub struct NamedCommand {
    pub name: &'static str,
    pub resolve: fn(&Value, &Catalog) -> Result<Resolved, Problem>,
    pub(crate) result: fn(&Catalog, &Outcome) -> Value,
}

pub const COMMANDS: &[NamedCommand] = &[
    named::<villagers::Settle>(),
    named::<villagers::Eat>(),
    named::<villagers::Recruit>(),
    named::<villagers::Dismiss>(),
    named::<villagers::Equip>(),
    named::<villagers::Unequip>(),
    named::<villagers::Assign>(),
    named::<villagers::Subjugate>(),
    named::<goods::Sell>(),
    named::<goods::Craft>(),
    named::<goods::Move>(),
    named::<goods::Lock>(),
    named::<goods::Appraise>(),
    named::<growth::Unlock>(),
    named::<growth::LevelUp>(),
    named::<growth::Enchant>(),
    named::<growth::Improve>(),
    named::<growth::Train>(),
    named::<growth::ResetTraits>(),
    named::<rewards::Claim>(),
    named::<rewards::ClaimDaily>(),
    named::<rewards::ClaimMail>(),
    named::<rewards::OfferTribute>(),
    named::<rewards::Exchange>(),
    named::<profile::SetProfile>(),
];

const fn named<C: GameCommand>() -> NamedCommand {
    NamedCommand {
        name: C::NAME,
        resolve: |body, catalog| json::read::<C>(body)?.resolved(catalog),
        result: |catalog, outcome| serde_json::json!(C::Result::new(catalog, outcome)),
    }
}
