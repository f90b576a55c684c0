//! The values that a formula has read so far, which its explanation will show.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostic::Span;
use crate::model::NodeId;
use crate::syntax::Argument;

#[derive(Default)]
pub struct Reads {
    pub all: Vec<Read>,
    /// What each value that is clamped to a range was before.
    pub stored: HashMap<NodeId, NodeId>,
    /// The lines of the script whose text ends in a formula with its values put in.
    pub formulas: Vec<(usize, Span)>,
}

pub struct Read {
    pub span: Span,
    /// `None` for a `let`, which has a line of its own.
    pub key: Option<Rc<str>>,
    pub text: String,
    pub node: NodeId,
    /// The conditions under which it means anything.
    pub when: NodeId,
    pub cap: Option<NodeId>,
}

/// How a value was reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Local,
    /// It was reached by a name alone, so it is the same wherever it is read.
    Name,
    /// It was reached with arguments or an index.
    Arguments,
}

impl Access {
    pub fn of(arguments: &[Argument]) -> Self {
        if arguments.is_empty() { Self::Name } else { Self::Arguments }
    }
}
