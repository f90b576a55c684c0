//! Modifiers, through the public API.

#![deny(warnings)]

mod allocation;
#[path = "../support/counting.rs"]
mod counting;
mod definitions;
mod folds;
mod histories;
mod idle;
mod large_numbers;
mod large_stores;
mod lifetimes;
mod model;
mod pools;
mod saves;
mod sharing;
mod shipped_faults;
mod signed_zeros;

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
