//! Typed indexes, so that an index into one list cannot be used on another.

/// Declares index types for `IndexVec`. That crate's own macro would let them mix with `usize` in
/// arithmetic and comparisons, and it is slow to compile.
macro_rules! define_id {
    ($($(#[$docs:meta])* $name:ident),+) => {$(
        $(#[$docs])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(usize);

        impl $name {
            pub const fn new(index: usize) -> Self {
                Self(index)
            }

            pub fn index(self) -> usize {
                self.0
            }
        }

        impl index_vec::Idx for $name {
            fn from_usize(index: usize) -> Self {
                Self(index)
            }

            fn index(self) -> usize {
                Self::index(self)
            }
        }
    )+};
}

pub(crate) use define_id;
