//! Formulas with known answers, compiled and loaded.

use statblock::{Decimal, Odds, Roller, Value};
use statblock_formula::{AnyRoller, Library, Rules};

both_ways! {
    fn half_down(x: Decimal) -> i32 = round_half_down(x);
    fn fives(x: Decimal) -> i32 = round(x, to: 5);
    fn hundredths(top: i32) -> Decimal = floor(ratio(top, 3), to: 0.01);
    fn floored(x: i32) -> Decimal { base x; multiplier 1.5; then round floor; multiplier 1.5; }
    fn staged(x: i32) -> Decimal { base x; multiplier 1.5; then; multiplier 1.5; }
    fn compounded(x: i32) -> i32 { base x; add_percent 50%; then; add_percent 50%; }
    fn added(x: i32) -> i32 { base x; add_percent 50%; add_percent 50%; }

    #[exact_division] fn boosted(hit: i32, percent: i32) -> i32 = "hit * (1 + percent / 100)";
    #[exact_division] fn armored(hit: i32, armor: i32 in 0..) -> i32 = "hit * (100 / (100 + armor))";
    #[exact_division] fn missing(hit: i32, hp: i32, cap: i32 in 1..) -> i32 = "hit * (1 - hp / cap)";
    #[exact_division] fn prestige(earned: i64) -> f64 = "150 * sqrt(earned / 10^15)";
    #[exact_division] fn doubling(level: i32) -> Decimal = "round(300 * 2 ^ (level / 8), to: 0.1)";
    #[exact_division] fn halved(hit: i32) -> i32 { base hit / 2; round ceil; }
    fn capped(level: i32) -> i32 = "MIN(Level * 500, 2500)";
    fn digits(x: i32 in 1..) -> i32 = ilog(x, 10);
    fn edge(x: i32 in 0..) -> i32 = floor(x ^ ratio(1, 3));

    fn ability(rng: &mut impl Roller) -> i32 = 4d6kh3;
    fn advantage(rng: &mut impl Roller) -> i32 = 2d20kh1;
    fn disadvantage(rng: &mut impl Roller) -> i32 = 2d20kl1;
    fn fireball(rng: &mut impl Roller) -> i32 = 8d6;
    fn greatsword(rng: &mut impl Roller) -> i32 = dice(2, 6, reroll_once: 2);
    fn exploding(rng: &mut impl Roller) -> i32 = dice(1, 6, explode: 3);
    fn handful(rng: &mut impl Roller) -> i32 = 100d6;
    fn percentile(rng: &mut impl Roller) -> i32 = roll(1d100);
    fn attack(rng: &mut impl Roller) -> i32 {
        let natural = 2d20kh1;
        require natural == 20 || natural > 1 && natural + 7 >= 15;
        base 1d8 + 4;
        when natural == 20 => flat 1d8;
    }
}

fn exact(text: &str) -> Decimal {
    text.parse().unwrap()
}

#[test]
fn each_formula_gives_its_value_both_ways() {
    let rules: Rules = TEXT.parse().unwrap();
    macro_rules! check {
        ($($rule:ident($($argument:expr),*) = $expected:expr;)*) => {$(
            let loaded = rules.get(stringify!($rule)).unwrap().call(&[$($argument.into()),*]).unwrap();
            assert_eq!([Value::from($rule($($argument),*)), loaded], [$expected; 2], stringify!($rule));
        )*};
    }
    check! {
        half_down(exact("2.5")) = 2;
        half_down(exact("2.51")) = 3;
        half_down(exact("-2.5")) = -2;
        fives(exact("12")) = 10;
        fives(exact("12.5")) = 15;
        fives(exact("-13")) = -15;
        hundredths(2) = exact("0.66");
        floored(7) = 15;
        staged(7) = exact("15.75");
        compounded(100) = 225;
        added(100) = 200;
        boosted(80, 25) = 100;
        armored(90, 50) = 60;
        missing(80, 25, 100) = 60;
        prestige(250_000_000_000_000_i64) = 75;
        doubling(7) = exact("550.2");
        halved(5) = 3;
        capped(7) = 2500;
        digits(1000) = 3;
    }
    for side in 1..=1000 {
        check!(edge(side * side * side) = side;);
    }
}

#[test]
fn each_roll_has_its_odds_both_ways() {
    let rules: Rules = TEXT.parse().unwrap();
    for (name, compiled, ends, mean) in [
        ("ability", ability::odds(), (3, 18), 15869.0 / 1296.0),
        ("advantage", advantage::odds(), (1, 20), 553.0 / 40.0),
        ("disadvantage", disadvantage::odds(), (1, 20), 287.0 / 40.0),
        ("fireball", fireball::odds(), (8, 48), 28.0),
        ("greatsword", greatsword::odds(), (2, 12), 25.0 / 3.0),
        ("exploding", exploding::odds(), (1, 24), 1813.0 / 432.0),
        ("handful", handful::odds(), (100, 600), 350.0),
        ("percentile", percentile::odds(), (1, 100), 50.5),
        ("attack", attack::odds(), (0, 20), 3159.0 / 400.0),
    ] {
        let rule = rules.get(name).unwrap().typed::<AnyRoller, i32>().unwrap();
        for odds in [compiled.unwrap(), Odds::of(|rng| rule.eval(rng)).unwrap()] {
            assert_eq!((odds.min(), odds.max()), ends, "{name}");
            assert!((odds.mean() / mean - 1.0).abs() < 1e-12, "{name}");
        }
    }
}

#[test]
fn a_pasted_formula_is_warned_of_or_divided_exactly() {
    let signature =
        |library: Library| library.signature::<(i32, i32), i32>(["hit", "percent"]).unwrap();
    let text = "hit * (1 + percent / 100)";
    assert_eq!(signature(Library::new().exact_division()).parse(text).unwrap().eval((80, 25)), 100);
    assert!(signature(Library::new()).parse(text).unwrap().warnings().is_empty());
    for (text, lint) in [
        (text, "whole_quotient"),
        ("MIN(hit * 500, 2,500)", "thousands_separator"),
        ("{ base min(hit * 500, 2,500); }", "thousands_separator"),
        ("floor(ln(hit) / ln(10))", "inexact_logarithm"),
    ] {
        let formula = signature(Library::new().strict()).parse(text).unwrap();
        assert!(formula.warnings().iter().map(|warning| warning.lint()).eq([Some(lint)]), "{text}");
    }
}
