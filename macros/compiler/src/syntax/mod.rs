//! The first stage: tokens to a syntax tree. It knows nothing of meaning.
//!
//! A front end's tokens and the text of formula strings both become [`Token`]s in one [`Source`], and
//! one parser reads them. The [`Host`] parses types and attributes, which later stages know by span or id.

mod ast;
mod blocks;
mod branches;
mod digest;
mod enums;
mod formula;
mod group;
mod import;
mod inputs;
mod item;
mod lexer;
mod literal;
mod misplaced;
mod parser;
mod pasted;
mod print;
mod range;
mod source;
mod spellings;
mod statement;
mod text;
mod walk;

pub use ast::*;
pub use digest::Digest;
pub use item::{Parsed, parse};
pub use parser::{Host, Parse, Parser};
pub use source::{CellPlace, Class, Source, Token, is_identifier};
pub(crate) use spellings::{NAMESPACES, spans_of, write_one_of};
pub use text::Lexed;
pub(crate) use walk::Use;
