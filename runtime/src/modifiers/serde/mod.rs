//! Definitions and saves. docs/saves.md gives the formats.
//!
//! A text format leaves out what has its usual value. A binary one has every field, in order.

mod definition;
mod lists;
mod record;
mod save;
mod values;
mod write;
