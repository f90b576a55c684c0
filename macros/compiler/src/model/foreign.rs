//! The operations that the back end must supply, such as a call into another block.

use std::rc::Rc;

use super::dice::DiceForm;
use super::ids::SheetId;
use super::types::{KeyType, RustType, Scalar, Type};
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
    /// Whether it runs the user's Rust, as a roll does, and so must only run where the formula reaches it.
    pub calls_extern: bool,
    /// If it reads a tunable, its range while every tunable is a constant.
    pub fixed_range: Option<Range>,
    /// Where rustc should report an error in it, such as a private field.
    pub span: Span,
}

impl Foreign {
    /// An operation that is `const`, and runs none of the user's Rust.
    pub fn pure(
        form: Form,
        parameters: Vec<Type>,
        result: Type,
        range: Option<Range>,
        span: Span,
    ) -> Self {
        Self {
            form,
            parameters,
            result,
            range,
            is_const: true,
            calls_extern: false,
            fixed_range: None,
            span,
        }
    }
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
    Constant(ImportId),
    Variant(Variant),
    /// The position of the first arm that an enum matches. `None` matches anything.
    Arms(Vec<Vec<Option<Variant>>>),
    SameVariant,
    /// The total of a group. It takes each store, any key, each tag that is not a constant, and then any readings.
    Total(GroupRead),
    /// Its arguments as one value, for a total's modifiers to read. Each is for a place: a store of the
    /// read, and a position among what that store's sheet lets them read.
    Readings {
        places: Vec<(usize, usize)>,
        views_each: usize,
    },
    Access(Access),
    Dice(DiceForm),
}

/// The ways into and out of Rust's containers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    IsSome,
    /// What an `Option` holds, or zero.
    Unwrap,
    /// An `Option` of its second argument, if its first holds.
    Wrap,
    Length,
    /// The item of a list at a counter that runs below its length.
    Item,
    /// The same outside any loop, where a link cannot know that the item exists.
    ItemOrZero,
    /// The item of an array or a `Per` at an index that is clamped to its ends.
    ClampedItem,
    AsSlice,
    /// The array inside a `Per`, and a `Per` around an array.
    PerValues,
    PerOf,
    /// Its argument, as a value that the graph does not look into.
    Opaque,
    /// A copy of what its argument refers to.
    Copied,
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
    /// The sheet of each store, and the group's position there.
    pub groups: Vec<(SheetId, usize)>,
    /// The [places](Form::Readings) of its readings.
    pub readings: Vec<(usize, usize)>,
    /// The group's slot in each store.
    pub slots: Vec<usize>,
    /// For a group with a total for each key, the slots that a key takes and the number of keys.
    /// The slots for entries that reach every key come last.
    pub keyed: Option<(usize, usize)>,
    pub tags: Vec<Tag>,
    pub scalar: Scalar,
    pub is_ranked: bool,
    /// Whether it gives, in place of the total, whether any amount counts.
    pub asks_if_set: bool,
    /// Whether the fold is `max` and not `min`, with its start. Other folds have no bound.
    pub bound: Option<(bool, Value)>,
}

impl GroupRead {
    /// How many runs of amounts it takes in.
    pub fn views(&self) -> usize {
        self.slots.len() * self.views_each()
    }

    pub fn views_each(&self) -> usize {
        if self.keyed.is_some() { 2 } else { 1 }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Tag {
    Name(Rc<str>),
    Id,
    Set,
    Key(KeyType),
}
