//! The part of a modifier in a store that is its own, and can change.

use super::list::Placeholder;

/// The policy for adding a modifier when the store has one of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reapply {
    Add,
    /// The earlier one restarts its duration, and gains a stack up to its limit.
    Refresh,
    Replace,
    /// The earlier one takes the higher level and the longer time left.
    Best,
    /// The earlier one gains the duration, up to its limit.
    Extend,
}

impl Reapply {
    pub const ALL: [Self; 5] = [Self::Add, Self::Refresh, Self::Replace, Self::Best, Self::Extend];
}

/// The settings of a modifier that a header holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Options {
    pub level: u32,
    pub reapply: Reapply,
    pub max_stacks: u16,
}

impl Options {
    pub const DEFAULT: Self = Self { level: 1, reapply: Reapply::Add, max_stacks: 1 };
}

/// The state of one modifier in a store.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub struct Header {
    pub(super) handle: u64,
    /// The ticks that are left, if the modifier is timed.
    pub(super) remaining: u64,
    pub(super) level: u32,
    /// It is 0 while the modifier is being removed.
    pub(super) stacks: u16,
    pub(super) max_stacks: u16,
    /// The flags, the policy, and above them where its bytes start in the arena.
    packed: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Flag {
    Enabled = 1,
    Timed = 2,
    /// Its bytes start with the ticks to its next pulse.
    Pulses = 4,
}

const REAPPLY_SHIFT: u32 = 3;
const START_SHIFT: u32 = 6;

impl Header {
    /// The most bytes that an arena can have.
    pub(super) const REACH: usize = (u32::MAX >> START_SHIFT) as usize;

    #[inline]
    pub(super) fn new(handle: u64, options: Options, remaining: Option<u64>) -> Self {
        let Options { level, reapply, max_stacks } = options;
        let packed = (reapply as u32) << REAPPLY_SHIFT | Flag::Enabled as u32;
        let mut header = Self { handle, remaining: 0, level, stacks: 1, max_stacks, packed };
        header.set_time_left(remaining);
        header
    }

    #[inline(always)]
    pub(super) fn is(&self, flag: Flag) -> bool {
        self.packed & flag as u32 != 0
    }

    #[inline]
    pub(super) fn set(&mut self, flag: Flag, is_on: bool) {
        self.packed = self.packed & !(flag as u32) | if is_on { flag as u32 } else { 0 };
    }

    #[inline(always)]
    pub(super) fn start(&self) -> usize {
        (self.packed >> START_SHIFT) as usize
    }

    #[inline]
    pub(super) fn set_start(&mut self, start: usize) {
        self.packed = (self.packed % (1 << START_SHIFT)) | ((start as u32) << START_SHIFT);
    }

    #[inline]
    pub(super) fn time_left(&self) -> Option<u64> {
        self.is(Flag::Timed).then_some(self.remaining)
    }

    #[inline]
    pub(super) fn set_time_left(&mut self, ticks: Option<u64>) {
        self.remaining = ticks.unwrap_or(0);
        self.set(Flag::Timed, ticks.is_some());
    }

    pub(super) fn options(&self) -> Options {
        let reapply = Reapply::ALL.get((self.packed >> REAPPLY_SHIFT) as usize % 8);
        Options {
            level: self.level,
            reapply: *reapply.unwrap_or(&Reapply::Add),
            max_stacks: self.max_stacks,
        }
    }

    /// The number of times that each of its amounts counts.
    #[inline(always)]
    pub(super) fn copies(&self) -> u16 {
        if self.is(Flag::Enabled) { self.stacks } else { 0 }
    }
}

impl Placeholder for Header {
    const PLACEHOLDER: Self =
        Self { handle: 0, remaining: 0, level: 0, stacks: 0, max_stacks: 0, packed: 0 };
}
