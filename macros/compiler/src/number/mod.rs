//! Exact numbers and ranges of them, shared by every stage.
//!
//! The compiler runs unoptimised in debug builds, where a heap integer costs microseconds. So
//! [`Int`] and [`Ratio`] stay in machine words until a value outgrows them.

mod float_range;
mod int;
mod interval;
mod ratio;
mod value;

pub use float_range::FloatRange;
pub use int::Int;
pub use interval::{End, Interval};
pub use ratio::{Ratio, Rounding};
pub use value::{Precision, Range, Relation, Value};
