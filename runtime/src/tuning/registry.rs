//! The list of every tunable and every table with tunable columns in the program.
//!
//! Each one adds itself as its binary or dynamic library is loaded. A list that the linker gathers
//! would stop at the edge of one library. The crates that do this put `allow`s in the user's code,
//! which a `forbid` there would refuse.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::vec::Vec;

use super::cell::TunableCell;
use super::table::TunableTable;

#[derive(Clone, Copy)]
pub enum Listed {
    Value(&'static TunableCell),
    Table(&'static TunableTable),
}

/// A link in the list, which is built before `main`, when there may be no allocator yet.
pub struct Registration {
    listed: Listed,
    earlier: OnceLock<Option<&'static Self>>,
}

fn latest() -> MutexGuard<'static, Option<&'static Registration>> {
    static LATEST: Mutex<Option<&Registration>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registration {
    pub const fn new(listed: Listed) -> Self {
        Self { listed, earlier: OnceLock::new() }
    }

    pub fn add(&'static self) {
        self.earlier.get_or_init(|| latest().replace(self));
    }
}

fn all() -> impl Iterator<Item = Listed> {
    let first = *latest();
    core::iter::successors(first, |link| *link.earlier.wait()).map(|link| link.listed)
}

/// Returns every table that has tunable columns.
pub(super) fn tables() -> impl Iterator<Item = &'static TunableTable> {
    all().filter_map(|listed| if let Listed::Table(table) = listed { Some(table) } else { None })
}

/// Returns every tunable, in order of name.
pub(super) fn cells() -> Vec<&'static TunableCell> {
    let cell = |listed| if let Listed::Value(cell) = listed { Some(cell) } else { None };
    let mut cells = Vec::from_iter(all().filter_map(cell));
    cells.sort_by_key(|cell| cell.info.name());
    cells
}
