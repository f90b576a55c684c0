use statblock::prelude::*;

stat! {
    fn added(damage: i32) -> i32 = damage + 15%;
    fn compared(health: i32 in 0..=100) -> bool = health <= 25%;
    fn decimal_pool(health: Decimal in 0..=cap, cap: Decimal) -> bool = health <= 25%;
    fn floored(score: i32) -> i32 = floor((score - 10) / 2);
    fn ceiled() -> i32 = ceil(7 / 2);
    fn rounded(x: i32) -> i32 = round(x / 3);
    fn share(health: i32, cap: i32 in 1..) -> bool = health / cap < 0.25;
    fn thousand(x: i32) -> i32 = min(x, 1,000);
    fn remainder(x: i32) -> i32 = x / 10 % 3;
    fn negated(x: i32) -> i32 = -x ^ 2;
    fn chained(x: i32) -> bool = 1 < x <= 5;
    fn of(rate: Decimal, x: i32) -> i32 = rate of x;

    fn whole_percent() -> i32 { add_percent 15; }
    fn bare_fraction() -> i32 { sub_percent 0.15; }
    fn whole_formula(level: i32) -> i32 { add_percent level + 1; }
    fn percent_multiplier() -> i32 { multiplier 40%; }
    fn percent_interval(health: i32) -> i32 { every 10% of health => flat 1; }
}

fn main() {}
