//! The slices of a batch.

use crate::errors::BatchError;

/// A column's name, its length, and whether it may be left empty.
pub type Column = (&'static str, usize, bool);

/// Compares the lengths of columns, and keeps the first difference.
pub struct Lengths(Result<Option<(&'static str, usize)>, BatchError>);

impl Lengths {
    #[inline]
    pub fn of(columns: &[Column]) -> Self {
        let mut lengths = Self(Ok(None));
        columns.iter().for_each(|&column| lengths.add(column));
        lengths
    }

    #[inline]
    fn add(&mut self, (column, found, is_optional): Column) {
        match self.0 {
            _ if is_optional && found == 0 => {}
            Ok(None) => self.0 = Ok(Some((column, found))),
            Ok(Some((first_column, expected))) if found != expected => {
                self.0 = Err(BatchError { column, found, first_column, expected })
            }
            _ => {}
        }
    }

    /// Adds output columns, each with its name, its length and its stat's slot. A stat is needed
    /// unless its column is empty.
    #[inline]
    pub fn outputs(&mut self, columns: &[(&'static str, usize, usize)], needed: &mut [bool]) {
        for &(name, length, slot) in columns {
            self.add((name, length, true));
            needed.get_mut(slot).into_iter().for_each(|is_needed| *is_needed = length > 0);
        }
    }

    /// Returns the length that all the columns share.
    #[inline]
    pub fn common(self) -> Result<usize, BatchError> {
        Ok(self.0?.map_or(0, |(_, length)| length))
    }
}

/// Once columns outgrow the cache, short blocks keep the processor fetching ahead in all of them.
#[inline(always)]
pub fn block_rows(length: usize, most: usize) -> usize {
    if length > 65_536 { most.min(32) } else { most }
}

/// Copies as many rows as `column` has room for from `start`.
#[inline]
pub fn copy_rows<T: Copy>(rows: &[T], column: &mut [T], start: usize) {
    let places = column.get_mut(start..).unwrap_or_default();
    places.iter_mut().zip(rows).for_each(|(place, row)| *place = *row);
}

/// Returns `len` rows from `start`. Knowing the length lets the optimiser drop bounds checks.
#[inline(always)]
pub fn rows<T>(column: &[T], start: usize, len: usize) -> Option<&[T]> {
    column.get(start..)?.get(..len)
}

/// Returns `len` rows of an output from `start`, or rows of `scratch` if the caller left that
/// output empty.
#[inline(always)]
pub fn rows_mut<'a, T>(
    column: &'a mut [T],
    scratch: &'a mut [T],
    start: usize,
    len: usize,
) -> Option<&'a mut [T]> {
    if column.is_empty() { scratch } else { column.get_mut(start..)? }.get_mut(..len)
}
