//! The player and the catalog. Neither writes anything.

use data_encoding::HEXLOWER;
use http::{Method, header};

use super::{
    respond,
    route::{Access, Call, Kind, Route},
    shape::Shape,
};
use crate::{
    base::{Problem, reply::Reply, secrets::digest},
    services::live::editions,
    wire::{CatalogView, results::Nothing},
};

pub const PLAYER: Route = Route {
    method: Method::GET,
    path: "/v1/player",
    name: "player",
    summary: "The whole player, as of now",
    access: Access::Player,
    kind: Kind::Plain,
    errors: &[],
    shape: Shape::snapshot,
    handler: |call| Box::pin(player(call)),
};

async fn player(call: &mut Call<'_>) -> Result<Reply, Problem> {
    respond::whole_player(&respond::read(call).await?, Nothing {})
}

pub const CATALOG: Route = Route {
    method: Method::GET,
    path: "/v1/catalog",
    name: "catalog",
    summary: "All game data and texts",
    access: Access::Public,
    kind: Kind::Plain,
    errors: &[],
    shape: || Shape::default().replying::<CatalogView<'_>>().cached(),
    handler: |call| Box::pin(catalog(call)),
};

async fn catalog(call: &mut Call<'_>) -> Result<Reply, Problem> {
    let data = editions::in_force(&mut call.context).await?;
    let mut reply = Reply::json(&CatalogView::new(&data))?;
    // Of the body, and not the tables' version: a release may show the same tables differently.
    let tag = format!("\"{}\"", HEXLOWER.encode(&digest(&[reply.body()])[..12]));
    let held = call.request.header("if-none-match").unwrap_or_default();
    let mut held = held.split(',').map(|held| held.trim().trim_start_matches("W/"));
    if held.any(|held| held == tag || held == "*") {
        reply = Reply::not_modified();
    }
    // Weak, because the same tag stands for the plain and the compressed body.
    Ok(reply.header(header::ETAG, &format!("W/{tag}")).header(header::CACHE_CONTROL, "no-cache"))
}
