//! What every type that serde reads or writes needs to know about formats.

pub(crate) mod quirks;
pub(crate) mod scalar;
