//! Reads tables and arrays without a path that panics.

use crate::math::wide::Wide;

/// Returns the item at `index`, or the last one.
#[inline(always)]
pub const fn item<T: Copy, const N: usize>(items: &[T; N], index: u32) -> T {
    const { assert!(N > 0, "a formula cannot read an empty array") };
    let index = index as usize;
    items[if index < N { index } else { N - 1 }]
}

#[inline]
pub fn item_or_default<T: Copy + Default>(items: &[T], index: usize) -> T {
    items.get(index).or(items.last()).copied().unwrap_or_default()
}

/// Returns a reference to the item at `index`, which is clamped to the last.
#[inline(always)]
pub const fn clamped_item<T, const N: usize>(items: &[T; N], index: u64) -> &T {
    const { assert!(N > 0, "a formula cannot read an empty array") };
    &items[if index < N as u64 { index as usize } else { N - 1 }]
}

/// Returns the item at the counter of a loop that stops at the length of `items`.
#[inline(always)]
pub const fn counted_item<T>(items: &[T], counter: u64) -> &T {
    &items[counter as usize]
}

macro_rules! cell {
    ($($name:ident $int:ty: $($byte:literal)*;)*) => {$(
        /// Returns one cell of a little-endian column, without the calls that `from_le_bytes` costs a debug build.
        #[inline(always)]
        pub const fn $name<const BYTES: usize>(column: &[u8; BYTES], row: u32) -> $int {
            if row as usize >= const { BYTES / size_of::<$int>() } {
                return 0;
            }
            let start = row as usize * const { size_of::<$int>() };
            $((column[start | $byte] as $int) << const { 8 * $byte })|*
        }
    )*};
}

cell! {
    cell_8 u8: 0;
    cell_16 u16: 0 1;
    cell_32 u32: 0 1 2 3;
    cell_64 u64: 0 1 2 3 4 5 6 7;
    cell_128 u128: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
}

/// Returns `items[start..end]`, which a `const fn` cannot write.
#[inline]
pub const fn part<T>(items: &[T], start: usize, end: usize) -> &[T] {
    let Some((head, _)) = items.split_at_checked(end) else { return &[] };
    let Some((_, part)) = head.split_at_checked(start) else { return &[] };
    part
}

macro_rules! rank {
    ($($name:ident $key:ty, |$entry:ident, $x:ident| $reached:expr;)*) => {$(
        /// Returns how many of the ascending keys `x` has reached, by a search without branches.
        #[inline]
        pub const fn $name<const N: usize>(keys: &[$key; N], $x: $key) -> u32 {
            let (mut start, mut len) = (0, N as u32);
            while len > 1 {
                let half = len / 2;
                let $entry = item(keys, start + half);
                start += half * $reached as u32;
                len -= half;
            }
            let $entry = item(keys, start);
            start + $reached as u32
        }
    )*};
}

rank! {
    rank_i32 i32, |key, x| key <= x;
    rank_i64 i64, |key, x| key <= x;
    rank_i128 i128, |key, x| key <= x;
    rank_wide Wide, |key, x| key.compare(x) <= 0;
    rank_f32 f32, |key, x| key <= x;
    rank_f64 f64, |key, x| key <= x;
}
