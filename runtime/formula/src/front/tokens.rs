//! A text as the tokens of a block, and the way back from a span to its bytes.

use std::ops::Range;

use statblock_compiler::syntax::{Class, Lexed, Source, Token};
use statblock_compiler::{Diagnostic, Span};

/// Returns the tokens, with an error if the text cannot be split into them.
///
/// With a `header`, the text is the body of that rule. Tokens that are not the text's stand for all of it.
pub fn tokens(header: Option<&str>, text: &str) -> (Lexed, Result<(), Diagnostic>) {
    let (mut lexed, whole) = (Lexed::default(), text.len() - text.trim_start().len()..text.len());
    lexed.push(Token::new(Class::Open(0), "{"), whole.clone());
    let lexing = match header {
        None => lexed.append(text),
        Some(header) => lexed.append(header).and_then(|()| {
            lexed.places.fill(whole.clone());
            body(&mut lexed, text)
        }),
    };
    let end = text.trim_end().len();
    lexed.tokens[0].class = Class::Open(lexed.tokens.len() as u32);
    lexed.push(Token::new(Class::Close, ""), end..end);
    (lexed, lexing)
}

/// Text that is all in braces is a rule's own braces, and any other is a formula string.
fn body(lexed: &mut Lexed, text: &str) -> Result<(), Diagnostic> {
    let first = lexed.tokens.len();
    let is_start = |character: char| !character.is_whitespace() && character != '\u{feff}';
    let start = &text[text.find(is_start).unwrap_or(0)..];
    if ["{", "//", "/*"].iter().any(|opening| start.starts_with(opening)) {
        lexed.append(text)?;
        let last = lexed.tokens.len() as u32 - 1;
        if lexed
            .tokens
            .get(first)
            .is_some_and(|open| open.class == Class::Open(last) && &*open.text == "{")
        {
            lexed.tokens[first..].iter_mut().for_each(|token| token.is_loose = true);
            return Ok(());
        }
        lexed.tokens.truncate(first);
        lexed.places.truncate(first);
    }
    let tokens = [
        Token::new(Class::Symbol, "="),
        Token::quoted(text, Some(text)),
        Token::new(Class::Symbol, ";"),
    ];
    tokens.into_iter().for_each(|token| lexed.push(token, 0..text.len()));
    Ok(())
}

/// The bytes of a span. One inside a string with escapes is the whole string.
pub fn bytes(source: &Source, places: &[Range<usize>], text: &str, span: Span) -> Range<usize> {
    let [first, last] =
        source.given_tokens(span).map(|token| places.get(token).cloned().unwrap_or_default());
    let in_string = source.in_string(span).and_then(|(formula, bytes)| {
        let start = first.start + text.get(first.clone())?.find(formula)?;
        Some(start + bytes.start..start + bytes.end)
    });
    in_string.unwrap_or(first.start..last.end.max(first.start))
}
