//! The small language that formulas, curves, pipelines and pools are all reduced to.

mod build;
mod graph;
mod meaning;
mod steps;

pub use graph::{Fold, Graph, Math, Member, Node, NodeId, Op};
pub use meaning::{apply, steps_for};
