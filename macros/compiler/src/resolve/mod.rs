//! Name resolution: what a name or a type stands for, and what was meant where it stands for nothing.
//!
//! It only reads the symbol tables, and builds nothing.

mod reserved;
mod scope;
mod suggestions;
mod types;

pub use reserved::{is_reserved, refuse_reserved};
pub(crate) use scope::{Callee, Resolution, Scope, only_fit};
pub(crate) use suggestions::famous_constant;
pub use types::length_of;
pub(crate) use types::{array_length, resolve_stored, resolve_type};
