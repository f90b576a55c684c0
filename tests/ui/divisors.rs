use statblock::prelude::*;

stat! {
    fn unranged(hit: i32, armor: i32) -> i32 = hit / armor + hit % armor;
    fn formula(hit: i32, armor: i32 in -100..=100) -> i32 = hit * ratio(100, 100 + armor);
    fn decimal(x: Decimal in 0..=1) -> Decimal = 1 / x;
    fn constant(x: i32) -> i32 = x / (2 - 2);
    fn wrong_test(x: i32) -> i32 = if x >= 0 { 100 / x } else { 0 };
    fn curve(x: i32, size: u8) -> i32 = div_step(x, size);
    fn interval(x: i32, size: u8) -> i32 { every size of x => flat 1; }
    fn exponent(n: i32 in -1..=9) -> i32 = 2 ^ n;
    fn inverse(x: Decimal in 0..=2) -> Decimal = x ^ -2;
}

fn main() {}
