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
        assert_eq!(
            compared(given),
            bits.iter().rev().fold(0, |sum, &bit| sum * 2 + i32::from(bit)),
            "{given}"
        );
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
