//! The player and the catalog. Neither writes anything.

use http::Method;
use maeul_api::views::{CatalogView, Snapshot};

use crate::{
    http::{
        call::Call,
        handler::{Handled, handler},
        reply::{Cached, Reply},
        route::{Access, Route},
    },
    live::editions,
};

pub const PLAYER: Route = Route {
    method: Method::GET,
    path: "/v1/player",
    name: "player",
    summary: "The whole player, as of now",
    access: Access::Player,
    body_limit: None,
    errors: &[],
    handler: handler!(player),
};

async fn player(call: &mut Call<'_>, (): ()) -> Handled<Snapshot> {
    let player = call.read().await?;
    call.show_as(&player, |snapshot| snapshot)
}

pub const CATALOG: Route = Route {
    method: Method::GET,
    path: "/v1/catalog",
    name: "catalog",
    summary: "All game data and texts",
    access: Access::Public,
    body_limit: None,
    errors: &[],
    handler: handler!(catalog),
};

async fn catalog(call: &mut Call<'_>, (): ()) -> Handled<Cached<CatalogView<'static>>> {
    let data = editions::active_with_texts(&mut call.context).await?;
    Ok(Reply::json(&CatalogView::new(&data.catalog, &data.version))?.cached(call.request))
}
