//! The slices of a batch.

use crate::BatchError;

/// A column's name, its length, and whether it may be left empty.
pub type Column = (&'static str, usize, bool);

/// The length that all the columns share.
#[inline]
pub fn common_length(columns: &[Column]) -> Result<usize, BatchError> {
    let mut first: Option<(&'static str, usize)> = None;
    for &(column, found, optional) in columns {
        if optional && found == 0 {
            continue;
        }
        let (first_column, expected): (&'static str, usize) = *first.get_or_insert((column, found));
        if found != expected {
            return Err(BatchError { column, found, first_column, expected });
        }
    }
    Ok(first.map_or(0, |(_, length)| length))
}

/// `len` rows from `start`. Knowing the length lets the optimiser drop bounds checks.
#[inline(always)]
pub fn rows<T>(column: &[T], start: usize, len: usize) -> Option<&[T]> {
    column.get(start..)?.get(..len)
}

/// The same for an output, or rows of `scratch` if the caller left that output empty.
#[inline(always)]
pub fn rows_mut<'a, T>(
    column: &'a mut [T],
    scratch: &'a mut [T],
    start: usize,
    len: usize,
) -> Option<&'a mut [T]> {
    if column.is_empty() { scratch } else { column.get_mut(start..)? }.get_mut(..len)
}
