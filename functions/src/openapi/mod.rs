//! The OpenAPI document, made from the routes and the types that they use.

mod batch;
mod errors;
mod for_players;
mod generators;
mod references;

use maeul_api::problem::Details;
use serde_json::{Map, Value, json};

use crate::{
    http::{
        handler::Shape,
        route::{Access, Route},
    },
    routes,
};

const DESCRIPTION: &str = "The server of an idle village game.\n\n\
    Times are Unix milliseconds from the server's clock. Maps of counts have no zero entries. \
    Fields, routes and codes may be added, so ignore those that you do not know.\n\n\
    Send each command with a random `Idempotency-Key` and with `Idempotency-Since`, and retry it \
    unchanged after a timeout, a 429 or a 5xx. It is then never applied twice.";

/// Too long to stand beside their types.
const LONG_EXAMPLES: [(&str, &str); 2] =
    [("Snapshot", include_str!("snapshot.json")), ("Catalog", include_str!("catalog.json"))];

pub fn document() -> Value {
    let mut shared = Shape::default();
    shared.register::<Details>();
    let mut paths = json!({});
    let mut schemas = Map::from_iter(shared.schemas);
    for function in routes::ALL {
        for route in function.routes {
            let shape = route.handler.shape();
            paths[route.path][route.method.as_str().to_lowercase()] =
                operation(function.name, route, &shape);
            schemas.extend(shape.schemas);
        }
    }
    schemas.extend(batch::schemas(&routes::ALL));
    let mut document = json!({
        "openapi": "3.1.0",
        "info": {"title": "Maeul", "version": "1", "description": DESCRIPTION},
        "tags": [
            {"name": "Game", "description": "What a player does."},
            {"name": "Account", "description": "Signing up, devices, export and deletion."},
            {"name": "Support", "description": "Signed for IAM when deployed."},
            {"name": "Purchases", "description": "Called by RevenueCat and AdMob."},
        ],
        "paths": paths,
        "components": {
            "schemas": schemas,
            "examples": errors::examples(),
            "parameters": parameters(),
            "securitySchemes": security_schemes(),
        },
    });
    for (name, example) in LONG_EXAMPLES {
        let example: Value = serde_json::from_str(example).unwrap_or_default();
        document["components"]["schemas"][name]["examples"] = json!([example]);
    }
    generators::suit(&mut document);
    document.sort_all_objects();
    document
}

/// The document with the player's routes alone.
pub fn player_document() -> Value {
    for_players::narrow(document())
}

fn operation(function: &str, route: &Route, shape: &Shape) -> Value {
    let (access, security) = match route.access {
        Access::Public => ("public", json!([])),
        Access::SignUp => ("sign-up", json!([{}, {"player": []}])),
        Access::Player | Access::Owner => ("player", json!([{"player": []}])),
        Access::Guest => ("guest", json!([{"player": []}])),
        Access::Redeem => ("redeem", json!([])),
        Access::SignIn => ("sign-in", json!([])),
        Access::Admin => ("admin", json!([{"iam": []}])),
        Access::Webhook => ("webhook", json!([{"webhook": []}])),
        Access::Signed => ("webhook", json!([])),
    };
    let tag = match function {
        "account" => "Account",
        "admin" => "Support",
        "purchase" => "Purchases",
        _ => "Game",
    };
    let is_command = tag == "Game" && shape.keyed;
    let may_omit_player = is_command || route.name == crate::coupons::redeem::REDEEM.name;
    let in_path =
        route.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}'));
    let in_path = in_path.map(
        |name| json!({"name": name, "in": "path", "required": true, "schema": {"type": "string"}}),
    );
    let in_query = shape
        .query
        .iter()
        .map(|name| json!({"name": name, "in": "query", "schema": {"type": "string"}}));
    let headers = [
        ("IdempotencyKey", shape.keyed),
        ("IdempotencySince", shape.keyed && route.keeps_receipts()),
        ("IfNoneMatch", shape.cached),
        ("Prefer", may_omit_player),
        ("MaeulClient", route.access.is_from_the_app()),
        ("MaeulCatalog", is_command),
    ];
    let headers = headers.into_iter().filter(|(_, taken)| *taken);
    let headers =
        headers.map(|(name, _)| json!({"$ref": format!("#/components/parameters/{name}")}));

    let mut responses = errors::responses(route, shape);
    responses.extend(successes(shape));
    let mut operation = json!({
        "operationId": route.name,
        "summary": route.summary,
        "tags": [tag],
        "x-function": function,
        "x-access": access,
        "security": security,
        "parameters": Value::from_iter(in_path.chain(in_query).chain(headers)),
        "responses": responses,
    });
    if may_omit_player {
        operation["responses"]["200"]["headers"]["Preference-Applied"] = json!({
            "description": "`return=minimal` or `return=state` when `player` was left out on request.",
            "schema": {"type": "string"},
        });
    }
    if let Some(body) = &shape.body {
        operation["requestBody"] = json!({"required": true, "content": {"application/json": body}});
    }
    operation
}

fn successes(shape: &Shape) -> Map<String, Value> {
    let schema = match shape.reply.as_slice() {
        [only] => only.clone(),
        several => json!({"allOf": several}),
    };
    let content = json!({"application/json": {"schema": schema}});
    let text = |description| json!({"description": description, "schema": {"type": "string"}});
    let mut responses = json!({"200": {"description": "Done.", "content": content}});
    if shape.keyed {
        responses["200"]["headers"] =
            json!({"Idempotent-Replayed": text("`true` when this repeats an earlier request.")});
    }
    if shape.created {
        responses["200"]["description"] = json!("In OIDC mode, this player already exists.");
        responses["201"] = json!({"description": "Created.", "content": content});
    }
    if shape.cached {
        responses["200"]["headers"] = json!({"ETag": text("Send it back as `If-None-Match`.")});
        responses["304"] = json!({"description": "It has not changed."});
    }
    responses.as_object().cloned().unwrap_or_default()
}

fn parameters() -> Value {
    let header = |name, description, schema| json!({"name": name, "in": "header", "description": description, "schema": schema});
    json!({
        "IdempotencyKey": header(
            "Idempotency-Key",
            "A random value for this command, bare or quoted. A repeat gets the first result and \
             changes nothing. A player's last 16 writes are remembered, and support's for 366 days.",
            json!({"type": "string", "minLength": 1, "maxLength": 255}),
        ),
        "IdempotencySince": header(
            "Idempotency-Since",
            "The `version` that the client held when it first sent the key. With it, a retry that \
             comes too late to be recognised gets `outcome_unknown` and is not applied. \
             Support's routes need none.",
            json!({"type": "integer", "format": "int64", "minimum": 0}),
        ),
        "Prefer": header(
            "Prefer",
            "`return=minimal` leaves `player` out of the reply. `return=state` gives a predictor's \
             `state` in its place.",
            json!({"type": "string"}),
        ),
        "MaeulClient": header(
            "Maeul-Client",
            "The app's platform and version, such as `ios/1.2.0`. One that is too old gets 426.",
            json!({"type": "string"}),
        ),
        "MaeulCatalog": header(
            "Maeul-Catalog",
            "The `catalogVersion` that the player saw. If the command would now cost more, or a \
             sale pay less, it gets `price_changed`.",
            json!({"type": "string"}),
        ),
        "IfNoneMatch": header("If-None-Match", "The `ETag` of the catalog that the client holds.", json!({"type": "string"})),
    })
}

fn security_schemes() -> Value {
    let authorization = |description| json!({"type": "apiKey", "in": "header", "name": "Authorization", "description": description});
    json!({
        "player": {
            "type": "http", "scheme": "bearer",
            "description": "A device's token, or in OIDC mode the identity provider's JWT.",
        },
        "iam": authorization("AWS Signature Version 4, for `execute-api`. The local server asks for none."),
        "webhook": authorization("The value that is configured in RevenueCat."),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// So that each can be part of a batch.
    #[test]
    fn every_game_route_that_writes_is_a_listed_command() {
        let others = ["account", "admin", "purchase"];
        let game = routes::ALL.iter().filter(|function| !others.contains(&function.name));
        let routes = game.flat_map(|function| function.routes);
        let writing = routes.filter(|route| route.method == "POST" && route.name != "batch");
        let mut routed: Vec<_> = writing.map(|route| route.name).collect();
        let mut listed: Vec<_> = maeul_api::commands::COMMANDS.iter().map(|one| one.name).collect();
        routed.sort_unstable();
        listed.sort_unstable();
        assert_eq!(routed, listed);
    }

    /// The later would take the other's place in the document. `#[schema(as = …)]` renames one.
    #[test]
    fn no_two_types_share_a_name_in_the_openapi_document() {
        let mut shared = Shape::default();
        shared.register::<Details>();
        let routes = routes::ALL.iter().flat_map(|function| function.routes);
        let shapes = routes.map(|route| route.handler.shape()).chain([shared]);

        let mut named = Map::new();
        for (name, schema) in shapes.flat_map(|shape| shape.schemas) {
            assert!(!name.ends_with("Reply"), "{name}: such names are made for replies");
            let first = named.entry(&name).or_insert_with(|| schema.clone());
            assert_eq!(*first, schema, "two types are named {name}");
        }
    }
}
