use statblock::prelude::*;

use crate::refusal;

stat! {
    struct Hero { _modifiers: Modifiers<HeroGroup, 8> }

    impl Hero {
        #[alias = "defence"]
        group armor: i32 = sum;
        group profit: f64 = product;
        fn damage(&self) -> i32 { modifiable; }
    }
}

use HeroGroup::*;

fn json(text: &str) -> Result<Modifier<HeroGroup>, serde_json::Error> {
    serde_json::from_str(text)
}

/// What each fixture says.
fn sword() -> Modifier<HeroGroup> {
    Modifier::new(Armor, 5)
        .with_type("shield")
        .and_by_level(Profit, [1.15, 2.0])
        .and(Damage(Step::AddPercent), "15%")
        .with_tag("melee")
        .with_tag("fire")
        .with_name("blaze")
        .with_source("sword")
        .with_target("knight")
        .with_target(7)
        .with_level(2)
        .with_duration(600)
        .stacking(3)
}

#[test]
fn format_version_1_opens_in_every_format() {
    assert_eq!(json(include_str!("../fixtures/modifier-1.json")).unwrap(), sword());
    assert_eq!(toml::from_str(include_str!("../fixtures/modifier-1.toml")), Ok(sword()));
    assert_eq!(ron::from_str(include_str!("../fixtures/modifier-1.ron")), Ok(sword()));
    assert_eq!(
        postcard::from_bytes(include_bytes!("../fixtures/modifier-1.postcard")),
        Ok(sword())
    );
}

#[test]
fn a_definition_is_written_back_whole() {
    assert_eq!(json(&serde_json::to_string(&sword()).unwrap()).unwrap(), sword());
    assert_eq!(toml::from_str(&toml::to_string(&sword()).unwrap()), Ok(sword()));
    assert_eq!(ron::from_str(&ron::to_string(&sword()).unwrap()), Ok(sword()));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&sword()).unwrap()), Ok(sword()));
    assert!(
        refusal(serde_json::to_string(&Modifier::new(Profit, f64::NAN))).contains("not finite")
    );
}

#[test]
fn one_entry_needs_no_list_and_names_may_be_loose() {
    assert_eq!(
        json(r#"{"amount": "5", "group": "Defence", "source": null, "duration": null}"#).unwrap(),
        Modifier::new(Armor, 5)
    );
    let percent = json(r#"{"group": "Damage.AddPercent", "amount": " +33.333333 %"}"#).unwrap();
    assert_eq!(percent, Modifier::new(Damage(Step::AddPercent), "33.3333%"));
    assert_eq!(
        serde_json::to_string(&[Armor, Damage(Step::Flat)]).unwrap(),
        r#"["armor","damage.flat"]"#
    );
}

#[test]
fn a_mistake_is_refused_at_load_with_its_cause() {
    for (text, message) in [
        (
            r#"{"group": "armour", "amount": 1}"#,
            "there is no group named \"armour\"; the nearest is `armor` at line 1",
        ),
        (r#"{"group": "damge.multiplyer", "amount": 1}"#, "the nearest is `damage.multiplier`"),
        (r#"{"group": "damage", "amount": 1}"#, "the nearest is `damage.flat`"),
        (r#"{"group": "armor.flat", "amount": 1}"#, "the nearest is `armor`"),
        (r#"{"group": "armor", "amount": 1.5}"#, "`armor` takes whole numbers, not 1.5"),
        (r#"{"group": "damage.sub_percent", "amount": 15}"#, "15 would mean 1500%"),
        (
            r#"{"group": "profit", "amount": "1,15"}"#,
            "invalid value: string \"1,15\", expected an amount such as",
        ),
        (r#"{"group": "profit", "amount": "inf"}"#, "inf for `profit` is not finite"),
        (r#"{"group": "profit", "amount": true}"#, "expected an amount"),
        (r#"{"group": "profit"}"#, "the entry for `profit` has no amount"),
        (r#"{"amount": 1}"#, "missing field `group`"),
        (r#"{"entries": []}"#, "needs `entries`, or a `group` and an `amount`"),
        (r#"{"group": "armor", "amount": 1, "amounts": [1]}"#, "but not both"),
        (r#"{"group": "armor", "amount": 1, "entries": []}"#, "but not both"),
        (r#"{"entries": [], "tags": ["fire"]}"#, "but not both"),
        (r#"{"group": "armor", "amount": 1, "group": "profit"}"#, "duplicate field `group`"),
        (r#"{"group": "armor", "amount": 1, "duraton": 5}"#, "unknown field `duraton`"),
        (r#"{"group": "armor", "amount": 1, "duration": 0}"#, "at least 1 tick"),
        (r#"{"group": "armor", "amount": 1, "tags": [""]}"#, "a name cannot be empty"),
        (r#"{"group": "armor", "amount": 1, "max_stacks": 3}"#, "needs a name"),
        (
            r#"{"group": "armor", "amount": 1, "again": "stack"}"#,
            "expected \"add\", \"refresh\" or \"replace\"",
        ),
        (
            r#"{"group": "armor", "amount": 1, "again": "replace", "max_stacks": 2}"#,
            "`max_stacks` only goes with",
        ),
        (r#"{"version": 2}"#, "needs `entries`"),
        (r#"{"version": 3}"#, "format version 3, and this build reads versions 1 and 2"),
    ] {
        let refusal = refusal(json(text));
        assert!(refusal.contains(message), "{text}: {refusal}");
    }
    let toml = refusal(toml::from_str::<Modifier<HeroGroup>>("amount = 1\ngroup = 'profti'"));
    assert!(toml.contains("line 2") && toml.contains("the nearest is `profit`"), "{toml}");
}
