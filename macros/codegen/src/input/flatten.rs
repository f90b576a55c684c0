//! Flattens Rust's token trees into the compiler's list of tokens, without recursion.

use std::iter::Peekable;

use proc_macro2::{Delimiter, Group, Literal, Punct, Spacing, TokenTree, token_stream};
use statblock_compiler::syntax::{Class, Token};

const LONG_SYMBOLS: [&str; 13] =
    ["..=", "...", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "**"];

type Trees = Peekable<token_stream::IntoIter>;

/// What one of the compiler's tokens was made from.
pub struct Original {
    /// Where rustc should point.
    pub place: proc_macro2::Span,
    /// An opening bracket has its whole group, and a closing one has nothing.
    pub trees: Vec<TokenTree>,
}

struct OpenGroup {
    group: Group,
    rest: Trees,
    start: usize,
}

struct Flattener<'a> {
    tokens: Vec<Token>,
    originals: Vec<Original>,
    /// The positions, as they were before any split, of the symbols that are still to be split.
    splits: &'a [u32],
    split_count: u32,
}

pub fn flatten(items: &Group, splits: &[u32]) -> (Vec<Token>, Vec<Original>) {
    let mut flat = Flattener { tokens: Vec::new(), originals: Vec::new(), splits, split_count: 0 };
    let mut open = vec![flat.enter(items.clone())];
    while let Some(current) = open.last_mut() {
        match current.rest.next() {
            Some(TokenTree::Group(group)) => open.push(flat.enter(group)),
            Some(TokenTree::Punct(mark)) => flat.symbol(mark, &mut current.rest),
            Some(tree) => flat.leaf(tree),
            None => {
                flat.leave(&current.group, current.start);
                open.pop();
            }
        }
    }
    (flat.tokens, flat.originals)
}

/// The value of a string literal that has no suffix.
pub fn string_value(literal: &Literal) -> Option<String> {
    match syn::Lit::new(literal.clone()) {
        syn::Lit::Str(string) if string.suffix().is_empty() => Some(string.value()),
        _ => None,
    }
}

pub fn brackets(group: &Group) -> Option<[&'static str; 2]> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some(["(", ")"]),
        Delimiter::Bracket => Some(["[", "]"]),
        Delimiter::Brace => Some(["{", "}"]),
        Delimiter::None => None,
    }
}

impl Flattener<'_> {
    fn push(&mut self, token: Token, place: proc_macro2::Span, trees: Vec<TokenTree>) {
        self.tokens.push(token);
        self.originals.push(Original { place, trees });
    }

    fn enter(&mut self, group: Group) -> OpenGroup {
        let start = self.tokens.len();
        if let Some([open, _]) = brackets(&group) {
            self.push(
                Token::new(Class::Open(0), open),
                group.span_open(),
                vec![group.clone().into()],
            );
        }
        OpenGroup { rest: group.stream().into_iter().peekable(), group, start }
    }

    fn leave(&mut self, group: &Group, start: usize) {
        let end = self.tokens.len();
        match brackets(group) {
            Some([_, close]) => {
                self.tokens[start].class = Class::Open(end as u32);
                self.push(Token::new(Class::Close, close), group.span_close(), Vec::new());
            }
            None if end > start + 1 => self.tokens[start].fragment_ends.push(end as u32),
            None => {}
        }
    }

    /// Joins marks only into known symbols, since `25%=>` arrives as three joint marks.
    fn symbol(&mut self, mut first: Punct, rest: &mut Trees) {
        if let [split, later @ ..] = self.splits
            && split + self.split_count == self.tokens.len() as u32
        {
            (self.splits, self.split_count) = (later, self.split_count + 1);
            let place = first.span();
            first = Punct::new(first.as_char(), Spacing::Alone);
            first.set_span(place);
        }
        let (mut text, mut spacing) = (first.as_char().to_string(), first.spacing());
        let place = first.span();
        let mut trees = vec![first.into()];
        while spacing == Spacing::Joint
            && let Some(TokenTree::Punct(next)) = rest.peek()
            && LONG_SYMBOLS.contains(&format!("{text}{}", next.as_char()).as_str())
        {
            text.push(next.as_char());
            spacing = next.spacing();
            trees.extend(rest.next());
        }
        self.push(Token::new(Class::Symbol, &text), place, trees);
    }

    /// Whether a token starts just where a comma ends. Only rustc's own spans can tell.
    fn follows_comma(&self, place: proc_macro2::Span) -> bool {
        let (Some(token), Some(comma)) = (self.tokens.last(), self.originals.last()) else {
            return false;
        };
        &*token.text == "," && proc_macro::is_available() && {
            let [end, start] = [comma.place.unwrap().end(), place.unwrap().start()];
            (end.line(), end.column()) == (start.line(), start.column())
        }
    }

    fn leaf(&mut self, tree: TokenTree) {
        let (written, place) = (tree.to_string(), tree.span());
        let token = match (&tree, written.as_bytes()) {
            (TokenTree::Ident(_), [b'r', b'#', ..]) => Token::new(Class::RawWord, &written[2..]),
            (TokenTree::Ident(_), _) => Token::new(Class::Word, &written),
            (_, [b'0'..=b'9', ..]) => {
                let mut number = Token::new(Class::Number, &written);
                number.is_joined = written.len() >= 3 && self.follows_comma(place);
                number
            }
            (TokenTree::Literal(literal), [b'"' | b'r', ..]) => {
                Token::quoted(&written, string_value(literal).as_deref())
            }
            (_, [b'-', ..]) => {
                // Another macro can make a literal with its sign inside.
                self.push(Token::new(Class::Symbol, "-"), place, Vec::new());
                Token::new(Class::Number, written[1..].trim_start())
            }
            _ => Token::new(Class::Foreign, &written),
        };
        self.push(token, place, vec![tree]);
    }
}
