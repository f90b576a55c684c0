use core::ops::{Deref, DerefMut, Range};

/// The inline room of a [`List`].
pub trait Backing: Clone + Send + Sync {
    type Item: Placeholder;
    const UNUSED: Self;

    fn items(&self) -> &[Self::Item];
    fn items_mut(&mut self) -> &mut [Self::Item];
}

/// A type with a value to fill the places that a list is not using.
pub trait Placeholder: Copy + Send + Sync {
    const PLACEHOLDER: Self;
}

impl Placeholder for u8 {
    const PLACEHOLDER: Self = 0;
}

impl Placeholder for u32 {
    const PLACEHOLDER: Self = 0;
}

impl<T: Placeholder, const EACH: usize, const N: usize> Backing for [[T; EACH]; N] {
    type Item = T;
    const UNUSED: Self = [[T::PLACEHOLDER; EACH]; N];

    #[inline]
    fn items(&self) -> &[T] {
        self.as_flattened()
    }

    #[inline]
    fn items_mut(&mut self) -> &mut [T] {
        self.as_flattened_mut()
    }
}

pub(super) type SmallList<T, const N: usize> = List<[[T; 1]; N]>;

/// A list with some room inline. With an allocator, a list that outgrows that moves to the heap.
#[derive(Clone)]
pub(super) struct List<B: Backing> {
    inline: B,
    len: usize,
    #[cfg(feature = "alloc")]
    heap: alloc::vec::Vec<B::Item>,
}

impl<B: Backing> List<B> {
    #[inline]
    pub const fn new() -> Self {
        Self {
            inline: B::UNUSED,
            len: 0,
            #[cfg(feature = "alloc")]
            heap: alloc::vec::Vec::new(),
        }
    }

    pub fn inline_room(&self) -> usize {
        self.inline.items().len()
    }

    /// Inserts items, or returns false if there is no room.
    #[inline(always)]
    pub fn insert(&mut self, at: usize, items: &[B::Item]) -> bool {
        let end = self.len + items.len();
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() || end > self.inline_room() {
            self.insert_on_heap(at, items);
            return true;
        }
        let Some(moved) = self.inline.items_mut().get_mut(at..end) else { return false };
        if let Some(later @ 1..) = moved.len().checked_sub(items.len()) {
            moved.copy_within(..later, items.len());
        }
        if let Some(places) = moved.get_mut(..items.len()) {
            places.copy_from_slice(items);
        }
        self.len = end;
        true
    }

    #[cfg(feature = "alloc")]
    #[inline(never)]
    fn insert_on_heap(&mut self, at: usize, items: &[B::Item]) {
        let inline = self.inline.items().get(..core::mem::take(&mut self.len)).unwrap_or_default();
        make_room(&mut self.heap, inline.len() + items.len());
        self.heap.extend_from_slice(inline);
        let (at, end) = (at.min(self.heap.len()), self.heap.len());
        self.heap.extend_from_slice(items);
        self.heap.copy_within(at..end, at + items.len());
        self.heap[at..][..items.len()].copy_from_slice(items);
    }

    #[inline(always)]
    pub fn extend(&mut self, items: &[B::Item]) -> bool {
        self.insert(self.len(), items)
    }

    #[inline]
    pub fn remove(&mut self, range: Range<usize>) {
        let count = range.len();
        let Some(moved) = self.get_mut(range.start..) else { return };
        if count < moved.len() {
            moved.copy_within(count.., 0);
        }
        self.truncate(self.len().saturating_sub(count));
    }

    #[inline]
    pub fn truncate(&mut self, len: usize) {
        #[cfg(feature = "alloc")]
        self.heap.truncate(len);
        self.len = self.len.min(len);
    }
}

/// Grows by an eighth, where a `Vec` would double: a game has many stores, and each is small.
#[cfg(feature = "alloc")]
pub(super) fn make_room<T>(items: &mut alloc::vec::Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(items.len() / 8));
    }
}

impl<B: Backing> Deref for List<B> {
    type Target = [B::Item];

    #[inline]
    fn deref(&self) -> &[B::Item] {
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() {
            return &self.heap;
        }
        self.inline.items().get(..self.len).unwrap_or_default()
    }
}

impl<B: Backing> DerefMut for List<B> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [B::Item] {
        #[cfg(feature = "alloc")]
        if !self.heap.is_empty() {
            return &mut self.heap;
        }
        self.inline.items_mut().get_mut(..self.len).unwrap_or_default()
    }
}
