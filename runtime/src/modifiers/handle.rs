use core::fmt;
use core::marker::PhantomData;

use super::records::RawHandle;

/// The id of one modifier in the store that gave it out.
///
/// The store never gives it out again, and it stays good across a save. It means nothing to any
/// other store, except a clone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle<G>(pub(super) RawHandle, PhantomData<G>);

impl<G> Handle<G> {
    pub(super) const fn new(raw: RawHandle) -> Self {
        Self(raw, PhantomData)
    }
}

impl<G> fmt::Debug for Handle<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.0.0).finish()
    }
}
