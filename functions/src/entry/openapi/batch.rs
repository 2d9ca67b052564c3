//! The schema of a batch's entries, made from the commands that can be one.

use serde_json::{Map, Value, json};

use crate::routes::route::{Function, Kind};

/// One object with every command's fields, which generators take better than a union.
pub fn command_schema(functions: &[&Function]) -> Value {
    let mut names = Vec::new();
    let mut properties = Map::new();
    let routes = functions.iter().flat_map(|function| function.routes);
    for route in routes.filter(|route| matches!(route.kind, Kind::Command(_))) {
        names.push(route.name);
        let shape = (route.shape)();
        let body = shape.body.as_ref().and_then(|body| body["schema"]["$ref"].as_str());
        let body = body.and_then(|target| shape.schemas.get(target.rsplit('/').next()?));
        let fields = body.and_then(|body| body["properties"].as_object());
        properties.extend(fields.cloned().unwrap_or_default());
    }
    properties.insert("command".to_owned(), json!({"type": "string", "enum": names}));
    json!({
        "type": "object",
        "description": "`command` is the last word of a command's route. The other fields are that route's body.",
        "required": ["command"],
        "properties": properties,
        "additionalProperties": false,
    })
}
