//! Reads a reply as a client generated from the released document does: it
//! knows only the listed statuses and enum values, and passes over new fields.

use serde_json::Value;

use crate::recording::json_fixture;

pub struct ReleasedClient {
    pub document: Value,
}

impl ReleasedClient {
    pub fn new() -> Self {
        Self { document: json_fixture("openapi.json") }
    }

    /// None when the route was not released.
    pub fn operation(&self, method: &str, path: &str) -> Option<&Value> {
        let mut paths = self.document["paths"].as_object().unwrap().iter();
        let (_, operations) = paths.find(|(template, _)| fills(template, path))?;
        operations.get(method.to_lowercase())
    }

    /// What it would throw on.
    pub fn faults(&self, operation: &Value, status: u16, reply: &Value) -> Vec<String> {
        let Some(response) = operation["responses"].get(status.to_string()) else {
            return vec![format!("the status {status} is new")];
        };
        let content = response["content"].as_object().unwrap().values().next().unwrap();
        self.misfits(&content["schema"], reply, "")
    }

    fn misfits(&self, schema: &Value, value: &Value, at: &str) -> Vec<String> {
        let mut found = Vec::new();
        if let Some(target) = schema["$ref"].as_str() {
            found.extend(self.misfits(self.document.pointer(&target[1..]).unwrap(), value, at));
        }
        for part in listed(&schema["allOf"]) {
            found.extend(self.misfits(part, value, at));
        }
        let choices: Vec<_> =
            listed(&schema["oneOf"]).iter().map(|choice| self.misfits(choice, value, at)).collect();
        if !choices.iter().any(Vec::is_empty) {
            found.extend(choices.concat());
        }
        if !allows(&schema["type"], &type_of(value).into()) || !allows(&schema["enum"], value) {
            found.push(format!("{at} cannot be {value}"));
        }
        if let Value::Object(fields) = value {
            for name in listed(&schema["required"]) {
                if !fields.contains_key(name.as_str().unwrap()) {
                    found.push(format!("{at} lacks {name}"));
                }
            }
            for (name, field) in fields {
                let own = schema["properties"].get(name).unwrap_or(&schema["additionalProperties"]);
                found.extend(self.misfits(own, field, &format!("{at}/{name}")));
            }
        }
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            found.extend(self.misfits(&schema["items"], item, &format!("{at}/{index}")));
        }
        found
    }
}

fn fills(template: &str, path: &str) -> bool {
    let mut pairs = template.split('/').zip(path.split('/'));
    template.split('/').count() == path.split('/').count()
        && pairs.all(|(expected, given)| expected == given || expected.starts_with('{'))
}

/// A keyword's values. It may have none, one, or a list.
pub fn listed(keyword: &Value) -> &[Value] {
    match keyword {
        Value::Null => &[],
        Value::Array(values) => values,
        one => std::slice::from_ref(one),
    }
}

fn allows(keyword: &Value, value: &Value) -> bool {
    keyword.is_null() || listed(keyword).contains(value)
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
