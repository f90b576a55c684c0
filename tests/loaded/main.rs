//! Rules that are loaded from text, held against the same rules compiled.

/// Compiles some items, and keeps their text as `TEXT`.
macro_rules! both_ways {
    ($($items:tt)*) => {
        statblock::stat! { $($items)* }
        pub const TEXT: &str = stringify!($($items)*);
    };
}

mod cases;
#[path = "../support/counting.rs"]
mod counting;
mod explanations;
mod formats;
mod fuzz;
mod game;
mod instructions;
mod lending;
mod messages;
mod rules;
mod untrusted;
