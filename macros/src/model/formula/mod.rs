//! Reduces formulas and pipelines to the core, checking names and kinds on the way.

mod arguments;
mod bounds;
mod branches;
mod breakdown;
mod calls;
mod cancelling;
mod comparisons;
mod curves;
mod enums;
mod functions;
mod groups;
mod inputs;
mod narrowing;
mod operators;
mod pipeline;
mod reads;
mod resolve;
mod scope;
mod sets;
mod spreadsheets;
mod tables;
mod term;
mod triggers;
mod unknown;

pub use functions::is_built_in;
pub use scope::{Built, Reported, Scope};
