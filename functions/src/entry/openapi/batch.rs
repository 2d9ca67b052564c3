//! The schema of a batch's entries, made from the commands that can be one.

use serde_json::{Map, Value, json};

use super::references::schema_ref;
use crate::routes::route::{Function, Kind};

/// One object with every command's fields, which generators take better than a union.
pub fn schemas(functions: &[&Function]) -> [(String, Value); 2] {
    let mut names = Vec::new();
    let mut properties = Map::new();
    let routes = functions.iter().flat_map(|function| function.routes);
    for route in routes.filter(|route| matches!(route.kind, Kind::Command(_))) {
        names.push(route.name);
        let shape = (route.shape)();
        let body = shape.body.as_ref().and_then(|body| body["schema"]["$ref"].as_str());
        let name = body.and_then(|target| target.rsplit('/').next()).unwrap_or_default();
        let schemas = Map::from_iter(shape.schemas.clone());
        let body = schemas.get(name);
        let fields = body.and_then(|body| body["properties"].as_object());
        properties.extend(fields.cloned().unwrap_or_default());
    }
    properties.insert("command".to_owned(), schema_ref("BatchCommandName"));
    let entry = json!({
        "type": "object",
        "description": "`command` is the last word of a command's route. The other fields are that route's body.",
        "required": ["command"],
        "properties": properties,
        "additionalProperties": false,
    });
    [
        ("BatchCommand".to_owned(), entry),
        ("BatchCommandName".to_owned(), json!({"type": "string", "enum": names})),
    ]
}
