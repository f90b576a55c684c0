//! What a pipeline's statements have given so far, gathered by step.

use std::rc::Rc;

use crate::diagnostic::Span;
use crate::elaborate::context::Built;
use crate::kinds::Term;
use crate::model::{Contribution, NodeId, Op};
use crate::number::Rounding;

#[derive(Default)]
pub struct Pipeline {
    pub is_set: bool,
    pub is_modifiable: bool,
    pub contributions: Vec<Contribution>,
    /// The contributions that are written here, not applied from a set.
    pub written: Vec<(Span, usize)>,
    pub labels: Vec<Rc<str>>,
    pub bases: Vec<Choice<NodeId>>,
    pub overrides: Vec<Choice<NodeId>>,
    pub clamps: Vec<Choice<[Option<NodeId>; 2]>>,
    pub stored: Option<(Op, Choice<NodeId>)>,
    pub stored_at: Vec<Span>,
    pub requirements: Vec<NodeId>,
    pub rounding: Option<(Rounding, Span)>,
    /// The value of each `let` that has been built, by the position of its statement.
    pub lets: Vec<Option<Built<Term>>>,
}

/// An effect of step 1 or step 7.
pub struct Choice<T> {
    pub holds: NodeId,
    pub value: T,
    pub label: Option<Rc<str>>,
    pub text: String,
    /// The read of the first step's group, if this is the override of `modifiable`.
    pub steps: Option<NodeId>,
}

impl Choice<()> {
    pub fn of<T>(self, value: T) -> Choice<T> {
        Choice { holds: self.holds, value, label: self.label, text: self.text, steps: self.steps }
    }
}

/// A pipeline's value at each point.
pub struct Running {
    pub base: NodeId,
    pub steps: [NodeId; 5],
    /// The value before each clamp, and after the last.
    pub finish: Vec<NodeId>,
}
