//! Flattens Rust token trees into [`Token`]s, without recursion.

use std::iter::Peekable;

use proc_macro2::{Delimiter, Group, Punct, Spacing, TokenTree, token_stream};

use super::source::{Class, Origin, Source, Token};

const LONG_SYMBOLS: [&str; 13] =
    ["..=", "...", "..", "::", "->", "=>", "==", "!=", "<=", ">=", "&&", "||", "**"];

type Trees = Peekable<token_stream::IntoIter>;

struct OpenGroup {
    group: Group,
    rest: Trees,
    start: usize,
}

pub fn flatten(items: &Group) -> Source {
    let mut tokens = Vec::new();
    let mut open = vec![enter(&mut tokens, items.clone())];
    while let Some(current) = open.last_mut() {
        match current.rest.next() {
            Some(TokenTree::Group(group)) => open.push(enter(&mut tokens, group)),
            Some(TokenTree::Punct(mark)) => tokens.push(symbol(mark, &mut current.rest)),
            Some(tree) => push_leaf(&mut tokens, tree),
            None => {
                leave(&mut tokens, &current.group, current.start);
                open.pop();
            }
        }
    }
    if tokens.is_empty() {
        tokens.push(token(Class::Close, "}", items.span(), Vec::new()));
    }
    Source { tokens }
}

fn token(class: Class, text: &str, place: proc_macro2::Span, trees: Vec<TokenTree>) -> Token {
    Token {
        class,
        text: text.into(),
        place,
        origin: Origin::Rust(trees),
        fragment_ends: Vec::new(),
    }
}

fn brackets(group: &Group) -> Option<[&'static str; 2]> {
    match group.delimiter() {
        Delimiter::Parenthesis => Some(["(", ")"]),
        Delimiter::Bracket => Some(["[", "]"]),
        Delimiter::Brace => Some(["{", "}"]),
        Delimiter::None => None,
    }
}

fn enter(tokens: &mut Vec<Token>, group: Group) -> OpenGroup {
    let start = tokens.len();
    if let Some([open, _]) = brackets(&group) {
        tokens.push(token(Class::Open(0), open, group.span_open(), vec![group.clone().into()]));
    }
    OpenGroup { rest: group.stream().into_iter().peekable(), group, start }
}

fn leave(tokens: &mut Vec<Token>, group: &Group, start: usize) {
    let end = tokens.len();
    match brackets(group) {
        Some([_, close]) => {
            tokens[start].class = Class::Open(end as u32);
            tokens.push(token(Class::Close, close, group.span_close(), Vec::new()));
        }
        None if end > start + 1 => tokens[start].fragment_ends.push(end as u32),
        None => {}
    }
}

/// Joins marks only into known symbols, since `25%=>` arrives as three joint marks.
fn symbol(first: Punct, rest: &mut Trees) -> Token {
    let mut text = first.as_char().to_string();
    let mut spacing = first.spacing();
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
    token(Class::Symbol, &text, place, trees)
}

fn push_leaf(tokens: &mut Vec<Token>, tree: TokenTree) {
    let written: String = tree.to_string();
    let place = tree.span();
    let (class, text): (Class, &str) = match (&tree, written.as_bytes()) {
        (TokenTree::Ident(_), [b'r', b'#', ..]) => (Class::RawWord, &written[2..]),
        (TokenTree::Ident(_), _) => (Class::Word, &written),
        (_, [b'0'..=b'9', ..]) => (Class::Number, &written),
        (_, [b'"' | b'r', ..]) => (Class::Quoted, &written),
        (_, [b'-', ..]) => {
            // Another macro can make a literal with its sign inside.
            tokens.push(token(Class::Symbol, "-", place, Vec::new()));
            (Class::Number, written[1..].trim_start())
        }
        _ => (Class::Foreign, &written),
    };
    tokens.push(token(class, text, place, vec![tree]));
}
