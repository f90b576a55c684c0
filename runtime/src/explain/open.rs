//! What an explanation keeps of a call, so that its line can be opened into an explanation of its own.

use core::any::Any;

use super::explanation::Explanation;
use super::record::{Source, Sources};
use crate::dice::roller::Roller;
use crate::modifiers::tags::Tags;
use crate::sheet::Sheet;
use crate::stat::FromValue;
use crate::value::Value;

/// Takes the explanation that a line opens into, which lives no longer than this call.
pub type Show<'s> = &'s mut dyn FnMut(&Explanation<'_>);

/// Explains one call again, from its recorded arguments.
pub type Opener = fn(Arguments<'_>, Show<'_>) -> Option<()>;

pub trait AnySheet: Any {
    /// Explains a stat that takes only `&self`.
    fn open(&self, stat: &str, show: Show<'_>);
}

impl<S: Sheet + 'static> AnySheet for S {
    fn open(&self, stat: &str, show: Show<'_>) {
        if let Some(position) = S::INFO.stats().position(|info| info.name() == stat) {
            self.__open(position, show);
        }
    }
}

/// One thing that an explanation keeps of a call.
#[derive(Clone, Copy)]
pub struct Kept<'a>(pub(super) Source<'a>);

impl Kept<'_> {
    pub fn call(opener: Opener) -> Self {
        Self(Source::Call(opener))
    }

    pub fn value(value: Value) -> Self {
        Self(Source::Value(value))
    }

    pub fn tags(tags: Tags) -> Self {
        Self(Source::Set(tags))
    }

    pub fn roller(site: usize) -> Self {
        Self(Source::Roller(site))
    }
}

/// An explanation can be sent to another thread, so it only keeps what is `Sync`. Method lookup
/// prefers the impls on `Shareable`, and falls back to those on `&Shareable`.
pub struct Shareable<'a, T>(pub &'a T);

pub trait KeepSheet<'a> {
    fn __statblock_sheet(&self) -> Kept<'a> {
        Kept(Source::Missing)
    }
}

pub trait KeepField<'a> {
    fn __statblock_field(&self) -> Kept<'a> {
        Kept(Source::Missing)
    }
}

impl<'a, S: Sheet + Sync + 'static> KeepSheet<'a> for Shareable<'a, S> {
    fn __statblock_sheet(&self) -> Kept<'a> {
        Kept(Source::Sheet(self.0))
    }
}

impl<'a, T: Sync + 'static> KeepField<'a> for Shareable<'a, T> {
    fn __statblock_field(&self) -> Kept<'a> {
        Kept(Source::Field(self.0))
    }
}

impl<'a, T> KeepSheet<'a> for &Shareable<'a, T> {}

impl<'a, T> KeepField<'a> for &Shareable<'a, T> {}

/// The recorded arguments of a call.
#[derive(Clone, Copy)]
pub struct Arguments<'a>(pub(super) Sources<'a>);

impl<'a> Arguments<'a> {
    pub fn value<T: FromValue>(self, position: usize) -> Option<T> {
        let Source::Value(value) = self.0.kept.get(position)? else { return None };
        T::from_value(*value).ok()
    }

    pub fn tags(self, position: usize) -> Option<Tags> {
        if let Source::Set(tags) = self.0.kept.get(position)? { Some(*tags) } else { None }
    }

    /// Returns a roller that gives the faces that the call drew.
    pub fn roller(self, position: usize) -> Option<impl Roller + use<'a>> {
        let Source::Roller(site) = *self.0.kept.get(position)? else { return None };
        self.0.faces.at(site).replay()
    }

    pub fn sheet<T: 'static>(self, position: usize) -> Option<&'a T> {
        let Source::Sheet(sheet) = *self.0.kept.get(position)? else { return None };
        (sheet as &dyn Any).downcast_ref()
    }

    pub fn field<T: Copy + 'static>(self, position: usize) -> Option<T> {
        let Source::Field(field) = *self.0.kept.get(position)? else { return None };
        (field as &dyn Any).downcast_ref().copied()
    }
}

/// What one line opens into.
#[derive(Clone, Copy)]
pub(super) enum Opening<'a> {
    Stat(&'a (dyn AnySheet + Sync), &'a str),
    Call(Opener, Arguments<'a>),
    #[cfg(feature = "__loaded")]
    Loaded(&'a dyn super::loaded::Reopen, usize, Arguments<'a>),
}

impl<'a> Opening<'a> {
    /// `sources` are a sheet whose stat is named, or a call and its arguments.
    pub fn of(sources: Sources<'a>, stat: &'a str) -> Option<Self> {
        let is_lost = |source: &Source<'_>| match *source {
            Source::Roller(site) => sources.faces.at(site).is_cut,
            source => matches!(source, Source::Missing),
        };
        match sources.kept {
            kept if kept.iter().any(is_lost) => None,
            [Source::Sheet(sheet)] => Some(Self::Stat(*sheet, stat)),
            [Source::Call(opener), arguments @ ..] => {
                Some(Self::Call(*opener, Arguments(Sources { kept: arguments, ..sources })))
            }
            #[cfg(feature = "__loaded")]
            [Source::Loaded(code, callee), arguments @ ..] => Some(Self::Loaded(
                *code,
                *callee,
                Arguments(Sources { kept: arguments, ..sources }),
            )),
            _ => None,
        }
    }

    pub fn open(self, show: Show<'_>) {
        match self {
            Self::Stat(sheet, stat) => sheet.open(stat, show),
            Self::Call(opener, arguments) => _ = opener(arguments, show),
            #[cfg(feature = "__loaded")]
            Self::Loaded(code, callee, arguments) => code.open(callee, arguments, show),
        }
    }
}
