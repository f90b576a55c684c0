//! The functions to compile, and what elaborating each of them has left for later stages.

use std::collections::HashMap;
use std::rc::Rc;

use super::dice::Roll;
use super::graph::Graph;
use super::ids::{DefId, EnumId, NodeId, SetId, SheetId};
use super::script::Script;
use super::types::{Scalar, Type};
use crate::diagnostic::{Lint, Span};
use crate::number::{Interval, Value};
use crate::syntax::{Dialect, ImplId, Name, PromisedTrend, RuleId};

/// One function to compile: a rule, a stat, or a helper that a declaration implies.
pub struct Def {
    /// Its name in Rust, where it has an entry point, with the span to report it at.
    pub name: Name,
    pub role: Role,
    /// The first parameter of a sheet's own def is `self`.
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub is_const: bool,
    pub is_private: bool,
    pub calls_extern: bool,
    pub reads_tunable: bool,
    pub promised_trend: Option<PromisedTrend>,
    pub allowed: Vec<Lint>,
    pub dialect: Dialect,
    pub graph: Graph,
    /// The result in its declared type. `None` after an error.
    pub root: Option<NodeId>,
    /// For a formula column, the def of each row's cell.
    pub cells: Vec<DefId>,
    pub notes: Notes,
}

#[derive(Clone, Copy)]
pub enum Role {
    Rule(RuleId),
    Progression(RuleId),
    Stat(SheetId, ImplId, RuleId),
    /// A rule on an enum's `self`. A formula column is in no `impl`.
    Method(EnumId, Option<ImplId>, RuleId),
    /// The formula in one cell of a column. It has the column's parameters.
    Cell(EnumId),
    /// An end of a pool's range, with the pool's position in the sheet.
    Bound(SheetId, usize),
    /// Takes a field's value, and returns it clamped to the field's range.
    Clamp(SheetId),
    Default(SheetId, usize),
    /// The listed value at this position among what the sheet's modifiers may read.
    Reading(SheetId, usize),
    /// The weight of a rank, for a group of this sheet. It takes no `self`.
    Weight(SheetId),
    /// A set's body is only checked, since its statements are compiled wherever it is applied.
    SetBody,
    /// A value that calling a set reads from outside and keeps.
    Capture,
    /// Something that other blocks need to apply a set. It takes the set's parameters first.
    Link,
    /// A method of a set's value. It takes the set's parameters, then its captures, then any base.
    SetPart(SetId),
}

impl Def {
    pub fn sheet(&self) -> Option<SheetId> {
        match self.role {
            Role::Stat(sheet, ..)
            | Role::Bound(sheet, _)
            | Role::Reading(sheet, _)
            | Role::Clamp(sheet)
            | Role::Default(sheet, _) => Some(sheet),
            _ => None,
        }
    }

    /// The enum whose `self` it takes.
    pub fn table(&self) -> Option<EnumId> {
        if let Role::Method(id, ..) | Role::Cell(id) = self.role { Some(id) } else { None }
    }

    /// How many of its parameters are `self`.
    pub fn receivers(&self) -> usize {
        (self.sheet().is_some() || self.table().is_some()).into()
    }

    /// The position of its roller among its parameters.
    pub fn roller(&self) -> Option<usize> {
        self.parameters.iter().position(|parameter| parameter.ty.is_roller())
    }

    /// The sheet in whose `impl` it stands.
    pub fn home(&self) -> Option<SheetId> {
        if let Role::Weight(sheet) = self.role { Some(sheet) } else { self.sheet() }
    }

    /// For a progression whose first parameter has two constant bounds, those bounds.
    pub fn domain(&self) -> Option<[&Value; 2]> {
        let [lo, hi] = *self.notes.bounds.get(&0)?;
        let is_over_integers = matches!(
            (&self.role, self.parameters[0].ty.scalar()),
            (Role::Progression(_), Some(Scalar::Int(_)))
        );
        Some([self.graph.constant(lo?)?, self.graph.constant(hi?)?]).filter(|_| is_over_integers)
    }

    /// The rule, progression or stat that the user wrote, if it is one.
    pub fn rule(&self) -> Option<RuleId> {
        match self.role {
            Role::Rule(rule)
            | Role::Progression(rule)
            | Role::Stat(.., rule)
            | Role::Method(.., rule) => Some(rule),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Parameter {
    pub name: Rc<str>,
    pub ty: Type,
    /// The def whose result it always is.
    pub result_of: Option<DefId>,
}

impl Parameter {
    pub fn new(name: &Rc<str>, ty: Type) -> Self {
        Self { name: name.clone(), ty, result_of: None }
    }
}

/// What building a def found, beside its graph.
#[derive(Default)]
pub struct Notes {
    pub checks: Vec<Check>,
    pub inputs: Vec<InputUse>,
    pub mentions: Vec<Mention>,
    /// Each parameter as formulas read it, clamped to its range.
    pub clamped_parameters: Vec<Option<NodeId>>,
    /// The ends of the range of each parameter that has one.
    pub bounds: HashMap<usize, [Option<NodeId>; 2]>,
    pub script: Script,
    /// In the order in which they draw.
    pub rolls: Vec<Roll>,
}

/// A value from outside the formula, for messages that ask for a range.
pub struct InputUse {
    pub node: NodeId,
    pub span: Span,
    pub scalar: Scalar,
    /// Whether it can be given a range. If not, it is another rule's result.
    pub takes_range: bool,
}

/// A name in a formula and what it stands for, so that editors can follow it.
pub struct Mention {
    pub span: Span,
    pub target: Mentioned,
    /// For a function that takes a roller, whether each of its parameters is that.
    pub rollers: Vec<bool>,
}

#[derive(Clone, Copy)]
pub enum Mentioned {
    Parameter(usize),
    /// A field of the sheet that is this parameter.
    Field(usize),
    Stat(SheetId),
    Function,
}

/// A question that only ranges can answer.
pub struct Check {
    pub span: Span,
    /// The conditions that hold wherever the span is reached.
    pub path_condition: NodeId,
    pub node: NodeId,
    pub question: Question,
}

pub enum Question {
    IsNonZero,
    /// The exponent of a whole number.
    IsNotNegative,
    /// The base of a power, with its exponent.
    CanBeInverted(NodeId),
    /// A number of terms, with those of the sums around it.
    IsFewEnough(Vec<NodeId>),
    /// The subject of a `match`, with what the arms leave out.
    Avoids(Vec<Interval>),
    /// A condition, with its comparisons where it joins several.
    Varies {
        may_always_hold: bool,
        parts: Vec<(Span, NodeId)>,
    },
    /// The condition of an arm of `first`, with the earlier ones.
    IsNotHiddenBy(Vec<(Span, NodeId)>),
    /// A whole quotient, with the spans of its operands.
    IsNotAlwaysZero(Span, Span),
    /// The condition that the argument of `INT` is negative, with the text of that argument.
    IsNeverSoForInt(String),
    /// A whole number, with its least value and what it is.
    IsAtLeast(i128, &'static str),
    /// A whole number, with its greatest value and what that counts.
    IsAtMost(i128, &'static str),
    /// The end of `between`, with its start; or if strictly, a die's sides, with the faces that it rolls again.
    IsAbove {
        other: NodeId,
        written: Span,
        is_strict: bool,
    },
    /// The sum of the weights of `pick`.
    IsTotalWeight,
    /// The input of a `linear`, with its default `max_base`.
    StaysBelow(i128),
}
