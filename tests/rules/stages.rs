use statblock::LineKind;
use statblock::prelude::*;

use crate::{dec, table};

stat! {
    pub fn hit(raw: i32 in 0..=9999, sunny: bool, crit: bool) -> i32 {
        base raw;
        /// Harsh sunlight
        when sunny => multiplier 1.5;
        then round half_down;
        when crit => multiplier 1.5;
    }

    pub fn floored() -> Decimal { base 7; multiplier 1.5; then round floor; multiplier 1.5; }
    pub fn unrounded() -> Decimal { base 7; multiplier 1.5; then; multiplier 1.5; }
    pub fn compounded() -> i32 { base 100; add_percent 50%; then; add_percent 50%; }
    pub fn added() -> i32 { base 100; add_percent 50%; add_percent 50%; }

    pub fn named(x: i32, stored: i32) -> i32 {
        /// Twice the input
        let twice = x * 2;
        base twice;
        clamp 0..=10;
        raw: then;
        flat raw + twice;
        when raw == 10 => override 99;
        capped: then round trunc;
        multiplier 2;
        add_to stored + capped;
    }

    pub fn required(x: i32, y: i32, stored: i32) -> i32 {
        base 60 / x;
        require x != 0;
        then;
        flat 60 / x + 60 / y;
        require y > 0;
        subtract_from stored;
    }

    pub fn exact_again(x: i32) -> i32 { base sqrt(x); then round floor; multiplier 1.15; }

    pub struct Hero { pub modifiers: Modifiers<HeroGroup, 2> = Modifiers::new() }
    impl Hero {
        pub fn damage(&self) -> i32 { base 7; modifiable; then round floor; multiplier 10; }
    }
}

#[test]
fn each_stage_goes_through_the_steps() {
    table!(hit: 7, true, true => 15; 7, false, true => 10; 7, true, false => 10);
    assert_eq!((floored(), unrounded()), (dec("15"), dec("15.75")));
    assert_eq!((compounded(), added()), (225, 200));
    table!(exact_again: 10_001 => 115);
}

#[test]
fn names_carry_over_and_clamps_do_not() {
    // 4, then 4 + 4 + 4, then 1000 + 12 + 24. And 10, then 99, then 99 + 198.
    table!(named: 2, 1000 => 1036; 50, 0 => 297);
}

#[test]
fn a_failed_requirement_ends_the_rule() {
    table!(required: 6, 30, 100 => 78; 0, 30, 100 => 100; 6, 0, 100 => 100);
}

#[test]
fn modifiers_act_on_their_own_stage() {
    let mut hero = Hero::default();
    hero.modifiers.add(Modifier::new(HeroGroup::Damage(Step::Multiplier), 1.5)).unwrap();
    assert_eq!(hero.damage(), 100);
}

#[test]
fn stages_and_captions_are_explained() {
    let why = hit::explain(7, true, true);
    let stage = why.lines().find(|line| line.kind() == LineKind::Stage).unwrap();
    assert_eq!((stage.before().unwrap(), stage.value().unwrap()), (dec("10.5").into(), 10.into()));
    let effect =
        why.lines().find(|line| line.kind() == LineKind::Effect && line.step().is_some()).unwrap();
    assert_eq!(
        (effect.caption(), &*effect.text().to_string()),
        (Some("Harsh sunlight"), "Harsh sunlight")
    );
    assert_eq!(hit::INFO.breakpoints().next().unwrap().caption(), Some("Harsh sunlight"));

    let why = named::explain(2, 0);
    let line = |key| why.lines().find(|line| line.key() == key).unwrap();
    assert_eq!(
        (line("twice").caption(), line("capped").value().unwrap()),
        (Some("Twice the input"), 12.into())
    );
}

#[test]
fn a_caption_is_no_part_of_the_fingerprint() {
    mod plain {
        statblock::stat! { pub fn f(x: i32) -> i32 { base { let y = x; y }; flat 1; } }
    }
    mod captioned {
        statblock::stat! { pub fn f(x: i32) -> i32 { base { /** Y */ let y = x; y }; /** One */ flat 1; } }
    }
    assert_eq!(
        (plain::f(1), plain::f::fingerprint()),
        (captioned::f(1), captioned::f::fingerprint())
    );
    assert_eq!(plain::f::INFO.formula(), captioned::f::INFO.formula());
}
