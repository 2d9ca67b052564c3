//! What a player's command asks for. Most are the rules'; a few are about the account.

use maeul_rules::Command;

use super::{
    mail,
    writer::draft::{Change, Draft, Limit},
};
use crate::base::{Problem, mail::MailId};

pub(crate) enum Action {
    Rules(Command),
    ClaimMail(MailId),
    /// None leaves a part as it is.
    SetProfile {
        name: Option<String>,
        data: Option<String>,
    },
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Rules(command)
    }
}

impl Action {
    pub fn run(self, draft: &mut Draft) -> Result<Change, Problem> {
        match self {
            Self::Rules(command) => draft.apply(&command),
            Self::ClaimMail(id) => mail::claim(draft, id),
            Self::SetProfile { name, data } => Ok(set_profile(draft, name, data)),
        }
    }
}

fn set_profile(draft: &mut Draft, name: Option<String>, data: Option<String>) -> Change {
    let profile = &mut draft.record.account.profile;
    let before = profile.clone();
    if let Some(name) = name {
        profile.name = name;
    }
    if let Some(data) = data {
        profile.data = data;
    }
    Change { limit: Limit::Game, ..Change::account(*profile != before) }
}
