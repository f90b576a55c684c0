//! A loaded rule's explanation is the one that a block which imports the same items gives.

use statblock::prelude::*;
use statblock::{Explanation, Replay, Roller};
use statblock_formula::{AnyRoller, Formula};

use crate::game::*;

/// A block must import what loaded text is lent.
macro_rules! importing {
    ($($items:tt)*) => {
        stat! { use crate::game::{Army, Element, Hero, Item, Weapon, mitigated, veteran}; $($items)* }
        const TEXT: &str = stringify!($($items)*);
    };
}

importing! {
    enum Stance { Low, High }

    fn reach(stance: Stance, weapon: Weapon) -> i32 = if stance == High { weapon.damage } else { 1 };

    #[shown(name = "Strike")]
    fn damage(hero: &Hero, army: &Army) -> i32 {
        /// The blow itself
        let blow = mitigated(hero.damage, hero.armor(army, "melee")) + reach(High, hero.weapon);
        base blow * ratio(2, 3) + hero.shield.unwrap_or(0) + hero.weapon.bonus(3) + hero.ward[Fire];
        apply veteran(hero);
        /// Desperation
        when hero.health <= 25% => add_percent 50%;
        modifiable(hero);
        clamp 0..=60;
    }

    fn burst(rng: &mut impl Roller, dice: u8) -> i32 = dice(dice, 6, keep_highest: 2);
    fn volley(rng: &mut impl Roller, hero: &Hero) -> i32 =
        hero.swing(rng) + burst(rng, 3) + roll(hero.weapon.dice) + pick(w in Weapon, w.damage).damage;
}

/// The table and the tooltip, and the same of all that its lines open into.
fn whole(explanation: &Explanation) -> String {
    let opened = explanation.lines().filter_map(|line| line.open(whole));
    let json = serde_json::to_string(explanation).unwrap();
    format!(
        "{explanation}\n{}\n{json}\n{}",
        explanation.tooltip().opened(3),
        String::from_iter(opened)
    )
}

#[test]
fn its_lines_modifiers_and_openings_are_those_of_the_compiled_rule() {
    let (mut hero, mut army) = (hero(), Army::default());
    hero.modifiers
        .add(Modifier::new(HeroGroup::Armor, 2).per(HeroStat::Level, 8).with_source("Plate"))
        .unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::Armor, 30).with_tag("melee")).unwrap();
    hero.modifiers.add(Modifier::new(HeroGroup::WardAll, 1)).unwrap();
    hero.modifiers
        .add(Modifier::new(HeroGroup::Damage(Step::Flat), 4).with_source("Rage"))
        .unwrap();
    army.modifiers.add(Modifier::new(ArmyGroup::Armor, 20)).unwrap();
    let rules = library().rules(TEXT).unwrap();
    let loaded = rules.get("damage").unwrap().typed::<(Hero, Army), i32>().unwrap();
    let text = whole(&loaded.explain((&hero, &army)));
    assert_eq!(text, whole(&damage::explain(&hero, &army)));
    for part in
        ["Strike: 60", "Desperation", "Plate", "\nmitigated = ", "\nreach = 9", "\nbonus = 6"]
    {
        assert!(text.contains(part), "{part} is not in {text}");
    }
}

#[test]
fn its_faces_are_those_of_the_compiled_rule() {
    let (hero, faces) = (hero(), || Replay::new([6, 2, 1, 5, 3, 4, 4, 5]));
    let rules = library().rules(TEXT).unwrap();
    let loaded = rules.get("volley").unwrap().typed::<(AnyRoller, Hero), i32>().unwrap();
    let text = whole(&loaded.explain((&mut faces(), &hero)));
    assert_eq!(text, whole(&volley::explain(&mut faces(), &hero)));
    assert!(text.starts_with("volley = 37") && text.contains("\nburst = 8"), "{text}");
}

#[test]
fn a_formula_shows_its_own_text() {
    let formula: Formula<Hero, i32> = "Strength × 1.5 + MaxHealth".parse().unwrap();
    let hero = hero();
    let explanation = formula.explain(&hero);
    let lines =
        Vec::from_iter(explanation.lines().map(|line| (line.text().to_string(), line.can_open())));
    let expected = [("strength", false), ("max_health", true), ("10 × 1.5 + 150", false)];
    assert_eq!(lines, expected.map(|(text, opens)| (text.to_string(), opens)));
    assert!(explanation.to_string().starts_with("formula = 165\n"));
}

#[test]
fn an_option_shows_all_its_bits() {
    let rules: statblock_formula::Rules =
        "fn has(most: Option<u64>) -> bool = most != Some(3);".parse().unwrap();
    for value in [Some(u64::MAX).into(), statblock::Value::NONE] {
        let explanation = rules.get("has").unwrap().explain(&[value]).unwrap();
        assert_eq!(explanation.lines().next().unwrap().value(), Some(value));
    }
}
