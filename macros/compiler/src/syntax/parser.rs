//! The cursor that all the parsing functions share.

use super::ast::{Dialect, Name, Path, Preamble, Type};
use super::source::{Class, Source, Token};
use crate::budget::Budget;
use crate::diagnostic::{Diagnostic, Span};
use crate::limits::NESTING;

pub type Parse<T> = Result<T, Diagnostic>;

/// The parser of the language around the rules, which owns the syntax of types and attributes.
pub trait Host {
    /// Reads the attributes of a whole block, which start with `#!`.
    fn dialect(&self, parser: &mut Parser<'_>) -> Dialect {
        parser.inner_attributes()
    }

    /// Reads any attributes and visibility, and says whether the item is to be compiled.
    /// `is_member` is true inside an `impl`.
    fn preamble(&self, parser: &mut Parser<'_>, is_member: bool) -> (Preamble, bool);

    fn ty(&self, parser: &mut Parser<'_>) -> Parse<Type>;

    /// The levels that formulas may nest to, and the work that compiling them may take.
    fn limits(&self) -> (usize, Budget) {
        (NESTING, Budget::default())
    }
}

pub struct Parser<'a> {
    pub source: Source,
    pub position: u32,
    pub errors: Vec<Diagnostic>,
    /// The position of the token that closes what is being read.
    pub(super) end: u32,
    pub(super) depth: usize,
    /// The operators whose right operands are being read.
    pub(super) open_operators: usize,
    pub(super) nesting: usize,
    pub(super) budget: Budget,
    pub(super) host: &'a dyn Host,
    /// Whether the item is an enum or its `impl`, where `self` may be taken by value.
    pub(super) is_in_enum: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: Source, position: u32, end: u32, host: &'a dyn Host) -> Self {
        let ((nesting, budget), errors) = (host.limits(), Vec::new());
        Self {
            source,
            position,
            errors,
            end,
            depth: 0,
            open_operators: 0,
            nesting,
            budget,
            host,
            is_in_enum: false,
        }
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.end
    }

    pub fn peek(&self, ahead: u32) -> Option<&Token> {
        (self.position + ahead < self.end).then(|| self.source.token(self.position + ahead))
    }

    /// Whether the token `ahead` is this symbol, bracket or keyword.
    pub fn is_ahead(&self, ahead: u32, text: &str) -> bool {
        self.peek(ahead).is_some_and(|token| {
            &*token.text == text && !matches!(token.class, Class::RawWord | Class::Quoted)
        })
    }

    pub fn is(&self, text: &str) -> bool {
        self.is_ahead(0, text)
    }

    /// Whether a bracketed group stands here, and `text` comes right after it.
    pub fn is_after_group(&self, text: &str) -> bool {
        match self.peek(0).map(|token| token.class) {
            Some(Class::Open(close)) => self.is_ahead(close + 1 - self.position, text),
            _ => false,
        }
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    pub fn is_word_ahead(&self, ahead: u32) -> bool {
        self.peek(ahead).is_some_and(Token::is_word)
    }

    pub fn in_string(&self) -> bool {
        self.source.token(self.position).in_string()
    }

    pub fn here(&self) -> Span {
        Span::at(self.position.min(self.end))
    }

    /// The span from `start` to the last token read.
    pub fn since(&self, start: u32) -> Span {
        Span { first: start, last: self.position.saturating_sub(1).max(start) }
    }

    /// Passes one token, or one whole bracketed group.
    pub fn skip(&mut self) {
        self.position = match self.peek(0).map(|token| token.class) {
            Some(Class::Open(close)) => close + 1,
            Some(_) => self.position + 1,
            None => self.position,
        };
    }

    pub fn skip_until(&mut self, stop: impl Fn(&Self) -> bool) {
        while !self.at_end() && !stop(self) {
            self.skip();
        }
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        if found {
            self.skip();
        }
        found
    }

    /// Reads the `>` that ends a type, though it may be joined to an `=`.
    pub fn close_angle(&mut self) -> Parse<()> {
        if !self.is(">=") {
            return self.expect(">");
        }
        self.source.tokens[self.position as usize].text = "=".into();
        Ok(())
    }

    pub fn expect(&mut self, text: &str) -> Parse<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = &*self.source.token(self.here().first).text;
        let message = match found {
            "" => format!("expected {what}, but the formula ends"),
            _ => format!("expected {what}, found `{}`", self.source.excerpt(self.here())),
        };
        Diagnostic::error(self.here(), message)
    }

    /// Like [`expected`](Self::expected), where the token could be a try at an operator.
    pub fn expected_after_formula(&self, what: &str) -> Diagnostic {
        let error = self.expected(what);
        let Some(token) = self.peek(0) else { return error };
        let before = self.source.token(self.position.saturating_sub(1));
        let starts_operand = token.is_word() || token.class == Class::Number || self.is("(");
        error_with_help(
            error,
            match token.text.to_lowercase().as_str() {
                "=" => Some("compare with `==`"),
                "**" => Some("write a power with `^`"),
                "|" if self.peek(1).is_some_and(|next| next.class == Class::Number) => {
                    Some("a formula has no operations on bits; use `+` if the bit is not yet set")
                }
                "and" | "&" => Some("join conditions with `&&`"),
                "or" | "|" => Some("join conditions with `||`"),
                "as" => Some("convert with `float(x)`, `int(x)` or `floor(x)`"),
                "..." => Some("write a range as `lo..=hi`"),
                "?" => Some("write a choice as `if condition { a } else { b }`"),
                _ if &*before.text == "%" && starts_operand => Some(
                    "`%` after a number always means percent; for a remainder, put the left side in \
                 parentheses, as in `(x / 10) % 3`",
                ),
                "x" if token.in_string() => Some("multiply with `*` or `×`"),
                "(" => Some("to multiply, write `*` before the parenthesis"),
                _ if before.class == Class::Number && token.is_word() && self.continues_line() => {
                    Some("to multiply, write `*` between them")
                }
                "," if before.class == Class::Number
                    && self.peek(1).is_some_and(|next| next.class == Class::Number) =>
                {
                    Some("write numbers as `1.5` and `1000`, without a comma")
                }
                _ => None,
            },
        )
    }

    /// Whether the word here could be a factor, and does not start what should have followed a `;` or a `,`.
    fn continues_line(&self) -> bool {
        self.in_string()
            || self.peek(1).is_none_or(|next| matches!(&*next.text, "^" | "*" | "/" | "+" | ";"))
    }

    pub fn name(&mut self, what: &str) -> Parse<Name> {
        let name = match self.peek(0) {
            Some(token) if token.is_word() => Name {
                text: token.text.clone(),
                span: self.here(),
                in_string: token.is_read_loosely(),
            },
            _ => return Err(self.expected(what)),
        };
        self.skip();
        Ok(name)
    }

    pub fn path(&mut self, what: &str) -> Parse<Path> {
        let mut path =
            Path { is_global: self.eat("::"), parents: Vec::new(), last: self.name(what)? };
        while self.is("::") && self.is_word_ahead(1) {
            self.skip();
            let next = self.name(what)?;
            path.parents.push(std::mem::replace(&mut path.last, next));
        }
        Ok(path)
    }

    /// Reads from the current position to `end`, whatever the current end is.
    pub fn until<T>(&mut self, end: u32, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer_end = std::mem::replace(&mut self.end, end);
        let result = read(self);
        self.end = outer_end;
        result
    }

    /// Reads the whole inside of the bracket `open`, and passes it even on an error.
    pub fn inside<T>(&mut self, open: &str, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        let close = match self.peek(0).map(|token| token.class) {
            Some(Class::Open(close)) if self.is(open) => close,
            _ => return Err(self.expected(&format!("`{open}`"))),
        };
        self.position += 1;
        let result = self.until(close, |parser| {
            let value = read(parser)?;
            if parser.at_end() {
                Ok(value)
            } else {
                Err(parser
                    .expected_after_formula(&format!("`{}`", parser.source.token(close).text)))
            }
        });
        self.position = close + 1;
        result
    }

    /// Items separated by commas, up to the end.
    pub fn list<T>(&mut self, mut read: impl FnMut(&mut Self) -> Parse<T>) -> Parse<Vec<T>> {
        let mut items = Vec::new();
        while !self.at_end() {
            items.push(read(self)?);
            if !self.eat(",") && !self.at_end() {
                return Err(self.expected_after_formula("`,`"));
            }
        }
        Ok(items)
    }

    /// Reads one level deeper. This bounds the recursion of every later stage too.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Parse<T> {
        if self.depth >= self.nesting {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    pub fn too_deep(&self) -> Diagnostic {
        Diagnostic::too_deep(self.here(), self.nesting)
    }

    /// Reads `#![strict]` and `#![exact_division]`.
    pub fn inner_attributes(&mut self) -> Dialect {
        let mut dialect = Dialect::default();
        while self.is("#")
            && self.is_ahead(1, "!")
            && self.is_ahead(2, "[")
            && self.is_ahead(4, "]")
            && let Some(switch) = self.peek(3).and_then(|word| dialect.switch(&word.text))
        {
            *switch = true;
            self.position += 5;
        }
        dialect
    }

    /// Notes an error and goes on.
    pub fn recover<T>(&mut self, result: Parse<T>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }
}

fn error_with_help(error: Diagnostic, help: Option<&str>) -> Diagnostic {
    help.into_iter().fold(error, Diagnostic::help)
}
