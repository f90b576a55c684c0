use statblock::prelude::*;

stat! {
    fn exponent(cost: i64, owned: u32) -> i64 = cost * 1.15 ^ owned;
    fn ranged(owned: i32 in 0..=500) -> i64 = 1.15 ^ owned;
    fn base(small: i32 in 0..=9, x: i64) -> i64 = (small + x) ^ 9;
    fn steps(level: i32) -> i32 { base 1; every 10 of level => multiplier 1.1; }
    fn other(x: i64) -> i64 = x;
    fn through(x: i64) -> i64 = other(x) ^ 9;
    fn tower() -> i64 = 9 ^ 9 ^ 9 ^ 9;
    fn literal(x: i32) -> i64 = x * 1e99999;
    fn terms(n: i32) -> i64 = sum(k in 0..n, k);
    fn nested() -> i64 = sum(a in 0..60000, sum(b in 0..60000, sum(c in 0..60000, a * b * c)));
}

progression! {
    use other;
    fn no_domain(owned: i32 in 0..) -> i64 = 1.07 ^ owned;
    fn imported(owned: i32 in 0..=500) -> i64 = other(owned) * 1.07 ^ owned;
    fn huge(owned: i32 in 0..=3) -> i64 = 1.07 ^ (owned * 100_000);
}

fn main() {}
