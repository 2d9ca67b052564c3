//! What a handler works with: the request, who sent it, and their player.

use maeul_api::{Code, Problem, results::CommandResult, views::Snapshot};
use serde::Serialize;
use serde_json::Value;

use super::{
    fields::Reason,
    handler::Handled,
    preference::Preference,
    reply::{CommandReply, PlayerAnd, Reply, WithResult, both},
    route::{Access, Route},
};
use crate::{
    app::Context,
    config::SignIn,
    http::Request,
    player::{
        PlayerId,
        caller::{Caller, Proof, no_such_player},
        loaded::{Change, LoadedPlayer},
        secrets::Token,
    },
    store::Purpose,
    write,
    write::{
        Changed, Effect,
        idempotency::{Idempotency, KeyedRequest},
        receipts::Replayable,
    },
};

const MAX_KEY_BYTES: usize = 255;

pub(crate) struct Call<'a> {
    pub request: &'a Request,
    pub route: &'static Route,
    /// The path's parameters, decoded.
    pub parameters: Vec<String>,
    pub context: Context<'a>,
}

impl Call<'_> {
    pub fn parameter(&self, index: usize) -> &str {
        self.parameters.get(index).map_or("", String::as_str)
    }

    /// Puts support's reason in the log line and the history.
    pub fn log_reason(&mut self, Reason(reason): &Reason) {
        self.context.trace.reason = Some(reason.clone());
    }

    /// The player is whoever the credentials say, or for support the one in the path.
    pub fn caller(&self) -> Result<Caller, Problem> {
        let sign_in = self.context.config().sign_in;
        if self.route.access == Access::Admin {
            let id = PlayerId::typed(sign_in, self.parameter(0)).ok_or_else(no_such_player)?;
            return Ok(Proof::Support(id).into());
        }
        let proof = match sign_in {
            SignIn::Guest => bearer_token(self.request).map(Proof::Device),
            SignIn::Oidc => {
                let subject = self.request.subject.as_deref();
                subject.and_then(|subject| PlayerId::new(sign_in, subject)).map(Proof::Subject)
            }
        };
        Ok(Caller {
            proof: proof.ok_or(Code::Unauthorized)?,
            despite_ban: self.route.access == Access::Owner,
        })
    }

    /// Reads the caller's player.
    pub async fn read(&mut self) -> Result<LoadedPlayer, Problem> {
        let caller = self.caller()?;
        write::read(&mut self.context, &caller).await
    }

    /// Changes the caller's player, exactly once.
    pub async fn change<T: Replayable>(
        &mut self,
        idempotency: &Idempotency,
        apply: impl Fn(&mut LoadedPlayer) -> Result<Change<T>, Problem> + Sync,
    ) -> Result<Changed<T>, Problem> {
        let (caller, preference) = (self.caller()?, Preference::of(self.request));
        let show = |player: &LoadedPlayer| preference.snapshot(player).ok();
        let context = &mut self.context;
        write::change_and_show(context, &caller, idempotency, Purpose::Play, &apply, &show).await
    }

    /// The changed player, with the fields of `more` beside them.
    pub fn render<T: Serialize, O>(&self, changed: &Changed<O>, more: T) -> Handled<PlayerAnd<T>> {
        let preference = Preference::of(self.request);
        let made = changed.snapshot.clone();
        let snapshot = made.map_or_else(|| preference.snapshot(&changed.player), Ok)?;
        let reply = preference.applied_to(Reply::json(&both(snapshot, more))?);
        Ok(reply.replayed(changed.effect == Effect::Replayed))
    }

    /// The same for a caller who needs the player, whole or as a predictor's state.
    pub fn show<T: Serialize>(&self, player: &LoadedPlayer, more: T) -> Handled<PlayerAnd<T>> {
        self.show_as(player, |snapshot| both(snapshot, more))
    }

    pub fn show_as<B: Serialize>(
        &self,
        player: &LoadedPlayer,
        body: impl FnOnce(Snapshot) -> B,
    ) -> Handled<B> {
        let preference = match Preference::of(self.request) {
            Preference::Minimal => Preference::Whole,
            preference => preference,
        };
        Ok(preference.applied_to(Reply::json(&body(preference.snapshot(player)?))?))
    }

    /// The changed player, with what the change did as its `result`.
    pub fn render_result<R: CommandResult>(&self, changed: &Changed) -> Handled<CommandReply<R>> {
        let result = R::new(&changed.player.data.catalog, &changed.outcome);
        self.render(changed, WithResult { result })
    }

    /// What the idempotency headers say of a request with this body.
    pub(super) fn idempotency(&self, body: &Value) -> Result<Idempotency, Problem> {
        if !self.route.keeps_receipts() {
            return Idempotency::without_receipt(key(self.request)?);
        }
        let since = since(self.request)?;
        let Some(key) = key(self.request)? else {
            return match since {
                Some(_) => Err(Problem::invalid("Idempotency-Since needs an Idempotency-Key")),
                None => Idempotency::unkeyed(),
            };
        };
        Idempotency::keyed(KeyedRequest {
            key,
            since,
            by_support: self.route.access == Access::Admin,
            action: self.route.name,
            body: &body.to_string(),
        })
    }
}

fn bearer_token(request: &Request) -> Option<Token> {
    let header = String::from_utf8(request.single_header("authorization").ok()??).ok()?;
    let (scheme, token) = header.split_once(' ')?;
    if !scheme.eq_ignore_ascii_case("bearer") {
        return None;
    }
    Token::parse(token.trim())
}

fn key(request: &Request) -> Result<Option<Vec<u8>>, Problem> {
    match request.single_header("Idempotency-Key")? {
        Some(key) if !(1..=MAX_KEY_BYTES).contains(&key.len()) => {
            Err(Problem::invalid(format!("Idempotency-Key must have 1 to {MAX_KEY_BYTES} bytes")))
        }
        key => Ok(key),
    }
}

fn since(request: &Request) -> Result<Option<u64>, Problem> {
    let Some(bytes) = request.single_header("Idempotency-Since")? else { return Ok(None) };
    let text = String::from_utf8_lossy(&bytes);
    // A client that keeps its numbers as floats writes version 5 as `5.0`.
    let version = text.strip_suffix(".0").unwrap_or(&text).parse();
    version.map(Some).map_err(|_| Problem::invalid("Idempotency-Since must be a version number"))
}
