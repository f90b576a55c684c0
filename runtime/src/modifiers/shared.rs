//! One copy of a definition, for all the growing stores that hold it.

use alloc::boxed::Box;
#[cfg(not(target_has_atomic = "ptr"))]
use alloc::boxed::Box as Pointer;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc as Pointer;
use core::borrow::Borrow;

/// The box keeps the pointer thin.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shared(Pointer<Box<[u8]>>);

impl Shared {
    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    fn copy_of(bytes: &[u8]) -> Self {
        Self(Pointer::new(bytes.into()))
    }

    /// Without threads' own storage there is nowhere to look one up, so only clones share.
    #[cfg(not(feature = "std"))]
    pub fn new(bytes: &[u8]) -> Self {
        Self::copy_of(bytes)
    }

    /// Each thread has its own set, so that adding takes no lock.
    #[cfg(feature = "std")]
    pub fn new(bytes: &[u8]) -> Self {
        use core::cell::RefCell;
        use std::collections::HashSet;

        /// So many stay even when unused, so that a buff which comes and goes does not allocate.
        const ALWAYS_KEPT: usize = 256;

        std::thread_local!(static KNOWN: RefCell<HashSet<Shared>> = RefCell::default());
        let find = |known: &mut HashSet<Self>| {
            if let Some(found) = known.get(bytes) {
                return found.clone();
            }
            if known.len() >= known.capacity().max(ALWAYS_KEPT) {
                known.retain(|shared| Pointer::strong_count(&shared.0) > 1);
                // The next sweep waits until as many again have come.
                known.shrink_to(2 * known.len());
                known.reserve(known.len());
            }
            let shared = Self::copy_of(bytes);
            known.insert(shared.clone());
            shared
        };
        let found =
            KNOWN.try_with(|known| known.try_borrow_mut().map(|mut known| find(&mut known)));
        found.ok().and_then(Result::ok).unwrap_or_else(|| Self::copy_of(bytes))
    }
}

impl Borrow<[u8]> for Shared {
    fn borrow(&self) -> &[u8] {
        self.bytes()
    }
}
