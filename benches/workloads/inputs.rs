//! Random entities, uniform within their ranges.

use fastrand::Rng;
use statblock::prelude::*;

use crate::harness::VARIED;
use crate::rules::{Archer, Buffed, BuffedGroup, Character, Customer, Duellist, Fighter};

pub fn many<T>(one: impl Fn(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::with_seed(1);
    (0..VARIED).map(|_| one(&mut rng)).collect()
}

pub fn fighter(rng: &mut Rng) -> Fighter {
    let max_health = rng.i32(50..=1000);
    Fighter {
        strength: rng.i32(1..=70),
        level: rng.i32(1..=80),
        sword: rng.i32(0..=50),
        intelligence: rng.i32(1..=40),
        max_health,
        health: rng.i32(0..=max_health),
    }
}

pub fn character(rng: &mut Rng) -> Character {
    let [st, gs, gw, ko, iq, zt] = [(); 6].map(|()| rng.i32(1..=100));
    Character { st, gs, gw, ko, iq, zt, level: rng.i32(1..=30) }
}

pub fn duellist(rng: &mut Rng) -> Duellist {
    Duellist {
        hit: rng.i32(0..=5000),
        armor: rng.i32(0..=800),
        resistance: rng.i32(-50..=100),
        level: rng.i32(1..=60),
    }
}

pub fn customer(rng: &mut Rng) -> Customer {
    Customer {
        list_price: rng.i32(1..=50_000),
        standing: rng.i32(-100..=100),
        quantity: rng.i32(1..=99),
        charm: rng.i32(1..=30),
    }
}

pub fn archer(rng: &mut Rng) -> Archer {
    Archer {
        aim: rng.i32(0..=100),
        distance: rng.i32(0..=120),
        cover: rng.i32(0..=3),
        fatigue: rng.i32(0..=10),
    }
}

/// Flat amounts, percentages and multipliers in turn.
pub fn amounts(count: usize) -> impl Iterator<Item = (Step, f64)> + Clone {
    let amount = |position| {
        let size = (position / 4 + 1) as f64;
        [
            (Step::Flat, size),
            (Step::AddPercent, size / 100.0),
            (Step::Flat, size + 0.5),
            (Step::Multiplier, 1.0 + size / 100.0),
        ][position % 4]
    };
    (0..count).map(amount)
}

pub fn buffed(fighter: &Fighter, count: usize) -> Buffed {
    let Fighter { strength, level, sword, intelligence, max_health, health } = *fighter;
    let mut modifiers = Modifiers::new();
    for (step, amount) in amounts(count) {
        modifiers.add(Modifier::new(BuffedGroup::Damage(step), amount)).unwrap();
    }
    Buffed { strength, level, sword, intelligence, max_health, health, modifiers }
}

/// Gives a sheet the stored values of a fighter, and keeps its modifiers.
macro_rules! become_like {
    ($sheet:expr, $fighter:expr) => {{
        ($sheet.strength, $sheet.level, $sheet.sword) =
            ($fighter.strength, $fighter.level, $fighter.sword);
        ($sheet.intelligence, $sheet.max_health, $sheet.health) =
            ($fighter.intelligence, $fighter.max_health, $fighter.health);
    }};
}

pub(crate) use become_like;
