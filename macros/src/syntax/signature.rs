//! Types, parameters and fields.

use super::parser::{Parse, Parser};
use super::tree::{DefaultValue, Expr, ExprKind, Field, Input, Name, Preamble, Range, Type};
use crate::diagnostic::{Diagnostic, Span};

impl Parser<'_> {
    /// Any Rust type. Only a path, an array of one, or a reference to either is looked into.
    pub fn ty(&mut self) -> Parse<Type> {
        let start: u32 = self.position;
        let is_reference: bool = self.eat("&");
        let mut length: Option<Span> = None;
        let mut name: Option<Name> = if self.is("[") {
            self.inside("[", |parser| {
                let element: Name = parser.path("a type")?.last;
                parser.expect(";")?;
                let start: u32 = parser.position;
                parser.skip_until(|_| false);
                length = Some(parser.since(start));
                Ok(element)
            })
            .ok()
        } else if self.is("in") {
            None
        } else {
            self.path("a type").ok().map(|path| path.last)
        };
        let store_of: Option<Name> = name.as_ref().and_then(|name| self.store_argument(name));
        let mut angles: usize = 0;
        while !self.at_end() && (angles > 0 || !self.ends_type()) {
            if angles == 1 && self.is(">=") {
                return Err(Diagnostic::error(
                    self.here(),
                    "this `>=` ends a type and starts a default",
                )
                .help("write `> =`, with a space"));
            }
            angles = (angles + usize::from(self.is("<"))).saturating_sub(self.is(">").into());
            name = None;
            self.skip();
        }
        if self.position == start || angles > 0 {
            return Err(self.expected(if angles > 0 { "`>`" } else { "a type" }));
        }
        Ok(Type { span: self.since(start), is_reference, name, length, store_of })
    }

    fn store_argument(&mut self, name: &Name) -> Option<Name> {
        let resume: u32 = self.position;
        let is_store: bool =
            &*name.text == "Modifiers" && (self.eat("<") || self.eat("::") && self.eat("<"));
        let groups: Option<Name> =
            is_store.then(|| self.path("a type").ok()).flatten().map(|path| path.last);
        self.position = resume;
        groups
    }

    fn ends_type(&self) -> bool {
        self.is_any(&[",", "in", "=", "=>", ";", "{", "where"]) || self.starts_field()
    }

    /// A comma between angle brackets does not end it, and is not followed by a field.
    fn ends_field(&self) -> bool {
        let starts_next: bool =
            self.is_ahead(1, "pub") || self.is_ahead(1, "#") || self.is_ahead(2, ":");
        self.is(",") && (starts_next || self.peek(1).is_none())
    }

    fn starts_field(&self) -> bool {
        self.is_any(&["pub", "#"]) || self.is_word_ahead(0) && self.is_ahead(1, ":")
    }

    /// A mistake in the range costs only the range, so that the signature stays right.
    pub fn input(&mut self, what: &str) -> Parse<Input> {
        let name: Name = self.name(what)?;
        self.expect(":")?;
        let ty: Type = self.ty()?;
        let range: Option<Range> = self.eat("in").then(|| {
            let range: Parse<Range> = self.declared_range();
            self.recover(range).unwrap_or_else(|| {
                self.skip_until(|parser| parser.is_any(&[",", "="]));
                let invalid: Expr = Expr { span: name.span, kind: ExprKind::Invalid };
                Range { span: name.span, lo: Some(Box::new(invalid)), hi: None, excludes_hi: false }
            })
        });
        Ok(Input { name, ty, range })
    }

    fn declared_range(&mut self) -> Parse<Range> {
        let range: Range = self.closed_range()?;
        if range.hi.is_none() && self.is("=") && range.span.last + 1 == self.position {
            return Err(Diagnostic::error(
                range.span,
                "an open range before `=` needs parentheses",
            )
            .note("without them it looks like `..=`")
            .help(format!("write `in ({})`", self.source.excerpt(range.span))));
        }
        Ok(range)
    }

    /// The inside of a rule's parentheses: `&self` if it is there, and the rest.
    pub fn parameters(&mut self) -> Parse<(Option<Span>, Vec<Input>)> {
        let start: u32 = self.position;
        let words: u32 = (0..3).find(|&ahead| self.is_ahead(ahead, "self")).map_or(0, |at| at + 1);
        let has_receiver: bool = words > 0 && self.is_any(&["&", "self", "mut"]);
        let receiver: Option<Span> = has_receiver.then(|| {
            let is_shared: bool = words == 2 && self.is("&");
            self.position += words;
            let span: Span = self.since(start);
            if !is_shared {
                self.errors.push(
                    Diagnostic::error(span, "a stat only reads its sheet").help("write `&self`"),
                );
            }
            span
        });
        if has_receiver && !self.at_end() {
            self.expect(",")?;
        }
        Ok((receiver, self.list(Self::parameter)?))
    }

    pub fn refuse_mut(&mut self) {
        let Some(name) = self.peek(1).filter(|name| self.is("mut") && name.is_word()) else {
            return;
        };
        let help = format!("write `{}`, and give each new value a `let` of its own", name.text);
        let error = Diagnostic::error(self.here(), "a value in a rule never changes");
        self.errors.push(error.help(help));
        self.skip();
    }

    fn parameter(&mut self) -> Parse<Input> {
        self.refuse_mut();
        let input: Input = self.input("the name of a parameter")?;
        if self.is("=") {
            self.errors.push(Diagnostic::error(self.here(), "a parameter takes no default"));
            self.skip_until(|parser| parser.is(","));
        }
        Ok(input)
    }

    /// The inside of a struct's braces. The names of fields that are lost go to `lost`.
    pub fn fields(&mut self, lost: &mut Vec<Name>) -> Vec<Field> {
        let mut fields: Vec<Field> = Vec::new();
        while !self.at_end() {
            let (preamble, is_enabled): (Preamble, bool) = self.preamble();
            let start: u32 = self.position;
            let input: Parse<Input> = self.input("the name of a field");
            let Some(input) = self.recover(input) else {
                self.position = start;
                lost.extend(self.name("a name"));
                self.skip_until(Self::ends_field);
                self.skip();
                continue;
            };
            let default: Option<DefaultValue> =
                self.eat("=").then(|| self.default_value()).flatten();
            if is_enabled {
                fields.push(Field { preamble, input, default, span: self.since(start) });
            }
            if !self.eat(",") && !self.at_end() {
                self.errors.push(self.expected_after_formula("`,`"));
                self.skip_until(Self::starts_field);
            }
        }
        fields
    }

    fn default_value(&mut self) -> Option<DefaultValue> {
        let start: u32 = self.position;
        self.skip_until(|parser| parser.ends_field() || parser.is_any(&["pub", "#"]));
        if self.position == start {
            self.errors.push(self.expected("a default value"));
            return None;
        }
        let end: u32 = std::mem::replace(&mut self.position, start);
        let formula: Parse<Expr> = self.until(end, |parser| {
            let formula: Expr = parser.formula()?;
            if parser.at_end() { Ok(formula) } else { Err(parser.expected_after_formula("`,`")) }
        });
        self.position = end;
        Some(DefaultValue { span: self.since(start), formula })
    }
}
