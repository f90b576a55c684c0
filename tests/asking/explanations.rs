use std::cell::Cell;
use std::fmt::Write;

use statblock::LineKind::{
    Breakpoint, Clamp, Effect, Formula, Input, Let, Requirement, Rounding, Saturation,
};
use statblock::Status::{Applies, Beaten, Held, Unmet};
use statblock::prelude::*;
use statblock::{LineKind, Value};

use crate::counting::allocations;
use crate::game::{Class, Hero, HeroStat, duel, mitigated, veteran};
use crate::{expect, lines, text};

#[test]
fn a_pipeline_prints_as_a_table() {
    let expected = "\
damage = 70
  strength                                                   10
  sneak_dice(level)                                          10
  level                                                      20
  health, of 305                                             70
  class                                                   Rogue
  every 5 of strength                                            holds 2 times
  desperate: when health <= 25%                                  holds
  when class == Class::Berserker && level >= 15                  does not hold
  veteran: when level >= 20                                      holds
  legend: when level >= 60                                       does not hold
  base                                                       25
    base strength * 1.5 + sneak_dice(level)         25
  flat                                                       45
    flat 10                                        +20
  add_percent                                             56.25
    desperate: add_percent 25%                    +25%
  sub_percent                                             56.25
  multiplier                                            70.3125
    veteran: multiplier 1.25                     ×1.25
  post_flat                                             70.3125
  finish                                                70.3125
  rounded toward zero                                        70";
    assert_eq!(veteran().explain(HeroStat::Damage).to_string(), expected);
}

#[test]
fn each_of_the_seven_steps_has_its_running_value() {
    stat! {
        fn all(stored: i32) -> Decimal {
            post_flat 20; multiplier 1.3; sub_percent 6%; add_percent 30%; flat 10; base 40; add_to stored;
        }
    }
    let steps = [
        ("base", 40.0),
        ("flat", 50.0),
        ("add_percent", 65.0),
        ("sub_percent", 62.0),
        ("multiplier", 80.6),
        ("post_flat", 100.6),
        ("finish", 107.6),
    ];
    expect(&all::explain(7), LineKind::Step, &steps.map(|(key, value)| (key, Applies, value)));
}

#[test]
fn a_formula_has_its_values_put_in() {
    stat! {
        fn text_form(max_health: i32, x: f64) -> f64 = "MaxHealth  ×\n (x − 1)";
        fn series(count: i32 in 0..=9, size: i32) -> i32 = sum(n in 1..=count, n * size);
        fn safe(x: i32 in 0..=9, class: Class) -> i32 = if x > 0 && class == Rogue { share(90 / x) } else { x };
        fn share(x: i32) -> i32 = x / 2;
    }
    let formula = |explanation: &statblock::Explanation| text(explanation, Formula).unwrap();
    assert_eq!(formula(&mitigated::explain(90, 50)), "90 * ratio(100, 100 + 50)");
    assert_eq!(formula(&text_form::explain(-3, 0.5)), "(-3) × (0.5 − 1)");
    assert_eq!(formula(&series::explain(3, 2)), "sum(n in 1..=3, n * 2)");
    assert_eq!(
        formula(&safe::explain(3, Class::Rogue)),
        "if 3 > 0 && Rogue == Rogue { 15 } else { 3 }"
    );
    // A call that was not reached has no value to show.
    assert_eq!(
        formula(&safe::explain(0, Class::Rogue)),
        "if 0 > 0 && Rogue == Rogue { share(90 / x) } else { 0 }"
    );
    expect(
        &text_form::explain(-3, 0.5),
        Input,
        &[("max_health", Applies, -3.0), ("x", Applies, 0.5)],
    );
}

#[test]
fn an_input_says_when_its_range_held_it() {
    let explanation = mitigated::explain(90, -50);
    expect(&explanation, Input, &[("hit", Applies, 90.0), ("armor", Held, 0.0)]);
    assert_eq!(explanation.lines().nth(1).unwrap().before(), Some(Value::from(-50)));

    let hero = Hero { health: 99, runes: [0, 200], speed: f32::NAN, ..Hero::default() };
    expect(&hero.explain(HeroStat::Health), Input, &[("health", Held, 20.0)]);
    assert_eq!(hero.explain(HeroStat::Health).value(), 99);
    let statuses: Vec<_> = lines(&hero.explain(HeroStat::Reach), Input)
        .into_iter()
        .map(|(key, status, _)| (key, status))
        .collect();
    assert_eq!(
        statuses,
        [("aura".into(), Applies), ("speed".into(), Applies), ("runes".into(), Held)]
    );
}

#[test]
fn sheets_as_parameters_are_named() {
    let (attacker, defender) = (veteran(), Hero::default());
    let expected = [
        ("mitigated", Applies, 63.0),
        ("attacker.damage", Applies, 70.0),
        ("defender.armor_class", Applies, 10.0),
    ];
    expect(&duel::explain(&attacker, &defender), Input, &expected);
}

#[test]
fn clamps_rounding_and_saturation_appear_only_where_they_act() {
    stat! {
        fn tiny(x: i32) -> i8 { base x * 0.5; cap: when x < 900 => clamp ..=100; round ceil; }
        fn third(x: i32) -> Decimal = ratio(x, 3);
        fn whole(x: f64) -> u8 = x;
    }
    let changes = |explanation: &statblock::Explanation| -> Vec<_> {
        let changes =
            explanation.lines().filter(|line| [Clamp, Rounding, Saturation].contains(&line.kind()));
        changes
            .map(|line| {
                format!("{}: {} to {}", line.text(), line.before().unwrap(), line.value().unwrap())
            })
            .collect()
    };
    assert_eq!(changes(&tiny::explain(10)), [""; 0]);
    assert_eq!(changes(&tiny::explain(11)), ["rounded up: 5.5 to 6"]);
    assert_eq!(changes(&tiny::explain(300)), ["cap: clamp ..=100: 150 to 100"]);
    assert_eq!(changes(&tiny::explain(1000)), ["held to the range of i8: 500 to 127"]);
    assert_eq!(changes(&third::explain(3)), [""; 0]);
    assert_eq!(
        changes(&third::explain(1)),
        ["rounded toward zero: 0.3333333333333333 to 0.333333"]
    );
    assert_eq!(changes(&whole::explain(-2.5)), ["held to the range of u8: -2.5 to 0"]);
    assert_eq!(changes(&whole::explain(f64::NAN)), ["rounded toward zero: NaN to 0"]);
}

#[test]
fn what_loses_is_shown_as_beaten() {
    stat! {
        fn ranked(level: i32) -> i32 {
            base 1;
            big: when level > 5 => base 100;
            first { high: when level >= 60 => multiplier 2; low: when level >= 20 => multiplier 1.5; }
            steps: every 20 of level up_to 3 times => multiplier 1.1;
        }
    }
    expect(
        &ranked::explain(90),
        Breakpoint,
        &[
            ("big", Applies, 1.0),
            ("high", Applies, 1.0),
            ("low", Beaten, 0.0),
            ("steps", Applies, 3.0),
        ],
    );
    expect(
        &ranked::explain(90),
        Effect,
        &[
            ("", Beaten, 1.0),
            ("big", Applies, 100.0),
            ("high", Applies, 2.0),
            ("steps", Applies, 1.331),
        ],
    );
    expect(
        &ranked::explain(2),
        Breakpoint,
        &[("big", Unmet, 0.0), ("high", Unmet, 0.0), ("low", Unmet, 0.0), ("steps", Unmet, 0.0)],
    );
    expect(&ranked::explain(2), Effect, &[("", Applies, 1.0)]);
}

#[test]
fn an_unmet_requirement_ends_the_explanation() {
    stat! {
        fn split(loot: i32, party: i32) -> i32 {
            require party > 0;
            require loot > 9;
            let each = ratio(loot, party);
            base each;
        }
    }
    expect(&split::explain(10, 0), Requirement, &[("", Unmet, 0.0)]);
    expect(&split::explain(1, 4), Requirement, &[("", Applies, 1.0), ("", Unmet, 0.0)]);
    assert!(split::explain(1, 4).lines().all(|line| [Input, Requirement].contains(&line.kind())));
    expect(&split::explain(10, 4), Let, &[("each", Applies, 2.5)]);
    assert_eq!(text(&split::explain(10, 4), Let).unwrap(), "let each = ratio(10, 4)");
}

#[test]
fn plain_rust_runs_as_often_as_in_a_call() {
    thread_local!(static ROLLS: Cell<i32> = const { Cell::new(0) });
    fn roll(sides: i32) -> i32 {
        ROLLS.replace(ROLLS.get() + 1) + sides
    }
    stat! {
        extern fn roll(i32) -> i32;
        fn attack(is_armed: bool) -> i32 = if is_armed { roll(6) * 2 } else { 1 };
    }
    assert_eq!((attack::explain(false).value(), ROLLS.get()), (1.into(), 0));
    let explanation = attack::explain(true);
    assert_eq!((explanation.value(), ROLLS.get()), (12.into(), 1));
    assert_eq!(text(&explanation, Formula).unwrap(), "if true { 6 * 2 } else { 1 }");
}

#[test]
fn a_value_too_wide_for_run_time_is_left_out() {
    progression! { fn cost(level: i32 in 0..=200) -> i64 = 10 * 1.07 ^ level; }
    let explanation = cost::explain(100);
    // 10 × 1.07¹⁰⁰ is 8677.16….
    assert_eq!(explanation.value(), 8677);
    assert_eq!(text(&explanation, Formula).unwrap(), "10 * 1.07 ^ 100");
}

#[test]
fn it_serialises() {
    let line = |kind: &str,
                key: &str,
                text: &str,
                value: serde_json::Value,
                before: serde_json::Value| {
        serde_json::json!({ "kind": kind, "key": key, "text": text, "status": "applies", "step": null, "value": value, "before": before, "times": 1 })
    };
    let null = serde_json::Value::Null;
    let lines = [
        line("input", "hit", "hit", 7.into(), null.clone()),
        line("input", "armor", "armor", 100.into(), null.clone()),
        line("formula", "", "7 * ratio(100, 100 + 100)", "3.5".into(), null),
        line("rounding", "", "rounded toward zero", 3.into(), "3.5".into()),
    ];
    let expected = serde_json::json!({ "name": "mitigated", "value": 3, "lines": lines });
    assert_eq!(serde_json::to_value(mitigated::explain(7, 100)).unwrap(), expected);
}

#[test]
fn nothing_allocates() {
    let mut hero = veteran();
    hero.modifiers
        .add(Modifier::new(crate::game::HeroGroup::Armor, 2).with_source("shield"))
        .unwrap();
    let mut page = String::with_capacity(100_000);
    let work = || {
        for stat in <HeroStat as statblock::Stat>::all() {
            write!(page, "{}{}", hero.explain(stat), hero.get(stat)).unwrap();
        }
    };
    assert_eq!(allocations(work), 0);
    assert!(page.contains("shield"));
}
