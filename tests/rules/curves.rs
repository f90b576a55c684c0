//! Pathfinder's rank progressions, with the values of BlueprintCore's `ContextRankConfig`.

use statblock::prelude::*;

use crate::{dec, table};

macro_rules! cases {
    ($($name:ident($x:ident) = $formula:tt: $($input:literal => $expected:literal),+;)+) => {$(
        #[test]
        fn $name() {
            progression! { fn curve($x: i32) -> i32 = $formula; }
            table!(curve: $($input => $expected);+);
        }
    )+};
}

cases! {
    custom(x) = (custom(x, [5 => 1, 10 => 2, 13 => 4, 18 => 6])):
        1 => 1, 5 => 1, 6 => 2, 10 => 2, 11 => 4, 13 => 4, 14 => 6, 99 => 6;
    linear_stops_at_forty(x) = (linear(x, 2, 1)): 0 => 0, 1 => 3, 40 => 81, 41 => 81;
    linear_with_start(x) = (linear(x, 0.75, 1, start: 4)): 3 => 0, 4 => 4, 7 => 6;
    linear_with_everything(x) =
        (linear(x, 0.75, 0.25, start: 4, max_base: 20, before_start: 1, min: 4, max: 12)):
        3 => 1, 4 => 4, 6 => 4, 7 => 5, 8 => 6, 10 => 7, 11 => 8, 12 => 9, 14 => 10, 15 => 11,
        16 => 12, 30 => 12;
    linear_falling(x) = (linear(x, -0.5, 2)): 5 => 0, 6 => -1, 20 => -8;
    linear_is_exact(x) = (linear(x, 0.7, 0.3)): 31 => 22;
    start_plus_div_step(x) = (min(start_plus_div_step(x, 4, 2), 5)): 5 => 1, 6 => 2, 18 => 5, 40 => 5;
    delayed_start(x) = (min(start_plus_div_step(x, 4, 7, delay_start: true), 4)): 6 => 0, 7 => 1, 19 => 4;
    negative_start(x) = (start_plus_div_step(x, 2, start: -2)): 1 => 2, 20 => 12;
    double_steps(x) = (start_plus_double_div_step(x, 8)): 7 => 1, 8 => 3, 16 => 5;
    clamped_div2(x) = (clamp(div2(x), 1, 6)): 1 => 1, 7 => 3, 20 => 6;
    div2_keeps_a_negative_bonus(x) = (div2(x, bonus: -2)): 10 => 3, -3 => -3;
    one_plus_div2(x) = (one_plus_div2(x)): 0 => 1, 2 => 1, 3 => 2, 19 => 10;
    half_more(x) = (half_more(x)): 3 => 4, -3 => -4;
    double_plus_bonus(x) = (bonus_value(x, 1, double: true)): 4 => 9;
    bonus_value(x) = (bonus_value(x, 3)): 4 => 7;
    div_step(x) = (div_step(divisor: 3, x: x)): 8 => 2, 9 => 3, -8 => -2;
    multiply_by(x) = (multiply_by(x, 3)): 4 => 12, -1 => -3;
    as_is(x) = x: 7 => 7;
    thresholds(x) = (thresholds(x, [1 => 11, 5 => 13], below: -1)): 0 => -1, 1 => 11, 4 => 11, 5 => 13, 99 => 13;
    lookup(x) = (lookup(x, [4, 8, 15])): -1 => 4, 0 => 4, 1 => 8, 2 => 15, 3 => 15;
    in_a_string(x) = "Custom(X, [5 => 1, 10 => 2])": 5 => 1, 6 => 2;
}

stat! {
    fn ramp(x: i32) -> Decimal = interpolate(x, [1 => 10, 5 => 20, 8 => 10]);
    fn ramp_between(x: Decimal, top: i32) -> Decimal = interpolate(x, [0.5 => 0, 1.5 => top]);
    fn float_ramp(x: f64) -> f64 = interpolate(x, [0 => 1, 4 => 3]);
    fn chosen(x: i32, a: i32, b: i32) -> i32 = thresholds(x, [1 => a, 5 => a + b, 9 => 7], below: b);
    fn share_band(x: Decimal) -> i32 = custom(x, [25% => 1, 0.5 => 2, 1 => 3]);
    fn float_band(x: f64) -> i32 = custom(x, [0.25 => 1, 0.5 => 2, 1 => 3]);
    fn float_threshold(x: f32) -> f32 = thresholds(x, [0.5 => 1.5, 2 => 4]);
    fn dense(x: i32) -> i32 = thresholds(x, [1 => 3, 2 => 1, 4 => 4, 5 => 1, 7 => 5, 8 => 9, 9 => 2, 12 => 6, 13 => 5, 20 => 3]);
    fn sparse(x: i64) -> i32 = thresholds(x, [
        -1000 => 3, 2 => 1, 400 => 4, 500 => 1, 7000 => 5, 8000 => 9, 90000 => 2, 120000 => 6, 130000 => 5, 5_000_000_000 => 3,
    ]);
}

#[test]
fn interpolation_is_straight_between_points_and_flat_past_the_ends() {
    table!(ramp: -9 => dec("10"); 2 => dec("12.5"); 5 => dec("20"); 6 => dec("16.666666"); 8 => dec("10"); 99 => dec("10"));
    table!(ramp_between: dec("0.75"), 10 => dec("2.5"); dec("9"), -10 => dec("-10"); dec("0"), 10 => dec("0"));
    table!(float_ramp: -1.0 => 1.0; 1.0 => 1.5; 4.0 => 3.0; f64::INFINITY => 3.0);
}

#[test]
fn values_may_be_formulas_and_keys_fractions() {
    table!(chosen: 0, 2, 3 => 3; 1, 2, 3 => 2; 8, 2, 3 => 5; 9, 2, 3 => 7);
    table!(share_band: dec("0.25") => 1; dec("0.250001") => 2; dec("0.5") => 2; dec("7") => 3);
    table!(float_band: 0.25 => 1; 0.25_f64.next_up() => 2; f64::NAN => 3);
    table!(float_threshold: 0.49 => 0.0; 0.5 => 1.5; 2.0 => 4.0; f32::NAN => 0.0);
}

#[test]
fn long_tables_agree_with_a_scan() {
    let values = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3];
    let scan =
        |keys: &[i64], x| keys.iter().rposition(|&key| x >= key).map_or(0, |row| values[row]);
    let keys = [1, 2, 4, 5, 7, 8, 9, 12, 13, 20];
    for x in (-3..25).chain([i32::MIN, i32::MAX]) {
        assert_eq!(dense(x), scan(&keys, x.into()), "{x}");
    }
    let keys = [-1000, 2, 400, 500, 7000, 8000, 90000, 120_000, 130_000, 5_000_000_000];
    for x in keys.iter().flat_map(|key| [key - 1, *key, key + 1]).chain([i64::MIN, i64::MAX]) {
        assert_eq!(sparse(x), scan(&keys, x), "{x}");
    }
}
