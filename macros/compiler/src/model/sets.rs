//! Breakpoint sets, and the statements that feed a pipeline's steps.

use std::rc::Rc;

use super::defs::Parameter;
use super::graph::Graph;
use super::ids::{DefId, NodeId};
use super::script::StatementText;
use super::types::{IntType, Scalar};
use crate::number::Precision;
use crate::syntax::{RuleId, Step};

/// The types that a set's value can be applied to. `i128` stands for every integer type.
pub const SET_BASES: [Scalar; 4] =
    [Scalar::Int(IntType::I128), Scalar::Decimal, Scalar::Float(Precision::Single), Scalar::F64];

pub struct Set {
    pub parameters: Vec<Parameter>,
    pub is_const: bool,
    /// Its statements for an exact rule and for a float rule, which differ in their powers.
    /// `None` after an error.
    pub templates: Option<[Rc<Template>; 2]>,
    pub local: Option<LocalSet>,
}

pub struct LocalSet {
    pub declaration: RuleId,
    pub body: DefId,
    pub captures: Vec<DefId>,
    /// The templates for other blocks, which call `links` for whatever needs a name.
    pub exported: Vec<Rc<Template>>,
    pub links: Vec<DefId>,
    /// How many times each label holds.
    pub labels: Vec<(Rc<str>, DefId)>,
    /// The same for each statement that has a condition but no label.
    pub unlabelled: Vec<DefId>,
    pub totals: Vec<(Step, DefId)>,
    /// The def of `apply` for each type of base.
    pub applies: Vec<(Scalar, DefId)>,
}

/// Statements over a set's parameters, ready to be written into a pipeline.
pub struct Template {
    pub graph: Graph,
    pub contributions: Vec<Contribution>,
}

/// What one statement gives to steps 2 to 6.
#[derive(Clone)]
pub struct Contribution {
    pub wording: Rc<StatementText>,
    /// Whether no earlier tier of its `first` holds.
    pub is_open: NodeId,
    pub holds: NodeId,
    /// The count of an `every`. Like the amounts, it has meaning only where `holds` does.
    pub times: Option<NodeId>,
    pub amounts: Vec<(Step, NodeId)>,
}

impl Contribution {
    /// A statement with no words and no effects yet.
    pub fn new(is_open: NodeId, holds: NodeId, times: Option<NodeId>) -> Self {
        Self { wording: Rc::default(), is_open, holds, times, amounts: Vec::new() }
    }

    pub fn label(&self) -> Option<&Rc<str>> {
        self.wording.label.as_ref()
    }

    pub fn amounts_of(&self, step: Step) -> impl Iterator<Item = NodeId> {
        self.amounts.iter().filter(move |(of, _)| *of == step).map(|&(_, amount)| amount)
    }

    pub fn nodes_mut(&mut self) -> impl Iterator<Item = &mut NodeId> {
        let amounts = self.amounts.iter_mut();
        [&mut self.is_open, &mut self.holds]
            .into_iter()
            .chain(&mut self.times)
            .chain(amounts.map(|(_, amount)| amount))
    }
}
