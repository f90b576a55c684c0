//! Progressions that are worked out at compile time.

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use statblock::prelude::*;

use crate::{dec, table};

progression! {
    /// 107^900 alone has over 6,000 bits.
    const fn price(owned: i32 in 0..=900) -> u64 = 10 * 1.07 ^ owned;
    fn decayed(turn: i32 in 0..=500) -> Decimal = 1000 * 0.99 ^ turn;
    fn bulk_cost(count: i32 in 0..=20, owned: i32 in 0..=100) -> Decimal = sum(n in owned..owned + count, 10 * 1.07 ^ n);
    fn discounted(level: u8 in 1..=200, on_sale: bool) -> i64 = price(level) * 0.99 ^ level * (if on_sale { 0.5 } else { 1 });

    fn runescape(level: i32 in 1..=126) -> i64 = int(sum(n in 1..level, floor(n + 300 * 2 ^ ratio(n, 7)))) / 4;
    fn tabulated(level: i32 in 1..=50) -> f32 = exp(level * 0.1) + sqrt(level);
}

stat! { fn computed(level: i32 in 1..=50) -> f32 = exp(level * 0.1) + sqrt(level); }

fn compound(start: u64, percent: u32, times: u32) -> BigInt {
    start * BigInt::from(percent).pow(times) / BigInt::from(100).pow(times)
}

#[test]
fn a_declared_domain_may_go_far_past_512_bits() {
    for owned in 0..=900 {
        assert_eq!(
            price(owned),
            compound(10, 107, owned as u32).to_u64().unwrap_or(u64::MAX),
            "{owned}"
        );
    }
    for turn in 0..=500 {
        assert_eq!(
            BigInt::from(decayed(turn).millionths()),
            compound(1_000_000_000, 99, turn as u32)
        );
    }
    assert_eq!((price(-1), const { price(1000) }), (10, u64::MAX));
}

#[test]
fn further_parameters_are_part_of_the_domain() {
    table!(bulk_cost: 0, 5 => dec("0"); 2, 0 => dec("20.7"); 1, 2 => dec("11.449"));
    for level in [1, 77, 200] {
        let full = compound(price(level.into()), 99, level.into());
        assert_eq!(
            [discounted(level, false), discounted(level, true)].map(BigInt::from),
            [full.clone(), full / 2]
        );
    }
}

/// The figures are RuneScape's, by way of the `oldschool` crate and RuneLite.
#[test]
fn runescape_experience() {
    table!(runescape: 1 => 0; 2 => 83; 50 => 101_333; 99 => 13_034_431; 126 => 188_884_740);
}

#[test]
fn a_table_of_floats_has_the_bits_of_the_formula() {
    for level in 0..=51 {
        assert_eq!(tabulated(level).to_bits(), computed(level).to_bits());
    }
}
