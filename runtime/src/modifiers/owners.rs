//! The modifiers of a store, oldest first. The rows know each by its position, as their *owner*.

use super::definition::Definition;
use super::header::{Flag, Header};
use super::list::{Backing, List, SmallList};
use super::records::Records;
#[cfg(feature = "alloc")]
use super::{list::make_room, shared::Shared};

const PHASE_BYTES: usize = 8;

#[derive(Clone)]
pub(super) struct Owners<A: Backing<Item = u8>, const N: usize> {
    /// They are sorted by handle.
    pub headers: SmallList<Header, N>,
    /// For each modifier, the ticks to its next pulse if it has any, and then in an inline store its
    /// definition.
    arena: List<A>,
    /// The definitions of a store that grows.
    #[cfg(feature = "alloc")]
    shared: alloc::vec::Vec<Shared>,
}

/// The same for a store of any size.
#[derive(Clone, Copy)]
pub(super) struct OwnersRef<'a> {
    pub headers: &'a [Header],
    arena: &'a [u8],
    #[cfg(feature = "alloc")]
    shared: &'a [Shared],
}

impl<'a> OwnersRef<'a> {
    pub const EMPTY: Self = Self {
        headers: &[],
        arena: &[],
        #[cfg(feature = "alloc")]
        shared: &[],
    };

    #[inline(always)]
    fn bytes(&self, owner: usize, header: &Header) -> &'a [u8] {
        let end = self.headers.get(owner + 1).map_or(self.arena.len(), Header::start);
        self.arena.get(header.start()..end).unwrap_or_default()
    }

    #[inline(always)]
    pub fn get(&self, owner: usize) -> Option<(&'a Header, Definition<'a>)> {
        let header = self.headers.get(owner)?;
        #[cfg(feature = "alloc")]
        if let Some(shared) = self.shared.get(owner) {
            return Some((header, Definition(shared.bytes())));
        }
        let skipped = if header.is(Flag::Pulses) { PHASE_BYTES } else { 0 };
        Some((header, Definition(self.bytes(owner, header).get(skipped..)?)))
    }

    /// Returns the records from an entry's start. They run on into later definitions, which is quicker.
    #[inline(always)]
    pub fn entry(&self, owner: usize, offset: usize) -> Option<(&'a Header, Records<'a>)> {
        let header = self.headers.get(owner)?;
        #[cfg(feature = "alloc")]
        if let Some(shared) = self.shared.get(owner) {
            return Some((header, Records(shared.bytes().get(offset..)?)));
        }
        let skipped = if header.is(Flag::Pulses) { PHASE_BYTES } else { 0 };
        Some((header, Records(self.arena.get(header.start() + skipped + offset..)?)))
    }

    /// Returns the ticks to the modifier's next pulse, if it has a period.
    pub fn phase(&self, owner: usize) -> Option<u64> {
        let header = self.headers.get(owner).filter(|header| header.is(Flag::Pulses))?;
        self.bytes(owner, header).first_chunk().copied().map(u64::from_le_bytes)
    }

    #[inline]
    pub fn position(&self, handle: u64) -> Option<usize> {
        self.headers.binary_search_by_key(&handle, |header| header.handle).ok()
    }
}

impl<A: Backing<Item = u8>, const N: usize> Owners<A, N> {
    pub const fn new() -> Self {
        Self {
            headers: List::new(),
            arena: List::new(),
            #[cfg(feature = "alloc")]
            shared: alloc::vec::Vec::new(),
        }
    }

    #[inline(always)]
    pub fn as_ref(&self) -> OwnersRef<'_> {
        OwnersRef {
            headers: &self.headers,
            arena: &self.arena,
            #[cfg(feature = "alloc")]
            shared: if N == 0 { &self.shared } else { &[] },
        }
    }

    /// Returns how much of the arena a modifier takes.
    #[inline]
    pub fn bytes_for(definition: Definition<'_>, pulses: bool) -> usize {
        usize::from(pulses) * PHASE_BYTES + if N == 0 { 0 } else { definition.0.len() }
    }

    #[inline]
    pub fn free_bytes(&self) -> usize {
        let room = if N == 0 { Header::REACH } else { self.arena.inline_room().min(Header::REACH) };
        room.saturating_sub(self.arena.len())
    }

    /// There must be room, and the handle must be the greatest.
    #[inline]
    pub fn push(&mut self, mut header: Header, definition: Definition<'_>, phase: Option<u64>) {
        header.set_start(self.arena.len());
        header.set(Flag::Pulses, phase.is_some());
        self.headers.extend(&[header]);
        if let Some(phase) = phase {
            self.arena.extend(&phase.to_le_bytes());
        }
        #[cfg(feature = "alloc")]
        if N == 0 {
            make_room(&mut self.shared, 1);
            return self.shared.push(Shared::new(definition.0));
        }
        self.arena.extend(definition.0);
    }

    pub fn set_phase(&mut self, owner: usize, phase: u64) {
        let start = self.headers.get(owner).map(Header::start);
        if let Some(bytes) = start.and_then(|start| self.arena.get_mut(start..)?.first_chunk_mut())
        {
            *bytes = phase.to_le_bytes();
        }
    }

    /// Removes the modifiers at these positions, which ascend.
    #[inline]
    pub fn remove(&mut self, gone: &[u32]) {
        let Some(first) = gone.first().map(|&first| first as usize) else { return };
        let mut kept = first;
        let mut end = self.headers.get(kept).map_or(0, Header::start);
        let mut gone = gone.iter().peekable();
        for owner in first..self.headers.len() {
            if gone.next_if_eq(&&(owner as u32)).is_some() {
                continue;
            }
            let Some(mut header) = self.headers.get(owner).copied() else { break };
            let len = self.as_ref().bytes(owner, &header).len();
            if let Some(moved) = self.arena.get_mut(end..header.start() + len)
                && let Some(gap) = moved.len().checked_sub(len)
            {
                moved.copy_within(gap.., 0);
            }
            header.set_start(end);
            self.headers.get_mut(kept).into_iter().for_each(|place| *place = header);
            #[cfg(feature = "alloc")]
            if N == 0 {
                self.shared.swap(kept, owner);
            }
            (kept, end) = (kept + 1, end + len);
        }
        self.headers.truncate(kept);
        self.arena.truncate(end);
        #[cfg(feature = "alloc")]
        self.shared.truncate(kept);
    }
}
