//! The storage that generated code writes an explanation's values to.

use core::marker::PhantomData;

use crate::modifiers::contribution::Source;
use crate::value::Value;

pub trait Recording: Send + Sync {
    fn cells(&self) -> &[Value];
    fn sources(&self) -> Sources<'_>;
}

/// The arguments of every query of a group.
#[derive(Clone, Copy)]
pub struct Sources<'a>(pub(super) &'a [Source<'a>]);

/// The values recorded in one call. `Of` is the rule or sheet, so that no program can rely on two
/// of those needing the same sizes.
pub struct Recorded<'a, Of, const CELLS: usize, const SOURCES: usize> {
    pub(super) cells: [Value; CELLS],
    pub(super) sources: [Source<'a>; SOURCES],
    pub(super) of: PhantomData<fn() -> Of>,
}

impl<Of, const CELLS: usize, const SOURCES: usize> Copy for Recorded<'_, Of, CELLS, SOURCES> {}

impl<Of, const CELLS: usize, const SOURCES: usize> Clone for Recorded<'_, Of, CELLS, SOURCES> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Of, const CELLS: usize, const SOURCES: usize> Recording for Recorded<'_, Of, CELLS, SOURCES> {
    fn cells(&self) -> &[Value] {
        &self.cells
    }

    fn sources(&self) -> Sources<'_> {
        Sources(&self.sources)
    }
}
