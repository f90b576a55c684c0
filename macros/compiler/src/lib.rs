//! The compiler behind the `statblock` crate. Games depend on that crate: this one's API changes
//! from version to version.
//!
//! It is a plain library that knows nothing of rustc and keeps no state. A front end calls [`parse`]
//! with a list of tokens, and [`Parsed::compile`] on the result. Every [`Span`] that comes back names
//! a run of those tokens, and a back end turns the lowered code into Rust or runs it.
//!
//! Data goes one way, through [`syntax`], `elaborate`, [`analysis`], [`lowering`] and [`describe`].
//! A module imports only those above it in this list.

mod ids;

pub mod limits;

pub mod number;

mod budget;
mod caret;

mod diagnostic;

mod files;

pub mod syntax;

pub mod model;

mod resolve;

mod kinds;

mod elaborate;

pub mod analysis;

pub mod lowering;

mod stages;

pub mod describe;

pub mod reload;

pub use budget::Budget;
pub use caret::caret_lines;
pub use diagnostic::{Diagnostic, Lint, Span, loose};
pub use elaborate::{tunable_ends, variant_name};
pub use resolve::{is_reserved, length_of};
pub use stages::{Compiled, Settings};
pub use syntax::{Parsed, parse};
