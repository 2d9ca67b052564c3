//! A cell's value as the designer sees it, which its number format decides.

use calamine::DataRef;

use crate::data::words::grouped;

pub fn text(value: &DataRef, format: &str) -> Result<String, &'static str> {
    Ok(match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) => text.clone(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::Bool(value) => value.to_string().to_uppercase(),
        DataRef::Int(whole) => number(*whole as f64, format),
        DataRef::Float(value) => number(*value, format),
        DataRef::Error(_) => return Err("is a spreadsheet's error, not a value"),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            return Err("has become a date or a time; format the cell as Text and type it again");
        }
    })
}

/// 100% is stored as 1, and the list `100,200` as 100200. Only the format still tells.
fn number(value: f64, format: &str) -> String {
    let Format { codes, literals } = Format::of_positive_numbers(format);
    if codes.contains('%') {
        format!("{}%", to_15_digits(value * 100.0))
    } else if literals.contains('%') {
        format!("{}%", to_15_digits(value))
    } else if codes.contains("#,#") {
        grouped(to_15_digits(value))
    } else {
        to_15_digits(value).to_string()
    }
}

/// As many as a spreadsheet shows.
fn to_15_digits(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

/// A number format's characters that act on the number, and those that are only printed.
#[derive(Default)]
struct Format {
    codes: String,
    literals: String,
}

impl Format {
    fn of_positive_numbers(format: &str) -> Self {
        let mut parts = Self::default();
        let mut chars = format.chars();
        while let Some(c) = chars.next() {
            match c {
                ';' => break,
                '"' => parts.literals.extend(chars.by_ref().take_while(|c| *c != '"')),
                '\\' => parts.literals.extend(chars.next()),
                // A space as wide as the next character, or a filling of it.
                '_' | '*' => _ = chars.next(),
                _ => parts.codes.push(c),
            }
        }
        parts
    }
}
