use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use http::{HeaderName, HeaderValue, StatusCode, header};
use serde::Serialize;

use super::{Problem, json_object::JsonObject, request::Request};

pub type Response = http::Response<Vec<u8>>;

/// Smaller bodies fit one packet anyway.
const COMPRESS_FROM: usize = 1024;

/// A response that is still being put together.
pub(crate) struct Reply(Response);

impl Reply {
    pub fn json(body: &impl Serialize) -> Result<Self, Problem> {
        let json = serde_json::to_vec(body)
            .map_err(|cause| Problem::unavailable("the reply could not be written", cause))?;
        Ok(Self::new(json, "application/json"))
    }

    /// One object with the fields of both.
    pub fn joining(written: &JsonObject, more: &impl Serialize) -> Result<Self, Problem> {
        Ok(Self::new(written.joined(&JsonObject::of(more)?), "application/json"))
    }

    pub fn body(&self) -> &[u8] {
        self.0.body()
    }

    fn new(body: Vec<u8>, content_type: &str) -> Self {
        let reply = Self(Response::new(body)).header(header::CONTENT_TYPE, content_type);
        reply.header(header::CACHE_CONTROL, "no-store")
    }

    pub fn not_modified() -> Self {
        Self(Response::default()).status(StatusCode::NOT_MODIFIED)
    }

    pub fn status(mut self, status: StatusCode) -> Self {
        *self.0.status_mut() = status;
        self
    }

    pub fn status_code(&self) -> u16 {
        self.0.status().as_u16()
    }

    pub fn header(mut self, name: HeaderName, value: &str) -> Self {
        if let Ok(value) = HeaderValue::from_str(value) {
            self.0.headers_mut().insert(name, value);
        }
        self
    }

    pub fn replayed(self, replayed: bool) -> Self {
        const NAME: HeaderName = HeaderName::from_static("idempotent-replayed");
        if replayed { self.header(NAME, "true") } else { self }
    }

    /// The response, compressed if the client accepts that.
    pub fn send_to(mut self, request: &Request) -> Response {
        if self.0.body().len() < COMPRESS_FROM {
            return self.0;
        }
        self = self.header(header::VARY, "accept-encoding");
        if accepts_gzip(request)
            && let Ok(packed) = gzip(self.0.body())
        {
            *self.0.body_mut() = packed;
            self = self.header(header::CONTENT_ENCODING, "gzip");
        }
        self.0
    }
}

impl From<Problem> for Reply {
    fn from(Problem(details): Problem) -> Self {
        let body = serde_json::to_vec(&details).unwrap_or_default();
        let reply = Self::new(body, "application/problem+json").status(details.code.status());
        match (details.retry_after_seconds, details.code) {
            (Some(seconds), _) => reply.header(header::RETRY_AFTER, &seconds.to_string()),
            (_, code) if code.status() == StatusCode::UNAUTHORIZED => {
                reply.header(header::WWW_AUTHENTICATE, "Bearer")
            }
            _ => reply,
        }
    }
}

impl From<Problem> for Response {
    fn from(problem: Problem) -> Self {
        Reply::from(problem).0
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
