//! The first stage: tokens to a tree with spans. It knows nothing of meaning.
//!
//! Bare tokens and the text of formula strings both become [`Token`]s in one [`Source`], and one
//! parser reads them. Later stages refer to the user's Rust (types, paths, attributes) by span.

mod attribute;
mod branches;
mod digest;
mod envelope;
mod formula;
mod group;
mod import;
mod item;
mod literal;
mod misplaced;
mod parser;
mod range;
mod rust_tokens;
mod signature;
mod source;
mod spellings;
mod statement;
mod text_tokens;
mod tree;
mod walk;

pub use digest::Digest;
pub use envelope::{Door, Envelope};
pub use item::{Parsed, parse};
pub use source::{Source, is_identifier};
pub use spellings::{NAMESPACES, spans_of, write_one_of};
pub use tree::*;
pub use walk::Use;
