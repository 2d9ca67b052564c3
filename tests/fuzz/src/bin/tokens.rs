//! Any text as each of the small things that a client, an operator or AdMob sends.
#![no_main]

use libfuzzer_sys::fuzz_target;
use maeul_functions::{fuzzing, history::query::Select};

fuzz_target!(|text: &str| {
    if let Some(token) = fuzzing::token(text) {
        assert_eq!(token, text, "a token has only one spelling");
    }
    if let Some(code) = fuzzing::transfer_code(text) {
        assert_eq!(code.len(), 29, "six groups of four");
        assert_eq!(fuzzing::transfer_code(&code), Some(code));
    }
    if fuzzing::is_client_version(text) {
        assert!(text.trim_start().starts_with(|c: char| c.is_ascii_digit()));
    }
    if fuzzing::is_export(text) {
        assert!(text.contains("1."));
    }
    if let Some(code) = fuzzing::serial_code(text) {
        assert_eq!(code.len(), 24, "five groups of four");
        assert_eq!(fuzzing::serial_code(&code), Some(code));
    }
    if let Some((signed, [ad_unit, transaction])) = fuzzing::ad_callback(text) {
        let signed = format!("&{}&", String::from_utf8_lossy(&signed));
        assert!(signed.contains(&format!("&ad_unit={ad_unit}&")));
        assert!(signed.contains(&format!("&transaction_id={transaction}&")));
    }
    assert!(fuzzing::prefers_whole_player(text) || text.contains('='));
    if let Ok(query) = Select::new(text) {
        let start = query.as_str().to_ascii_uppercase();
        assert!(start.starts_with("SELECT") || start.starts_with("WITH"));
        assert!(query.over_deliveries().starts_with("WITH "));
    }
});
