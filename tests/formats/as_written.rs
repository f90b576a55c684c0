//! Definitions as people and their tools write them.

use statblock::prelude::*;

use crate::HeroGroup::*;
use crate::{Hero, Item, assert_refused, dec};

#[test]
fn ron_refuses_a_word_without_quotes() {
    for field in [
        "type: Deflection",
        "source: Sword",
        "name: Some(Blaze)",
        "duration: forever",
        "level: max",
        "again: Refresh",
        "tags: [Fire]",
        "targets: [\"orc\", Elf]",
    ] {
        let text = format!("(group: \"armor\", amount: 2, {field})");
        assert_refused(ron::from_str::<Item>(&text), "a word without quotes");
        let value = ron::from_str::<ron::Value>(&text).unwrap();
        assert_refused(value.into_rust::<Item>(), "a word without quotes");
    }
}

#[test]
fn ron_takes_options_and_a_quoted_type_does_not_stack() {
    let text =
        r#"(group: "armor", amount: 2, type: "Deflection", source: None, duration: Some(5))"#;
    let ring: Item = ron::from_str(text).unwrap();
    assert_eq!(ring, Modifier::new(Armor, 2).with_type("Deflection").with_duration(5));
    let mut store = Hero::default().modifiers;
    store.add(&ring).and_then(|_| store.add(&ring)).unwrap();
    assert_eq!(store.total(Armor), 2);
}

#[test]
fn a_count_may_be_a_whole_float() {
    let text = r#"{"version": 1.0, "name": "a", "group": "profit", "amount": 1.15, "level": 2.0,
        "duration": 6e2, "max_stacks": 3.0}"#;
    let item =
        Modifier::new(Profit, 1.15).with_name("a").with_level(2).with_duration(600).stacking(3);
    assert_eq!(serde_json::from_str::<Item>(text).unwrap(), item);

    let save = format!(
        r#"{{"version": 1.0, "next_handle": 2.0,
            "held": [{{"handle": 1.0, "remaining": 600.0, "stacks": 1.0, "modifier": {text}}}]}}"#
    );
    let mut store = Hero::default().modifiers;
    store.add(item).unwrap();
    assert_eq!(store, serde_json::from_str(&save).unwrap());

    for field in ["\"level\": 2.5", "\"level\": -1", "\"max_stacks\": 65536", "\"duration\": 1e17"]
    {
        let text = format!(r#"{{"group": "armor", "amount": 1, {field}}}"#);
        assert_refused(serde_json::from_str::<Item>(&text), "expected a whole number");
    }
}

/// This is how serde_json presents a number when `arbitrary_precision` is on.
#[test]
fn a_number_of_arbitrary_precision_keeps_its_digits() {
    let number = |digits: &str| format!(r#"{{"$serde_json::private::Number": "{digits}"}}"#);
    for (digits, value) in [("9000000000000.000001", "9000000000000.000001"), ("1.5e3", "1500")] {
        assert_eq!(serde_json::from_str::<Decimal>(&number(digits)).unwrap(), dec(value));
    }
    let text = format!(r#"{{"group": "profit", "amount": {}}}"#, number("1.15"));
    assert_eq!(serde_json::from_str::<Item>(&text).unwrap(), Modifier::new(Profit, 1.15));
    assert_refused(serde_json::from_str::<Decimal>(r#"{"value": "1"}"#), "invalid type: map");
}

#[test]
fn yaml_needs_no_quotes() {
    let text = "group: damage.add_percent\namount: 15%\nsource: 007\ntags: [fire, no]\nname: ~\n";
    let item = Modifier::new(Damage(Step::AddPercent), "15%").with_tag("fire").with_tag("no");
    assert_eq!(serde_norway::from_str::<Item>(text).unwrap(), item.with_source("007"));
    let float = "group: armor\namount: 1\nsource: 1.50\n";
    assert_refused(serde_norway::from_str::<Item>(float), "expected a name in quotes");
}

#[test]
fn toml_names_the_entry_that_is_wrong() {
    let text =
        "[[entries]]\ngroup = 'armor'\namount = 1\n[[entries]]\ngroup = 'armor'\namount = 1.5\n";
    assert_refused(toml::from_str::<Item>(text), "line 4");
}

/// INI files and query strings have only text.
#[test]
fn a_count_may_be_text_but_a_version_must_be_there() {
    let read = |level| {
        serde_json::from_str::<Item>(&format!(
            r#"{{"group": "armor", "amounts": [1, 2], "level": {level}}}"#
        ))
    };
    assert_eq!(read(r#""2""#).unwrap(), read("2").unwrap());
    let unversioned = r#"{"version": null, "group": "armor", "amount": 1}"#;
    assert_refused(serde_json::from_str::<Item>(unversioned), "version must be a number");
}
