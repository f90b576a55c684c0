//! The values that a formula has read so far, which its explanation will show.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostic::Span;
use crate::model::{Group, NodeId, Tag, Type};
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
pub enum Reach {
    Local,
    /// It was reached by a name alone, so it is the same wherever it is read.
    Name,
    /// It was reached with arguments or an index.
    Arguments,
}

impl Reach {
    pub fn of(arguments: &[Argument]) -> Self {
        if arguments.is_empty() { Self::Name } else { Self::Arguments }
    }
}

/// What one read of a group takes in.
#[derive(Clone, Default)]
pub struct Sources {
    /// Each sheet's value and its store, with its own declaration of the group.
    pub stores: Vec<(NodeId, NodeId, Group)>,
    pub key: Option<NodeId>,
    pub tags: Vec<Tag>,
    pub tag_values: Vec<(NodeId, Type)>,
}
