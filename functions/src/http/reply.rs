//! A response, typed by the JSON that it holds.

use std::{io::Write, marker::PhantomData};

use data_encoding::HEXLOWER;
use flate2::{Compression, write::GzEncoder};
use http::{HeaderName, HeaderValue, StatusCode, header};
use maeul_api::{Problem, views::Snapshot};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::{
    handler::Shape,
    preference::{PREFERENCE_APPLIED, RETURN_STATE},
};
use crate::{http::Request, player::secrets::digest};

pub type Response = http::Response<Vec<u8>>;

/// Smaller bodies fit one packet anyway.
const COMPRESS_FROM: usize = 1024;
/// A state is compact already, so it is worth the time only beside tables or much mail.
const COMPRESS_STATE_FROM: usize = 8 * 1024;

/// A response whose body was written from a `T`. It borrows nothing, so a handler returns a reply
/// of a borrowing view as `Reply<View<'static>>`.
pub(crate) struct Reply<T>(Response, PhantomData<fn(T)>);

/// JSON that can say what its schema is.
pub(crate) trait ReplyBody {
    fn describe(shape: &mut Shape);
}

impl<T: ToSchema> ReplyBody for T {
    fn describe(shape: &mut Shape) {
        let schema = shape.register::<T>();
        shape.reply.push(schema);
    }
}

/// One object with the fields of two.
#[derive(Serialize)]
pub(crate) struct Both<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

pub(crate) fn both<A, B>(first: A, second: B) -> Both<A, B> {
    Both { first, second }
}

impl<A: ReplyBody, B: ReplyBody> ReplyBody for Both<A, B> {
    fn describe(shape: &mut Shape) {
        A::describe(shape);
        B::describe(shape);
    }
}

/// The player, with the fields of `T` beside them.
pub(crate) type PlayerAnd<T> = Both<Snapshot, T>;

/// The player, and what a change did.
pub(crate) type CommandReply<R> = PlayerAnd<WithResult<R>>;

#[derive(Serialize)]
pub(crate) struct WithResult<R> {
    pub result: R,
}

impl<R: ToSchema> ReplyBody for WithResult<R> {
    fn describe(shape: &mut Shape) {
        let properties = json!({"result": shape.register::<R>()});
        shape
            .reply
            .push(json!({"type": "object", "required": ["result"], "properties": properties}));
    }
}

/// A `T` that may come with 201.
pub(crate) struct Created<T>(PhantomData<T>);

impl<T: ReplyBody> ReplyBody for Created<T> {
    fn describe(shape: &mut Shape) {
        T::describe(shape);
        shape.created = true;
    }
}

/// A `T` with an `ETag`, or 304.
pub(crate) struct Cached<T>(PhantomData<T>);

impl<T: ReplyBody> ReplyBody for Cached<T> {
    fn describe(shape: &mut Shape) {
        T::describe(shape);
        shape.cached = true;
    }
}

impl<T> Reply<T> {
    pub fn json(body: &T) -> Result<Self, Problem>
    where
        T: Serialize,
    {
        let json = serde_json::to_vec(body)
            .map_err(|cause| Problem::unavailable("the reply could not be written", cause))?;
        Ok(Self(uncached(json, "application/json"), PhantomData))
    }

    pub fn header(mut self, name: HeaderName, value: &str) -> Self {
        set_header(&mut self.0, name, value);
        self
    }

    pub fn replayed(self, replayed: bool) -> Self {
        const NAME: HeaderName = HeaderName::from_static("idempotent-replayed");
        if replayed { self.header(NAME, "true") } else { self }
    }

    pub fn created(mut self, created: bool) -> Reply<Created<T>> {
        if created {
            *self.0.status_mut() = StatusCode::CREATED;
        }
        Reply(self.0, PhantomData)
    }

    /// The tag is a hash of the body, because a release may show the same data differently.
    pub fn cached(self, request: &Request) -> Reply<Cached<T>> {
        let mut response = self.0;
        let tag = format!("\"{}\"", HEXLOWER.encode(&digest(&[response.body()])[..12]));
        let held = request.header("if-none-match").unwrap_or_default();
        let mut held = held.split(',').map(|held| held.trim().trim_start_matches("W/"));
        if held.any(|held| held == tag || held == "*") {
            response = Response::default();
            *response.status_mut() = StatusCode::NOT_MODIFIED;
        }
        // Weak, because the same tag stands for the plain and the compressed body.
        set_header(&mut response, header::ETAG, &format!("W/{tag}"));
        set_header(&mut response, header::CACHE_CONTROL, "no-cache");
        Reply(response, PhantomData)
    }

    pub fn into_response(self) -> Response {
        self.0
    }
}

pub fn problem_response(problem: impl Into<Problem>) -> Response {
    let problem = problem.into();
    let body = serde_json::to_vec(&*problem).unwrap_or_default();
    let mut response = uncached(body, "application/problem+json");
    *response.status_mut() =
        StatusCode::from_u16(problem.status).unwrap_or(StatusCode::BAD_REQUEST);
    if let Some(seconds) = problem.retry_after_seconds {
        set_header(&mut response, header::RETRY_AFTER, &seconds.to_string());
    } else if response.status() == StatusCode::UNAUTHORIZED {
        set_header(&mut response, header::WWW_AUTHENTICATE, "Bearer");
    }
    response
}

/// Compresses a response, if it is large and the client accepts that.
pub(super) fn compress(response: &mut Response, request: &Request) {
    let is_state = response.headers().get(PREFERENCE_APPLIED).is_some_and(|it| it == RETURN_STATE);
    if response.body().len() < if is_state { COMPRESS_STATE_FROM } else { COMPRESS_FROM } {
        return;
    }
    set_header(response, header::VARY, "accept-encoding");
    if accepts_gzip(request)
        && let Ok(packed) = gzip(response.body())
    {
        *response.body_mut() = packed;
        set_header(response, header::CONTENT_ENCODING, "gzip");
    }
}

fn uncached(body: Vec<u8>, content_type: &str) -> Response {
    let mut response = Response::new(body);
    set_header(&mut response, header::CONTENT_TYPE, content_type);
    set_header(&mut response, header::CACHE_CONTROL, "no-store");
    response
}

fn set_header(response: &mut Response, name: HeaderName, value: &str) {
    if let Ok(value) = HeaderValue::from_str(value) {
        response.headers_mut().insert(name, value);
    }
}

fn accepts_gzip(request: &Request) -> bool {
    let header = request.header("accept-encoding").unwrap_or_default().to_ascii_lowercase();
    let accepts = |wanted: &str| {
        header.split(',').find_map(|offer| {
            let (name, weight) = offer.split_once(';').unwrap_or((offer, "q=1"));
            (name.trim() == wanted).then(|| weight.contains(|digit| matches!(digit, '1'..='9')))
        })
    };
    accepts("gzip").or_else(|| accepts("*")).unwrap_or(false)
}

fn gzip(body: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::with_capacity(body.len() / 4), Compression::new(2));
    encoder.write_all(body)?;
    encoder.finish()
}
