//! What the compiler is invoked with: `$crate door (features) [cfg answers] { items } "signature"…`.

use proc_macro2::{Group, TokenStream, TokenTree};

/// Which of the three macros was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    Stat,
    Progression,
    Breakpoint,
}

impl Door {
    pub fn name(self) -> &'static str {
        match self {
            Self::Stat => "stat",
            Self::Progression => "progression",
            Self::Breakpoint => "breakpoint",
        }
    }
}

pub struct Envelope {
    /// The path of the runtime crate.
    pub runtime: TokenTree,
    pub door: Door,
    /// The runtime's features. They come through its macros, because Cargo may build it twice with different ones.
    pub features: Group,
    /// Whether each `cfg` predicate holds, in order of first appearance, as far as is known.
    pub answers: Vec<bool>,
    pub items: Group,
    /// What the imported items have said about themselves, in the order of the imports.
    pub signatures: Vec<String>,
}

impl Envelope {
    pub fn has_feature(&self, name: &str) -> bool {
        self.features.stream().into_iter().any(|feature| feature.to_string() == name)
    }

    pub fn open(input: TokenStream) -> Option<Self> {
        let mut trees = input.into_iter();
        let runtime = trees.next()?;
        let door = trees.next()?.to_string();
        let (TokenTree::Group(features), TokenTree::Group(answers), TokenTree::Group(items)) =
            (trees.next()?, trees.next()?, trees.next()?)
        else {
            return None;
        };
        Some(Self {
            runtime,
            door: [Door::Stat, Door::Progression, Door::Breakpoint]
                .into_iter()
                .find(|known| known.name() == door)?,
            answers: answers.stream().into_iter().map(|tree| tree.to_string() == "true").collect(),
            features,
            items,
            signatures: trees
                .map(|tree| super::literal::string(&tree.to_string()))
                .collect::<Option<_>>()?,
        })
    }
}
