//! The values that a formula has read so far, which its explanation will show.

use std::collections::HashMap;
use std::rc::Rc;

use crate::diagnostic::Span;
use crate::model::{Group, NodeId, SheetId, Tag, Type};
use crate::syntax::{Argument, Shown};

#[derive(Default)]
pub struct Reads {
    pub all: Vec<Read>,
    /// What each value that is clamped to a range was before.
    pub stored: HashMap<NodeId, NodeId>,
    /// The call behind each value that is the result of one.
    pub calls: HashMap<NodeId, NodeId>,
    /// How each field, group or result is shown, where that is not plainly.
    pub shown: HashMap<NodeId, Shown>,
    /// The lines of the script whose text ends in a formula with its values put in.
    pub formulas: Vec<(usize, Span)>,
}

impl Reads {
    pub fn note_shown(&mut self, node: NodeId, shown: &Shown) {
        if *shown != Shown::default() {
            self.shown.insert(node, shown.clone());
        }
    }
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
    /// The node that the formula goes on with, and the conditions under which it does.
    pub term: NodeId,
    pub used: NodeId,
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
    pub stores: Vec<Joined>,
    pub key: Option<NodeId>,
    pub tags: Vec<Tag>,
    pub tag_values: Vec<(NodeId, Type)>,
    /// What the modifiers may read, with its [places](crate::model::Form::Readings).
    pub readings: Option<(NodeId, Vec<(usize, usize)>)>,
}

/// A sheet whose modifiers count in a read.
#[derive(Clone)]
pub struct Joined {
    pub sheet: SheetId,
    pub owner: NodeId,
    pub store: NodeId,
    /// The sheet's own declaration of the group, and its position there.
    pub group: Group,
    pub position: usize,
}
