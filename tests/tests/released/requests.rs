//! A request that the released document allows is still allowed.

use std::collections::BTreeSet;

use maeul_functions::openapi;
use serde_json::{Value, json};

use crate::{client::listed, recording::json_fixture};

fn resolved<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    match node["$ref"].as_str() {
        Some(target) => document.pointer(&target[1..]).unwrap(),
        None => node,
    }
}

/// The fields and parameters that the released operations take, and those that they require.
#[derive(Default)]
struct Inputs {
    taken: BTreeSet<String>,
    required: BTreeSet<String>,
}

impl Inputs {
    fn of(document: &Value) -> Self {
        let mut inputs = Self::default();
        for (path, operations) in json_fixture("openapi.json")["paths"].as_object().unwrap() {
            for method in operations.as_object().unwrap().keys() {
                let operation = &document["paths"][path][method];
                inputs.add_operation(document, operation, &format!("{method} {path}"));
            }
        }
        inputs
    }

    fn add_operation(&mut self, document: &Value, operation: &Value, route: &str) {
        for parameter in listed(&operation["parameters"]) {
            let parameter = resolved(document, parameter);
            let name = format!("{route} {}", parameter["name"].as_str().unwrap());
            self.add(name, parameter["required"] == true);
        }
        let body = &operation["requestBody"]["content"]["application/json"]["schema"];
        self.add_fields(document, body, &format!("{route} "));
    }

    fn add_fields(&mut self, document: &Value, schema: &Value, within: &str) {
        let schema = resolved(document, schema);
        for part in listed(&schema["allOf"]) {
            self.add_fields(document, part, within);
        }
        for (name, field) in schema["properties"].as_object().into_iter().flatten() {
            let required = listed(&schema["required"]).contains(&json!(name));
            self.add(format!("{within}{name}"), required);
            self.add_fields(document, field, &format!("{within}{name}."));
        }
    }

    fn add(&mut self, name: String, required: bool) {
        if required {
            self.required.insert(name.clone());
        }
        self.taken.insert(name);
    }
}

/// What a client of the first release could no longer send, or would have to.
fn breaks(today: &Value) -> Vec<String> {
    let released = Inputs::of(&json_fixture("openapi.json"));
    let today = Inputs::of(today);
    let gone = released.taken.difference(&today.taken).map(|name| format!("{name} is gone"));
    let demanded = today.required.difference(&released.required);
    gone.chain(demanded.map(|name| format!("{name} is now required"))).collect()
}

#[test]
fn no_input_has_gone_or_become_required() {
    assert_eq!(breaks(&openapi::document()), [""; 0]);
}

#[test]
fn a_field_or_a_header_that_becomes_required_is_found() {
    let mut document = json_fixture("openapi.json");
    document["components"]["schemas"]["SettleRequest"]["required"] = json!(["villagerId"]);
    document["components"]["parameters"]["IfNoneMatch"]["required"] = json!(true);
    assert_eq!(
        breaks(&document),
        [
            "get /v1/catalog If-None-Match is now required",
            "post /v1/settle villagerId is now required"
        ]
    );
}
