//! The handling of formats that every type with serde support shares.

#[doc(hidden)]
pub(crate) mod adapters;
pub(crate) mod per;
pub(crate) mod quirks;
pub(crate) mod scalar;
