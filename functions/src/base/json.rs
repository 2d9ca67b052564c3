//! Reads JSON into a request's type, with an error that names the field at fault.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::Problem;

/// The largest whole number that a float holds exactly.
const MAX_EXACT: f64 = 9_007_199_254_740_991.0;

pub(crate) fn from_text<T: DeserializeOwned>(text: &[u8]) -> Result<T, Problem> {
    // Serde would also read a struct from an array.
    if !text.starts_with(b"{") {
        return Err(Problem::invalid("the body must be a JSON object"));
    }
    let as_written = exactly_as_written(text);
    if as_written.is_err()
        && let Ok(mut value) = serde_json::from_slice(text)
        && mend_whole_numbers(&mut value)
    {
        return from_value(value);
    }
    as_written
}

fn exactly_as_written<T: DeserializeOwned>(text: &[u8]) -> Result<T, Problem> {
    let mut reader = serde_json::Deserializer::from_slice(text);
    let body = serde_path_to_error::deserialize(&mut reader).map_err(at_fault)?;
    reader.end().map_err(not_json)?;
    Ok(body)
}

pub(crate) fn from_value<T: DeserializeOwned>(mut value: Value) -> Result<T, Problem> {
    mend_whole_numbers(&mut value);
    serde_path_to_error::deserialize(value).map_err(at_fault)
}

/// The same for every way to write one value: any spacing, order of fields, `5` or `5.0`.
pub(crate) fn canonical(text: &[u8]) -> String {
    let mut value: Value = serde_json::from_slice(text).unwrap_or_default();
    mend_whole_numbers(&mut value);
    value.sort_all_objects();
    value.to_string()
}

/// Some engines, Godot among them, write 5 as `5.0`. Tells whether it found such a number.
fn mend_whole_numbers(value: &mut Value) -> bool {
    let mend_one = |found, inner| mend_whole_numbers(inner) || found;
    match value {
        Value::Array(values) => values.iter_mut().fold(false, mend_one),
        Value::Object(fields) => fields.values_mut().fold(false, mend_one),
        Value::Number(number) if number.is_f64() => {
            let float = number.as_f64().unwrap_or(f64::NAN);
            let is_whole = float.fract() == 0.0 && float.abs() <= MAX_EXACT;
            if is_whole {
                *value = Value::from(float as i64);
            }
            is_whole
        }
        _ => false,
    }
}

fn at_fault(error: serde_path_to_error::Error<serde_json::Error>) -> Problem {
    let path = error.path().to_string();
    let cause = error.into_inner();
    match path.as_str() {
        _ if !cause.is_data() => not_json(cause),
        "." => Problem::invalid(cause),
        _ => Problem::invalid(format!("{path}: {cause}")),
    }
}

fn not_json(cause: serde_json::Error) -> Problem {
    Problem::invalid(format!("the body is not valid JSON: {cause}"))
}
