//! Explanations of why a rule gave its value.
//!
//! The compiler gives each rule a *script* of lines, and a second function that records the values
//! which the script refers to. Lines are put together from the two as they are read.

pub(crate) mod explanation;
pub(crate) mod line;
#[cfg(feature = "__loaded")]
#[doc(hidden)]
pub(crate) mod loaded;
#[doc(hidden)]
pub(crate) mod open;
#[doc(hidden)]
pub(crate) mod record;
mod script;
#[cfg(feature = "serde")]
mod serde;
mod table;
mod template;
pub(crate) mod tooltip;
