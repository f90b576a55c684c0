//! Typed indexes, so that an index into one list cannot be used on another.

/// Declares index types for `IndexVec`.
macro_rules! define_id {
    ($($(#[$docs:meta])* $name:ident),+) => {$(
        index_vec::define_index_type! {
            $(#[$docs])*
            pub struct $name = usize;
            DISPLAY_FORMAT = "{}";
            DISABLE_MAX_INDEX_CHECK = true;
        }
    )+};
}

pub(crate) use define_id;
