//! The core graph: the small language that formulas, curves, pipelines and pools are all reduced to.

mod build;
mod nodes;
mod numbering;
mod ops;
mod semantics;

pub use nodes::Graph;
pub use numbering::{KINDS, plain_ops};
pub use ops::{Fold, Math, Member, Node, Op};
pub use semantics::{apply, steps_for};
