//! Every token of a block, in one flat list that spans index.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;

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

/// Where a token of a formula string came from.
#[derive(Clone, Debug)]
pub(super) struct InString {
    pub formula: Rc<str>,
    pub bytes: Range<usize>,
    /// The position of the string literal.
    pub literal: u32,
    /// The cell that holds the formula, if the literal only names its file.
    pub cell: Option<Rc<CellPlace>>,
}

#[derive(Debug)]
pub struct CellPlace {
    pub file: Rc<str>,
    pub line: usize,
    pub column: usize,
}

impl fmt::Display for CellPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}, column {}", self.file, self.line, self.column)
    }
}

#[derive(Clone, Debug)]
pub struct Token {
    pub class: Class,
    /// The usual spelling: `*` for `×`, and no `r#`.
    pub text: Rc<str>,
    /// The value of a string literal, if it is well formed.
    pub string: Option<Rc<str>>,
    /// The ends of the `macro_rules!` fragments that start here, innermost first.
    pub fragment_ends: Vec<u32>,
    /// Whether it follows the token before it with no space. The front end need only say so for a number after a comma.
    pub is_joined: bool,
    /// Whether a word is read as a formula string's would be, though it is in none.
    pub is_loose: bool,
    pub(super) is_comment: bool,
    pub(super) origin: Option<InString>,
}

impl Token {
    pub fn new(class: Class, text: &str) -> Self {
        Self {
            class,
            text: text.into(),
            string: None,
            fragment_ends: Vec::new(),
            is_joined: false,
            is_loose: false,
            is_comment: false,
            origin: None,
        }
    }

    pub fn quoted(written: &str, value: Option<&str>) -> Self {
        Self { string: value.map(Rc::from), ..Self::new(Class::Quoted, written) }
    }

    pub fn is_word(&self) -> bool {
        matches!(self.class, Class::Word | Class::RawWord)
    }

    pub fn in_string(&self) -> bool {
        self.origin.is_some()
    }

    /// Whether it is matched ignoring case and underscores.
    pub(super) fn is_read_loosely(&self) -> bool {
        self.is_loose || self.in_string()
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

    /// Each token of the span, with a span of its own.
    pub fn tokens(&self, span: Span) -> impl Iterator<Item = (Span, &Token)> {
        (span.first..=span.last).map(|position| (Span::at(position), self.token(position)))
    }

    /// The positions, in the list that the front end gave, of the span's first and last tokens.
    /// A token inside a formula string counts as that string's literal.
    pub fn given_tokens(&self, span: Span) -> [usize; 2] {
        [span.first, span.last].map(|position| match &self.token(position).origin {
            Some(string) => string.literal as usize,
            None => (position as usize).min(self.tokens.len() - 1),
        })
    }

    /// Sorts spans as the user wrote them, although the tokens of strings are kept at the end.
    pub(crate) fn written_order(&self, span: Span) -> (u32, u32) {
        match &self.token(span.first).origin {
            Some(string) => (string.literal, span.first),
            None => (span.first, 0),
        }
    }

    /// The `4` of the type `[i32; 4]`.
    pub(crate) fn array_length(&self, ty: Span) -> Option<Span> {
        let semicolon =
            (ty.first..ty.last).rfind(|&position| &*self.token(position).text == ";")?;
        Some(Span::of(semicolon + 1..ty.last))
    }

    /// The cell of a file that the span lies in.
    pub fn cell(&self, span: Span) -> Option<&CellPlace> {
        self.token(span.first).origin.as_ref()?.cell.as_deref()
    }

    /// The formula string that the span lies in, and its bytes there.
    pub fn in_string(&self, span: Span) -> Option<(&str, Range<usize>)> {
        let first = self.token(span.first).origin.as_ref()?;
        let last = self.token(span.last).origin.as_ref()?;
        Some((&first.formula, first.bytes.start..last.bytes.end.max(first.bytes.start)))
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
            if self.token(position).is_comment {
                position += 1;
                continue;
            }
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

    /// The `2,500`, if the argument at `span` starts with what could be the end of such a number.
    pub(crate) fn thousands_before(&self, span: Span) -> Option<Span> {
        let [head, comma, tail] = [2, 1, 0].map(|back| self.token(span.first.saturating_sub(back)));
        let digits = |token: &Token| token.text.bytes().take_while(u8::is_ascii_digit).count();
        let is_head = head.class == Class::Number
            && digits(head) == head.text.len()
            && digits(head) <= 3
            && &*head.text != "0";
        (is_head
            && &*comma.text == ","
            && tail.is_joined
            && tail.class == Class::Number
            && digits(tail) == 3)
            .then(|| Span { first: span.first - 2, last: span.first })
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

    /// [`excerpt`](Self::excerpt) for a type, whose angle brackets are not comparisons.
    pub fn type_text(&self, span: Span) -> String {
        self.excerpt(span).replace(" < ", "<").replace(" >", ">")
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
