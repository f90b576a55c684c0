//! Reads and writes definitions and saves, whose formats are in docs/saves.md.
//!
//! A text format leaves out what has its default value. A binary one has every field of its format
//! version, in order.

mod definition;
mod entry;
mod layout;
#[cfg(feature = "lenient")]
pub(crate) mod lenient;
mod lists;
mod record;
mod save;
mod values;
mod write;
