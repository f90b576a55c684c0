//! Rules against big-rational arithmetic, on the narrow path, the guarded one and the wide one.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use statblock::prelude::*;

fn q(value: impl Into<BigInt>) -> BigRational {
    BigRational::from_integer(value.into())
}

fn saturated(value: &BigRational) -> i64 {
    value.to_integer().clamp(i64::MIN.into(), i64::MAX.into()).to_i64().unwrap()
}

/// Both sides of every power of two, which is where guards and widths change, and some between.
fn samples() -> Vec<i64> {
    let mut rng = fastrand::Rng::with_seed(3);
    let near_powers = (0..63).flat_map(|bits| [(1 << bits) - 1, 1 << bits, rng.i64(0..1 << bits)]);
    near_powers.flat_map(|x: i64| [x, -x - 1]).chain([i64::MIN, i64::MAX]).collect()
}

fn each_triple(mut check: impl FnMut(i64, i64, i64)) {
    let (samples, mut rng) = (samples(), fastrand::Rng::with_seed(4));
    for _ in 0..4000 {
        // Small values must often come together, or the narrow path would never run.
        let reach = rng.usize(1..=samples.len());
        let [a, b, c] = [(); 3].map(|()| samples[rng.usize(..reach)]);
        check(a, b, c);
    }
}

stat! {
    fn cubic(a: i64, b: i64, c: i64) -> i64 = a * b * c * 0.001 - a * 1.5 + 7;
    fn quotients(a: i64, b: i64, c: i64) -> i64 = if b != 0 && c != 0 { round(ratio(a, b) * 1000 + ratio(b, c)) } else { a };
    fn decimals(a: Decimal, b: Decimal, c: Decimal) -> Decimal = a * b * (1 + c);
    fn nearest_double(a: i64, b: i64, c: i64) -> f64 = ratio(a * b * 1.1, abs(c) + 1);
    fn nearest_single(a: i64, b: i64, c: i64) -> f32 = ratio(a + b, abs(c) + 3);
    fn eighth_power(a: i64) -> f64 = a ^ 8;
}

#[test]
fn whole_results() {
    each_triple(|a, b, c| {
        assert_eq!(
            cubic(a, b, c),
            saturated(&(q(a) * q(b) * q(c) / q(1000) - q(a) * q(3) / q(2) + q(7))),
            "{a} {b} {c}"
        );
        let expected =
            if b != 0 && c != 0 { (q(a) / q(b) * q(1000) + q(b) / q(c)).round() } else { q(a) };
        assert_eq!(quotients(a, b, c), saturated(&expected), "{a} {b} {c}");
    });
}

#[test]
fn decimal_results() {
    each_triple(|a, b, c| {
        let million = q(1_000_000);
        let expected = q(a) * q(b) * (&million + q(c)) / (&million * &million);
        let [x, y, z] = [a, b, c].map(Decimal::from_millionths);
        assert_eq!(decimals(x, y, z).millionths(), saturated(&expected), "{a} {b} {c}");
    });
}

/// No neighbour of `found` is nearer to `exact`.
fn assert_nearest(exact: &BigRational, [below, found, above]: [f64; 3]) {
    let distance = |float: f64| (BigRational::from_float(float).unwrap() - exact).abs();
    assert!(
        distance(found) <= distance(below) && distance(found) <= distance(above),
        "{found} for {exact}"
    );
}

#[test]
fn float_results_are_the_nearest() {
    each_triple(|a, b, c| {
        let double = nearest_double(a, b, c);
        assert_nearest(
            &(q(a) * q(b) * q(11) / q(10) / (q(c).abs() + q(1))),
            [double.next_down(), double, double.next_up()],
        );
        let single = nearest_single(a, b, c);
        assert_nearest(
            &((q(a) + q(b)) / (q(c).abs() + q(3))),
            [single.next_down(), single, single.next_up()].map(f64::from),
        );
        let power = eighth_power(a);
        assert_nearest(&q(a).pow(8), [power.next_down(), power, power.next_up()]);
    });
}

/// For small inputs each of these is a constant, or has a part that is.
#[test]
fn a_guard_runs_even_where_the_narrow_path_ignores_its_input() {
    stat! {
        fn far(a: u64 in 100_000_000_000..) -> f64 = a * 1.5;
        fn floored(b: Decimal in 0..=1_000_000) -> i32 = max(b * b, 10_000);
        fn rare(a: i32) -> i64 = if a > 2_000_000_000 { a ^ 3 } else { 0 };
        fn divisor(a: Decimal in 10_000_000.., c: Decimal) -> Decimal = c / a;
        fn branch(a: i64, b: i64) -> i64 = if b != 0 { a * a * b } else { int(a > 1e12) };
    }
    assert_eq!(far(200_000_000_000), 3e11);
    assert_eq!(floored(10_000.into()), 100_000_000);
    assert_eq!(rare(i32::MAX), i64::MAX);
    assert_eq!(divisor(7_000_000_000_i64.into(), 221.into()), Decimal::ZERO);
    assert_eq!(branch(i64::MAX, 0), 1);
}

#[test]
fn ties_between_floats_go_to_the_even_one() {
    stat! { fn half(x: i64) -> f64 = ratio(x, 2); }
    let tie = (1_i64 << 53) + 1;
    assert_eq!(half(tie), (1_i64 << 52) as f64);
    assert_eq!(half(tie + 2), ((1_i64 << 52) + 2) as f64);
}

/// Multiply-and-shift is only right within a range, so every value of each range is tried.
#[test]
fn constant_division_is_right_throughout_its_range() {
    macro_rules! check {
        ($($lo:literal..=$hi:literal by $divisor:literal),*) => {$({
            stat! {
                fn toward_zero(x: i32 in $lo..=$hi) -> i32 = x / $divisor;
                fn down(x: i32 in $lo..=$hi) -> i32 = div_floor(x, $divisor);
                fn up(x: i32 in $lo..=$hi) -> i32 = div_ceil(x, $divisor);
            }
            for x in $lo..=$hi {
                let x: i32 = x;
                assert_eq!((toward_zero(x), down(x), up(x)), (x / $divisor, x.div_euclid($divisor), -(-x).div_euclid($divisor)));
            }
        })*};
    }
    check!(0..=100 by 7, 0..=65_535 by 3, 0..=70_000 by 7, -5000..=5000 by 30, 0..=600_000 by 400, -70..=70 by 8, 0..=131_071 by 641);
}
