//! Kinds, rounding, ranges, conditions and the built-in functions.

use statblock::prelude::*;

use crate::{dec, table};

#[test]
fn whole_numbers_divide_toward_zero() {
    stat! {
        fn half(x: i32) -> i32 = x / 2;
        fn rest(x: i32, y: i32 in ..=-1) -> i32 = x % y;
        fn tens_rest(x: i32) -> i32 = (x / 10) % 3;
        fn exact_half(x: i32) -> Decimal = x / 2.0;
        fn quotient(x: i32, y: i32 in ..=-1) -> i64 = x / y;
    }
    table!(half: 3 => 1; -3 => -1);
    table!(rest: 7, -3 => 1; -7, -3 => -1; i32::MIN, -1 => 0);
    table!(tens_rest: 59 => 2);
    table!(exact_half: 3 => dec("1.5"));
    table!(quotient: i32::MIN, -1 => 1 << 31);
}

#[test]
fn the_result_is_rounded_once_and_saturates() {
    stat! {
        fn byte(x: i32) -> u8 = x * 1.5;
        fn third(x: i32) -> Decimal = ratio(x, 3);
        fn huge(x: i64) -> Decimal = x;
        fn unsigned(x: u64, y: i8) -> u64 = x + y;
        fn reads_rounded(x: i32) -> Decimal = byte(x) * 1.5;
    }
    table!(byte: 3 => 4; -1 => 0; 171 => 255; i32::MAX => 255);
    table!(third: 2 => dec("0.666666"); -2 => dec("-0.666666"));
    table!(huge: i64::MAX => Decimal::MAX; i64::MIN => Decimal::MIN);
    table!(unsigned: u64::MAX, 1 => u64::MAX; u64::MAX, -1 => u64::MAX - 1; 0, -1 => 0);
    table!(reads_rounded: 3 => dec("6"));
}

#[test]
fn a_value_outside_its_range_is_read_as_the_nearest_bound() {
    stat! {
        fn closed(x: i32 in -5..=5) -> i32 = x;
        fn from(x: Decimal in 0.5..) -> Decimal = x;
        fn up_to(x: u8 in ..=9) -> i32 = x;
        fn pool(x: i32 in lo..=hi, lo: i32, hi: i32) -> i32 = x;
        fn limit(x: i64 in 0..=i32::MAX) -> i64 = x;
    }
    table!(closed: -6 => -5; 0 => 0; i32::MAX => 5);
    table!(from: dec("0.499999") => dec("0.5"); dec("9") => dec("9"));
    table!(up_to: 200 => 9);
    table!(pool: 0, 1, 5 => 1; 9, 1, 5 => 5; 3, 9, 5 => 5);
    table!(limit: i64::MAX => 2_147_483_647);
}

#[test]
fn conditions_settle_divisors() {
    stat! {
        fn unequal(x: i32) -> i32 = if x != 0 { 100 / x } else { -1 };
        fn otherwise(x: i32) -> i32 = if x == 0 { -1 } else if x < 0 { 10 / x } else { 100 / x };
        fn right_of_and(x: i32) -> bool = x > 0 && 100 / x > 10;
        fn right_of_or(x: i32) -> bool = x == 0 || 100 / x > 10;
        fn in_an_arm(x: i32) -> i32 = match x { -1..=1 => 0, _ => 100 / x };
        fn held(x: i32) -> i32 = 100 / max(x, 1);
        fn shifted(x: i32) -> i32 = if x != 3 { 100 / (x - 3) } else { 0 };
        fn positive(x: Decimal) -> Decimal = if x > 0 { 1 / x } else { 0.5 };
        fn outside(x: i32) -> i32 = if x >= -5 && x <= 5 { 0 } else { 100 / x };
        fn under_when(x: i32) -> i32 { base 1; when x != 0 => flat 100 / x; }
        fn under_require(x: i32) -> i32 { let share = 100 / x; base share; require x > 0; }
        fn in_a_tier(x: i32) -> i32 { first { when x == 0 => flat 7; flat 100 / x; } }
    }
    table!(unequal: 0 => -1; -7 => -14);
    table!(otherwise: 0 => -1; -2 => -5; 2 => 50);
    table!(right_of_and: 0 => false; 9 => true; 10 => false);
    table!(right_of_or: 0 => true; 10 => false);
    table!(in_an_arm: 0 => 0; 2 => 50; -2 => -50);
    table!(held: -4 => 100; 4 => 25);
    table!(shifted: 3 => 0; 5 => 50);
    table!(positive: dec("0") => dec("0.5"); dec("0.000001") => dec("1000000"); dec("-4") => dec("0.5"));
    table!(outside: 0 => 0; -10 => -10);
    table!(under_when: 0 => 1; 4 => 26);
    table!(under_require: 0 => 0; 4 => 25);
    table!(in_a_tier: 0 => 7; 4 => 25);
}

#[test]
fn powers() {
    stat! {
        fn cube(x: i32) -> i64 = x ^ 3;
        fn tower() -> i32 = 2 ^ 3 ^ 2;
        fn either(x: i8, n: u8 in 0..=9) -> i64 = x ^ n;
        fn growth(n: i32 in -3..=40) -> Decimal = 100 * 1.15 ^ n;
        fn inverse(x: Decimal in 0.5..=4, n: i32 in -2..=2) -> Decimal = x ^ n;
        fn alternating(n: u64) -> i32 = (-1) ^ n;
        fn root(x: i32) -> f64 = x ^ 0.5;
        fn idle(cost: f64, owned: i32) -> f64 = cost * 1.5 ^ owned;
        fn constant_is_exact() -> f64 = 100 * 1.15 ^ 2;
    }
    table!(cube: -1000 => -1_000_000_000; i32::MAX => i64::MAX);
    assert_eq!(tower(), 512);
    table!(either: 0, 0 => 1; -2, 9 => -512; 10, 9 => 1_000_000_000);
    table!(growth: 2 => dec("132.25"); 0 => dec("100"); -1 => dec("86.956521"));
    table!(inverse: dec("0.5"), -2 => dec("4"); dec("3"), -1 => dec("0.333333"); dec("1.5"), 2 => dec("2.25"));
    table!(alternating: 0 => 1; 1 => -1; u64::MAX => -1; u64::MAX - 1 => 1);
    table!(root: 49 => 7.0);
    table!(idle: 2.0, 3 => 6.75; 1.0, i32::MAX => f64::INFINITY);
    assert_eq!(constant_is_exact(), 132.25);
}

#[test]
fn rounding_functions() {
    stat! {
        fn down(x: Decimal) -> i32 = floor(x);
        fn up(x: Decimal) -> i32 = ceil(x);
        fn inward(x: Decimal) -> i32 = trunc(x);
        fn near(x: Decimal) -> i32 = round(x);
        fn even(x: Decimal) -> i32 = round_even(x);
    }
    for (x, expected) in [
        ("2.5", [2, 3, 2, 3, 2]),
        ("3.5", [3, 4, 3, 4, 4]),
        ("-2.5", [-3, -2, -2, -3, -2]),
        ("-3.5", [-4, -3, -3, -4, -4]),
        ("-0.499999", [-1, 0, 0, 0, 0]),
        ("7", [7; 5]),
    ] {
        assert_eq!([down, up, inward, near, even].map(|rule| rule(dec(x))), expected, "{x}");
    }
}

#[test]
fn other_functions() {
    stat! {
        fn floored(a: i32, b: i32) -> i32 = if b != 0 { div_floor(a, b) * 100 + div_ceil(a, b) * 10 + mod_floor(a, b) } else { 0 };
        fn root(x: i64) -> i64 = isqrt(x);
        fn size(x: i32) -> i64 = abs(x) * sign(x) + abs(x);
        fn middle(a: i32, b: i32, c: Decimal) -> Decimal = max(a, b, c) + min(a, b, c);
        fn between(x: i32, lo: i32, hi: i32) -> i32 = clamp(x, lo, hi);
        fn counted(flag: bool, x: f64) -> i64 = int(flag) + int(x);
        fn share(x: i32) -> Decimal = 50% of 25% of x + 10 %;
    }
    table!(floored: 7, 2 => 341; -7, 2 => -429; 7, -2 => -431; -7, -2 => 339);
    table!(root: -4 => 0; 24 => 4; 25 => 5; i64::MAX => 3_037_000_499);
    table!(size: i32::MIN => 0; 4 => 8; 0 => 0);
    table!(middle: 1, 5, dec("0.5") => dec("5.5"));
    table!(between: 9, 1, 5 => 5; 0, 7, 5 => 5);
    table!(counted: true, -2.9 => -1; false, 1e300 => i64::MAX; true, f64::NAN => 1);
    table!(share: 80 => dec("10.1"));
}

#[test]
fn sums_and_products() {
    stat! {
        fn triangle(n: i32 in -5..=1000) -> i32 = sum(k in 1..=n, k);
        fn factorial(n: u8 in 0..=20) -> u64 = product(k in 1..=n, k);
        fn harmonic(n: i32 in 0..=30) -> Decimal = sum(k in 0..n, ratio(1, k + 1));
        fn grid(n: i32 in 0..=50) -> i32 = sum(a in 0..n, sum(b in 0..=a, a - b));
        fn window(start: i32, n: i32 in 0..=10) -> i64 = sum(k in start..start + n, k);
        fn shrinking(n: i32 in 0..=20) -> Decimal = product(k in 1..=n, ratio(k, k + 1));
        fn constant() -> Decimal = sum(k in 1..=1000, ratio(1, k));
    }
    table!(triangle: -5 => 0; 0 => 0; 100 => 5050);
    table!(factorial: 0 => 1; 20 => 2_432_902_008_176_640_000);
    table!(harmonic: 0 => dec("0"); 4 => dec("2.083333"); 30 => dec("3.994987"));
    table!(grid: 4 => 10);
    table!(window: i32::MAX, 2 => 2 * i64::from(i32::MAX) + 1; -1, 3 => 0);
    table!(shrinking: 0 => dec("1"); 19 => dec("0.05"));
    assert_eq!(constant(), dec("7.48547"));
}

#[test]
fn matches() {
    #[derive(Clone, Copy)]
    enum Size {
        Small,
        Large,
        Custom(#[expect(dead_code)] u8),
    }
    stat! {
        fn band(x: i32) -> i32 = match x { ..=5 => 1, 6..=10 | 12 => x, 20..30 => 3, _ => -1 };
        fn only_its_range(x: i32 in 1..=3) -> Decimal = match x { 1 => 0.5, 2 | 3 => 2 };
        fn remainder(x: u32) -> bool = match x % 3 { 0 => true, 1 => false, 2 => x > 5 };
        fn reach(size: Size) -> i32 = match size { Size::Small => 1, Large => 3, _ => 2 };
        fn spellings(size: Size) -> i32 = int(size == Size::Large) + int(Large == size) + int(size == "Large") + 10 * int(size != Large);
    }
    table!(band: i32::MIN => 1; 5 => 1; 6 => 6; 11 => -1; 12 => 12; 29 => 3; 30 => -1);
    table!(only_its_range: -9 => dec("0.5"); 9 => dec("2"));
    table!(remainder: 3 => true; 4 => false; 5 => false; 8 => true);
    table!(reach: Size::Small => 1; Size::Large => 3; Size::Custom(1) => 2);
    table!(spellings: Size::Large => 3; Size::Small => 10);
}

#[test]
fn arrays_hold_their_index_and_their_items() {
    const SLOTS: usize = 3;
    stat! {
        fn pick(levels: [i32; SLOTS] in 0..=9, i: i64) -> i32 = levels[i];
        fn total(values: [i32; SLOTS]) -> i32 = sum(i in 0..3, values[i]);
        fn held_total(levels: [i32; SLOTS] in 0..=9) -> i32 = total(levels);
        fn flagged(flags: [bool; 2], weights: [Decimal; 2]) -> Decimal = if flags[1] { weights[1] } else { weights[0] };
    }
    table!(pick: [1, 2, 30], -1 => 1; [1, 2, 30], 1 => 2; [1, 2, 30], i64::MAX => 9);
    table!(held_total: [-1, 2, 30] => 11);
    table!(flagged: [false, true], [dec("1"), dec("1.5")] => dec("1.5"));
}

#[test]
fn const_rules_run_at_compile_time() {
    const fn double(x: i32) -> i32 {
        x * 2
    }
    stat! {
        extern const fn double(i32) -> i32;
        const fn wide(a: i64, b: i64 in 1..) -> i64 = ratio(a * a * a, b * b);
        const fn mixed(x: f64, d: Decimal) -> Decimal { base floor(x) * 2 + d; every 2 of double(2) => flat 1; }
        struct Frame { size: i32 in 0..=cap }
        impl Frame {
            const fn cap(&self) -> i32 = 10;
            const fn area(&self) -> i32 = sum(row in 0..size, size);
        }
    }
    const WIDE: i64 = wide(i64::MAX, i64::MAX);
    const MIXED: Decimal = mixed(2.5, Decimal::from_millionths(250_000));
    const AREA: i32 = Frame { size: 99 }.area();
    assert_eq!((WIDE, MIXED, AREA), (i64::MAX, dec("6.25"), 100));
}
