#![deny(deprecated)]

use statblock::prelude::*;

stat! {
    fn equals(x: i32) -> i32 = "=x * 2";
    fn cell(x: i32) -> i32 = "$B$2 * x";
    fn places(x: Decimal) -> Decimal = "ROUND(x, 1)";
    fn shifted(x: i32) -> i32 = "x >> 12";
    fn python(level: i32) -> i32 = "level // 2";
    fn percent(haste: i32) -> Decimal = "1 + haste%";
    fn foundry(strength: i32) -> i32 = "@abilities.str.value";
    fn bars(armor: i32) -> i32 = "|armor| * 2";
    fn juxtaposed(n: i32) -> i32 = "6/5 n^3";
}

stat! {
    #![strict]

    fn boosted(hit: i32, percent: i32) -> i32 = hit * (1 + percent / 100);
    fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * (100 / (100 + armor));
    fn wounded(hit: i32, hp: i32, cap: i32 in 1..) -> i32 = hit * (1 - hp / cap);
    fn prestige(earned: i64) -> i32 = 150 * sqrt(earned / 10^15);
    fn step(level: i32) -> f64 = 300 * 2 ^ (level / 8);
    fn halved(hit: i32) -> i32 { base hit / 2; round ceil; }
    fn capped(level: i32) -> i32 = "MIN(Level * 500, 2,500)";
    fn digits(x: i32) -> i32 = floor(ln(x) / ln(10));
    fn tower(x: i32 in 0..=3) -> i64 = 2 ^ x ^ 2;
    fn spreadsheet(x: i32) -> i32 = "INT(x * 0.5)";
    fn mixed(x: i32) -> i32 = x / 2 + 0.5;
    fn through_a_let(x: i32) -> i32 = { let half = x / 2; half * 3 };
    fn before_a_multiplier(x: i32) -> i32 { base x / 2; multiplier 1.5; }

    #[allow(statblock::whole_quotient)]
    fn meant(x: i32) -> i32 = x / 2 * 2;
}

fn main() {}
