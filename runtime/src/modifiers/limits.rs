//! The fixed capacities of modifiers, stores and tags.

/// What a modifier holds without allocating.
pub(super) const INLINE_AMOUNTS: usize = 16;
pub(super) const INLINE_LABELS: usize = 8;
/// A store's room for labels, for each amount that it has room for.
pub(super) const LABELS_PER_AMOUNT: usize = 4;
pub(super) const TAG_BYTES: usize = 128;
