//! The tests behind [`Sheet::check`](crate::Sheet::check).

use crate::errors::{Fault, FieldError};

/// Compares a stored value with the one that rules read in its place.
#[inline]
pub fn check_value<T: PartialOrd>(
    field: &'static str,
    index: Option<usize>,
    range: &'static str,
    is_finite: bool,
    stored: T,
    held: T,
) -> Result<(), FieldError> {
    let fault = if !is_finite {
        Fault::NotFinite
    } else if stored < held {
        Fault::Below(range)
    } else if stored > held {
        Fault::Above(range)
    } else {
        return Ok(());
    };
    Err(FieldError { field, index, fault })
}
