use statblock::prelude::*;

use crate::table;

stat! {
    pub const fn root(x: i64, n: i32 in 1..) -> i64 = iroot(x, n);
    pub const fn digits(x: u64, base: i32 in 2..) -> i32 = ilog(x, base);
    pub fn root_of_cube(x: i64) -> i64 = iroot(x * x * x, 3);
    pub fn log_of_cube(x: i64) -> i32 = ilog(x * x * x, 10);
    pub fn cube_root(x: i64) -> i64 = floor(x ^ ratio(1, 3));
    pub fn cube_root_f32(x: f32) -> f32 = x ^ ratio(1, 3);
    pub fn two_fifths(x: i64) -> f64 = x ^ 0.4;
    pub fn inverse(x: Decimal) -> f64 = x ^ ratio(-1, 3);
    pub fn folded() -> i32 = lookup(int(1000 ^ ratio(1, 3)) - 10, [1, 2]) + int(1000 ^ ratio(1, 3));
    pub fn logarithm(x: u64, base: Decimal) -> f64 = log(x, base);
    pub fn of_fraction(x: Decimal, base: Decimal) -> f64 = log(x, base);
}

stat! {
    pub fn log_(x: i32, y: i32) -> i32 = x + y;
    pub fn own_name_wins() -> i32 = "log(8, 2)";
}

#[test]
fn whole_roots() {
    table!(root: 26, 3 => 2; 27, 3 => 3; -27, 3 => -3; -26, 3 => -2; -4, 2 => 0; 0, 5 => 0; 7, i32::MAX => 1);
    table!(root: i64::MAX, 1 => i64::MAX; i64::MIN, 1 => i64::MIN; i64::MIN, 63 => -2; i64::MAX, 2 => 3_037_000_499);
    table!(root_of_cube: i64::MAX => i64::MAX; i64::MIN => i64::MIN; 12 => 12);
}

#[test]
fn whole_logarithms() {
    table!(digits: 999, 10 => 2; 1000, 10 => 3; 0, 10 => 0; u64::MAX, 2 => 63);
    table!(log_of_cube: 10_i64.pow(18) => 54; 10_i64.pow(18) - 1 => 53; -5 => 0);
}

#[test]
fn a_power_is_exact_where_its_result_is_whole() {
    for n in (1..=1000).chain([99_999, 2_097_151]) {
        assert_eq!(cube_root(n * n * n), n);
    }
    for n in 2..=1000 {
        assert_eq!(cube_root(n * n * n - 1), n - 1);
        assert_eq!(two_fifths(n.pow(5)), (n * n) as f64);
    }
    for n in 1..=255_u16 {
        assert_eq!(cube_root_f32(f32::from(n).powi(3)), f32::from(n));
    }
    assert_eq!((inverse(crate::dec("0.001")), folded()), (10.0, 11));
    assert_eq!(two_fifths(33), libm::pow(33.0, 0.4));
}

#[test]
fn a_logarithm_is_exact_where_its_result_is_whole() {
    for base in 2..=100_u64 {
        for (power, x) in (0..).map_while(|power| Some((power, base.checked_pow(power)?))) {
            assert_eq!(logarithm(x, (base as i32).into()), f64::from(power), "{base} ^ {power}");
        }
    }
    let of = |x, base| of_fraction(crate::dec(x), crate::dec(base));
    assert_eq!(
        [of("1.331", "1.1"), of("1.002001", "1.001"), of("0.001", "10"), of("8", "0.5")],
        [3.0, 2.0, -3.0, -3.0]
    );
    assert!(of("999999999", "10") < 9.0);
}

#[test]
fn a_name_that_fits_loosely_wins_over_a_new_function() {
    assert_eq!(own_name_wins(), 10);
}
