//! The storage that generated code writes an explanation's values to.

use core::any::Any;
use core::marker::PhantomData;

use super::open::{AnySheet, Opener};
use crate::dice::face::{Drawn, Faces};
use crate::modifiers::tags::{Tag, Tags};
use crate::modifiers::view::GroupRows;
use crate::value::Value;

pub trait Recording: Send + Sync {
    fn cells(&self) -> &[Value];
    fn sources(&self) -> Sources<'_>;

    /// Returns the signature of a rule that was loaded, which no `RuleInfo` can hold.
    fn signature(&self) -> Option<&str> {
        None
    }
}

/// One argument of a query or a call, in a form that an explanation can keep.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Store(GroupRows<'a>),
    Set(Tags),
    Tag(Tag<'a>),
    /// The readable value at a position, for the store at a position.
    Reading(usize, u16, Value),
    /// The start of a call, whose arguments follow.
    Call(Opener),
    Sheet(&'a (dyn AnySheet + Sync)),
    Field(&'a (dyn Any + Sync)),
    Value(Value),
    /// The roller that a call was lent, at this site.
    Roller(usize),
    /// The start of a call that loaded text makes, with the number of its callee.
    #[cfg(feature = "__loaded")]
    Loaded(&'a dyn super::loaded::Reopen, usize),
    #[cfg(feature = "__loaded")]
    Lent(&'a (dyn crate::__private::lent::LentSheet + Sync)),
    /// It is unused, or could not be kept.
    Missing,
}

impl From<Tag<'_>> for Source<'_> {
    fn from(tag: Tag<'_>) -> Self {
        match tag {
            Tag::Set(tags) => Self::Set(*tags),
            Tag::Name(name) => Self::Tag(Tag::Name(name)),
            Tag::Key(key) => Self::Tag(Tag::Key(key)),
            Tag::Id(id) => Self::Tag(Tag::Id(id)),
            #[cfg(feature = "__loaded")]
            Tag::Loaded { .. } => Self::Missing,
        }
    }
}

/// The arguments of every query of a group and of every call, and the faces of every roll.
#[derive(Clone, Copy)]
pub struct Sources<'a> {
    pub(super) kept: &'a [Source<'a>],
    pub(super) faces: Drawn<'a>,
}

impl Sources<'_> {
    pub(super) fn part(self, first: usize, count: usize) -> Option<Self> {
        Some(Self { kept: self.kept.get(first..)?.get(..count)?, ..self })
    }
}

/// The values recorded in one call. `Of` is the rule or sheet, so that no program can rely on two
/// of those needing the same sizes.
pub struct Recorded<'a, Of, const CELLS: usize, const SOURCES: usize, const FACES: usize = 0> {
    pub(super) cells: [Value; CELLS],
    pub(super) sources: [Source<'a>; SOURCES],
    pub(super) faces: Faces<FACES>,
    pub(super) of: PhantomData<fn() -> Of>,
}

impl<Of, const CELLS: usize, const SOURCES: usize, const FACES: usize> Copy
    for Recorded<'_, Of, CELLS, SOURCES, FACES>
{
}

impl<Of, const CELLS: usize, const SOURCES: usize, const FACES: usize> Clone
    for Recorded<'_, Of, CELLS, SOURCES, FACES>
{
    fn clone(&self) -> Self {
        *self
    }
}

impl<Of, const CELLS: usize, const SOURCES: usize, const FACES: usize> Recording
    for Recorded<'_, Of, CELLS, SOURCES, FACES>
{
    fn cells(&self) -> &[Value] {
        &self.cells
    }

    fn sources(&self) -> Sources<'_> {
        Sources { kept: &self.sources, faces: self.faces.drawn() }
    }
}
