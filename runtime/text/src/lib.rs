//! The one reader of tuning files. The compiler and a running game both use it, so a file cannot
//! mean one thing while it is tuned and another once it is shipped.
//!
//! This is not public API. Depend on the `statblock` crate.

mod numeral;
mod settings;

pub use numeral::{Kind, Number};
pub use settings::{FORMAT_VERSION, Mistake, Setting, settings};
