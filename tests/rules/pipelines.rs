//! Each kind of pipeline statement.

use statblock::prelude::*;

use crate::{dec, table};

#[test]
fn the_last_base_and_override_that_hold_win() {
    stat! {
        fn rule(x: i32) -> i32 {
            base 1;
            when x > 0 => base 10;
            when x > 5 => base 20;
            flat 1;
            when x > 10 => override 500;
            when x > 20 => override 7;
            clamp ..=100;
        }
        fn empty() -> i32 {}
    }
    table!(rule: 0 => 2; 1 => 11; 6 => 21; 11 => 100; 21 => 7);
    assert_eq!(empty(), 0);
}

#[test]
fn a_stored_value_comes_after_the_steps_and_survives_require() {
    stat! {
        fn healed(health: i32, potion: i32) -> i32 { add_to health; base potion; multiplier 1.5; require potion > 0; clamp ..=100; }
        fn hurt(health: i32, hit: i32) -> i32 { let left = health; base hit; sub_percent 50%; subtract_from left; clamp 0..; }
    }
    table!(healed: 10, 5 => 17; 99, 5 => 100; 150, 0 => 150);
    table!(hurt: 10, 5 => 7; 10, 50 => 0);
}

#[test]
fn clamps_apply_in_written_order() {
    stat! {
        fn low_then_high(x: i32) -> i32 { base x; clamp 10..; clamp ..=5; }
        fn high_then_low(x: i32, cursed: bool) -> i32 { base x; clamp ..=5; when !cursed => clamp 10..; }
    }
    table!(low_then_high: 7 => 5);
    table!(high_then_low: 7, false => 10; 7, true => 5);
}

#[test]
fn steps_with_every_clause() {
    stat! {
        fn limited(x: i32) -> i32 { every 5 of x above 10 up_to 4 times => flat 1; }
        fn compounding(x: i32, armed: bool) -> Decimal { base 100; when armed every 10 of x up_to 3 times => multiplier 1.1; }
        fn unbounded(x: i32) -> f64 { base 1; every 1 of x => multiplier 2; }
        fn named(x: i32, size: i32 in 1..) -> i32 { every size of x => flat 1; every (size * 2) of x => post_flat 100; }
        fn fractional(x: Decimal, y: f64) -> i32 { every 0.25 of x => flat 1; every 0.5 of y => flat 100; }
        fn missing(health: i32 in 0..=cap, cap: i32 in 1..) -> i32 { every (10% of cap) of cap - health => flat 1; }
        fn infinite(x: i32, amount: f64) -> f64 { base 1; every 5 of x => flat amount; }
    }
    table!(limited: 14 => 0; 15 => 1; 30 => 4; i32::MAX => 4; i32::MIN => 0);
    table!(compounding: 29, true => dec("121"); 99, true => dec("133.1"); 99, false => dec("100"));
    table!(unbounded: 10 => 1024.0; -3 => 1.0);
    table!(named: 13, 3 => 204);
    table!(fractional: dec("1.2"), 1.2 => 204; dec("0"), f64::NAN => 0);
    table!(missing: 35, 50 => 3);
    table!(infinite: 4, f64::INFINITY => 1.0);
}

#[test]
fn let_keeps_a_value_exact_and_can_be_shadowed() {
    stat! { fn rule(x: i32) -> i32 { let third = ratio(x, 3); let third = third * 3; let x = 1; base third + x; } }
    table!(rule: 10 => 11);
}

#[test]
fn round_replaces_toward_zero() {
    stat! {
        fn down(x: i32) -> i32 { base x * 0.5; round floor; }
        fn up(x: i32) -> i32 { base x * 0.5; round ceil; }
        fn near(x: i32) -> i32 { base x * 0.5; round nearest; }
        fn even(x: i32) -> i32 { round even; base x * 0.5; }
        fn millionths(x: i32) -> Decimal { base ratio(x, 3); round nearest; }
    }
    assert_eq!([down, up, near, even].map(|rule| rule(5)), [2, 3, 3, 2]);
    assert_eq!([down, up, near, even].map(|rule| rule(-5)), [-3, -2, -3, -2]);
    table!(millionths: 2 => dec("0.666667"));
}

#[test]
fn every_word_is_contextual() {
    stat! {
        #[allow(clippy::too_many_arguments)]
        fn rule(base: i32, min: i32, first: i32, when: i32, every: i32, of: i32, times: i32, above: i32, round: i32) -> i32 {
            base base + min(min, first);
            first: when when > 0 => flat round;
            every 2 of every above above up_to times times => flat of;
        }
    }
    assert_eq!(rule(1, 20, 30, 1, 9, 1000, 2, 1, 400), 2421);
}
