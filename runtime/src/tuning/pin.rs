//! A change of tunables waits for the rules that are being computed, and they wait for it.

use core::cell::Cell;
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

static LOCK: RwLock<()> = RwLock::new(());

std::thread_local!(static IS_PINNED: Cell<bool> = const { Cell::new(false) });

/// A guard that keeps tunables from changing. Only the outermost rule on a thread holds the lock: a
/// second read could wait behind a writer.
pub struct Pinned(Option<RwLockReadGuard<'static, ()>>);

#[inline]
pub fn pin() -> Pinned {
    Pinned((!IS_PINNED.replace(true)).then(|| LOCK.read().unwrap_or_else(PoisonError::into_inner)))
}

impl Drop for Pinned {
    #[inline]
    fn drop(&mut self) {
        if self.0.is_some() {
            IS_PINNED.set(false);
        }
    }
}

/// Takes the write lock, or returns `None` inside a rule, where it would deadlock.
pub(super) fn exclusive() -> Option<RwLockWriteGuard<'static, ()>> {
    (!IS_PINNED.get()).then(|| LOCK.write().unwrap_or_else(PoisonError::into_inner))
}
