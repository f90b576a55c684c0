use statblock::prelude::*;
use statblock::{InputInfo, RuleInfo, Value};

use crate::game::{Hero, duel, sneak_dice, tiers};

fn stat(name: &str) -> RuleInfo {
    Hero::INFO.stats().find(|stat| stat.name() == name).unwrap()
}

fn field(name: &str) -> InputInfo {
    Hero::INFO.fields().find(|field| field.name() == name).unwrap()
}

#[test]
fn a_rule_describes_itself() {
    const INFO: RuleInfo = sneak_dice::INFO;
    assert_eq!(
        (INFO.name(), INFO.type_name(), INFO.formula()),
        ("sneak_dice", "i32", "one_plus_div2(level)")
    );
    assert_eq!(INFO.docs(), "One die at first level,\nand another every second level.");
    let [level] = INFO.inputs().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((level.name(), level.type_name(), level.range()), ("level", "i32", Some("1..=100")));
    assert_eq!((level.min(), level.max()), (Some(1.into()), Some(100.into())));
}

#[test]
fn a_sheet_describes_its_members() {
    assert_eq!((Hero::INFO.name(), Hero::INFO.docs()), ("Hero", "The player."));
    assert_eq!((Hero::INFO.fields().count(), Hero::INFO.stats().len()), (10, 8));
    assert_eq!(field("level").docs(), "Rises with <b>experience</b>.");
    assert_eq!(
        (field("runes").type_name(), field("runes").min(), field("name").range()),
        ("[u8; 2]", None, None)
    );
    // 100 × 15 + 200 / 2
    assert_eq!(
        (field("health").range(), field("health").max()),
        (Some("0..=max_health"), Some(Value::from(1600)))
    );
    assert!(field("health").dependencies().eq(["max_health"]));
    let groups: Vec<_> =
        Hero::INFO.groups().map(|group| (group.name(), group.docs(), group.range())).collect();
    assert_eq!(groups, [("armor", "Worn and natural.", Some("..=30")), ("aura", "", None)]);
}

#[test]
fn dependencies_have_their_declared_names() {
    let names = |rule: RuleInfo| rule.dependencies().collect::<Vec<_>>();
    assert_eq!(names(stat("max_health")), ["level", "strength"]);
    assert_eq!(
        names(stat("damage")),
        ["strength", "level", "sneak_dice", "health", "class", "tiers"]
    );
    assert_eq!(names(stat("chance")), ["luck", "hidden"]);
    assert_eq!(names(duel::INFO), ["attacker.damage", "defender.armor_class", "mitigated"]);
}

#[test]
fn breakpoints_include_those_of_applied_sets() {
    let parts = |rule: RuleInfo| {
        rule.breakpoints()
            .map(|each| (each.label(), each.condition(), each.effects()))
            .collect::<Vec<_>>()
    };
    let expected = [
        (None, "every 5 of strength", "flat 10"),
        (Some("desperate"), "when health <= 25%", "add_percent 25%"),
        (None, "when class == Class::Berserker && level >= 15", "multiplier 1.4"),
        (Some("veteran"), "when level >= 20", "multiplier 1.25"),
        (Some("legend"), "when level >= 60", "multiplier 2.2, post_flat 200"),
    ];
    assert_eq!(parts(stat("damage")), expected);
    assert_eq!(parts(tiers::INFO), expected[3..]);
}

#[test]
fn control_characters_in_docs_stay_text() {
    stat! {
        #[doc = "a\u{1f}b\u{1e}c\u{1d}d\u{1}"]
        fn odd(x: f32 in 0.5..=1e30) -> f32 = x;
    }
    assert_eq!((odd::INFO.docs(), odd::INFO.formula()), ("a�b�c�d�", "x"));
    let x = odd::INFO.inputs().next().unwrap();
    assert_eq!((x.min().unwrap().to_f64(), x.max().unwrap().to_f64() as f32), (0.5, 1e30));
}
