//! Maps the compiler's spans and ids back to the user's own tokens.

use proc_macro2::{Ident, Span as Place, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use statblock_compiler::Span;
use statblock_compiler::syntax::{Class, Path, Preamble, Source, is_identifier};

use super::flatten::Original;
use super::host::{RustHost, RustPreamble};

pub struct UserCode<'a> {
    source: &'a Source,
    originals: Vec<Original>,
    preambles: Vec<RustPreamble>,
}

impl<'a> UserCode<'a> {
    pub fn new(source: &'a Source, host: RustHost) -> Self {
        Self { source, originals: host.originals, preambles: host.preambles.into_inner() }
    }

    pub fn preamble(&self, preamble: &Preamble) -> &RustPreamble {
        &self.preambles[preamble.id.index()]
    }

    fn original(&self, token: Span) -> &Original {
        &self.originals[self.source.given_tokens(token)[0]]
    }

    /// Where rustc should point for the first and the last token. Inside a string, that is the whole literal.
    pub fn places(&self, span: Span) -> [Place; 2] {
        self.source.given_tokens(span).map(|position| self.originals[position].place)
    }

    /// The tokens as they were written, for passing through to rustc.
    pub fn tokens(&self, span: Span) -> TokenStream {
        let mut trees = Vec::<TokenTree>::new();
        let mut depth = 0_usize;
        for (at, token) in self.source.tokens(span) {
            if depth == 0 && token.in_string() {
                trees.push(self.ident(at).into());
            } else if depth == 0 {
                trees.extend(self.original(at).trees.iter().cloned());
            }
            // An opening bracket stands for its whole group.
            depth += usize::from(matches!(token.class, Class::Open(_)));
            depth = depth.saturating_sub((token.class == Class::Close).into());
        }
        trees.into_iter().collect()
    }

    /// The identifier that a word or a quoted name spells.
    pub fn ident(&self, span: Span) -> Ident {
        let Original { place, trees } = self.original(span);
        if let [TokenTree::Ident(ident)] = trees.as_slice() {
            return ident.clone();
        }
        let token = self.source.tokens(span).next().map(|(_, token)| token);
        match token.map_or("_", |token| token.string.as_ref().unwrap_or(&token.text)) {
            word @ ("self" | "Self" | "super" | "crate" | "_") => Ident::new(word, *place),
            word if is_identifier(word) => Ident::new_raw(word, *place),
            _ => Ident::new("_", *place),
        }
    }

    /// A path that is written in one piece, bare or in a string.
    pub fn path_at(&self, span: Span) -> TokenStream {
        let is_global = self.source.tokens(span).next().is_some_and(|(_, first)| !first.is_word());
        let words = self.source.tokens(span).filter(|(_, token)| token.is_word());
        self.joined(is_global, words.map(|(word, _)| word).collect())
    }

    /// A path whose words may be apart, as in `use rules::{xp, gold}`.
    pub fn path(&self, path: &Path) -> TokenStream {
        let names = path.parents.iter().chain([&path.last]);
        self.joined(path.is_global, names.map(|name| name.span).collect())
    }

    fn joined(&self, is_global: bool, words: Vec<Span>) -> TokenStream {
        let words = Vec::from_iter(words.into_iter().map(|word| self.ident(word)));
        let root =
            words.first().filter(|_| is_global).map(|first| quote_spanned!(first.span()=> ::));
        quote!(#root #(#words)::*)
    }
}
