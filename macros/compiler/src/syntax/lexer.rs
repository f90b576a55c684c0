//! Splits a formula string into [`Token`]s, taking what designers type and paste.

use std::ops::Range;
use std::rc::Rc;

use super::source::{CellPlace, Class, InString, Source, Token};
use crate::diagnostic::{Diagnostic, Span};

/// Each spelling with its usual one. Longer spellings come first.
#[rustfmt::skip]
const SYMBOLS: [(&str, &str); 38] = [
    ("..=", "..="), ("..", ".."), ("::", "::"), ("=>", "=>"), ("==", "=="), ("!=", "!="),
    ("<>", "!="), ("<=", "<="), (">=", ">="), ("&&", "&&"), ("||", "||"), ("**", "^"),
    ("×", "*"), ("·", "*"), ("⋅", "*"), ("∗", "*"), ("÷", "/"), ("−", "-"), ("–", "-"),
    ("≥", ">="), ("≤", "<="), ("≠", "!="), ("=", "=="), ("+", "+"), ("-", "-"), ("*", "*"),
    ("/", "/"), ("%", "%"), ("^", "^"), ("<", "<"), (">", ">"), ("!", "!"), (",", ","),
    (":", ":"), (".", "."), ("|", "|"), ("&", "&"), (";", ";"),
];

const QUOTES: [char; 8] = ['"', '\'', '“', '”', '„', '‘', '’', '‚'];
const BRACKETS: [[&str; 2]; 3] = [["(", ")"], ["[", "]"], ["{", "}"]];

/// Appends the tokens of `formula` and one that marks its end. Returns the former's positions.
pub fn append(
    source: &mut Source,
    formula: Rc<str>,
    literal: u32,
    cell: Option<Rc<CellPlace>>,
) -> Result<Range<u32>, Diagnostic> {
    let first = source.tokens.len() as u32;
    let mut push = |class, text: &str, bytes: Range<usize>| {
        let is_joined = formula[..bytes.start].ends_with(',');
        let origin =
            Some(InString { formula: formula.clone(), bytes, literal, cell: cell.clone() });
        let string = (class == Class::Quoted).then(|| text.into());
        source.tokens.push(Token { origin, string, is_joined, ..Token::new(class, text) });
        Span::at(source.tokens.len() as u32 - 1)
    };
    let mut start = 0;
    while let Some(character) = formula[start..].chars().next() {
        let rest = &formula[start..];
        let length = match next_token(rest, character) {
            _ if is_blank(character) => character.len_utf8(),
            Ok((class, text, length)) => {
                push(class, text, start..start + length);
                length
            }
            Err(message) => {
                let span = push(Class::Foreign, "", start..start + character.len_utf8());
                return Err(explain_stray(Diagnostic::error(span, message), character));
            }
        };
        start += length;
    }
    let length = formula.trim_end().len();
    let end = push(Class::Close, "", length..length).first;
    pair_brackets(source, first..end)?;
    Ok(first..end)
}

pub fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// Unicode allows `·` inside a name, but in a formula it multiplies.
fn continues_word(character: char) -> bool {
    unicode_ident::is_xid_continue(character) && character != '·' && !is_blank(character)
}

fn word_length(text: &str) -> usize {
    text.find(|character| !continues_word(character)).unwrap_or(text.len())
}

/// The class, usual spelling and written length of the token that starts `text`.
pub fn next_token(text: &str, first: char) -> Result<(Class, &str, usize), String> {
    let starts_word = |character| character == '_' || unicode_ident::is_xid_start(character);
    if let Some(word) = text.strip_prefix("r#").filter(|word| word.starts_with(starts_word)) {
        return Ok((Class::RawWord, &word[..word_length(word)], word_length(word) + 2));
    }
    if starts_word(first) {
        let length = word_length(text).max(first.len_utf8());
        return Ok((Class::Word, &text[..length], length));
    }
    if text.strip_prefix('.').unwrap_or(text).starts_with(|c: char| c.is_ascii_digit()) {
        let length = number_length(text);
        return Ok((Class::Number, &text[..length], length));
    }
    if let Some(inside) = text.strip_prefix(QUOTES) {
        let (length, quote) =
            inside.match_indices(QUOTES).next().ok_or("this quote is never closed")?;
        return Ok((Class::Quoted, &inside[..length], first.len_utf8() + length + quote.len()));
    }
    match first {
        '(' | '[' | '{' => Ok((Class::Open(0), &text[..1], 1)),
        ')' | ']' | '}' => Ok((Class::Close, &text[..1], 1)),
        _ => SYMBOLS
            .iter()
            .find(|(spelling, _)| text.starts_with(spelling))
            .map(|(spelling, usual)| (Class::Symbol, *usual, spelling.len()))
            .ok_or_else(|| format!("a formula cannot contain `{}`", first.escape_debug())),
    }
}

/// Takes letters that follow the digits too, so that `2x` is reported as one mistake.
fn number_length(text: &str) -> usize {
    let digit_at = |index| text.as_bytes().get(index).is_some_and(u8::is_ascii_digit);
    let mut length = word_length(text);
    if text[length..].starts_with('.') && !text[length..].starts_with("..") {
        length += 1 + word_length(&text[length + 1..]);
    }
    if text[..length].ends_with(['e', 'E'])
        && !text.starts_with("0x")
        && text[length..].starts_with(['+', '-'])
        && digit_at(length + 1)
    {
        length += 1 + word_length(&text[length + 1..]);
    }
    length
}

pub fn explain_stray(error: Diagnostic, character: char) -> Diagnostic {
    match character {
        '²' => error.help("write `^ 2`"),
        '³' => error.help("write `^ 3`"),
        '√' => error.help("write `sqrt(…)`"),
        '½' | '¼' | '¾' => error.help("write it as a decimal, such as `0.5`"),
        '—' | '‑' | '‐' => error.help("write a minus sign as `-`"),
        '@' => error
            .help("leave out the `@`, and name a parameter, a field or a column, as in `strength`"),
        '$' => error.help("a formula names its inputs and not cells, as in `level`"),
        '?' => error.help("write a choice as `if condition { a } else { b }`"),
        _ => error,
    }
}

pub fn pair_brackets(source: &mut Source, positions: Range<u32>) -> Result<(), Diagnostic> {
    let mut open = Vec::new();
    for position in positions {
        match source.token(position).class {
            Class::Open(_) => open.push(position),
            Class::Close => {
                let close = &*source.token(position).text;
                let error = |message| Diagnostic::error(Span::at(position), message);
                let start =
                    open.pop().ok_or_else(|| error(format!("this `{close}` closes nothing")))?;
                let opening = &*source.token(start).text;
                if !BRACKETS.contains(&[opening, close]) {
                    return Err(error(format!(
                        "this `{close}` does not match the `{opening}` before it"
                    )));
                }
                source.tokens[start as usize].class = Class::Open(position);
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |start| {
        let message = format!("this `{}` is never closed", source.token(start).text);
        Err(Diagnostic::error(Span::at(start), message))
    })
}
