//! A catalog as bytes.

use maeul_rules::{catalog::*, *};

use crate::{furnishings::*, game::*};

/// With every table filled, and every kind of effect.
fn whole_catalog() -> Catalog {
    let event = event(at(0), HOUR, Some(MINING), Boost::LootBonus(1));
    let timed = mission("timed", Counter::Clears, 5, between(at(0), at(HOUR)));
    let game =
        Game::new().furnished().with_events([event]).with_missions([timed]).tuned(|catalog| {
            let dish = Dish { effect: Effect::Gold(Gold(33)), roles: vec![] };
            row(&mut catalog.items, "herbalist_salad").kind = ItemKind::Dish(dish);
            row(&mut catalog.items, "bread").name.more.insert("ja".into(), "パン".into());
        });
    Catalog::clone(&game.catalog)
}

#[test]
fn bytes_load_as_the_catalog_that_they_were_made_from_or_not_at_all() {
    let bytes = whole_catalog().to_bytes();
    assert!(Catalog::from_bytes(&bytes) == Ok(whole_catalog()));
    for length in (0..bytes.len()).step_by(97) {
        assert_eq!(Catalog::from_bytes(&bytes[..length]), Err(CompiledError::Damaged));
    }
    assert_eq!(Catalog::from_bytes(&[&bytes[..], &[0]].concat()), Err(CompiledError::Damaged));
    let later = [&[127], &bytes[1..]].concat();
    assert_eq!(Catalog::from_bytes(&later), Err(CompiledError::OtherFormat(127)));
}

#[test]
fn a_catalog_without_texts_has_none_and_lacks_nothing_else() {
    const BLANK: &str = r#"LocalizedText { ko: "", en: "", more: {} }"#;
    // A text ends with its map of further languages.
    let whole = format!("{:?}", whole_catalog());
    let mut parts = whole.split("LocalizedText {");
    let start = parts.next().unwrap().to_owned();
    let expected = parts.fold(start, |all, part| all + BLANK + part.split_once("} }").unwrap().1);
    assert!(expected != whole);
    assert!(format!("{:?}", whole_catalog().without_texts()) == expected);
}

/// Stored bytes outlive a deployment, so a release must never read them in another layout.
#[test]
fn the_layout_changes_only_with_its_format_number() {
    let catalog = whole_catalog();
    let bytes = [catalog.to_bytes(), catalog.offline_part().to_bytes()].concat();
    let checksum =
        bytes.iter().fold(0_u64, |sum, byte| sum.wrapping_mul(257).wrapping_add((*byte).into()));
    let advice = "the catalog compiles differently: raise COMPILED_FORMAT, and note both here";
    assert_eq!((COMPILED_FORMAT, checksum), (2, 11_141_148_259_968_867_294), "{advice}");
}
