//! Seeded random histories of modifiers, against a naive model that shares no code with the store.
//!
//! ```sh
//! STATBLOCK_HISTORIES=2000 STATBLOCK_SEED=7 cargo test --release --test histories
//! ```
//!
//! To cover a new feature, add it to `model`, `generator`, `spelling`, `totals` and `effects`, and
//! name it in `tally`. Take its meaning from the manual, never from the store.

// The sheets, and all that names them, are compiled once for each kind of store.
#![allow(clippy::duplicate_mod)]

mod effects;
mod generator;
mod layout;
mod model;
mod operations;
mod refusals;
mod spelling;
mod tally;
mod totals;
mod values;

// A capacity of 0 is a store that grows.
#[path = "."]
mod inline_hero {
    const HERO_CAPACITY: usize = 40;
    const ARMY_CAPACITY: usize = 0;
    mod reads;
    pub mod sheets;
    pub mod world;
}

#[path = "."]
mod growing_hero {
    const HERO_CAPACITY: usize = 0;
    const ARMY_CAPACITY: usize = 24;
    mod reads;
    mod sheets;
    pub mod world;
}

const DEFAULT_HISTORIES: u64 = 40;

fn setting(name: &str) -> Option<u64> {
    std::env::var(name).ok().map(|text| text.parse().expect(name))
}

#[test]
fn histories_agree_with_the_model() {
    let (first, histories) = (setting("STATBLOCK_SEED"), setting("STATBLOCK_HISTORIES"));
    for later in 0..histories.unwrap_or(DEFAULT_HISTORIES) {
        let seed = first.unwrap_or(0).wrapping_add(later);
        let run = [inline_hero::world::run_history, growing_hero::world::run_history];
        let outcome = std::panic::catch_unwind(|| {
            run[(seed % 2) as usize](&mut fastrand::Rng::with_seed(seed))
        });
        assert!(outcome.is_ok(), "repeat this with STATBLOCK_SEED={seed} STATBLOCK_HISTORIES=1");
    }
    // Another seed or a shorter run may miss a rare feature by chance, which is no fault.
    if first.is_none() && histories.is_none_or(|histories| histories >= DEFAULT_HISTORIES) {
        tally::assert_complete();
    }
}
