//! Reads and writes definitions and saves, whose formats are in docs/saves.md.
//!
//! A text format leaves out what has its default value. A binary one has every field, in order.

mod definition;
mod lists;
mod record;
mod save;
mod values;
mod write;
