use core::fmt;

use crate::key::KeyTable;

/// The error for a batch whose slices differ in length. Nothing was written.
///
/// ```
/// statblock::stat! { fn net(hit: i32, armor: i32) -> i32 = hit - armor; }
///
/// let error = net::batch(&[9, 8], &[1], &mut [0; 2]).unwrap_err();
/// assert_eq!((error.column(), error.found(), error.expected()), ("armor", 1, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BatchError {
    pub(crate) column: &'static str,
    pub(crate) found: usize,
    pub(crate) first_column: &'static str,
    pub(crate) expected: usize,
}

impl BatchError {
    /// Returns the name of the slice whose length differs from the first one's.
    #[must_use]
    pub const fn column(&self) -> &'static str {
        self.column
    }

    /// Returns the length of the slice that differs.
    #[must_use]
    pub const fn found(&self) -> usize {
        self.found
    }

    /// Returns the length of the first slice.
    #[must_use]
    pub const fn expected(&self) -> usize {
        self.expected
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { column, found, first_column, expected } = self;
        write!(f, "`{column}` has length {found}, but `{first_column}` has length {expected}")
    }
}

impl core::error::Error for BatchError {}

/// The error for a stored value that is outside its range, or is not finite.
///
/// ```
/// use statblock::Sheet;
///
/// statblock::stat! { struct Hero { level: i32 in 1..=60 = 1 } }
///
/// let error = Hero { level: 99 }.check().unwrap_err();
/// assert_eq!(error.to_string(), "`level` is above its range `1..=60`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldError {
    pub(crate) field: &'static str,
    pub(crate) item: Item,
    pub(crate) fault: FieldErrorKind,
}

/// Which of a field's values is meant.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Whole,
    Index(usize),
    Key(usize, &'static KeyTable),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FieldErrorKind {
    NotFinite,
    Below(&'static str),
    Above(&'static str),
}

impl FieldError {
    /// Returns the name of the field.
    #[must_use]
    pub const fn field(&self) -> &'static str {
        self.field
    }

    /// Returns the position of the value, if the field is an array.
    #[must_use]
    pub const fn index(&self) -> Option<usize> {
        match self.item {
            Item::Whole => None,
            Item::Index(index) | Item::Key(index, _) => Some(index),
        }
    }
}

impl fmt::Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.item {
            Item::Key(index, keys) => write!(f, "`{}[{}]`", self.field, keys.key(index))?,
            Item::Index(index) => write!(f, "`{}[{index}]`", self.field)?,
            Item::Whole => write!(f, "`{}`", self.field)?,
        }
        match self.fault {
            FieldErrorKind::NotFinite => f.write_str(" is not a finite number"),
            FieldErrorKind::Below(range) => write!(f, " is below its range `{range}`"),
            FieldErrorKind::Above(range) => write!(f, " is above its range `{range}`"),
        }
    }
}

impl core::error::Error for FieldError {}
