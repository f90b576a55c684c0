//! Every token of a block, in one flat list that spans index.

use std::ops::Range;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream, TokenTree};

use crate::diagnostic::Span;

/// The most tokens that are shown of one formula.
const LONG: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    /// `r#word`, which is never a keyword.
    RawWord,
    Number,
    /// A string literal, or a quoted word inside one.
    Quoted,
    Symbol,
    /// A bracket, with the position of the one that closes it.
    Open(u32),
    Close,
    /// A literal that formulas have no use for.
    Foreign,
}

#[derive(Clone, Debug)]
pub enum Origin {
    /// The Rust tokens that it stands for: the whole group for an opening bracket.
    Rust(Vec<TokenTree>),
    /// Bytes of a formula string, with the position of its literal.
    Text { formula: Rc<str>, bytes: Range<usize>, literal: u32 },
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    /// The usual spelling: `*` for `×`, and no `r#`.
    pub text: Rc<str>,
    /// Where rustc should point: the whole literal, for a token in a string.
    pub place: proc_macro2::Span,
    pub origin: Origin,
    /// The ends of the `macro_rules!` fragments that start here, innermost first.
    pub fragment_ends: Vec<u32>,
}

impl Token {
    pub fn is_word(&self) -> bool {
        matches!(self.class, Class::Word | Class::RawWord)
    }

    pub fn in_string(&self) -> bool {
        matches!(self.origin, Origin::Text { .. })
    }
}

/// Holds at least the braces around the block, so a span always names a token.
pub struct Source {
    pub(super) tokens: Vec<Token>,
}

impl Source {
    pub(super) fn token(&self, position: u32) -> &Token {
        &self.tokens[(position as usize).min(self.tokens.len() - 1)]
    }

    /// Where rustc should point for the first and the last token.
    pub fn places(&self, span: Span) -> [proc_macro2::Span; 2] {
        [self.token(span.first).place, self.token(span.last).place]
    }

    /// Sorts spans as the user wrote them, although the tokens of strings are kept at the end.
    pub fn written_order(&self, span: Span) -> (u32, u32) {
        match self.token(span.first).origin {
            Origin::Text { literal, .. } => (literal, span.first),
            Origin::Rust(_) => (span.first, 0),
        }
    }

    /// The formula string that the span lies in, and its bytes there.
    pub fn in_string(&self, span: Span) -> Option<(&str, Range<usize>)> {
        match (&self.token(span.first).origin, &self.token(span.last).origin) {
            (Origin::Text { formula, bytes: first, .. }, Origin::Text { bytes: last, .. }) => {
                Some((formula, first.start..last.end.max(first.start)))
            }
            _ => None,
        }
    }

    /// The user's own tokens, for passing through to rustc.
    pub fn rust(&self, span: Span) -> TokenStream {
        let mut trees = Vec::new();
        let mut position = span.first;
        while position <= span.last {
            let token = self.token(position);
            match &token.origin {
                Origin::Rust(own) => trees.extend(own.iter().cloned()),
                Origin::Text { .. } => trees.push(self.ident(Span::at(position)).into()),
            }
            position = if let Class::Open(close) = token.class { close + 1 } else { position + 1 };
        }
        trees.into_iter().collect()
    }

    /// The identifier that a word or a quoted name spells.
    pub fn ident(&self, span: Span) -> Ident {
        let token = self.token(span.first);
        if let Origin::Rust(trees) = &token.origin
            && let [TokenTree::Ident(ident)] = trees.as_slice()
        {
            return ident.clone();
        }
        match super::literal::string(&token.text).as_deref().unwrap_or(&token.text) {
            word @ ("self" | "Self" | "super" | "crate" | "_") => Ident::new(word, token.place),
            word if is_identifier(word) => Ident::new_raw(word, token.place),
            _ => Ident::new("_", token.place),
        }
    }

    /// The span as it was written, or for bare tokens as it would usually be.
    pub fn text(&self, span: Span) -> String {
        self.text_around(span, &[]).concat()
    }

    /// The text before, between and after `holes`, which are in order within `span`.
    pub fn text_around(&self, span: Span, holes: &[Span]) -> Vec<String> {
        let mut pieces = Vec::new();
        if let Some((formula, mut rest)) = self.in_string(span) {
            for (_, hole) in holes.iter().filter_map(|&hole| self.in_string(hole)) {
                pieces.push(single_spaced(formula.get(rest.start..hole.start).unwrap_or_default()));
                rest.start = hole.end;
            }
            pieces.push(single_spaced(formula.get(rest).unwrap_or_default()));
            return pieces;
        }
        let (mut text, mut position) = (String::new(), span.first);
        while position <= span.last {
            if position > span.first && self.has_space_before(position) {
                text.push(' ');
            }
            match (holes.get(pieces.len()), self.token(position)) {
                (Some(hole), _) if hole.first == position => {
                    pieces.push(std::mem::take(&mut text));
                    position = hole.last;
                }
                (_, token) if token.class == Class::RawWord => text.extend(["r#", &token.text]),
                (_, token) => text.push_str(&token.text),
            }
            position += 1;
        }
        pieces.push(text);
        pieces
    }

    /// [`text`](Self::text), cut short where a table of thousands of rows would swamp a page.
    pub fn abridged(&self, span: Span) -> String {
        let shown = self.text(Span { last: span.last.min(span.first + LONG), ..span });
        if span.is_long() { format!("{shown} …") } else { shown }
    }

    /// Whether it has its `#[…]`.
    pub fn is_whole_attribute(&self, attribute: Span) -> bool {
        &*self.token(attribute.first).text == "#"
    }

    /// The doc comment among an item's attributes.
    pub fn docs(&self, attributes: &[Span]) -> String {
        let doc = |attribute: &Span| {
            let first = attribute.first + if self.is_whole_attribute(*attribute) { 2 } else { 0 };
            let [name, sign, text] = [0, 1, 2].map(|offset| &*self.token(first + offset).text);
            super::literal::string(text).filter(|_| (name, sign) == ("doc", "="))
        };
        let docs = attributes.iter().filter_map(doc).collect::<Vec<_>>();
        let lines = docs.iter().flat_map(|doc| doc.split('\n'));
        let lines = lines.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>();
        lines.join("\n").trim().into()
    }

    /// The span without any parentheses around the whole of it.
    pub fn ungrouped(&self, mut span: Span) -> Span {
        while self.token(span.first).class == Class::Open(span.last)
            && &*self.token(span.first).text == "("
        {
            span = Span { first: span.first + 1, last: span.last - 1 };
        }
        span
    }

    /// [`text`](Self::text), abridged to suit a message.
    pub fn excerpt(&self, span: Span) -> String {
        const MOST: usize = 60;
        let text = self.text(Span { last: span.last.min(span.first + MOST as u32), ..span });
        match text.char_indices().nth(MOST) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text,
        }
    }

    fn has_space_before(&self, position: u32) -> bool {
        let before = self.token(position - 1);
        let token = self.token(position);
        match (&*before.text, &*token.text) {
            (_, "," | ";" | ":" | "." | "::" | ")" | "]")
            | ("(" | "[" | "." | "::" | "!" | "&" | "'", _) => false,
            (".." | "..=", next) => matches!(next, "=>" | "=" | "|"),
            (_, ".." | "..=" | "(" | "[") => !self.ends_operand(position - 1),
            (_, "%") => before.class != Class::Number,
            ("-", _) => position >= 2 && self.ends_operand(position - 2),
            _ => true,
        }
    }

    fn ends_operand(&self, position: u32) -> bool {
        const LEAD_INS: &str = "if else match in of when every above up_to require base flat \
            add_percent sub_percent multiplier post_flat override add_to subtract_from";
        let token = self.token(position);
        let starts_statement =
            matches!(&*self.token(position.saturating_sub(1)).text, ";" | "{" | "}" | "=>");
        match token.class {
            Class::Word if &*token.text == "clamp" => !starts_statement,
            Class::Word => !LEAD_INS.split(' ').any(|word| word == &*token.text),
            Class::Symbol => &*token.text == "%",
            Class::Open(_) => false,
            _ => true,
        }
    }
}

fn single_spaced(text: &str) -> String {
    let mut spaced = String::new();
    for character in text.chars() {
        match character.is_whitespace() {
            true if spaced.ends_with(' ') => {}
            is_space => spaced.push(if is_space { ' ' } else { character }),
        }
    }
    spaced
}

impl Span {
    pub fn is_long(self) -> bool {
        self.last > self.first + LONG
    }

    pub(super) fn at(position: u32) -> Self {
        Self { first: position, last: position }
    }
}

pub fn is_identifier(word: &str) -> bool {
    let mut chars = word.chars();
    chars.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && chars.all(unicode_ident::is_xid_continue)
}
