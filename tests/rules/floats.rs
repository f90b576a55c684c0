//! Floats: written order, precision, NaN, zeros, and conversions.

use statblock::prelude::*;

use crate::{dec, table};

#[test]
fn operations_keep_their_written_order_and_precision() {
    stat! {
        fn left(a: f64, b: f64, c: f64) -> f64 = a + b + c;
        fn unfused(a: f64, b: f64, c: f64) -> f64 = a * b + c;
        fn single(a: f32, n: i32) -> f64 = a * 0.1 + n;
        fn mixed(a: f32, b: f64) -> f64 = a * 0.1 + b;
        fn exact_first(a: f64) -> f64 = 100 * 1.15 + a;
    }
    assert_eq!(left(1e16, 1.0, 1.0), 1e16);
    assert_eq!(unfused(0.1, 10.0, -1.0), 0.0);
    assert_eq!(single(3.3, 1), f64::from(3.3_f32 * 0.1 + 1.0));
    assert_eq!(mixed(3.3, 1.0), f64::from(3.3_f32 * 0.1) + 1.0);
    assert_eq!(exact_first(0.0), 115.0);
}

#[test]
fn alternatives_meet_in_the_widest_float() {
    stat! {
        fn least(a: f32, b: f64) -> f64 = min(0.1, a, b);
        fn held(a: f32, b: f64) -> f64 = clamp(0.1, a - 9, b);
        fn raised(a: f32, b: f64) -> f64 = clamp(a - 9, 0.1, b);
        fn chosen(a: f32, b: f64) -> f64 = lookup(int(a < 0) + int(b < 0), [0.1, a, b]);
    }
    assert_eq!([least, held, raised, chosen].map(|rule| rule(1.0, 1.0)), [0.1; 4]);
}

#[test]
fn the_choices_of_a_pipeline_meet_in_the_widest_float() {
    stat! {
        fn based(a: f32, b: f64) -> f64 { base 0.1; when a < 0 => base a; when b < 0 => base b; }
        fn kept(a: f32, b: f64) -> f64 { base 0.1; when a < 0 => override a; when b < 0 => override b; }
        fn replaced(a: f32, b: f64) -> f64 { base a; when a > 0 => override 0.1; when b < 0 => override b; }
        fn held(a: f32, b: f64) -> f64 { base 0.1; clamp (a - 9)..=b; }
        fn raised(a: f32, b: f64) -> f64 { base a - 9; clamp 0.1..=b; }
    }
    assert_eq!([based, kept, replaced, held, raised].map(|rule| rule(1.0, 1.0)), [0.1; 5]);
}

#[test]
fn min_and_max_ignore_nan_and_order_the_zeros() {
    stat! {
        fn least(a: f64, b: f64) -> f64 = min(a, b);
        fn most(a: f32, b: f32) -> f32 = max(a, b);
        fn at_least_zero(a: f64) -> f64 = max(a, 0);
        fn at_most_zero(a: f64) -> f64 = min(0, a);
        fn ranged(a: f64 in 1..=2) -> f64 = a;
    }
    table!(least: f64::NAN, 1.0 => 1.0; 1.0, f64::NAN => 1.0; 2.0, 1.0 => 1.0);
    table!(most: f32::NAN, 1.0 => 1.0; 1.0, f32::NAN => 1.0);
    assert!(
        [least(0.0, -0.0), least(-0.0, 0.0), at_most_zero(-0.0)]
            .iter()
            .all(|zero| zero.is_sign_negative())
    );
    assert!(
        most(0.0, -0.0).is_sign_positive()
            && most(-0.0, 0.0).is_sign_positive()
            && at_least_zero(-0.0).is_sign_positive()
    );
    table!(ranged: f64::NAN => 1.0; f64::INFINITY => 2.0; 1.5 => 1.5);
}

#[test]
fn floats_become_integers_and_decimals() {
    stat! {
        fn whole(x: f64) -> i8 = x;
        fn decimal(x: f64) -> Decimal = x;
        fn decimal_floor(x: f64) -> Decimal { base x; round floor; }
        fn whole_nearest(x: f32) -> i32 { base x; round nearest; }
    }
    table!(whole: -2.9 => -2; 1e9 => 127; f64::NEG_INFINITY => -128; f64::NAN => 0);
    table!(decimal: 1.15 => dec("1.15"); -0.000_000_6 => dec("-0.000001"); 1e300 => Decimal::MAX; -1e13 => Decimal::MIN; f64::NAN => dec("0"); 5e-324 => dec("0"));
    // The float 1.15 is a little under 1.15.
    table!(decimal_floor: 1.15 => dec("1.149999"); -5e-324 => dec("-0.000001"));
    table!(whole_nearest: 2.5 => 3; -2.5 => -3; 0.499_999_97 => 0);
}

#[test]
fn rounding_functions_match_the_standard_library() {
    stat! {
        const fn down(x: f64) -> f64 = floor(x);
        const fn up(x: f64) -> f64 = ceil(x);
        const fn inward(x: f64) -> f64 = trunc(x);
        const fn near(x: f64) -> f64 = round(x);
        const fn even(x: f64) -> f64 = round_even(x);
        const fn near_single(x: f32) -> f32 = round(x);
    }
    let edge = 2_f64.powi(52);
    let sizes = [
        0.0,
        5e-324,
        0.3,
        0.5_f64.next_down(),
        0.5,
        0.7,
        1.0,
        1.5,
        2.5,
        8_388_607.5,
        edge - 0.5,
        edge,
        edge + 1.0,
        1e300,
        f64::INFINITY,
    ];
    for x in sizes.into_iter().flat_map(|size| [size, -size]) {
        let found = [down, up, inward, near, even].map(|rule| rule(x).to_bits());
        assert_eq!(
            found,
            [x.floor(), x.ceil(), x.trunc(), x.round(), x.round_ties_even()].map(f64::to_bits),
            "{x}"
        );
        assert_eq!(near_single(x as f32).to_bits(), (x as f32).round().to_bits(), "{x}");
    }
}

#[test]
fn inexact_functions_give_the_same_bits_folded_or_not() {
    stat! {
        fn all(x: f64) -> f64 = sqrt(x) + cbrt(x) + exp(x) + ln(x) + log2(x) + log10(x) + x ^ 1.5;
        fn folded() -> f64 = sqrt(3) + cbrt(3) + exp(3) + ln(3) + log2(3) + log10(3) + 3 ^ 1.5;
        fn single(x: f32) -> f32 = sqrt(x) + exp(x);
    }
    let x = 3_f64;
    let expected = x.sqrt() + x.cbrt() + x.exp() + x.ln() + x.log2() + x.log10() + x.powf(1.5);
    assert!((all(x) - expected).abs() < 1e-13);
    assert_eq!(all(x).to_bits(), folded().to_bits());
    assert!((single(4.0) - (2.0 + 4_f32.exp())).abs() < 1e-5);
}
