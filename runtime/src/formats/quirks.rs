//! The formats that would lose data if they were treated like the rest.
//!
//! serde lets a type ask only whether a format is human-readable, so these are known by the names
//! of their types. `tests/formats` fails if one of them is renamed.

use core::any::type_name;

/// The csv crate has no lists, and guesses the type of a cell unless it is asked for text.
pub(crate) fn is_csv<Error>() -> bool {
    type_name::<Error>().starts_with("csv")
}

/// Returns whether a cell can still be read as text. Under `#[serde(flatten)]` its type has already
/// been guessed.
pub(crate) fn has_cell_text<Deserializer>() -> bool {
    type_name::<Deserializer>().contains("DeRecordWrap")
}

/// RON reports a word without quotes as a unit, which is how other formats report `null`.
pub(crate) fn is_ron<Error>() -> bool {
    type_name::<Error>().starts_with("ron::")
}

/// rmp-serde writes a struct's fields by position, even where it claims to be human-readable.
pub(crate) fn is_message_pack<Error>() -> bool {
    type_name::<Error>().starts_with("rmp_serde::")
}
