//! What makes a search of a progression quick: a trend, or a sum that is carried along.

use std::cell::Cell;

use statblock::prelude::*;

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

fn count() -> i32 {
    CALLS.set(CALLS.get() + 1);
    0
}

progression! {
    extern fn count() -> i32;

    fn unit_cost(owned: i32 in 0..=10_000) -> f64 = 10 * 1.07 ^ owned;
    fn bulk_cost(count: i32 in 0..=5000, owned: i32 in 0..=5000) -> f64 = sum(n in owned..owned + count, unit_cost(n));
    fn sale_cost(count: i32 in 0..=300, owned: i32 in 0..=300) -> f64 =
        sum(n in owned..owned + count, unit_cost(n)) * if count % 100 == 0 { 0.5 } else { 1 };
    fn refund(count: i32 in 0..=300) -> f64 = sum(n in 0..count, -unit_cost(n));
    fn shared_out(count: i32 in 0..=300) -> f64 = sum(n in 0..count, unit_cost(n) / (count + 1));
    fn folded(count: i32 in 0..=300) -> f64 = sum(n in 0..abs(count - 100), unit_cost(n));

    fn counted_sum(units: i32 in 0..=5000) -> f64 = sum(n in 0..units, unit_cost(n)) + count();
    fn stairs(x: i32 in 0..=1_000_000) -> i32 = x - x % 10 + count();
    #[never_falls]
    fn promised(x: i32 in 0..=1_000_000) -> i32 = x - x % 10 + count();
    #[never_rises]
    fn fading(x: i32 in 0..=1_000_000) -> i32 = x % 10 - x + count();
    fn doubled(x: i32 in 0..=1_000_000) -> i32 = 2 * promised(x);
}

#[test]
fn a_carried_sum_has_the_bits_of_one_from_the_start() {
    let mut total = 0.0_f64;
    for (count, cost) in bulk_cost::table(20) {
        assert_eq!(cost.to_bits(), total.to_bits(), "{count}");
        total += unit_cost(20 + count);
    }
    for count in [0, 1, 2499, 2500, 2501, 4000, 5000] {
        let cost = bulk_cost(count, 20);
        assert_eq!(bulk_cost::last_within(cost, 20), Some(count));
        assert_eq!(bulk_cost::last_within(cost.next_down(), 20), (count > 0).then(|| count - 1));
        assert_eq!(
            bulk_cost::first_reaching(cost.next_up(), 20),
            (count < 5000).then(|| count + 1)
        );
    }
}

#[test]
fn a_sum_is_searched_rightly_whichever_way_its_count_and_its_terms_go() {
    macro_rules! check {
        ($($rule:ident($($further:expr)?)),*) => {$(
            let table = Vec::from_iter((0..=300).map(|x| (x, $rule(x $(, $further)?))));
            assert!($rule::table($($further)?).eq(table.iter().copied()));
            for &(x, value) in table.iter().step_by(7) {
                let input = |row: &(i32, f64)| row.0;
                let reaching = table.iter().find(|row| row.1 >= value).map(input);
                let within = table.iter().rfind(|row| row.1 <= value).map(input);
                let change = table.iter().find(|row| row.0 > x && row.1 != value).map(input);
                assert_eq!($rule::first_reaching(value $(, $further)?), reaching);
                assert_eq!($rule::last_within(value $(, $further)?), within);
                assert_eq!($rule::next_change(x $(, $further)?), change);
            }
        )*};
    }
    check!(sale_cost(20), refund(), shared_out(), folded());
}

#[test]
fn a_sum_of_floats_that_are_never_negative_is_bisected() {
    assert_eq!(counted_sum::last_within(counted_sum(4000)), Some(4000));
    assert!(CALLS.get() < 20, "{}", CALLS.get());
}

#[test]
fn a_promise_turns_a_scan_into_a_bisection() {
    assert_eq!(stairs::first_reaching(995), Some(1000));
    assert_eq!(CALLS.take(), 1001);
    assert_eq!(promised::first_reaching(995), Some(1000));
    assert_eq!(promised::last_within(995), Some(999));
    assert_eq!(doubled::first_reaching(1_000_001), Some(500_010));
    assert_eq!(fading::next_change(700_003), Some(700_010));
    assert!(CALLS.get() < 90, "{}", CALLS.get());
}
