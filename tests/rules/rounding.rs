use statblock::prelude::*;

use crate::{dec, table};

stat! {
    pub fn half_down(x: Decimal) -> i32 = round_half_down(x);
    pub fn half_down_float(x: f64) -> f64 = round_half_down(x);
    pub fn half_down_over(a: i32, b: i32 in 1..) -> i32 { base ratio(a, b); round half_down; }
    pub fn fives(x: Decimal) -> i32 = round(x, to: 5);
    pub fn cents() -> Decimal = floor(ratio(2, 3), to: 0.01);
    pub fn float_cents(x: f64) -> f64 = round(x, to: 0.01);
    pub fn up_to_step(x: i32, step: i32 in 1..=100) -> i32 = ceil(x, to: step);
}

#[test]
fn halves_go_toward_zero() {
    table!(half_down: dec("2.5") => 2; dec("2.51") => 3; dec("-2.5") => -2; dec("-2.51") => -3);
    table!(half_down_float: 2.5 => 2.0; 2.51 => 3.0; -2.5 => -2.0; 3.5 => 3.0);
    table!(half_down_over: 5, 2 => 2; 5, 3 => 2; 4, 3 => 1; -7, 2 => -3; -5, 3 => -2; i32::MIN, 1 => i32::MIN);
}

#[test]
fn rounding_to_a_step() {
    table!(fives: dec("12") => 10; dec("12.5") => 15; dec("-13") => -15);
    assert_eq!(cents(), dec("0.66"));
    table!(float_cents: 0.574 => 0.57; 1.149 => 1.15);
    table!(up_to_step: 13, 5 => 15; -13, 5 => -10; 15, 5 => 15);
}

#[test]
fn a_float_that_is_on_the_step_stays_there() {
    stat! {
        fn down(x: f64) -> f64 = floor(x, to: 0.01);
        fn up(x: f64) -> f64 = ceil(x, to: 0.01);
    }
    for cents in -1_000..1_000 {
        let [on, next] = [cents, cents + 1].map(|cents| f64::from(cents) / 100.0);
        assert_eq!([down(on), up(on), down(on + 0.005), up(on + 0.005)], [on, on, on, next]);
    }
}

#[test]
fn a_half_goes_down_over_a_denominator_of_any_width() {
    stat! { fn share(top: u64, bottom: u64 in 1..) -> u64 = round_half_down(ratio(top ^ 3 * 3, bottom ^ 3 * 2)); }
    table!(share: u64::MAX, u64::MAX => 1; u64::MAX, u64::MAX - 1 => 2; 2, 1 => 12; 1, u64::MAX => 0);
}

#[test]
fn a_multiple_of_a_whole_step_is_whole() {
    stat! { fn thirds(x: Decimal) -> Decimal = round(x, to: 5) / 3; }
    table!(thirds: dec("12.4") => dec("3"));
}
