//! The intermediate representation: a block after elaboration, as data.
//!
//! Every rule is a graph of a few core operations. The model holds no syntax trees and no Rust: it
//! refers to the source by id and by span.

mod defs;
mod dice;
mod enums;
mod evaluate;
mod foreign;
mod graph;
mod ids;
mod program;
mod script;
mod sets;
mod sheets;
mod steps;
mod symbols;
mod types;

pub use defs::*;
pub use dice::*;
pub use enums::*;
pub(crate) use evaluate::{Evaluator, Stop};
pub use foreign::*;
pub use graph::{Fold, Graph, Math, Member, Node, Op};
pub(crate) use graph::{KINDS, apply, plain_ops};
pub use ids::*;
pub use program::*;
pub use script::*;
pub use sets::*;
pub use sheets::*;
pub use symbols::*;
pub use types::*;
