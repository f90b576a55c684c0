use core::marker::PhantomData;

use super::line::Line;
use super::open::Kept;
use super::record::{Recorded, Recording, Source, Sources};
use super::script::{self, Script};
use crate::dice::face::Faces;
use crate::modifiers::tags::Tag;
use crate::modifiers::view::GroupView;
use crate::reflect::RuleInfo;
use crate::value::Value;

/// A breakdown of one call, from `damage::explain(…)` or [`Sheet::explain`](crate::Sheet::explain).
///
/// It prints as a table, and never allocates. Its size depends on the rule, so a function takes it
/// as `&Explanation`.
///
/// ```
/// use statblock::{Explanation, LineKind};
///
/// statblock::stat! {
///     fn mitigated(hit: i32, armor: i32 in 0..) -> i32 = hit * ratio(100, 100 + armor);
/// }
///
/// fn formula(explanation: &Explanation) -> Option<String> {
///     let line = explanation.lines().find(|line| line.kind() == LineKind::Formula)?;
///     Some(format!("{} = {}", line.text(), explanation.value()))
/// }
///
/// assert_eq!(formula(&mitigated::explain(90, 50)).unwrap(), "90 * ratio(100, 100 + 50) = 60");
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Explanation<'a, R: ?Sized = dyn Recording + 'a> {
    info: RuleInfo,
    value: Value,
    stores: PhantomData<&'a ()>,
    recording: R,
}

impl<R: Recording + ?Sized> Explanation<'_, R> {
    /// Returns the value that the plain call gives.
    #[must_use]
    pub fn value(&self) -> Value {
        self.value
    }

    /// Returns the rule that is explained. That of a rule loaded at run time is blank.
    #[must_use]
    pub fn info(&self) -> RuleInfo {
        self.info
    }

    /// Returns the lines of the breakdown, in the order in which they print.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        script::lines(
            self.signature(),
            self.value,
            self.recording.cells(),
            self.recording.sources(),
        )
    }

    pub(super) fn signature(&self) -> Script<'_> {
        Script(self.recording.signature().unwrap_or(self.info.0))
    }

    pub(super) fn recorded(&self) -> (&[Value], Sources<'_>) {
        (self.recording.cells(), self.recording.sources())
    }
}

#[cfg(feature = "__loaded")]
impl<R: Recording> Explanation<'_, R> {
    pub(super) fn of_loaded(value: Value, recording: R) -> Self {
        Self { info: RuleInfo(""), value, stores: PhantomData, recording }
    }
}

/// Builds an explanation from recorded values, the first of which is the result.
#[doc(hidden)]
pub fn explanation<'a, Of, const CELLS: usize, const SOURCES: usize, const FACES: usize>(
    info: RuleInfo,
    values: &[Value],
) -> Explanation<'a, Recorded<'a, Of, CELLS, SOURCES, FACES>> {
    let cell = |cell| values.get(cell).copied().unwrap_or(false.into());
    let recording = Recorded {
        cells: core::array::from_fn(cell),
        sources: [Source::Missing; SOURCES],
        faces: Faces::EMPTY,
        of: PhantomData,
    };
    Explanation { info, value: cell(0), stores: PhantomData, recording }
}

impl<'a, Of, const CELLS: usize, const SOURCES: usize, const FACES: usize>
    Explanation<'a, Recorded<'a, Of, CELLS, SOURCES, FACES>>
{
    fn record(mut self, first: usize, sources: impl Iterator<Item = Source<'a>>) -> Self {
        self.recording
            .sources
            .iter_mut()
            .skip(first)
            .zip(sources)
            .for_each(|(free, source)| *free = source);
        self
    }

    /// Records the arguments of one query of a group.
    #[doc(hidden)]
    pub fn __read<T: Copy, const K: usize>(
        self,
        first: usize,
        views: [GroupView<'a, T>; K],
        tags: &[Tag<'_>],
    ) -> Self {
        let stores = views.into_iter().map(|view| Source::Store(view.rows()));
        self.record(first, stores.chain(tags.iter().map(|&tag| tag.into())))
    }

    /// Records what its roller gave.
    #[doc(hidden)]
    pub fn __faces(mut self, faces: Faces<FACES>) -> Self {
        self.recording.faces = faces;
        self
    }

    /// Records what its lines need to be opened.
    #[doc(hidden)]
    pub fn __keep(self, first: usize, kept: &[Kept<'a>]) -> Self {
        self.record(first, kept.iter().map(|kept| kept.0))
    }

    /// Records what that query's modifiers may read, by view and position.
    #[doc(hidden)]
    pub fn __readings(
        self,
        first: usize,
        places: &[(usize, u16)],
        reader: &dyn Fn(usize, u16) -> Value,
    ) -> Self {
        self.record(
            first,
            places
                .iter()
                .map(|&(view, position)| Source::Reading(view, position, reader(view, position))),
        )
    }
}
