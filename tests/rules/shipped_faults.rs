//! Faults that games have shipped. A stat defined by itself is in `tests/ui`.

use statblock::prelude::*;

use crate::table;

stat! {
    fn ability_modifier(score: i32) -> i32 = div_floor(score - 10, 2);

    fn left_to_right(a: i32, b: i32) -> i32 = a + b - a + b;
    fn left_to_right_constant() -> i32 = "2 + 8 - 2 + 8";
    fn dividing(a: i32) -> i32 = a / 4 / 2 * 3;

    fn raised(x: i32) -> i32 = x * 1.15;
    fn lowered(x: i32) -> i32 = x * 0.7;
    fn product_of(a: Decimal, b: Decimal, c: Decimal, d: Decimal) -> i32 = a * b * c * d;
    fn compounded(x: i32) -> i32 { multiplier 1.4; base x; multiplier 2.5; multiplier 1.2; }

    fn reduced(x: i32, a: Decimal, b: Decimal) -> i32 { base x; sub_percent a; sub_percent b; }
    fn there_and_back(x: i32) -> i32 = x * 100 / 100;
    fn there_and_back_wide(x: i64, y: i64 in 1..) -> i64 = x * y * y / y / y;

    fn flat_first() -> i32 { base 100; flat 20; add_percent 50%; }
    fn percent_first() -> i32 { add_percent 50%; flat 20; base 100; }

    struct Pool { health: i32 in 0..=max_health, max_health: i32 }
    impl Pool { fn current(&self) -> i32 = health; }

    fn payout(base: f64, modifier_group_id_1: f64, modifier_group_id_2: f64) -> f64 =
        "base * 4 + ( modifierGroupId1 * modifierGroupId2 )";
    fn ranked(base: f64, a: f64, b: f64, c: f64) -> f64 =
        base * product(i in 0..3, 1 + lookup(i, [a, b, c]) * exp(-((i / 2.67) ^ 2)));
}

#[test]
fn a_rule_that_floors_does_not_truncate() {
    table!(ability_modifier: 9 => -1; 7 => -2; 1 => -5; 10 => 0; 11 => 0; 12 => 1);
}

#[test]
fn operators_group_from_the_left() {
    assert_eq!((left_to_right(2, 8), left_to_right_constant()), (16, 16));
    assert_eq!(dividing(100), 36);
}

#[test]
fn no_result_falls_just_under_a_whole_number() {
    assert_eq!((raised(100), lowered(90), compounded(15)), (115, 63, 63));
    let factors = ["15", "2.5", "1.2", "1.4"].map(crate::dec);
    for order in (0..256).map(|n| [n % 4, n / 4 % 4, n / 16 % 4, n / 64]) {
        if (0..4).all(|factor| order.contains(&factor)) {
            let [a, b, c, d] = order.map(|position| factors[position]);
            assert_eq!(product_of(a, b, c, d), 63);
        }
    }
    for x in -100_000..=100_000 {
        assert_eq!((raised(x), lowered(x)), (x * 115 / 100, x * 7 / 10));
    }
}

#[test]
fn reductions_past_everything_stop_at_zero() {
    assert_eq!(reduced(100, crate::dec("75%"), crate::dec("30%")), 0);
    assert_eq!(reduced(-100, crate::dec("75%"), crate::dec("30%")), 0);
}

#[test]
fn nothing_overflows_on_the_way() {
    for x in [2_000_000_000, i32::MAX, i32::MIN] {
        assert_eq!(there_and_back(x), x);
    }
    table!(there_and_back_wide: i64::MIN, i64::MAX => i64::MIN; i64::MAX, i64::MAX => i64::MAX; 7, 3 => 7);
}

#[test]
fn the_order_of_statements_does_not_matter() {
    assert_eq!((flat_first(), percent_first()), (180, 180));
}

#[test]
fn health_is_not_held_to_an_old_maximum() {
    let mut pool = Pool { health: 10, max_health: 10 };
    pool.health = 20;
    assert_eq!(pool.current(), 10);
    pool.max_health = 20;
    assert_eq!(pool.current(), 20);
}

#[test]
fn idle_and_ranked_formulas() {
    assert_eq!(payout(10.0, 2.0 + 3.0, 2.0 * 4.0), 80.0);
    assert_eq!(format!("{:.2}", ranked(93.75, 0.6, 0.6, 0.3375)), "272.17");
}
