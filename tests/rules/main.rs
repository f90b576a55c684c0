//! What rules compute, through the public macros.

#![deny(warnings)]

mod arithmetic;
mod attributes;
mod blocks;
mod breakpoints;
mod constants;
mod curves;
mod decimal;
mod division;
mod exactness;
mod floats;
mod imports;
mod large;
mod midgard;
#[rustfmt::skip]
pub mod opening_program;
mod pipelines;
mod primitive_names;
mod progressions;
mod roots;
mod rounding;
mod rust_syntax;
mod sets;
mod sheets;
mod shipped_faults;
mod shortcuts;
mod stages;
mod strings;
mod tiers;

/// Checks a rule at each input: `table!(rule: 1 => 2; 3, 4 => 5)`.
macro_rules! table {
    ($rule:path: $($($input:expr),+ => $expected:expr);+ $(;)?) => {
        $(assert_eq!($rule($($input),+), $expected, "{}({})", stringify!($rule), stringify!($($input),+));)+
    };
}
use table;

fn dec(text: &str) -> statblock::Decimal {
    text.parse().unwrap()
}
