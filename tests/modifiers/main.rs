//! Modifiers, through the public API.

#![deny(warnings)]

mod allocation;
mod asking;
#[path = "../support/counting.rs"]
mod counting;
mod definitions;
mod folds;
mod histories;
mod idle;
mod labels;
mod large_numbers;
mod large_stores;
mod lifetimes;
mod memory;
mod model;
mod pools;
mod pulses;
mod saves;
mod scaling;
mod sharing;
mod shipped_faults;
mod signed_zeros;
mod version_2;

fn dec(text: &str) -> statblock::Decimal {
    text.parse().unwrap()
}

/// The message of an error.
fn refusal<T: std::fmt::Debug>(result: Result<T, impl ToString>) -> String {
    match result {
        Ok(value) => panic!("{value:?} was accepted"),
        Err(error) => error.to_string(),
    }
}
