use statblock::prelude::*;

use crate::table;

stat! {
    pub fn own_braces(x: i32) -> i32 { let half = x / 2; half + 1 }
    pub fn plain(base: i32) -> i32 { base * 2 }
    pub fn still_a_pipeline(base: i32) -> i32 { base - 5 }
    pub fn as_operand(x: i32) -> i32 = 2 * { let x = x + 1; let x = x * x; x } + x;
    pub fn in_arms(x: i32) -> i32 = if x > 0 {
        let share = 100 / x;
        share + 1
    } else {
        match x { 0 => { let none = 7; none } _ => -1 }
    };
    pub fn in_a_sum(n: i32 in 0..=10) -> i32 = sum(i in 1..=n, { let odd = 2 * i - 1; odd });
    pub fn in_text(level: i32) -> i32 = "let Twice = Level * 2; { let y = twice + 1; Y * 10 }";
}

#[test]
fn a_rule_s_braces_are_a_pipeline_first() {
    table!(own_braces: 9 => 5);
    table!(plain: 9 => 18);
    table!(still_a_pipeline: 9 => -5);
}

#[test]
fn a_let_shadows_until_its_block_ends() {
    table!(as_operand: 3 => 35);
}

#[test]
fn blocks_are_arms_and_terms() {
    table!(in_arms: 8 => 13; 0 => 7; -3 => -1);
    table!(in_a_sum: 7 => 49; 0 => 0);
    table!(in_text: 4 => 90);
}

#[test]
fn only_the_lets_that_were_reached_are_explained() {
    let lets = |x| {
        Vec::from_iter(
            in_arms::explain(x)
                .lines()
                .filter(|line| line.kind().name() == "let")
                .map(|line| line.key().to_owned()),
        )
    };
    assert_eq!((lets(8), lets(0)), (vec!["share".to_owned()], vec!["none".to_owned()]));
    assert_eq!(in_a_sum::explain(3).lines().filter(|line| line.key() == "odd").count(), 0);
}

#[test]
fn a_lone_then_is_a_name() {
    stat! { fn later(then: i32) -> i32 { then } }
    assert_eq!(later(4), 4);
}
