//! The files that a browser loads: the playtest page, the API reference and the console.

use http::header;
use include_dir::{Dir, include_dir};
use maeul_functions::{Response, openapi};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// Nothing inline, nothing from elsewhere, and no text turned into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

pub fn asset(path: &str) -> Option<Response> {
    let name = match path {
        "/" => "index.html",
        "/docs" | "/docs/" => "reference/index.html",
        _ => path.strip_prefix('/')?,
    };
    let content_type = content_type(name)?;
    let body = match name {
        "openapi.json" => openapi::document().to_string().into(),
        "openapi-player.json" => openapi::player_document().to_string().into(),
        _ => PAGE.get_file(name)?.contents().to_vec(),
    };
    http::Response::builder()
        .header(header::CONTENT_TYPE, content_type)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::CACHE_CONTROL, "no-cache")
        .body(body)
        .ok()
}

fn content_type(name: &str) -> Option<&'static str> {
    Some(match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "json" => "application/json",
        "svg" => "image/svg+xml",
        _ => return None,
    })
}
