//! The arithmetic that both the runtime and generated code use.

pub mod float;
pub mod number;
pub mod quotient;
pub(crate) mod roots;
pub mod wide;
