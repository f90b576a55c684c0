//! What every type that serde reads or writes needs to know about formats.

#[doc(hidden)]
pub(crate) mod adapters;
pub(crate) mod quirks;
pub(crate) mod scalar;
