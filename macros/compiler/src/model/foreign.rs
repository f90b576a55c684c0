//! The operations that the back end must supply, such as a call into another block.

use std::rc::Rc;

use super::types::{RustType, Scalar, Type};
use crate::diagnostic::Span;
use crate::number::{Range, Value};
use crate::syntax::{ExternId, ImportId, Name, TunableId};

/// An operation that only rustc can resolve.
#[derive(Clone)]
pub struct Foreign {
    pub form: Form,
    pub parameters: Vec<Type>,
    pub result: Type,
    /// The range of its result, unless its own declaration has an error.
    pub range: Option<Range>,
    pub is_const: bool,
    /// Whether it runs the user's Rust, and so must only run where the formula reaches it.
    pub calls_extern: bool,
    /// If it reads a tunable, its range while every tunable is a constant.
    pub fixed_range: Option<Range>,
    /// Where rustc should report an error in it, such as a private field.
    pub span: Span,
}

#[derive(Clone)]
pub enum Form {
    Function(ImportId),
    Method(Rc<str>),
    Field(Rc<str>),
    /// A function through which an imported set reaches something in its own module.
    Link(ImportId, Rc<str>),
    Extern(ExternId),
    Tunable(TunableId),
    ImportedTunable(ImportId),
    Variant(Variant),
    /// The position of the first arm that an enum matches. `None` matches anything.
    Arms(Vec<Vec<Option<Variant>>>),
    SameVariant,
    /// The total of a group. It takes each store, and then each tag that is not a constant.
    Total(GroupRead),
}

impl Form {
    pub fn is_tunable(&self) -> bool {
        matches!(self, Self::Tunable(_) | Self::ImportedTunable(_))
    }
}

#[derive(Clone)]
pub enum Variant {
    /// A whole path, with its last word.
    Path(Span, Name),
    Bare(RustType, Name),
}

impl Variant {
    pub fn name(&self) -> &Name {
        let (Self::Path(_, name) | Self::Bare(_, name)) = self;
        name
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct GroupRead {
    /// The group's slot in each store.
    pub slots: Vec<usize>,
    pub tags: Vec<Tag>,
    pub scalar: Scalar,
    pub is_ranked: bool,
    /// Whether it gives, in place of the total, whether any amount counts.
    pub asks_if_set: bool,
    /// Whether the fold is `max` and not `min`, with its start. Other folds have no bound.
    pub bound: Option<(bool, Value)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Tag {
    Name(Rc<str>),
    Id,
    Set,
}
