//! Formulas as wikis and spreadsheets write them.

use statblock::prelude::*;

use crate::table;

stat! {
    #![exact_division]
    #![strict]

    pub fn boosted(hit: i32, percent: i32) -> i32 = hit * (1 + percent / 100);
    pub fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * (100 / (100 + armor));
    pub fn wounded(hit: i32, hp: i32, cap: i32 in 1..) -> i32 = "Hit * (1 - HP / Cap)";
    pub fn prestige(earned: i64) -> i32 = 150 * sqrt(earned / 10^15);
    pub fn step(level: i32) -> f64 = 300 * 2 ^ (level / 8);
    pub fn halved(hit: i32) -> i32 { base hit / 2; round ceil; }
    pub fn modifier(score: i32) -> i32 = floor((score - 10) / 2);
}

stat! {
    pub fn whole(x: i32) -> i32 = x / 2 * 2;
    #[exact_division]
    pub fn exact(x: i32) -> i32 = x / 2 * 2;

    pub struct Hero { pub x: i32 }
    #[exact_division]
    impl Hero { pub fn exact(&self) -> i32 = x / 2 * 2; }
    impl Hero { pub fn whole(&self) -> i32 = x / 2 * 2; }
}

// This crate denies warnings, so each of these is also a test that it gets none.
stat! {
    #![strict]

    pub fn trained(base: i32, ev: i32, level: i32) -> i32 = (2 * base + trunc(ev / 4)) * level / 100 + 5;
    pub fn triangle(n: i32 in 0..=1000) -> i32 = n * (n + 1) / 2 * 3 + n * 100 / 10 * 2;
    pub fn stepped(x: i32) -> i32 { base x / 2 / 5 + 2; flat max(x / 3, 1); clamp 0..=x / 2; }
    pub fn spaced(x: i32 in 0..) -> i32 = min(x, 2, 500) + max(1,100) + clamp(x,1,100) + int(x * 0.5);
    pub fn never_negative(x: i32 in 0..) -> i32 = "INT(x * 0.5) + 2 ^ (2 ^ 2)";
}

#[test]
fn exact_division_gives_what_a_spreadsheet_does() {
    table!(boosted: 80, 25 => 100);
    table!(mitigated: 90, 50 => 60);
    table!(wounded: 80, 25, 100 => 60);
    table!(prestige: 250_000_000_000_000 => 75);
    assert!((step(7) - 550.2).abs() < 0.05);
    table!(halved: 5 => 3);
    table!(modifier: 7 => -2);
}

#[test]
fn it_reaches_only_its_rule_or_impl() {
    assert_eq!((whole(7), exact(7)), (6, 7));
    assert_eq!((Hero { x: 7 }.whole(), Hero { x: 7 }.exact()), (6, 7));
}

#[test]
fn correct_integer_rules_are_quiet() {
    table!(trained: 100, 7, 50 => 105);
    table!(triangle: 4 => 110);
    table!(stepped: 30 => 15);
    table!(spaced: 9 => 115);
    table!(never_negative: 9 => 20);
}

#[test]
fn exact_division_changes_the_fingerprint_and_strict_does_not() {
    mod plain {
        statblock::stat! { pub fn half(x: i32) -> i32 = x / 2; }
    }
    mod strict {
        statblock::stat! { #[strict] pub fn half(x: i32) -> i32 = x / 2; }
    }
    mod exact {
        statblock::stat! { #[exact_division] pub fn half(x: i32) -> i32 = x / 2; }
    }
    assert_eq!([plain::half(5), strict::half(5), exact::half(5)], [2; 3]);
    assert_eq!(plain::half::fingerprint(), strict::half::fingerprint());
    assert_ne!(plain::half::fingerprint(), exact::half::fingerprint());
}
