//! The values of a list, with `|` or commas between them.
//!
//! A comma is a thousands mark too, so `1,440` has two readings.

use super::text::is_digits;

/// `partner` is the length of the list that this one is paired with.
pub(super) fn split(text: &str, partner: Option<usize>) -> Vec<&str> {
    if text.contains('|') {
        return text.split('|').map(str::trim).collect();
    }
    let parts: Vec<_> = text.split(',').map(str::trim).collect();
    let fits_partner = partner == Some(parts.len());
    if is_surely_one_number(text) || is_probably_one_number(text) && !fits_partner {
        return vec![text];
    }
    parts
}

/// As `10,000` is: nobody writes `000` in a list.
fn is_surely_one_number(text: &str) -> bool {
    let mut groups = text.split(',').skip(1);
    groups.clone().all(is_thousands_group) && groups.any(|group| group.starts_with('0'))
}

/// As `1,440` is, and `100,200` is not.
pub(super) fn is_probably_one_number(text: &str) -> bool {
    let Some((first, rest)) = text.split_once(',') else { return false };
    first.len() == 1 && is_digits(first) && is_thousands_group(rest) && !rest.starts_with('0')
}

fn is_thousands_group(text: &str) -> bool {
    text.len() == 3 && is_digits(text)
}
