//! Each shortcut that lowering takes for speed, against plain wide arithmetic.

use statblock::prelude::*;

stat! {
    fn truncated(a: i32, b: i32 in 1..) -> i32 = a / b;
    fn floored(a: i32, b: i32 in 1..) -> i32 = div_floor(a, b);
    fn long(a: u32, b: u32, c: u32) -> i64 = a * b * c / 999_999_999_989;

    fn compared(x: i32 in 10..=20) -> i32 =
        int(x == 10) + 2 * int(x != 20) + 4 * int(x > 10) + 8 * int(x >= 20) + 16 * int(x == 15) + 32 * int(x < 12);

    fn pace(speed: f32, load: i32, is_hasted: bool) -> f32 {
        base speed;
        when load > 120 => sub_percent 30%;
        when is_hasted => add_percent 15%;
    }
}

#[test]
fn division_through_floats() {
    let mut rng = fastrand::Rng::with_seed(8);
    for _ in 0..100_000 {
        let b = (rng.i32(1..) >> rng.u32(..31)).max(1);
        let multiple = rng.i32(..) / b * b;
        for a in
            [multiple.saturating_sub(1), multiple, multiple.saturating_add(1), i32::MIN, i32::MAX]
        {
            assert_eq!((truncated(a, b), floored(a, b)), (a / b, a.div_euclid(b)), "{a} {b}");
        }
    }
}

#[test]
fn division_by_a_reciprocal() {
    const DIVISOR: u128 = 999_999_999_989;
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..100_000 {
        let [a, b, c] = [(); 3].map(|()| rng.u32(..) >> rng.u32(..3));
        let expected = u128::from(a) * u128::from(b) * u128::from(c) / DIVISOR;
        assert_eq!(long(a, b, c) as u128, expected, "{a} {b} {c}");
    }
    assert_eq!(long(u32::MAX, u32::MAX, u32::MAX) as u128, u128::from(u32::MAX).pow(3) / DIVISOR);
}

#[test]
fn comparisons_see_the_held_value() {
    for given in (0..30).chain([i32::MIN, i32::MAX]) {
        let x = given.clamp(10, 20);
        let bits = [x == 10, x != 20, x > 10, x >= 20, x == 15, x < 12];
        assert_eq!(compared(given), packed(&bits), "{given}");
    }
}

#[test]
fn a_float_chosen_by_conditions() {
    for (load, is_hasted, factor) in
        [(0, false, 1.0), (121, false, 0.7), (120, true, 1.15), (121, true, 0.85_f32)]
    {
        assert_eq!(pace(3.3, load, is_hasted), 3.3 * factor);
    }
}

stat! {
    fn steps(x: i32) -> i32 = max(div_floor(x, 7), 0);
    fn some_steps(x: i32, most: i32 in 3..=9) -> i32 = max(2, min((x - 10) / 5, most));
    fn crossed_steps(x: i32, most: i32 in -3..=9) -> i32 = max(min(x / 5, most), 2);
    fn below_zero(x: i32) -> i32 = max(x / 5, -2);

    fn shares(most: i32 in 1..=40, pool: i32 in 0..=most) -> i32 =
        int(pool <= 25%) + 2 * int(pool < 30%) + 4 * int(pool >= 99%) + 8 * int(pool > 50%)
        + 16 * int(pool < 100%) + 32 * int(pool == 50%) + 64 * int(pool <= 0%);
    fn past_a_limit(x: i32, y: i32 in 0..=9) -> i32 =
        int(max(x, 0) <= y) + 2 * int(max(x, 0) < y) + 4 * int(min(x, 9) >= y) + 8 * int(min(x, 9) > y)
        + 16 * int(max(x, 0) == y) + 32 * int(min(x, 10) != y);

    fn millionths(a: i32, b: i32, c: u16) -> i64 = a * b * c / 1_000_000_000_000;
    fn floored_millionths(a: i32, b: i32, c: u16) -> i64 = div_floor(a * b * c, 1_000_000_000_000);
    const fn chosen(x: i32, y: i32) -> i32 = (if x > y { x } else { -20 }) / 7;
}

fn packed(bits: &[bool]) -> i32 {
    bits.iter().rev().fold(0, |sum, &bit| sum * 2 + i32::from(bit))
}

fn around_zero() -> impl Iterator<Item = i32> {
    (-60..=60).chain([i32::MIN, i32::MAX])
}

#[test]
fn a_least_quotient() {
    for x in around_zero() {
        assert_eq!((steps(x), below_zero(x)), (x.div_euclid(7).max(0), (x / 5).max(-2)), "{x}");
        for most in 3..=9 {
            assert_eq!(
                some_steps(x, most),
                (x.saturating_sub(10) / 5).clamp(2, most),
                "{x} {most}"
            );
        }
        for most in -3..=9 {
            assert_eq!(crossed_steps(x, most), (x / 5).min(most).max(2), "{x} {most}");
        }
    }
}

#[test]
fn a_pool_against_shares_of_its_maximum() {
    for (most, given) in (1..=40).flat_map(|most| around_zero().map(move |given| (most, given))) {
        let pool = given.clamp(0, most) * 100;
        let bits = [
            pool <= 25 * most,
            pool < 30 * most,
            pool >= 99 * most,
            pool > 50 * most,
            pool < 100 * most,
            pool == 50 * most,
            pool <= 0,
        ];
        assert_eq!(shares(most, given), packed(&bits), "{given} of {most}");
    }
}

#[test]
fn a_limited_value_against_a_variable() {
    for (x, y) in around_zero().flat_map(|x| (0..=9).map(move |y| (x, y))) {
        let bits = [
            x.max(0) <= y,
            x.max(0) < y,
            x.min(9) >= y,
            x.min(9) > y,
            x.max(0) == y,
            x.min(10) != y,
        ];
        assert_eq!(past_a_limit(x, y), packed(&bits), "{x} {y}");
    }
}

#[test]
fn long_division_by_a_power_of_ten() {
    const DIVISOR: i128 = 1_000_000_000_000;
    let mut rng = fastrand::Rng::with_seed(10);
    let random = (0..100_000).map(|_| (rng.i32(..), rng.i32(..) >> rng.u32(..31), rng.u16(..)));
    let ends = [
        (i32::MIN, i32::MIN, u16::MAX),
        (i32::MIN, i32::MAX, u16::MAX),
        (-1_000_000, 1_000_000, 3),
        (-1, 1, 1),
    ];
    for (a, b, c) in random.chain(ends) {
        let top = i128::from(a) * i128::from(b) * i128::from(c);
        assert_eq!(i128::from(millionths(a, b, c)), top / DIVISOR, "{a} {b} {c}");
        assert_eq!(i128::from(floored_millionths(a, b, c)), top.div_euclid(DIVISOR), "{a} {b} {c}");
    }
}

#[test]
fn a_choice_that_is_divided() {
    for x in around_zero() {
        assert_eq!(chosen(x, -9), if x > -9 { x / 7 } else { -2 }, "{x}");
    }
}
