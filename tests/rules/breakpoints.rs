//! Breakpoints over the seven steps, with the values of Simple Attribute Forge.

use statblock::prelude::*;

use crate::{dec, table};

#[derive(Clone, Copy)]
enum Class {
    Rogue,
    Berserker,
    Mage,
}

stat! {
    fn one_threshold(level: i32) -> i32 { base level * 15; when level >= 20 => multiplier 1.5; }

    fn three_thresholds(level: i32) -> i32 {
        base level * 18;
        when level >= 25 => multiplier 1.5;
        when level >= 50 => multiplier 2;
        when level >= 75 => post_flat 500;
    }

    fn flat_steps(constitution: i32) -> i32 { every 3 of constitution => flat 15; }
    fn percent_steps(fire_magic: i32) -> i32 { base 100; every 20 of fire_magic => add_percent 8%; }
    fn step_count(skill: i32) -> i32 { every 5 of skill => flat 1; }

    fn all_steps_decimal() -> Decimal { base 50; add_percent 24%; multiplier 1.3; post_flat 20; }
    fn all_steps_whole() -> i32 { base 50; add_percent 24%; multiplier 1.3; post_flat 20; }
    fn both_percentages() -> Decimal { base 100; add_percent 20%; sub_percent 15%; sub_percent 7.5%; }

    fn stacking_tiers(level: i32) -> i32 {
        base 100;
        when level >= 20 => multiplier 1.25;
        when level >= 40 => multiplier 1.6;
        when level >= 60 => multiplier 2.2;
    }

    fn replacing_tiers(level: i32) -> i32 {
        base 100;
        first {
            when level >= 60 => multiplier 2.2;
            when level >= 40 => multiplier 1.6;
            when level >= 20 => multiplier 1.25;
        }
    }

    fn last_stand(health: i32 in 0..=max_health, max_health: i32, mana: i32 in 0..=max_mana, max_mana: i32, enemies: i32) -> i32 {
        base 100;
        when health <= 25% && (mana <= 10% || enemies >= 3) => multiplier 1.8, flat 50;
    }

    fn mastery(sword: i32) -> i32 {
        base 100;
        when sword >= 25 => add_percent 15%;
        when sword >= 50 => multiplier 1.3;
        when sword >= 75 => flat 30;
        when sword == 100 => multiplier 2;
    }

    fn synergy(strength: i32, intelligence: i32) -> i32 {
        base strength * 1.5;
        when strength >= 35 && intelligence < 20 => multiplier 1.6;
        when strength >= 25 && intelligence >= 25 => flat 25;
    }

    fn spell_damage(class: Class, intelligence: i32) -> i32 { require class == Mage; base intelligence * 2; }
    fn confident(level: i32, difficulty: i32) -> i32 { base 100; when level >= difficulty => flat 10; }
}

#[test]
fn thresholds() {
    table!(one_threshold: 19 => 285; 20 => 450);
    table!(three_thresholds: 24 => 432; 25 => 675; 50 => 2700; 75 => 4550);
    table!(mastery: 24 => 100; 25 => 115; 50 => 149; 75 => 194; 100 => 388);
}

#[test]
fn steps() {
    table!(flat_steps: 8 => 30; 11 => 45; 14 => 60; 17 => 75);
    table!(percent_steps: 19 => 100; 20 => 108; 40 => 116; 60 => 124);
    table!(step_count: 24 => 4; 25 => 5; 26 => 5; -7 => 0);
}

#[test]
fn the_steps_apply_in_order_and_round_once() {
    assert_eq!(all_steps_decimal(), dec("100.6"));
    assert_eq!(all_steps_whole(), 100);
    assert_eq!(both_percentages(), dec("97.5"));
}

#[test]
fn tiers_stack_unless_they_are_in_first() {
    table!(stacking_tiers: 60 => 440);
    table!(replacing_tiers: 19 => 100; 20 => 125; 59 => 160; 60 => 220);
}

#[test]
fn compound_conditions() {
    table!(last_stand:
        25, 100, 5, 50, 0 => 270; 25, 100, 50, 50, 3 => 270; 25, 100, 6, 50, 2 => 100; 26, 100, 0, 50, 9 => 100);
    table!(synergy: 35, 19 => 84; 35, 20 => 52; 30, 30 => 70);
}

#[test]
fn a_class_restricts_a_formula() {
    table!(spell_damage: Class::Mage, 20 => 40; Class::Rogue, 20 => 0; Class::Berserker, 20 => 0);
}

#[test]
fn a_threshold_moves_with_another_attribute() {
    table!(confident: 9, 10 => 100; 10, 10 => 110; 10, 11 => 100; 11, 11 => 110);
}
