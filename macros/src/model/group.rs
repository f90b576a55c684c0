//! Groups of modifiers, and the ways that formulas read them.

use std::fmt;
use std::rc::Rc;

use super::program::{DefId, Limit, Sheet};
use super::types::Scalar;
use crate::diagnostic::{Diagnostic, Span};
use crate::number::Value;
use crate::syntax::{self, Folding, Step};

/// Through which another block reaches a sheet's store, although the field may be private.
pub const STORE_METHOD: &str = "__statblock_store";

/// The slots of a group of steps: one for each [`Step`], and then one for override.
pub const STEP_SLOTS: usize = Step::ALL.len() + 1;

#[derive(Clone)]
pub struct Group {
    pub name: Rc<str>,
    pub scalar: Scalar,
    pub fold: Folding<()>,
    pub start: Value,
    pub limits: [Limit; 2],
    /// Where a store keeps its total.
    pub slot: usize,
    /// `None` if its sheet is imported.
    pub local: Option<LocalGroup>,
}

#[derive(Clone)]
pub struct LocalGroup {
    /// Its variant in the sheet's enum of groups.
    pub variant: Rc<str>,
    pub aliases: Vec<Rc<str>>,
    pub weight: Option<DefId>,
    /// `None` for that of a `modifiable` stat.
    pub syntax: Option<Rc<syntax::Group>>,
}

impl Group {
    pub fn slots(&self) -> usize {
        if self.fold == Folding::Steps { STEP_SLOTS } else { 1 }
    }
}

/// As it would be declared, after its name.
impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.scalar, self.fold.keyword())?;
        match self.fold {
            Folding::Steps => Ok(()),
            Folding::Rank(()) | Folding::RankSum(()) => write!(f, "(…) from {}", self.start),
            _ => write!(f, " from {}", self.start),
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GroupRead {
    /// In each store.
    pub slots: Vec<usize>,
    pub tags: Vec<Tag>,
    pub scalar: Scalar,
    pub is_ranked: bool,
    /// Whether it gives, in place of the total, whether any amount counts.
    pub asks_if_set: bool,
    /// For `max` and `min`: whether it is the former, and the start.
    pub bound: Option<(bool, Value)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Tag {
    Name(Rc<str>),
    Id,
    Set,
}

/// The type of the steps of a rule that returns `result`.
pub(super) fn steps_type(result: Scalar) -> Scalar {
    if result.kind().is_float() { result } else { Scalar::Decimal }
}

impl Sheet {
    /// Gives the group its slot, and returns its position.
    pub(super) fn add_group(&mut self, group: Group) -> usize {
        let slot = self.groups.last().map_or(0, |last| last.slot + last.slots());
        self.groups.push(Group { slot, ..group });
        self.groups.len() - 1
    }

    pub(super) fn lacks_store(&self, span: Span, what: &str) -> Diagnostic {
        let name = &*self.rust.name;
        Diagnostic::error(span, format!("`{name}` has no store for the modifiers of {what}"))
            .help(format!("add the field `pub modifiers: Modifiers<{name}Group, 16>`"))
    }
}
