//! What stands between a caller and the functions: the address, signatures, paths and headers.

use std::io::Read;

use flate2::read::GzDecoder;
use http::{StatusCode, header};

use super::{
    call::{CHANGED_ON_THE_WAY, Call, WRONG_ADDRESS},
    report::{Checked, failed, skipped},
};
use crate::remote::client::{Client, segment};

/// Like the ids of OIDC providers. The first is sent percent-encoded, and the second in base64url.
const ODD_IDS: [&str; 2] = ["auth0|smoke@마을", "smoke/a?b%41"];
/// More than Lambda lets a function answer.
const MAX_UNPACKED_BYTES: u64 = 16 << 20;

pub async fn address(client: &Client) -> Checked {
    let answer = Call::get("/v1/status").send(client).await?;
    if answer.json["catalogVersion"].is_string() {
        return Ok(format!("{} answers", client.url()));
    }
    match answer.status().as_u16() {
        200 | 404 => Err(answer.means(WRONG_ADDRESS)),
        _ => Err(answer.unexpected()),
    }
}

pub async fn signing(client: &Client) -> Checked {
    Call::get("/admin/status").fetch(client).await?;
    if !client.signs() {
        return Err(skipped("requests to an http address are signed only with --sign"));
    }
    Ok("the support routes accept your signature".to_owned())
}

pub async fn unsigned(client: &Client) -> Checked {
    if !client.signs() {
        return Err(skipped("the local server's support routes need no signature"));
    }
    let answer = Call::get("/admin/status").unsigned().send(client).await?;
    match answer.status() {
        StatusCode::FORBIDDEN => Ok("the support routes refuse a request without one".to_owned()),
        StatusCode::OK => Err(answer.means(
            "Anyone who reaches this address can use the support routes. Take it off the network.",
        )),
        _ => Err(answer.unexpected()),
    }
}

/// The refusal of an unknown provider quotes its name, which shows what reached the function.
pub async fn encoded_id(client: &Client) -> Checked {
    for id in ODD_IDS {
        let path = format!("/admin/identities/{}/nobody", segment(id));
        let answer = Call::get(&path).send(client).await?;
        let detail = answer.json["detail"].as_str().unwrap_or_default();
        if detail.contains(&format!("{id:?}")) {
            continue;
        }
        // A plain path that fails too has another cause, which this names.
        Call::get("/admin/status").fetch(client).await?;
        return Err(answer.means(
            "Support cannot reach a player whose id has such characters. Something in front of \
             the function changes the path, which also breaks its signature.",
        ));
    }
    Ok(format!("{} arrive as they were sent", ODD_IDS.join(" and ")))
}

pub async fn gzip(client: &Client) -> Checked {
    let plain = Call::get("/v1/catalog").send(client).await?;
    let packed = Call::get("/v1/catalog").header("accept-encoding", "gzip").send(client).await?;
    if let Some(refused) = [&plain, &packed].into_iter().find(|one| !one.status().is_success()) {
        return Err(refused.unexpected());
    }
    if packed.header(header::CONTENT_ENCODING) != Some("gzip") {
        return Err(failed(
            "the catalog was asked for in gzip, and came without",
            CHANGED_ON_THE_WAY,
        ));
    }
    let mut unpacked = Vec::new();
    let read = GzDecoder::new(packed.body()).take(MAX_UNPACKED_BYTES).read_to_end(&mut unpacked);
    if read.is_err() || unpacked != plain.body() {
        return Err(failed(
            "the catalog in gzip does not unpack to the plain one",
            CHANGED_ON_THE_WAY,
        ));
    }
    Ok(format!("the catalog's {} bytes come as {}", unpacked.len(), packed.body().len()))
}

pub async fn not_modified(client: &Client) -> Checked {
    let first = Call::get("/v1/catalog").send(client).await?;
    if !first.status().is_success() {
        return Err(first.unexpected());
    }
    let Some(tag) = first.header(header::ETAG) else {
        return Err(failed("the catalog came without an ETag", CHANGED_ON_THE_WAY));
    };
    let again = Call::get("/v1/catalog").header("if-none-match", tag).send(client).await?;
    match again.status() {
        StatusCode::NOT_MODIFIED => {
            Ok("a client that has the catalog is not sent it again".to_owned())
        }
        StatusCode::OK => {
            Err(failed("the catalog came again for its own ETag", CHANGED_ON_THE_WAY))
        }
        _ => Err(again.unexpected()),
    }
}
