//! One request of a check, and what an unexpected answer to it most likely means.
//!
//! Nothing is sent twice, because a retry would hide a fault that comes and goes.

use http::{HeaderName, Method, Response, StatusCode};
use serde_json::Value;

use super::report::{NotPassed, failed};
use crate::remote::client::{Client, refusal};

/// For the log, beside who ran the checks.
pub const REASON: &str = "maeul admin smoke";

pub const WRONG_ADDRESS: &str = "Give --url the stack's ApiUrl, with nothing after it.";
pub const CHANGED_ON_THE_WAY: &str = "A CDN or proxy in front of the API must pass paths, headers \
    and bodies on as they are, and keep no copies. Try the stack's own ApiUrl.";
const NOT_ALLOWED: &str = "Your credentials need execute-api:Invoke on the stack's SupportArn. \
    Check --profile, --region and this machine's clock too.";
const NOT_SIGNED: &str = "The function saw no IAM caller. Give --sign for an http address, and \
    check that the /admin routes use AWS_IAM, as in the template.";
const THROTTLED: &str = "Try again. If it stays, raise RequestsPerSecond and SignUpsPerSecond: \
    0 closes the API.";
const NO_TABLE: &str = "The function runs, but cannot use the table. Read `error` in its line in \
    FunctionLogGroup: AccessDenied means its role, and ResourceNotFound means RestoredTable.";
const NOT_RUNNING: &str = "The function did not run to its end. Read FunctionLogGroup. If it has no \
    line, check that the binaries were built for Architecture, that the API may invoke the \
    function, and the account's Lambda concurrency.";
const OTHER_RELEASE: &str = "Check that this `maeul` and the deployment are of the same release. \
    Then read the request's line in FunctionLogGroup.";

pub struct Call {
    method: Method,
    path: String,
    body: Vec<u8>,
    headers: Vec<(&'static str, String)>,
    signed: bool,
}

pub struct Answer {
    /// Such as `GET /v1/status`.
    route: String,
    signed: bool,
    response: Response<Vec<u8>>,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Call {
    /// A support route is signed, if the client signs at all.
    pub fn new(method: Method, path: &str) -> Self {
        let signed = path.starts_with("/admin/");
        Self { method, path: path.to_owned(), body: Vec::new(), headers: Vec::new(), signed }
    }

    pub fn get(path: &str) -> Self {
        Self::new(Method::GET, path)
    }

    pub fn post(path: &str, body: &Value) -> Self {
        Self { body: body.to_string().into(), ..Self::new(Method::POST, path) }
    }

    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers.push((name, value.to_owned()));
        self
    }

    pub fn unsigned(self) -> Self {
        Self { signed: false, ..self }
    }

    pub async fn send(self, client: &Client) -> Result<Answer, NotPassed> {
        let Self { method, path, body, headers, signed } = self;
        let route = format!("{method} {path}");
        let headers = Vec::from_iter(headers.iter().map(|(name, value)| (*name, value.as_str())));
        let sent = match client.request(&method, &path, body, &headers) {
            Ok(request) if signed => client.send(request).await,
            Ok(request) => client.send_unsigned(request).await,
            Err(error) => {
                let advice = "Check --oidc-token and --revenuecat-auth for a stray line break.";
                return Err(failed(format!("{route} cannot be sent: {error:#}"), advice));
            }
        };
        let response = sent.map_err(|error| {
            let advice = "Check your network, and that --url is the stack's ApiUrl.";
            failed(format!("{route} got no answer: {}", error.root_cause()), advice)
        })?;
        let json = serde_json::from_slice(response.body()).unwrap_or_default();
        Ok(Answer { route, signed, response, json })
    }

    /// The JSON of a success. Anything else fails the check.
    pub async fn fetch(self, client: &Client) -> Result<Value, NotPassed> {
        self.send(client).await?.success()
    }
}

impl Answer {
    pub fn status(&self) -> StatusCode {
        self.response.status()
    }

    pub fn body(&self) -> &[u8] {
        self.response.body()
    }

    pub fn header(&self, name: HeaderName) -> Option<&str> {
        self.response.headers().get(name)?.to_str().ok()
    }

    /// Only the functions' refusals have one, and never the gateway's own.
    pub fn code(&self) -> Option<&str> {
        self.json["code"].as_str()
    }

    pub fn success(self) -> Result<Value, NotPassed> {
        if self.status().is_success() && self.json.is_object() {
            return Ok(self.json);
        }
        Err(self.unexpected())
    }

    pub fn unexpected(&self) -> NotPassed {
        self.means(match (self.status().as_u16(), self.code()) {
            (403, None) if self.signed => NOT_ALLOWED,
            (403, Some("forbidden")) if self.signed => NOT_SIGNED,
            (429, _) => THROTTLED,
            (500.., Some(_)) => NO_TABLE,
            (500.., None) => NOT_RUNNING,
            (_, None) => WRONG_ADDRESS,
            (_, Some(_)) => OTHER_RELEASE,
        })
    }

    pub fn means(&self, advice: &'static str) -> NotPassed {
        failed(format!("{} answered {}", self.route, refusal(self.status(), self.body())), advice)
    }
}
