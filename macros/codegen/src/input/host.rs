//! What the macro keeps about the user's Rust while the compiler, which sees only ids, parses a block.

use std::cell::RefCell;

use proc_macro2::TokenStream;
use statblock_compiler::Span;

use super::flatten::Original;

pub struct RustHost {
    /// What each of the compiler's tokens was made from.
    pub originals: Vec<Original>,
    /// The Rust of each of the compiler's preambles, by its id.
    pub preambles: RefCell<Vec<RustPreamble>>,
    /// The distinct `cfg` predicates, in order of first appearance, each with its text.
    pub predicates: RefCell<Vec<(String, TokenStream)>>,
    /// Whether each of the first predicates holds.
    pub answers: Vec<bool>,
    /// The position of each `>=` that closes a type.
    pub splits: RefCell<Vec<u32>>,
}

/// An item's attributes and visibility.
#[derive(Default)]
pub struct RustPreamble {
    /// The attributes that pass through to rustc.
    pub attributes: Vec<TokenStream>,
    pub visibility: TokenStream,
    /// Whether the visibility is a plain `pub`.
    pub is_public: bool,
    /// The attributes that `#[derived(…)]` asks for on a sheet's derived struct.
    pub for_derived: Vec<TokenStream>,
    pub sets_inlining: bool,
    pub is_deprecated: bool,
    pub packing: Option<Packing>,
}

/// A `#[repr(packed)]`.
#[derive(Clone, Copy)]
pub struct Packing {
    pub span: Span,
    /// Its position among the attributes.
    pub attribute: usize,
    pub alignment: u32,
}

impl RustHost {
    pub fn new(originals: Vec<Original>, answers: Vec<bool>) -> Self {
        let (preambles, predicates, splits) = Default::default();
        Self { originals, preambles, predicates, answers, splits }
    }

    /// A `cfg` predicate that rustc must answer before the block's items are known.
    pub fn unanswered_cfg(&self) -> Option<TokenStream> {
        self.predicates.borrow().get(self.answers.len()).map(|(_, predicate)| predicate.clone())
    }

    /// An unanswered predicate counts as true, since the block is parsed again once rustc has answered.
    pub fn holds(&self, predicate: &TokenStream) -> bool {
        let (text, mut predicates) = (predicate.to_string(), self.predicates.borrow_mut());
        let index = predicates.iter().position(|(seen, _)| *seen == text).unwrap_or_else(|| {
            predicates.push((text, predicate.clone()));
            predicates.len() - 1
        });
        self.answers.get(index).copied().unwrap_or(true)
    }
}
