//! Parameters and fields.

use super::ast::{DefaultValue, Expr, ExprKind, Field, Input, Name, Preamble, Range, Type};
use super::parser::{Parse, Parser};
use crate::diagnostic::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn ty(&mut self) -> Parse<Type> {
        self.host.ty(self)
    }

    /// A comma between angle brackets does not end it, and is not followed by a field.
    fn ends_field(&self) -> bool {
        let starts_next = self.is_ahead(1, "pub") || self.is_ahead(1, "#") || self.is_ahead(2, ":");
        let starts_column = self.is_ahead(1, "fn") && self.is_word_ahead(2)
            || self.is_ahead(1, "const") && self.is_ahead(2, "fn")
            || self.is_ahead(1, "tunable") && self.is_word_ahead(2) && self.is_ahead(3, ":");
        self.is(",") && (starts_next || starts_column || self.peek(1).is_none())
    }

    pub fn starts_field(&self) -> bool {
        self.is_any(&["pub", "#"])
            || self.is_word_ahead(0) && self.is_ahead(1, ":")
            || self.starts_tunable() && self.is_ahead(2, ":")
    }

    /// A mistake in the range costs only the range, so that the signature stays right.
    pub fn input(&mut self, what: &str) -> Parse<Input> {
        let name = self.name(what)?;
        self.typed(name)
    }

    /// The type and range that follow a name.
    pub(super) fn typed(&mut self, name: Name) -> Parse<Input> {
        self.expect(":")?;
        let ty = self.ty()?;
        let range = self.eat("in").then(|| {
            let range = self.declared_range();
            self.recover(range).unwrap_or_else(|| {
                self.skip_until(|parser| parser.is_any(&[",", "="]));
                let invalid = Expr { span: name.span, kind: ExprKind::Invalid };
                Range { span: name.span, lo: Some(Box::new(invalid)), hi: None, excludes_hi: false }
            })
        });
        Ok(Input { name, ty, range })
    }

    fn declared_range(&mut self) -> Parse<Range> {
        let range = self.closed_range()?;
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
        let start = self.position;
        let words = (0..3).find(|&ahead| self.is_ahead(ahead, "self")).map_or(0, |at| at + 1);
        let has_receiver = words > 0 && self.is_any(&["&", "self", "mut"]);
        let receiver = has_receiver.then(|| {
            let is_shared = words == 2 && self.is("&") || words == 1 && self.is_in_enum;
            self.position += words;
            let span = self.since(start);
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
        let input = self.input("the name of a parameter")?;
        if self.is("=") {
            self.errors.push(Diagnostic::error(self.here(), "a parameter takes no default"));
            self.skip_until(|parser| parser.is(","));
        }
        Ok(input)
    }

    /// The inside of a struct's braces. The names of fields that are broken go to `broken`.
    pub fn fields(&mut self, broken: &mut Vec<Name>) -> Vec<Field> {
        let mut fields = Vec::new();
        while !self.at_end() {
            let (preamble, is_enabled) = self.host.preamble(self, false);
            if let Some(keyword) = self.tunable_keyword() {
                self.errors.push(
                    Diagnostic::error(keyword, "a sheet's field cannot be tunable")
                        .help("declare a `tunable` beside the struct, and use it in the field's default or in the stats"),
                );
            }
            let Some(field) = self.field(preamble, broken) else {
                self.skip();
                continue;
            };
            fields.extend(is_enabled.then_some(field));
            if !self.eat(",") && !self.at_end() {
                self.errors.push(self.expected_after_formula("`,`"));
                self.skip_until(Self::starts_field);
            }
        }
        fields
    }

    pub(super) fn tunable_keyword(&mut self) -> Option<Span> {
        let here = self.here();
        (self.starts_tunable() && self.eat("tunable")).then_some(here)
    }

    /// After a mistake, this stops at the comma that ends the field.
    pub(super) fn field(&mut self, preamble: Preamble, broken: &mut Vec<Name>) -> Option<Field> {
        let start = self.position;
        let input = self.input("the name of a field");
        let Some(input) = self.recover(input) else {
            self.position = start;
            broken.extend(self.name("a name"));
            self.skip_until(Self::ends_field);
            return None;
        };
        let default = self.eat("=").then(|| self.default_value()).flatten();
        Some(Field { preamble, tunable: None, input, default, span: self.since(start) })
    }

    fn default_value(&mut self) -> Option<DefaultValue> {
        let start = self.position;
        self.skip_until(|parser| parser.ends_field() || parser.is_any(&["pub", "#"]));
        if self.position == start {
            self.errors.push(self.expected("a default value"));
            return None;
        }
        let end = std::mem::replace(&mut self.position, start);
        let formula = self.until(end, |parser| {
            let formula = parser.formula()?;
            if parser.at_end() { Ok(formula) } else { Err(parser.expected_after_formula("`,`")) }
        });
        self.position = end;
        Some(DefaultValue { span: self.since(start), formula })
    }
}
