//! The tests behind [`Sheet::check`](crate::Sheet::check).

use crate::errors::{FieldError, FieldErrorKind, Item};

/// Compares a stored value with the one that rules read in its place.
#[inline]
pub fn check_value<T: PartialOrd>(
    field: &'static str,
    item: Item,
    range: &'static str,
    is_finite: bool,
    stored: T,
    clamped: T,
) -> Result<(), FieldError> {
    let fault = if !is_finite {
        FieldErrorKind::NotFinite
    } else if stored < clamped {
        FieldErrorKind::Below(range)
    } else if stored > clamped {
        FieldErrorKind::Above(range)
    } else {
        return Ok(());
    };
    Err(FieldError { field, item, fault })
}
