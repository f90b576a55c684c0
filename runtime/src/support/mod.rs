//! What generated code calls. None of it is public API: it changes with the macro crate, whose
//! version is pinned to this one's.

mod as_text;
mod batch;
mod check;
mod dispatch;
#[cfg(feature = "__dynamic")]
mod dynamic;
mod float;
mod hold;
mod labels;
mod lookup;
mod number;
mod queries;
mod quotient;
mod variants;
mod wide;
mod worksheet;

#[cfg(feature = "serde")]
pub use as_text::*;
pub use batch::*;
pub use check::*;
pub use dispatch::*;
#[cfg(feature = "__dynamic")]
pub use dynamic::*;
pub use float::*;
pub use hold::*;
pub use labels::*;
pub use lookup::*;
pub use number::*;
pub use queries::*;
pub use quotient::*;
pub use statblock_macros::compile;
pub use variants::*;
pub use wide::Wide;
pub use worksheet::*;

pub use crate::explain::record::*;
pub use crate::fingerprint::{fingerprint, named_fingerprint};
pub use crate::modifiers::support::*;
pub use crate::pools::moved_pool;
pub use crate::reflect::{rule_info, sheet_info, stat_info};
pub use crate::stat::{
    FromValue, Ids, derived_error, number_from_value, parse_stat, set_field, write_stat,
};

#[cfg(not(feature = "tuning"))]
pub use crate::tunable::fixed_tunable;
#[cfg(feature = "tuning")]
pub use {
    crate::tunable::live_tunable,
    crate::tuning::dial::{Dial, Scale},
    crate::tuning::pin::pin,
    crate::tuning::registry::Listed,
};

/// Keeps traits such as [`Sheet`](crate::Sheet) to generated types, so that they can gain methods.
pub trait Generated {}

/// A breakpoint set whose arithmetic fits a base of type `Number`.
pub trait Applies<Number> {
    fn apply_to(self, base: Number) -> Number;
}

/// Lets a block name a type that an imported item mentions, wherever that type lives.
///
/// The type is also a parameter, which importers leave to inference. That makes the impl as private
/// as the type, so a public sheet may have a field of a private enum.
pub trait Mentions<const POSITION: usize, Type> {
    type Is;
}
