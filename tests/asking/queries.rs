use std::cell::Cell;

use statblock::prelude::*;

progression! {
    fn xp(level: i32 in 1..=20) -> i32 = 500 * level * (level - 1);
    fn cooldown(level: u8 in 0..=30) -> Decimal = max(ratio(60, level + 1), 5);
    fn wandering(x: i64 in -15..=15) -> i32 = (x * x * 7) % 11 - x / 4;
    fn valley(x: i32 in -9..=9, centre: i32 in -9..=9) -> i32 = abs(x - centre) * 3;
    fn signed(x: i32 in -9..=9, slope: i32 in -9..=9) -> i32 = x * slope / 4;
    fn squared(x: i32 in -9..=9) -> i32 = x ^ 2;
    fn reciprocal(x: i32 in -9..=9) -> i32 = if x != 0 { 100 / x } else { 0 };
    fn dropping(x: i32 in 0..=30) -> i32 = if x < 10 { x * 5 } else { x };
    fn stepped(x: i32 in 0..=30) -> i32 = thresholds(x, [5 => 9, 10 => 4, 20 => 12]) + xp(x) / 9000;
    fn falling_sum(n: i32 in 0..=12) -> i32 = sum(k in 0..n, 5 - k);
    fn shrinking(n: i32 in 0..=12) -> Decimal = product(k in 0..n, 0.9) * 100 - 0.5 ^ n;
    fn rooted(x: i32 in -5..=40) -> f64 = sqrt(x) - 1;
    fn growing(x: i32 in 0..=40) -> f64 = 10 * 1.15 ^ x + x ^ 1.5;
    fn unlocked(x: i32 in 0..=9) -> bool = x >= 3 && x < 7;
    fn bulk_cost(count: i32 in 0..=100, owned: i32 in 0..=100) -> Decimal = sum(n in owned..owned + count, unit_cost(n));
    fn unit_cost(owned: i32 in 0..=200) -> Decimal = 10 * 1.07 ^ owned;
}

/// Each query gives what a search of every input does.
macro_rules! agrees_with_a_search {
    ($($rule:ident($domain:expr $(, $further:expr)*);)*) => {$({
        let table: Vec<_> = $domain.map(|x| (x, $rule(x $(, $further)*))).collect();
        assert_eq!(format!("{:?}", $rule::table($($further),*).collect::<Vec<_>>()), format!("{table:?}"));
        for &(x, value) in &table {
            let name = (stringify!($rule), x);
            let reaching = table.iter().find(|row| row.1.ge(&value)).map(|row| row.0);
            let within = table.iter().rfind(|row| row.1.le(&value)).map(|row| row.0);
            let change = table.iter().find(|row| row.0 > x && format!("{:?}", row.1) != format!("{value:?}")).map(|row| row.0);
            assert_eq!($rule::first_reaching(value $(, $further)*), reaching, "{name:?}");
            assert_eq!($rule::last_within(value $(, $further)*), within, "{name:?}");
            assert_eq!($rule::next_change(x $(, $further)*), change, "{name:?}");
        }
    })*};
}

#[test]
fn queries_are_right_for_any_shape_of_curve() {
    agrees_with_a_search! {
        xp(1..=20); cooldown(0..=30); wandering(-15..=15); valley(-9..=9, 2); signed(-9..=9, 3);
        signed(-9..=9, -3); squared(-9..=9); reciprocal(-9..=9); dropping(0..=30); stepped(0..=30);
        falling_sum(0..=12); shrinking(0..=12); rooted(-5..=40); growing(0..=40); unlocked(0..=9);
        bulk_cost(0..=100, 7);
    }
}

#[test]
fn the_level_for_this_much_experience() {
    assert_eq!(
        [-1, 0, 999, 1000, 2999, i32::MAX].map(xp::last_within),
        [None, Some(1), Some(1), Some(2), Some(2), Some(20)]
    );
    assert_eq!(
        [i32::MIN, 1, 190_000, 190_001].map(xp::first_reaching),
        [Some(1), Some(2), Some(20), None]
    );
    assert_eq!([i32::MIN, 1, 20, i32::MAX].map(xp::next_change), [Some(2), Some(2), None, None]);
    assert_eq!((rooted::last_within(f64::NAN), growing::first_reaching(f64::NAN)), (None, None));
}

#[test]
fn buy_max_takes_every_affordable_unit() {
    let funds = |text: &str| text.parse::<Decimal>().unwrap();
    assert_eq!(bulk_cost::last_within(funds("20.70"), 0), Some(2));
    assert_eq!(bulk_cost::last_within(funds("20.699999"), 0), Some(1));
    assert_eq!(bulk_cost::last_within(funds("10.69"), 1), Some(0));
}

#[test]
fn totals_saturate_and_count_inputs_outside_the_domain_as_its_ends() {
    progression! {
        fn huge(x: u64 in 0..=1) -> u64 = u64::MAX;
        fn costly(x: i32 in 0..=9) -> Decimal = Decimal::MAX;
        fn half(x: i32 in 0..=9) -> f32 = x * 0.5;
    }
    assert_eq!((xp::total(1..=3), xp::total(..3), xp::total(3..3)), (4000, 1000, 0));
    assert_eq!(xp::total(19..=22), 171_000 + 3 * 190_000);
    assert_eq!(
        (huge::total(0..=u64::MAX), costly::total(..), half::total(..)),
        (i128::MAX, Decimal::MAX, 22.5)
    );
}

#[test]
fn a_curve_that_is_known_to_be_monotonic_is_bisected() {
    thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });
    fn count() -> i32 {
        CALLS.set(CALLS.get() + 1);
        0
    }
    progression! {
        extern fn count() -> i32;
        fn curve(x: i32 in 1..=1_000_000) -> i64 = x ^ 2 * 3 + isqrt(x) + linear(x, 0.5, 1, max_base: 99) + count();
        fn fading(x: i32 in 1..=1_000_000) -> i32 = 1_000_000 / x + count();
        fn powered(x: i32 in 0..=1_000_000) -> f64 = 2 * 1.001 ^ x + count();
        fn stacked(x: i32 in 0..=1000) -> i64 = sum(n in 1..=x, unit(n)) + count();
        fn unit(n: i32 in 1..=1000) -> i32 = n * 2;
    }
    assert_eq!(curve::last_within(curve(777_777)), Some(777_777));
    assert_eq!(fading::next_change(400_000), Some(500_001));
    assert_eq!(powered::first_reaching(powered(600_000)), Some(600_000));
    assert_eq!(stacked::first_reaching(900 * 901), Some(900));
    assert!(CALLS.get() < 90, "{}", CALLS.get());
}

#[test]
fn a_sheet_can_be_a_further_parameter() {
    use crate::game::Hero;
    progression! {
        use Hero;
        fn carried(bags: u8 in 0..=9, hero: &Hero) -> i32 = bags * hero.max_health;
    }
    assert_eq!(carried::last_within(65, &Hero::default()), Some(3));
    assert_eq!(carried::table(&Hero::default()).next_back(), Some((9, 180)));
}
