//! What a rule says about itself: what it names, and the lines of its explanations.

use std::rc::Rc;

pub use statblock_signature::LineKind;

use super::ids::NodeId;
use crate::syntax::{Caption, Shown, Step};

#[derive(Default)]
pub struct Script {
    pub dependencies: Vec<Rc<str>>,
    /// The statements that have a label or a condition.
    pub breakpoints: Vec<Rc<StatementText>>,
    pub lines: Vec<Line>,
}

/// A statement as it is written.
#[derive(Clone, Default)]
pub struct StatementText {
    pub label: Option<Rc<str>>,
    pub caption: Caption,
    pub condition: String,
    pub effects: String,
    /// The effects that feed steps 2 to 6.
    pub amounts: Vec<String>,
}

impl StatementText {
    pub fn is_breakpoint(&self) -> bool {
        self.label.is_some() || !self.condition.is_empty()
    }
}

/// A line appears where `when` holds. [`statblock_signature::Line`] says what the other parts mean.
#[derive(Default)]
pub struct Line {
    pub kind: LineKind,
    pub key: Rc<str>,
    pub text: Vec<Piece>,
    pub caption: Caption,
    pub step: Option<Step>,
    pub when: Option<NodeId>,
    pub value: Option<NodeId>,
    pub before: Option<NodeId>,
    pub times: Option<NodeId>,
    pub beaten: Option<NodeId>,
    /// A read of a group whose modifiers follow, with the offset of their slot from its own.
    pub read: Option<(NodeId, usize)>,
    /// The call that an input is the result of.
    pub call: Option<NodeId>,
    /// The nodes that formulas use for an input, where they are not the one that is shown.
    pub computed_from: Vec<NodeId>,
    pub shown: Shown,
    pub id: usize,
    pub parts: Vec<usize>,
    pub used: Option<NodeId>,
    pub is_override: bool,
    pub site: Option<usize>,
}

pub enum Piece {
    Text(String),
    /// The text at the position that the node gives.
    Choice(NodeId, Vec<String>),
    /// Shows `name` unless `when` holds.
    Hole {
        value: NodeId,
        when: NodeId,
        name: String,
    },
}

impl Line {
    pub fn new(kind: LineKind, key: &str, text: impl Into<String>) -> Self {
        Self { kind, key: key.into(), text: vec![Piece::Text(text.into())], ..Self::default() }
    }

    /// A caption takes the place of the line's text.
    #[must_use]
    pub fn captioned(self, caption: &Caption) -> Self {
        match caption {
            Some(text) => {
                Self { text: vec![Piece::Text(text.to_string())], caption: caption.clone(), ..self }
            }
            None => self,
        }
    }

    /// The nodes whose values it shows or tests.
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        let holes = self.text.iter().flat_map(|piece| match piece {
            Piece::Text(_) => [None; 2],
            Piece::Choice(position, _) => [Some(*position), None],
            Piece::Hole { value, when, .. } => [Some(*value), Some(*when)],
        });
        [self.when, self.value, self.before, self.times, self.beaten, self.used]
            .into_iter()
            .chain(holes)
            .flatten()
    }
}
