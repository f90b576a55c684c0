//! An allocator that counts.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

struct Counting;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });
thread_local!(static BYTES: Cell<usize> = const { Cell::new(0) });
thread_local!(static MOST_BYTES: Cell<isize> = const { Cell::new(0) });

// SAFETY: both methods pass their arguments straight to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES.set(BYTES.get().wrapping_add(layout.size()));
        MOST_BYTES.set(MOST_BYTES.get().max(BYTES.get() as isize));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES.set(BYTES.get().wrapping_sub(layout.size()));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn allocations(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[allow(dead_code, reason = "only some of the test crates measure memory")]
pub fn bytes_kept(work: impl FnOnce()) -> usize {
    let before = BYTES.get();
    work();
    BYTES.get().wrapping_sub(before)
}

#[allow(dead_code, reason = "only some of the test crates measure memory")]
pub fn most_bytes(work: impl FnOnce()) -> usize {
    let before = BYTES.get() as isize;
    MOST_BYTES.set(before);
    work();
    MOST_BYTES.get().abs_diff(before)
}
