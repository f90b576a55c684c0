//! Computes just the stats that a call needs, where they are too many to list in every caller.

/// Extends `needed` to all that it depends on.
///
/// Each edge is `[reader, read]`. Stats are numbered in dependency order and the edges are sorted,
/// so one backward pass reaches everything.
#[inline]
pub const fn mark_dependencies(needed: &mut [bool], mut edges: &[[u32; 2]]) {
    while let [earlier @ .., [reader, read]] = edges {
        let (reader, read) = (*reader as usize, *read as usize);
        if reader < needed.len() && read < needed.len() {
            needed[read] |= needed[reader];
        }
        edges = earlier;
    }
}

/// A record of which of a sheet's `N` stats are needed, with the bits of each once it is computed.
pub struct Worksheet<const N: usize, Number> {
    pub needed: [bool; N],
    pub bits: [u64; N],
    /// Whether each stat that is an `Option` holds a value.
    pub is_some: [bool; N],
    /// The values of the stats that have the user's own number type.
    pub numbers: [Number; N],
}

impl<const N: usize, Number: Copy> Worksheet<N, Number> {
    #[inline]
    pub const fn new(mut wanted: &[u32], edges: &[[u32; 2]], zero: Number) -> Self {
        let mut needed = [false; N];
        while let [stat, rest @ ..] = wanted {
            if (*stat as usize) < N {
                needed[*stat as usize] = true;
            }
            wanted = rest;
        }
        mark_dependencies(&mut needed, edges);
        Self { needed, bits: [0; N], is_some: [false; N], numbers: [zero; N] }
    }
}
