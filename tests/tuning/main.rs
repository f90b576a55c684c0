//! Tunables with the `tuning` feature. `tests/downstream` runs rules both with it and without.

#![deny(warnings)]

mod columns;
#[path = "../support/counting.rs"]
mod counting;
mod files;
mod fingerprints;
mod float_functions;
mod threads;
mod values;
mod watching;

use std::sync::{Mutex, MutexGuard};

use statblock::prelude::*;

stat! {
    /// What a critical hit is worth.
    pub(crate) tunable CRIT: Decimal in 1..=5 = 1.5;
    tunable ARMOR_CAP: i32 in (1..) = 50;
    tunable DROP_RATE: f32 in 0..=1 = 5%;
    tunable GRAVITY: f64 = -10;
    tunable SEED: u64 = 0;
    tunable HARD: bool = false;
    tunable GRÖSSE: Decimal = 1;

    fn critical(hit: i32) -> i32 = "Hit × Crit";
}

/// Tunables belong to the whole program, so tests take turns.
fn fresh() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    statblock::tuning::load_str("").unwrap();
    turn
}

fn everything() -> String {
    statblock::tuning::all().map(|(info, value)| format!("{}={value} ", info.name())).collect()
}
