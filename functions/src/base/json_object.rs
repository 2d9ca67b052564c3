//! A JSON object that is written out early, and that more fields can still join.
//!
//! `serde_json`'s `RawValue` would serve, but it parses again what it has just written.

use serde::Serialize;

use super::Problem;

pub(crate) struct JsonObject(Vec<u8>);

impl JsonObject {
    pub fn of(fields: &impl Serialize) -> Result<Self, Problem> {
        let unwritten = |cause| Problem::unavailable("the reply could not be written", cause);
        let json = serde_json::to_vec(fields).map_err(|cause| unwritten(cause.to_string()))?;
        if !json.starts_with(b"{") {
            return Err(unwritten("it is not an object".to_owned()));
        }
        Ok(Self(json))
    }

    /// The text of one object with the fields of both.
    pub fn joined(&self, other: &Self) -> Vec<u8> {
        let (ours, theirs) = (self.fields(), other.fields());
        let comma: &[u8] = if ours.is_empty() || theirs.is_empty() { b"" } else { b"," };
        [b"{", ours, comma, theirs, b"}"].concat()
    }

    /// What stands between the braces.
    fn fields(&self) -> &[u8] {
        match self.0.as_slice() {
            [b'{', fields @ .., b'}'] => fields,
            _ => &[],
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::JsonObject;

    #[test]
    fn two_objects_join_whether_or_not_they_have_fields() {
        let cases = [
            (json!({"a": {"b": 1}}), json!({"c": "}"}), r#"{"a":{"b":1},"c":"}"}"#),
            (json!({"a": 1}), json!({}), r#"{"a":1}"#),
            (json!({}), json!({"c": 2}), r#"{"c":2}"#),
            (json!({}), json!({}), "{}"),
        ];
        for (first, second, expected) in cases {
            let [first, second] = [first, second].map(|it| JsonObject::of(&it).unwrap());
            assert_eq!(first.joined(&second), expected.as_bytes());
        }
    }

    #[test]
    fn a_list_is_refused() {
        assert!(JsonObject::of(&[1, 2]).is_err());
    }
}
