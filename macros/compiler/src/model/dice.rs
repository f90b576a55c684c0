//! Where a def rolls, and the operations on dice that the runtime supplies.

use std::rc::Rc;

pub use statblock_signature::dice::{Notation as DiceValue, Term as DiceTerm};

use super::graph::Graph;
use super::ids::NodeId;
use super::types::{RustType, Spelling, Type};
use crate::diagnostic::Span;

/// One place where a def draws, or calls a rule that may. Its position among the def's is its site.
///
/// The graph is pure, so this is what keeps a roll whose value is unused, and keeps rolls in order.
pub struct Roll {
    pub span: Span,
    /// The [`Op::Lend`](super::Op::Lend) that it takes its roller from.
    pub lent: NodeId,
    pub node: NodeId,
    /// The dice as written, or the name of the function. A call of a rule has none.
    pub key: Option<Rc<str>>,
}

impl Roll {
    /// The counters of the loops around it, outermost first.
    pub fn loops<'g>(&self, graph: &'g Graph) -> &'g [NodeId] {
        &graph[self.lent].operands[1..]
    }
}

/// Those that roll take two more operands than parameters, whose ranges bound the total.
#[derive(Clone)]
pub enum DiceForm {
    /// Takes a roller, and then a value for each of these.
    Draw(Vec<Setting>),
    /// Takes a roller and a `Dice`.
    Roll,
    Value(DiceValue),
    /// Takes a position, and then the dice at each position.
    Chosen,
    /// The mean as a mixed number, whose parts each fit in 64 bits as a link needs.
    MeanFloor,
    MeanRemainder,
    MeanDenominator,
}

/// A field of the runtime's description of a roll.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Count,
    Sides,
    KeepHighest,
    KeepLowest,
    Reroll,
    RerollOnce,
    Explode,
    AtLeast,
    CountFrom,
    ShownFrom,
}

impl Setting {
    pub fn name(self) -> &'static str {
        match self {
            Self::Count => "count",
            Self::Sides => "sides",
            Self::KeepHighest => "keep_highest",
            Self::KeepLowest => "keep_lowest",
            Self::Reroll => "reroll",
            Self::RerollOnce => "reroll_once",
            Self::Explode => "explode",
            Self::AtLeast => "at_least",
            Self::CountFrom => "count_from",
            Self::ShownFrom => "shown_from",
        }
    }
}

impl Type {
    pub fn dice() -> Self {
        Self::Enum(RustType { name: "Dice".into(), spelling: Spelling::Dice })
    }

    /// Whether it is written `Dice`. That may be an enum of the user's, which rustc tells apart.
    pub fn is_dice(&self) -> bool {
        matches!(self, Self::Enum(rust) if &*rust.name == "Dice")
    }

    pub fn is_roller(&self) -> bool {
        matches!(self, Self::Roller)
    }
}
