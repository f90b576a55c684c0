//! A change of tunables waits for the rules that are being computed, and they wait for it.

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::ManuallyDrop;
use core::time::Duration;

use parking_lot::{RwLock, RwLockReadGuard, RwLockWriteGuard};

static LOCK: RwLock<()> = RwLock::new(());

std::thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
    /// A thread takes the lock once, however deep its pins go. With no destructor, this is also
    /// there for a rule that runs as its thread ends.
    static HELD: Cell<ManuallyDrop<Option<RwLockReadGuard<'static, ()>>>> =
        const { Cell::new(ManuallyDrop::new(None)) };
}

/// A guard that keeps tunables from changing. It stays on its thread.
pub struct Pinned(PhantomData<*const ()>);

#[inline]
pub fn pin() -> Pinned {
    if DEPTH.replace(DEPTH.get() + 1) == 0 {
        HELD.set(ManuallyDrop::new(Some(LOCK.read())));
    }
    Pinned(PhantomData)
}

impl Drop for Pinned {
    #[inline]
    fn drop(&mut self) {
        if DEPTH.replace(DEPTH.get() - 1) == 1 {
            drop(ManuallyDrop::into_inner(HELD.take()));
        }
    }
}

/// Takes the write lock, or returns `None` on a thread that is pinned, where it would deadlock.
///
/// A waiting change holds up new readers, and a pinned thread may be waiting for one of those, as a
/// system waits for its parallel query. So the change steps back, for twice as long each time.
pub(super) fn exclusive() -> Option<RwLockWriteGuard<'static, ()>> {
    const LONGEST: Duration = Duration::from_millis(64);
    let mut patience = Duration::from_millis(1);
    while DEPTH.get() == 0 {
        if let Some(lock) = LOCK.try_write_for(patience) {
            return Some(lock);
        }
        std::thread::sleep(patience);
        patience = LONGEST.min(patience * 2);
    }
    None
}
