//! Pipelines and breakpoint sets: statements, gathered by step and put together.

mod breakdown;
mod cancelling;
mod parts;
mod sets;
mod stages;
mod statements;
mod triggers;

pub use parts::{Choice, Pipeline};
