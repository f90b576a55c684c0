//! What a formula can read of the game, and call in it.

use std::cell::Cell;

use statblock::prelude::*;
use statblock::{Dice, Odds, Per, Replay, Tags};
use statblock_formula::{AnyRoller, Formula, Library, Output};

use crate::counting::allocations;
use crate::game::*;

/// The value of a formula over a hero, which must not allocate.
fn value<O: Output>(hero: &Hero, text: &str) -> O {
    let formula = library().signature::<Hero, O>(["self"]).unwrap().parse(text).unwrap();
    let mut value = None;
    assert_eq!(allocations(|| value = Some(formula.eval(hero))), 0, "{text}");
    value.unwrap()
}

fn check(hero: &Hero, cases: &[(&str, i64)]) {
    for &(text, expected) in cases {
        assert_eq!(value::<i64>(hero, text), expected, "{text}");
    }
}

#[test]
fn a_field_is_seen_within_its_range() {
    check(
        &Hero { level: 99, strength: -5, health: 9999, ..hero() },
        &[
            ("level", 60),
            ("Strength", 0),
            ("health", 350),
            ("self.MaxHealth", 350),
            ("shield.unwrap_or(0)", 5),
            ("sockets[1] + sockets[2]", 9),
            ("sockets[7]", 0),
            ("resistance[Fire] + resistance[Element::Ice]", 85),
        ],
    );
    assert!(value::<bool>(&hero(), "health <= 20% and not health < 20%"));
}

#[test]
fn results_have_any_type() {
    let hero = &hero();
    assert_eq!(value::<f32>(hero, "speed * 2"), 3.0);
    assert_eq!(value::<Decimal>(hero, "ratio(level, 8)").to_string(), "2.5");
    assert_eq!(value::<u8>(hero, "level * 100"), 255);
    assert_eq!(value::<Weapon>(hero, "if level > 10 { Dagger } else { weapon }"), Weapon::Dagger);
    assert_eq!(value::<Option<Element>>(hero, "weapon.element"), Some(Element::Fire));
    assert_eq!(value::<Option<Element>>(hero, "Weapon::Dagger.element"), None);
}

#[test]
fn the_tables_and_sheets_that_a_sheet_holds_need_no_lending() {
    let formula =
        |text: &str| text.parse::<Formula<Hero, Decimal>>().unwrap().eval(&hero()).to_f64();
    assert_eq!(formula("weapon.damage + weapon.bonus(strength)"), 29.0);
    assert_eq!(formula("average(weapon.dice) + sum(rune in weapon.runes, rune)"), 13.0);
    assert_eq!(formula("sum(w in Weapon, w.damage)"), 13.0);
    assert_eq!(formula("sum(item in bag, item.weight)"), 53.0);
    assert_eq!(formula("sum(item in bag, item.worth)"), 4.5);
    assert_eq!(formula("match charm { Some(item) => item.worth, None => -1 }"), 2.5);
}

#[test]
fn lent_rules_take_every_kind_of_argument() {
    check(
        &hero(),
        &[
            ("mitigated(90, 50)", 60),
            ("mitigated(armor: 100, hit: damage)", 9),
            ("spellcraft(class)", 5),
            ("best(sockets)", 9),
            ("total(kills) + total(weapon.runes)", 20),
            ("resisted(resistance)", 75),
            ("or_nine(shield) * 10 + or_nine(None)", 59),
            ("against(self, 3)", 57),
            ("CAP * RATE", 112),
            ("{ base 100; apply veteran(self); }", 127),
            ("veteran(self).times('seasoned')", 1),
        ],
    );
}

#[test]
fn groups_are_read_with_their_tags_keys_and_scaling() {
    let mut hero = Hero { tags: Tags::of(&["melee"]), ..hero() };
    for modifier in [
        Modifier::new(HeroGroup::Armor, 5),
        Modifier::new(HeroGroup::Armor, 2).per(HeroStat::Level, 8),
        Modifier::new(HeroGroup::Armor, 100).with_tag("melee"),
        Modifier::new(HeroGroup::Armor, 1000).with_tag(Element::Ice),
        Modifier::new(HeroGroup::Ward(Element::Fire), 7),
        Modifier::new(HeroGroup::WardAll, 1),
        Modifier::new(HeroGroup::Damage(Step::AddPercent), 0.5),
    ] {
        hero.modifiers.add(modifier).unwrap();
    }
    check(
        &hero,
        &[
            ("armor", 9),
            ("armor('melee')", 109),
            ("armor(tags, Element::Ice)", 1109),
            ("ward[Fire] * 10 + ward[Ice]", 81),
            ("damage", 28),
        ],
    );

    let mut army = Army::default();
    army.modifiers.add(Modifier::new(ArmyGroup::Armor, 20)).unwrap();
    let joined = library().signature::<(Hero, Army, Army), i32>(["self", "army", "ally"]).unwrap();
    assert_eq!(joined.parse("armor(army)").unwrap().eval((&hero, &army, &army)), 29);
    assert_eq!(joined.parse("armor(army, ally)").unwrap().eval((&hero, &army, &army)), 49);

    let damage = library().signature::<Hero, i32>(["self"]).unwrap().named("damage").unwrap();
    assert_eq!(damage.parse("{ base 10; modifiable; }").unwrap().eval(&hero), 15);
}

#[test]
fn declared_inputs_are_held_to_their_ranges() {
    type Inputs = (Hero, i32, Option<u8>, Element, [i32; 2], Per<Element, f64>, Vec<Item>, Dice);
    let names =
        ["a", "paid in 0..=a.level", "tip", "element", "pair in 1..=2", "odds", "loot", "dice"];
    let signature = Library::new().signature::<Inputs, f64>(names).unwrap();
    let (hero, odds, dice) = (hero(), Per::splat(0.25), "1d6".parse().unwrap());
    for (text, expected) in [
        ("paid", 20.0),
        ("tip.unwrap_or(0)", 3.0),
        ("a.resistance[element]", 75.0),
        ("pair[0] * 10 + pair[1]", 12.0),
        ("odds[element]", 0.25),
        ("loot.len()", 2.0),
        ("average(dice)", 3.5),
    ] {
        let inputs = (&hero, 99, &Some(3), Element::Fire, &[-5, 5], &odds, &hero.bag, &dice);
        assert_eq!(signature.parse(text).unwrap().eval(inputs), expected, "{text}");
    }
    assert_eq!(
        Library::new().signature::<(), i32>([]).unwrap().parse("6 * 7").unwrap().eval(()),
        42
    );
}

#[test]
fn a_formula_rolls_in_written_order() {
    let signature = library().signature::<(Hero, AnyRoller), i32>(["self", "rng"]).unwrap();
    let formula = signature
        .parse("1d20 * 1000 + swing(rng) * 10 + if chance(50%) { 1d4 } else { 0 }")
        .unwrap();
    let (hero, mut faces) = (hero(), Replay::new([17, 3, 4, 500_000, 2]));
    assert_eq!(allocations(|| assert_eq!(formula.eval((&hero, &mut faces)), 17_102)), 0);
    assert_eq!((faces.used(), faces.wanted()), (5, None));

    let formula = signature.parse("4d6kh3").unwrap();
    let odds = Odds::of(|rng| formula.eval((&hero, rng))).unwrap();
    assert!((odds.mean() - 15869.0 / 1296.0).abs() < 1e-12);

    let mut out = [0; 2];
    let formula = signature.parse("1d6 + level").unwrap();
    formula.batch((&[hero.clone(), hero], &mut Replay::new([2, 5])), &mut out).unwrap();
    assert_eq!(out, [22, 25]);
}

#[test]
fn a_batch_agrees_with_calls_for_any_number_of_rows() {
    let heroes = Vec::from_iter((0..700).map(|n| Hero {
        level: n % 70,
        strength: n / 3,
        health: n,
        ..hero()
    }));
    for text in [
        "{ base strength * 1.5 + max_health; when health <= 50% => multiplier 2; }",
        "if level > 30 { sqrt(level) + ln(level) } else { 0 }",
        "sum(n in 0..5, n * level) + sum(n in 0..level / 40, n)",
        "weapon.damage * level",
    ] {
        let formula: Formula<Hero, i32> = text.parse().unwrap();
        for rows in [0, 1, 63, 64, 65, 700] {
            let mut out = vec![-1; rows];
            assert_eq!(allocations(|| formula.batch(&heroes[..rows], &mut out).unwrap()), 0);
            assert!(
                out.iter().zip(&heroes).all(|(&got, hero)| got == formula.eval(hero)),
                "{text}"
            );
        }
    }
}

#[test]
fn a_batch_of_unequal_columns_writes_nothing() {
    let formula =
        Library::new().signature::<(i32, i32), i32>(["a", "b"]).unwrap().parse("a + b").unwrap();
    let mut out = [7; 2];
    let error = formula.batch((&[1, 2], &[3]), &mut out).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), out),
        ("`input 2` has length 1, but `input 1` has length 2", [7; 2])
    );
    assert_eq!(formula.batch((&[1], &[3]), &mut out).unwrap_err().column(), "out");
}

#[test]
fn a_formula_can_be_shared_even_if_its_sheet_cannot() {
    let formula: Formula<Ledger, i64> = "gold - tithe".parse().unwrap();
    let (copy, ledger) = (formula.clone(), || Ledger { gold: 50, reads: Cell::new(0) });
    assert_eq!(allocations(|| drop(formula.clone())), 0);
    assert_eq!(std::thread::spawn(move || copy.eval(&ledger())).join().unwrap(), 45);
    let shared =
        std::thread::scope(|scope| scope.spawn(|| formula.explain(&ledger()).value()).join());
    assert_eq!(shared.unwrap(), 45);
}

#[test]
fn a_tuned_value_reaches_a_formula_that_is_already_loaded() {
    stat! { tunable LOADED_TOLL: i32 in 0..=99 = 3; }
    let signature =
        Library::new().lend::<LOADED_TOLL>().signature::<i32, i32>(["miles in 0..=9"]).unwrap();
    let formula = signature.parse("miles * LOADED_TOLL").unwrap();
    assert_eq!(formula.eval(2), 6);
    statblock::tuning::set("LOADED_TOLL", 10).unwrap();
    assert_eq!(formula.eval(2), 20);
}

#[forbid(deprecated)]
mod retired {
    statblock::stat! {
        #[deprecated]
        pub fn old_hit(rng: &mut impl statblock::Roller, bonus: i32 in 0..=9, runes: &[i32]) -> i32 = 1d6 + bonus + runes.len();
    }
}

#[test]
fn a_deprecated_rule_can_still_be_lent() {
    let signature = Library::new()
        .lend::<retired::old_hit>()
        .signature::<(Hero, AnyRoller), i32>(["self", "rng"]);
    let formula = signature.unwrap().parse("old_hit(rng, 50, kills)").unwrap();
    assert_eq!(formula.eval((&hero(), &mut Replay::new([4]))), 4 + 9 + 3);
}

mod ranks {
    use statblock::prelude::*;

    stat! {
        pub struct Host { pub banners: i32 = 4 }

        #[derive(Default)]
        pub struct Squire { pub modifiers: Modifiers<SquireGroup, 4> }

        impl Squire {
            readable zeal(host);

            group favor: i32 = sum;

            pub fn zeal(&self, host: &Host) -> i32 = 10 + host.banners;
        }
    }

    stat! {
        use Host;
        use Squire;

        pub fn imported_favor(squire: &Squire, host: &Host) -> i32 = squire.favor;
    }
}

#[test]
fn a_modifier_scales_by_a_stat_that_takes_another_sheet() {
    use ranks::*;
    let (mut squire, host) = (Squire::default(), Host::default());
    squire.modifiers.add(Modifier::new(SquireGroup::Favor, 3).per(SquireStat::Zeal, 7)).unwrap();
    let signature = Library::new().signature::<(Squire, Host), i32>(["self", "host"]).unwrap();
    assert_eq!(signature.parse("favor").unwrap().eval((&squire, &host)), 6);
    assert_eq!(imported_favor(&squire, &host), 6);
}
