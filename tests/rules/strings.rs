//! Formula strings, as designers type and paste them.

use statblock::prelude::*;

use crate::table;

#[derive(Clone, Copy)]
enum Class {
    Rogue,
    Mage,
}

stat! {
    fn symbols(a: i32, b: i32) -> i32 = "a × b · 2 ÷ 4 − a ** 2 + a·b";
    fn relations(a: i32) -> i32 = "int(a ≥ 3) + int(a ≤ 3) × 10 + int(a ≠ 3) × 100 + int(a = 3) × 1000";
    fn words(a: i32, class: Class) -> bool = "a > 0 AND NOT a > 9 and Class = “Mage” Or not (a ≠ -1)";
    fn quotes(class: Class) -> bool = "class == \"Mage\" && class == 'Mage' && class == ‘Mage’ && class == Class::Mage && class != Rogue";
    fn spacing(max_health: i32) -> i32 = "MaxHealth\u{a0}+\n\tMAX_HEALTH\r\n + 10 % of maxhealth";
    fn exact_name_wins(str: i32, s_t_r: i32) -> i32 = "str * 10 + s_t_r";
    fn keywords(r#in: i32, r#type: i32, not: i32, or: i32) -> i32 = "In + in + r#in + type + not - or";
    fn foreign(stärke: i32, 魔法: i32) -> i32 = "STÄRKE * 2 + 魔法";
    fn functions(x: i32) -> i32 = r#"MAX(Floor(x * .5), 1e1, 0x2) + StartPlusDivStep(x, Divisor: 1_000)"#;
    fn branches(x: i32) -> i32 = "if x < 0 { -1 } else { match x { 0..=4 => 0, _ => sum(n in 1..=3, n) } }";
    fn in_a_pipeline(level: i32) -> i32 { base "Level × 2"; when "Level ≥ 20" => multiplier "1.5"; }
}

#[test]
fn typographic_operators() {
    table!(symbols: 3, 5 => 7 - 9 + 15);
    table!(relations: 2 => 110; 3 => 1011; 4 => 101);
}

#[test]
fn words_and_quotes() {
    table!(words: 5, Class::Mage => true; 10, Class::Mage => false; 5, Class::Rogue => false; -1, Class::Rogue => true);
    table!(quotes: Class::Mage => true; Class::Rogue => false);
}

#[test]
fn names_match_ignoring_case_and_underscores() {
    table!(spacing: 50 => 105);
    table!(exact_name_wins: 1, 2 => 12);
    table!(keywords: 1, 10, 100, 1000 => -887);
    table!(foreign: 4, 1 => 9);
}

#[test]
fn a_string_has_the_whole_grammar() {
    table!(functions: 41 => 21; 0 => 11);
    table!(branches: -3 => -1; 4 => 0; 5 => 6);
    table!(in_a_pipeline: 19 => 38; 20 => 60);
}
