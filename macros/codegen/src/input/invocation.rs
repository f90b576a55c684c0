//! The macro's input: `$crate stat (features) [cfg answers] { items } "signature"…`.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use statblock_compiler::syntax::BlockKind;

use super::flatten::string_value;

pub struct Invocation {
    /// The path of the runtime crate.
    pub runtime: TokenTree,
    pub kind: BlockKind,
    /// The runtime's features. They come through its macros, because Cargo may build it twice with different ones.
    pub features: Group,
    /// Whether each `cfg` predicate holds, in order of first appearance, as far as is known.
    pub answers: Vec<bool>,
    pub items: Group,
    /// The signatures of the imported items, in the order of the imports.
    pub signatures: Vec<String>,
}

impl Invocation {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.stream().into_iter().any(|feature| feature.to_string() == name)
    }

    pub fn read(input: TokenStream) -> Option<Self> {
        let mut trees = input.into_iter();
        let (runtime, kind) = (trees.next()?, trees.next()?.to_string());
        let (TokenTree::Group(features), TokenTree::Group(answers), TokenTree::Group(items)) =
            (trees.next()?, trees.next()?, trees.next()?)
        else {
            return None;
        };
        let signature = |tree| match tree {
            TokenTree::Literal(literal) => string_value(&literal),
            _ => None,
        };
        Some(Self {
            runtime,
            kind: BlockKind::MACROS.into_iter().find(|known| known.name() == kind)?,
            answers: answers.stream().into_iter().map(|tree| tree.to_string() == "true").collect(),
            features,
            items: Some(items).filter(|items| items.delimiter() == Delimiter::Brace)?,
            signatures: trees.map(signature).collect::<Option<_>>()?,
        })
    }
}
