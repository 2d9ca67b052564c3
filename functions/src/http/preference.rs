//! `Prefer: return=…` (RFC 7240): the form in which a reply has the player.

use http::HeaderName;
use maeul_api::{Problem, RULES_VERSION, views::Snapshot};

use super::{Request, reply::Reply};
use crate::player::loaded::LoadedPlayer;

pub(super) const PREFERENCE_APPLIED: HeaderName = HeaderName::from_static("preference-applied");
pub(super) const RETURN_STATE: &str = "return=state";

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Preference {
    Whole,
    Minimal,
    /// `tables` is the version that the client's predictor has, if it says.
    State {
        tables: Option<String>,
    },
}

impl Preference {
    /// A predictor that names other rules could not read the state, so it gets the whole player.
    pub fn of(request: &Request) -> Self {
        let header = request.header("prefer").unwrap_or_default().to_ascii_lowercase();
        let header = header.replace([' ', '\t', '"'], "");
        let wish = header.split(',').find_map(|one| one.strip_prefix("return="));
        let wish = wish.unwrap_or_default();
        let parameter = |name: &str| wish.split(';').find_map(|one| one.strip_prefix(name));
        match wish.split(';').next() {
            Some("minimal") => Self::Minimal,
            Some("state") if parameter("rules=").is_none_or(|rules| rules == RULES_VERSION) => {
                Self::State { tables: parameter("tables=").map(str::to_owned) }
            }
            _ => Self::Whole,
        }
    }

    pub fn snapshot(&self, player: &LoadedPlayer) -> Result<Snapshot, Problem> {
        match self {
            Self::Whole => player.snapshot(),
            Self::Minimal => Ok(player.snapshot_without_view()),
            Self::State { tables } => Ok(player.snapshot_as_state(tables.as_deref())),
        }
    }

    /// Says in the reply which form it has.
    pub fn applied_to<T>(&self, reply: Reply<T>) -> Reply<T> {
        match self {
            Self::Whole => reply,
            Self::Minimal => reply.header(PREFERENCE_APPLIED, "return=minimal"),
            Self::State { .. } => reply.header(PREFERENCE_APPLIED, RETURN_STATE),
        }
    }
}
