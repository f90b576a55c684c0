//! The list of every tunable in the program.
//!
//! Each one adds itself as its binary or dynamic library is loaded. A list that the linker gathers
//! would stop at the edge of one library. The crates that do this put `allow`s in the user's code,
//! which a `forbid` there would refuse.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::vec::Vec;

use super::cell::TunableCell;

/// A link in the list, which is built before `main`, when there may be no allocator yet.
pub struct Registration {
    cell: &'static TunableCell,
    earlier: OnceLock<Option<&'static Self>>,
}

fn latest() -> MutexGuard<'static, Option<&'static Registration>> {
    static LATEST: Mutex<Option<&Registration>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registration {
    pub const fn new(cell: &'static TunableCell) -> Self {
        Self { cell, earlier: OnceLock::new() }
    }

    pub fn add(&'static self) {
        self.earlier.get_or_init(|| latest().replace(self));
    }
}

/// Returns every tunable, in order of name.
pub(super) fn cells() -> Vec<&'static TunableCell> {
    let first = *latest();
    let links = core::iter::successors(first, |link| *link.earlier.wait());
    let mut cells = Vec::from_iter(links.map(|link| link.cell));
    cells.sort_by_key(|cell| cell.info.name());
    cells
}
