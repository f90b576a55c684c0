//! Splits the text of whole items into [`Token`]s, as rustc would, for a front end that has no rustc.

use std::ops::Range;

use super::lexer::{explain_stray, is_blank, next_token, pair_brackets};
use super::source::{Class, Source, Token};
use crate::diagnostic::{Diagnostic, Span};

/// The symbols of items, which a formula string lacks or reads otherwise.
const SYMBOLS: [&str; 6] = ["->", "==", "=>", "=", "#", "?"];

/// Tokens, with the bytes that each was read from.
#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub places: Vec<Range<usize>>,
}

/// The value of the string that starts `text`, and its written length.
fn string(text: &str) -> Result<(String, usize), String> {
    let (mut value, mut characters) = (String::new(), text.char_indices().skip(1).peekable());
    while let Some((position, character)) = characters.next() {
        match character {
            '"' => return Ok((value, position + 1)),
            '\\' => match characters.next().map(|(_, escaped)| escaped) {
                Some(escaped @ ('"' | '\'' | '\\')) => value.push(escaped),
                Some('n') => value.push('\n'),
                Some('t') => value.push('\t'),
                Some('\n' | '\r') => {
                    while characters.next_if(|(_, next)| next.is_whitespace()).is_some() {}
                }
                Some(other) => {
                    return Err(format!("a string cannot contain `\\{}`", other.escape_debug()));
                }
                None => break,
            },
            _ => value.push(character),
        }
    }
    Err("this quote is never closed".into())
}

/// The same for a raw string, if one starts `text`.
fn raw_string(text: &str) -> Option<Result<(&str, usize), String>> {
    let after = text.strip_prefix('r')?;
    let inside = after.trim_start_matches('#').strip_prefix('"')?;
    let end = format!("\"{}", &after[..after.len() - inside.len() - 1]);
    let found = inside.find(&end).ok_or("this quote is never closed".into());
    Some(found.map(|length| (&inside[..length], text.len() - inside.len() + length + end.len())))
}

/// The length of the comment that starts `text`. Such comments nest.
fn block_comment(text: &str) -> Result<usize, String> {
    let (mut depth, mut position) = (0_usize, 0);
    while let Some(pair) = text.as_bytes().get(position..position + 2) {
        position += if let b"/*" | b"*/" = pair { 2 } else { 1 };
        depth = depth + usize::from(pair == b"/*") - usize::from(pair == b"*/");
        if depth == 0 {
            return Ok(position);
        }
    }
    Err("this comment is never closed".into())
}

impl Lexed {
    pub fn push(&mut self, token: Token, place: Range<usize>) {
        self.tokens.push(token);
        self.places.push(place);
    }

    fn last(&self) -> Span {
        Span::at(self.tokens.len() as u32 - 1)
    }

    /// Adds the tokens of `text`, whose brackets must pair. An error's span is among the tokens.
    pub fn append(&mut self, text: &str) -> Result<(), Diagnostic> {
        let (first, mut start) = (self.tokens.len() as u32, 0);
        while let Some(character) = text[start..].chars().next() {
            start += self.next(text, start, character).map_err(|message| {
                self.push(Token::new(Class::Foreign, ""), start..start + character.len_utf8());
                explain_stray(Diagnostic::error(self.last(), message), character)
            })?;
        }
        let mut source = Source { tokens: std::mem::take(&mut self.tokens) };
        let end = source.tokens.len() as u32;
        let paired = pair_brackets(&mut source, first..end);
        self.tokens = source.tokens;
        paired
    }

    /// Reads what stands at `start`, and gives its length.
    fn next(&mut self, text: &str, start: usize, first: char) -> Result<usize, String> {
        let rest = &text[start..];
        let (mut token, length) = match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
            _ if is_blank(first) => return Ok(first.len_utf8()),
            _ if rest.starts_with("/*") => return block_comment(rest),
            _ if rest.starts_with("//") => {
                let line = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
                if let Some(docs) = line.strip_prefix("///").filter(|docs| !docs.starts_with('/')) {
                    self.doc_comment(docs, start..start + line.len());
                }
                return Ok(line.len());
            }
            _ if first == '"' => {
                let (value, length) = string(rest)?;
                (Token::quoted(&rest[..length], Some(&value)), length)
            }
            _ if let Some(raw) = raw_string(rest) => {
                let (value, length) = raw?;
                (Token::quoted(&rest[..length], Some(value)), length)
            }
            Some(symbol) => (Token::new(Class::Symbol, symbol), symbol.len()),
            None if rest.starts_with("'static") => (Token::new(Class::Symbol, "'"), 1),
            None => match next_token(rest, first)? {
                (Class::Quoted, value, length) => {
                    (Token::quoted(&rest[..length], Some(value)), length)
                }
                (class, spelling, length) => (Token::new(class, spelling), length),
            },
        };
        token.is_joined = text[..start].ends_with(',');
        self.push(token, start..start + length);
        Ok(length)
    }

    /// Writes it as `#[doc = "…"]`, which is what rustc hands to a macro.
    fn doc_comment(&mut self, docs: &str, place: Range<usize>) {
        let tokens = [
            Token::new(Class::Symbol, "#"),
            Token::new(Class::Open(0), "["),
            Token::new(Class::Word, "doc"),
            Token::new(Class::Symbol, "="),
            Token::quoted(docs, Some(docs)),
            Token::new(Class::Close, "]"),
        ];
        tokens.into_iter().for_each(|token| self.push(token, place.clone()));
    }
}
