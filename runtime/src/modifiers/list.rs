use core::ops::{Deref, DerefMut};

/// A list with room for `N × EACH` items inline. With an allocator, a list that outgrows that moves
/// to the heap.
#[derive(Clone)]
pub(super) struct List<T, const N: usize, const EACH: usize = 1> {
    inline: [[T; EACH]; N],
    len: usize,
    #[cfg(feature = "alloc")]
    heap: alloc::vec::Vec<T>,
}

/// A type with a value to fill the places that a list is not using.
pub(super) trait Placeholder: Copy {
    const PLACEHOLDER: Self;
}

impl<T: Placeholder, const N: usize, const EACH: usize> List<T, N, EACH> {
    #[inline]
    pub const fn new() -> Self {
        Self {
            inline: [[T::PLACEHOLDER; EACH]; N],
            len: 0,
            #[cfg(feature = "alloc")]
            heap: alloc::vec::Vec::new(),
        }
    }

    /// Inserts an item, or returns false if there is no room.
    #[inline]
    pub fn insert(&mut self, at: usize, item: T) -> bool {
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() || self.len == N * EACH {
            self.insert_on_heap(at, item);
            return true;
        }
        let Some(moved @ [_, ..]) = self.inline.as_flattened_mut().get_mut(at..=self.len) else {
            return false;
        };
        if moved.len() > 1 {
            moved.copy_within(..moved.len() - 1, 1);
        }
        moved[0] = item;
        self.len += 1;
        true
    }

    #[inline]
    pub fn remove(&mut self, at: usize) {
        let Some(moved @ [_, ..]) = self.get_mut(at..) else { return };
        if moved.len() > 1 {
            moved.copy_within(1.., 0);
        }
        #[cfg(feature = "alloc")]
        self.heap.pop();
        self.len = self.len.saturating_sub(1);
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn insert_on_heap(&mut self, at: usize, item: T) {
        self.heap.extend(self.inline.as_flattened().iter().take(core::mem::take(&mut self.len)));
        self.heap.insert(at.min(self.heap.len()), item);
    }

    #[inline]
    pub fn push(&mut self, item: T) -> bool {
        self.insert(self.len(), item)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        #[cfg(feature = "alloc")]
        self.heap.retain(&mut keep);
        let items = self.inline.as_flattened_mut().get_mut(..self.len).unwrap_or_default();
        let mut kept = 0;
        for index in 0..items.len() {
            if keep(&items[index]) {
                if kept < index {
                    items[kept] = items[index];
                }
                kept += 1;
            }
        }
        self.len = kept;
    }
}

impl<T, const N: usize, const EACH: usize> Deref for List<T, N, EACH> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() {
            return &self.heap;
        }
        self.inline.as_flattened().get(..self.len).unwrap_or_default()
    }
}

impl<T, const N: usize, const EACH: usize> DerefMut for List<T, N, EACH> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() {
            return &mut self.heap;
        }
        self.inline.as_flattened_mut().get_mut(..self.len).unwrap_or_default()
    }
}
