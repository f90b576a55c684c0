//! The second stage: names resolved, kinds assigned, and every rule reduced to one small core of
//! operations, in dependency order. It refers to the user's Rust only by span.

mod core;
mod formula;
mod group;
mod items;
mod names;
mod program;
mod script;
mod signature;
mod types;

pub use self::core::{Fold, Graph, Math, Member, Node, NodeId, Op, apply, steps_for};
pub use group::*;
pub use items::{build, is_reserved, tunable_ends, variant_name};
pub use program::*;
pub use script::*;
pub use signature::{Export, Exported, export};
pub use types::*;
