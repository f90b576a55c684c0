//! Reads of the damage rule with modifiers: plain ones, tagged ones, and those of a second store.

use std::hint::black_box;

use statblock::prelude::*;

use crate::baselines::{self, CachedTotals};
use crate::harness::{BATCH, Harness};
use crate::inputs::{self, become_like};
use crate::rules::{Army, ArmyGroup, Buffed, Fighter, Led, LedGroup, Tagged, TaggedGroup, Weapon};

pub const ROWS: [[&str; 2]; 6] = [
    ["8 modifiers", "no store"],
    ["32 modifiers", "no store"],
    ["8 modifiers", "totals cached by hand"],
    ["8 modifiers, steady", "totals cached by hand, steady"],
    ["8 modifiers, 4 with tags", "8 modifiers"],
    ["8 modifiers in two stores", "8 modifiers"],
];

/// Every rule is given each fighter in the same way, so that only the modifiers differ.
fn time<S>(
    harness: &mut Harness,
    case: &str,
    fighters: &[Fighter],
    (sheet, change): (&mut S, impl Fn(&mut S, &Fighter)),
    read: &dyn Fn(&S) -> i32,
    amounts: impl Iterator<Item = (Step, f64)> + Clone,
) {
    for fighter in &fighters[..BATCH] {
        change(sheet, fighter);
        assert!(
            (f64::from(read(sheet)) - baselines::buffed(fighter, amounts.clone())).abs() < 1.01
        );
    }
    harness.time("buffed", case, |batch| {
        let read = black_box(read);
        for fighter in &fighters[batch] {
            change(sheet, fighter);
            black_box(read(sheet));
        }
    });
}

/// A sheet with the fields of a fighter, and the function that sets them.
macro_rules! changing {
    ($sheet:expr) => {
        (&mut $sheet, |sheet, fighter| become_like!(sheet, fighter))
    };
}

pub fn measure(harness: &mut Harness, fighters: &[Fighter]) {
    let (mut plain, eight) = (fighters[0], inputs::amounts(8));
    time(harness, "no store", fighters, changing!(plain), &Fighter::damage, inputs::amounts(0));
    for count in [8, 32] {
        let (case, mut buffed) = (format!("{count} modifiers"), inputs::buffed(&plain, count));
        time(harness, &case, fighters, changing!(buffed), &Buffed::damage, inputs::amounts(count));
    }
    let totals = CachedTotals::of(eight.clone());
    let by_hand = |fighter: &Fighter| baselines::with_totals(fighter, &totals);
    time(harness, "totals cached by hand", fighters, changing!(plain), &by_hand, eight.clone());
    harness.time_steady("buffed", "totals cached by hand, steady", &plain, &by_hand);
    harness.time_steady(
        "buffed",
        "8 modifiers, steady",
        &inputs::buffed(&plain, 8),
        &Buffed::damage,
    );

    // Of the four with tags, two are for the sword in hand.
    let tags = [None, None, None, None, Some("Sword"), Some("Bow"), Some("Bow"), Some("Sword")];
    let mut tagged = Tagged::default();
    for ((step, amount), tag) in eight.clone().zip(tags) {
        let modifier = Modifier::new(TaggedGroup::Damage(step), amount);
        tagged.modifiers.add(tag.into_iter().fold(modifier, Modifier::with_tag)).unwrap();
    }
    let counted =
        eight.clone().zip(tags).filter(|(_, tag)| *tag != Some("Bow")).map(|(each, _)| each);
    let read = |sheet: &Tagged| sheet.damage(black_box(Weapon::Sword));
    time(harness, "8 modifiers, 4 with tags", fighters, changing!(tagged), &read, counted);

    // Each store has a flat amount, a percentage and a multiplier.
    let (mut led, mut army) = (Led::default(), Army::default());
    for (position, (step, amount)) in eight.clone().enumerate() {
        match position {
            0..4 => _ = led.modifiers.add(Modifier::new(LedGroup::Damage(step), amount)).unwrap(),
            _ => _ = army.upgrades.add(Modifier::new(ArmyGroup::Damage(step), amount)).unwrap(),
        }
    }
    let read = |sheet: &Led| sheet.damage(&army);
    time(harness, "8 modifiers in two stores", fighters, changing!(led), &read, eight);
}
