//! The functions and curves that every formula can call.

mod call;
mod curves;
mod dice;
mod dice_values;
mod folds;
mod functions;
mod pick;
mod roots;
mod rounding;
mod spreadsheets;
mod tables;

use call::BuiltIn;
pub use dice_values::spelled_dice;

pub fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    functions::FUNCTIONS
        .iter()
        .chain(&folds::FOLDS)
        .chain(&rounding::ROUNDINGS)
        .chain(&roots::ROOTS)
        .chain(&curves::CURVES)
        .chain(&dice::DICE)
}
