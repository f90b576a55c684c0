//! The fixed capacities of modifiers, stores and tags.

/// A modifier holds this many amounts and labels without allocating.
pub(super) const INLINE_AMOUNTS: usize = 16;
pub(super) const INLINE_LABELS: usize = 8;
/// A store has room for this many labels for each amount.
pub(super) const LABELS_PER_AMOUNT: usize = 4;
pub(super) const TAG_BYTES: usize = 128;
