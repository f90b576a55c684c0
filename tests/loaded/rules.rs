//! Texts of several items.

use statblock::{Replay, Value};
use statblock_formula::{AnyRoller, Library, Rules};

use crate::counting::allocations;
use crate::game::*;

pub const MOD: &str = r#"
// A comment, /* and another */
#![exact_division]

/* Comments /* nest. */ */
#[derive(Clone, Copy)]
pub enum Rarity { Common, #[alias = "Uncommon"] Rare, VeryRare }

table Trap { damage: Dice, depth: Option<i32>, rings: &'static [u8], fn bonus(level: u8) -> i32 } = {
    Pit { damage: 2d6, depth: 10, rings: [1, 2, 3], bonus: level * 2 },
    Dart { damage: 1d4 + 1, rings: [], bonus: 7 },
};

impl Rarity {
    fn factor(self) -> Decimal = match self { Common => 1, Rare => 1.5, VeryRare => 2.25 };
}

const BASE: i32 = 100;
const BEST: Rarity = VeryRare;

fn tiers(level: i32) { veteran: when level >= 20 => add_percent 15%; }

/// What it sells for.
pub const fn half(x: i32) -> Decimal = x / 2;
fn price(rarity: Rarity, level: i32) -> i32 { base "Base × rarity.factor"; apply tiers(level); }
fn next(rarity: Rarity) -> Option<Rarity>= match rarity { Common => Some(Rare), Rare => Some(BEST), _ => None };
fn cost(owned: i32 in 0..=250) -> i64 = 10 * 1.15 ^ owned;
fn depth(trap: Trap) -> i32 = trap.depth.unwrap_or(0) + sum(ring in trap.rings, ring) + trap.bonus(4);
fn spring(trap: Trap, rng: &mut impl Roller, extra: Option<i8>) -> i32 = roll(trap.damage) + extra.unwrap_or(0);
"#;

fn call(rules: &Rules, name: &str, arguments: &[Value]) -> Value {
    rules.get(name).unwrap().call(arguments).unwrap()
}

#[test]
fn a_text_holds_rules_sets_enums_tables_and_constants() {
    let rules: Rules = MOD.parse().unwrap();
    assert!(
        rules
            .iter()
            .map(|rule| rule.name())
            .eq(["half", "price", "next", "cost", "depth", "spring"])
    );
    assert!(rules.get("price").unwrap().parameters().eq([("rarity", "Rarity"), ("level", "i32")]));
    assert!(
        rules.get("tiers").is_none()
            && rules.get("factor").is_none()
            && rules.constant("half").is_none()
    );
    assert_eq!(
        [rules.constant("BASE"), rules.constant("BEST")],
        [Some(100.into()), Some("VeryRare".into())]
    );

    assert_eq!(call(&rules, "half", &[5.into()]), 2.5);
    assert_eq!(call(&rules, "price", &["Common".into(), 20.into()]), 115);
    assert_eq!(call(&rules, "price", &["Uncommon".into(), 1.into()]), 150);
    assert_eq!(call(&rules, "price", &["very_rare".into(), 1.into()]), 225);
    assert_eq!(call(&rules, "next", &["Rare".into()]), "VeryRare");
    assert!(call(&rules, "next", &["VeryRare".into()]).is_none());
    assert_eq!(
        [call(&rules, "depth", &["Pit".into()]), call(&rules, "depth", &["Dart".into()])],
        [24, 7]
    );

    let spring = rules.get("spring").unwrap();
    assert_eq!(spring.roll(&mut Replay::new([6, 5]), &["Pit".into(), Value::NONE]).unwrap(), 11);
    assert_eq!(spring.roll(&mut Replay::new([3]), &["Dart".into(), (-1).into()]).unwrap(), 3);
}

#[test]
fn a_rule_goes_as_far_as_a_progression() {
    // floor(10 × 23^250 / 20^250), from Python's integers.
    let rules: Rules = MOD.parse().unwrap();
    assert_eq!(
        [call(&rules, "cost", &[10.into()]), call(&rules, "cost", &[250.into()])],
        [40_i64, 14_943_767_030_632_528]
    );
}

#[test]
fn a_call_does_not_allocate() {
    let rules: Rules = MOD.parse().unwrap();
    assert_eq!(
        allocations(|| assert_eq!(call(&rules, "price", &["very_rare".into(), 1.into()]), 225)),
        0
    );
}

#[test]
fn a_wrong_call_says_why() {
    let rules: Rules = MOD.parse().unwrap();
    let error = |name, arguments: &[Value]| {
        rules.get(name).unwrap().call(arguments).unwrap_err().to_string()
    };
    assert_eq!(error("half", &[]), "`half` takes 1 argument, but was given 0");
    assert_eq!(error("half", &[1.5.into()]), "`x` of `half` is an `i32`, so it cannot be 1.5");
    assert_eq!(error("half", &[Value::NONE]), "`x` of `half` is an `i32`, so it cannot be None");
    assert_eq!(
        error("next", &["Epic".into()]),
        "`rarity` of `next` is a `Rarity`, so it cannot be \"Epic\""
    );
    assert_eq!(error("spring", &["Pit".into(), 1.into()]), "`spring` rolls, so it needs a roller");
}

#[test]
fn a_rule_with_the_games_types_is_checked_once() {
    let text = "fn duel(rng: &mut impl Roller, a: &Hero, kills: &[i32], with: Weapon) -> i32 =
        a.level + total(kills) + roll(with.dice);";
    let rules = library().rules(text).unwrap();
    let duel = rules.get("duel").unwrap();
    let typed = duel.typed::<(AnyRoller, Hero, [i32; 2], Weapon), i32>().unwrap();
    assert_eq!(typed.eval((&mut Replay::new([3]), &hero(), &[100, 200], Weapon::Dagger)), 323);

    assert_eq!(
        duel.typed::<(AnyRoller, Item, Vec<i32>, Weapon), i32>().unwrap_err().to_string(),
        "the game needs `fn duel(&mut impl Roller, &Item, Vec<i32>, Weapon) -> i32`, but this is \
         `fn duel(rng: &mut impl Roller, a: &Hero, kills: &[i32], with: Weapon) -> i32`"
    );
    assert!(duel.typed::<(AnyRoller, Hero, Vec<i64>, Weapon), i32>().is_err());
    assert!(duel.typed::<(AnyRoller, Hero, Vec<i32>, Element), i32>().is_err());
    assert!(duel.typed::<(AnyRoller, Hero, Vec<i32>, Weapon), Option<i32>>().is_err());
    assert!(duel.typed::<(AnyRoller, Hero, Vec<i32>), i32>().is_err());
    let error = duel.roll(&mut Replay::new([]), &[1.into(), 1.into(), 1.into()]).unwrap_err();
    assert!(error.to_string().starts_with("`a` of `duel` is a `&Hero`, which no `Value` holds"));
}

#[test]
fn a_texts_own_item_wins_over_a_lent_one() {
    let text = "const CAP: i32 = 1; enum Element { Wood } fn mitigated(hero: &Hero) -> i32 = CAP + hero.resistance[Ice];";
    let rules = library().rules(text).unwrap();
    assert_eq!(rules.get("mitigated").unwrap().typed::<Hero, i32>().unwrap().eval(&hero()), 11);
}

#[test]
fn a_lent_key_is_given_and_returned_as_itself() {
    let rules = Library::new()
        .lend::<Weapon>()
        .rules("fn of(w: Weapon) -> Option<Element> = w.element;")
        .unwrap();
    assert_eq!(call(&rules, "of", &[Weapon::Brand.into()]), Element::Fire);
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    for text in [
        format!("\u{feff}{}", MOD.replace('\n', "\r\n")),
        MOD.replace('\n', "\r"),
        MOD.replace("    ", "\u{a0}\t"),
    ] {
        assert_eq!(call(&text.parse().unwrap(), "price", &["Rare".into(), 20.into()]), 172);
    }
    assert_eq!("".parse::<Rules>().unwrap().iter().count(), 0);
}
