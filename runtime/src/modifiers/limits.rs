//! The fixed capacities of modifiers, stores and tags.

/// A modifier holds this many bytes without allocating, which is enough for 16 amounts and 8 names.
pub(super) const MODIFIER_BYTES: usize = 640;
/// A name or a title of up to this many bytes is read without allocating.
pub(super) const TEXT_BYTES: usize = 128;
/// A store has room for this many labels for each amount.
pub(super) const LABELS_PER_AMOUNT: usize = 4;
pub(super) const TAG_BYTES: usize = 128;

/// The bytes of definitions for each unit of a store's room: an amount, a duration and its labels.
pub type Arena<const N: usize> = [[u8; 168]; N];
/// An amount past the range of an `f64` takes four bytes more.
pub type WideArena<const N: usize> = [[u8; 172]; N];
