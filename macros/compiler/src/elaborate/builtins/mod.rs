//! The functions and curves that every formula can call.

mod call;
mod curves;
mod functions;
mod spreadsheets;
mod tables;

use call::BuiltIn;

pub fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    functions::FUNCTIONS.iter().chain(&curves::CURVES)
}
