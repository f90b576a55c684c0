//! How many of 5,000 units a player can afford.

use std::hint::black_box;

use crate::harness::Harness;

pub const CASES: [&str; 2] = ["a search that can bisect", "a search that must scan"];

statblock::progression! {
    fn unit_cost(owned: i32 in 0..=10_000) -> f64 = 10 * 1.07 ^ owned;

    fn bulk_cost(count: i32 in 0..=5000, owned: i32 in 0..=5000) -> f64 =
        sum(n in owned..owned + count, unit_cost(n));

    /// Each full hundred earns a rebate, so the price falls at times.
    fn sale_cost(count: i32 in 0..=5000, owned: i32 in 0..=5000) -> f64 =
        sum(n in owned..owned + count, unit_cost(n)) * if count % 100 == 0 { 0.5 } else { 1 };
}

pub fn measure(harness: &mut Harness) {
    let gold = (20..4_020).map(|owned| 10.0 * 1.07_f64.powi(owned)).sum::<f64>() * 1.01;
    let searches: [fn(f64, i32) -> Option<i32>; 2] =
        [bulk_cost::last_within, sale_cost::last_within];
    for (case, search) in CASES.into_iter().zip(searches) {
        assert_eq!(search(gold, 20), Some(4_000));
        harness.time_each("buy-max", case, 1, || {
            _ = black_box(search(black_box(gold), black_box(20)))
        });
    }
}
