//! What a pipeline's statements have given so far, gathered by step.

use std::rc::Rc;

use crate::diagnostic::Span;
use crate::elaborate::context::Built;
use crate::elaborate::narrowing::Narrowing;
use crate::kinds::{Quotient, Term};
use crate::model::{Contribution, NodeId, Op};
use crate::number::Rounding;
use crate::syntax::Caption;

#[derive(Default)]
pub struct Pipeline {
    pub is_set: bool,
    pub is_modifiable: bool,
    /// The stage that is being gathered.
    pub stage: Stage,
    pub labels: Vec<Rc<str>>,
    pub stored: Option<(Op, Choice<NodeId>)>,
    pub stored_at: Vec<Span>,
    pub requirements: Vec<NodeId>,
    /// What was known before each `require` of a rule that rolls, by the position of its statement.
    pub before_requirements: Vec<(usize, Narrowing)>,
    pub rounding: Option<(Rounding, Span, Caption)>,
    /// The value of each `let` and named stage that has been built, by the position of its statement.
    pub lets: Vec<Option<Built<Term>>>,
}

/// The statements up to a `then`, or up to the end.
#[derive(Default)]
pub struct Stage {
    /// The result of the stage before it.
    pub start: Option<NodeId>,
    pub is_last: bool,
    pub contributions: Vec<Contribution>,
    /// The contributions that are written here, not applied from a set.
    pub written: Vec<(Span, usize)>,
    pub bases: Vec<Choice<NodeId>>,
    pub overrides: Vec<Choice<NodeId>>,
    pub clamps: Vec<Choice<[Option<NodeId>; 2]>>,
    /// The fractions dropped in its base and flat amounts, which its percentages and multipliers would magnify.
    pub dropped_early: Vec<Quotient>,
    /// Those dropped in its other amounts.
    pub dropped_late: Vec<Quotient>,
}

/// An effect of step 1 or step 7.
pub struct Choice<T> {
    pub holds: NodeId,
    pub value: T,
    pub label: Option<Rc<str>>,
    pub caption: Caption,
    pub text: String,
    /// The read of the first step's group, if this is the override of `modifiable`.
    pub steps: Option<NodeId>,
}

impl Choice<()> {
    pub fn of<T>(self, value: T) -> Choice<T> {
        let Self { holds, label, caption, text, steps, .. } = self;
        Choice { holds, value, label, caption, text, steps }
    }
}

/// A pipeline's value at each point.
pub struct Running {
    pub base: NodeId,
    pub steps: [NodeId; 5],
    /// The value before each clamp, and after the last.
    pub finish: Vec<NodeId>,
}
