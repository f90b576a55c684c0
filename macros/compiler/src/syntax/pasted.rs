//! The errors for what wikis, spreadsheets and other engines write, each with our spelling.

use super::ast::{Expr, ExprKind};
use super::parser::{Parse, Parser};
use super::source::Class;
use crate::diagnostic::{Diagnostic, Span};

impl Parser<'_> {
    pub(super) fn refuse_leading_equals(&self) -> Parse<()> {
        if !self.is("==") {
            return Ok(());
        }
        Err(Diagnostic::error(self.here(), "a formula does not start with `=`")
            .help("remove the `=`"))
    }

    /// The error for `|x|`, whose first bar comes next.
    pub(super) fn bars(&mut self) -> Diagnostic {
        let (start, unexpected) = (self.position, self.expected("a number, a name or `(`"));
        self.skip();
        let inner = self.nested(Self::terms).ok().filter(|_| self.eat("|"));
        inner.map_or(unexpected, |inner| {
            Diagnostic::error(self.since(start), "bars do not give an absolute value")
                .help(format!("write `abs({})`", self.source.excerpt(inner.span)))
        })
    }

    /// The error for `//`, if that comes next.
    pub(super) fn floor_division(&mut self, left: Span) -> Option<Diagnostic> {
        if !(self.is("/") && self.is_ahead(1, "/")) {
            return None;
        }
        let error =
            Diagnostic::error(self.here().to(Span::at(self.position + 1)), "a formula has no `//`");
        self.position += 2;
        let Ok(right) = self.nested(Self::unary) else { return Some(error) };
        let [a, b] =
            [left, right.span].map(|operand| self.source.excerpt(self.source.ungrouped(operand)));
        Some(error.help(format!("write `div_floor({a}, {b})`")))
    }

    /// Refuses `haste%`, where no operand follows to make it a remainder.
    pub(super) fn refuse_percent_sign(&self, left: &Expr) -> Parse<()> {
        let is_last = self.peek(1).is_none_or(|next| {
            next.class == Class::Symbol && !matches!(&*next.text, "-" | "!" | "::")
        });
        if !(self.is("%") && is_last) || matches!(left.kind, ExprKind::Number(..)) {
            return Ok(());
        }
        let text = self.source.excerpt(left.span);
        Err(Diagnostic::error(left.span.to(self.here()), "only a number can end in `%`")
            .help(format!("if `{text}` counts percentage points, write `({text} * 1%)`")))
    }
}
