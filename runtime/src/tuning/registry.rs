//! The list of every tunable in the program.
//!
//! Each one adds itself as its binary or dynamic library is loaded. A list that the linker gathers
//! would stop at the edge of one library. The crates that do this put `allow`s in the user's code,
//! which a `forbid` there would refuse.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::vec::Vec;

use super::dial::Dial;

/// A link in the list, which is built before `main`, when there may be no allocator yet.
pub struct Listed {
    dial: &'static Dial,
    earlier: OnceLock<Option<&'static Self>>,
}

fn latest() -> MutexGuard<'static, Option<&'static Listed>> {
    static LATEST: Mutex<Option<&Listed>> = Mutex::new(None);
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Listed {
    pub const fn new(dial: &'static Dial) -> Self {
        Self { dial, earlier: OnceLock::new() }
    }

    pub fn add(&'static self) {
        self.earlier.get_or_init(|| latest().replace(self));
    }
}

/// Every tunable, in order of name.
pub(super) fn dials() -> Vec<&'static Dial> {
    let first = *latest();
    let links = core::iter::successors(first, |listed| *listed.earlier.wait());
    let mut dials = Vec::from_iter(links.map(|listed| listed.dial));
    dials.sort_by_key(|dial| dial.info.name());
    dials
}
