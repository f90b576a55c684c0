//! Writes each item's signature: for the blocks that import it, and for reflection and explanations.
//!
//! A rule's body stays behind, because its paths would resolve in the wrong place. A set hands over
//! its statements as core operations, so that `apply` is exact and as fast as writing them out.
//! Whatever those reach by name goes through a *link*: a hidden function beside the set.

mod enums;
mod items;
mod script;
mod table_file;
mod templates;
mod types;
mod values;

pub use items::{Describer, Export, Exported};
