//! Ranges, wherever they stand.

use super::ast::{Expr, ExprKind, Notation, Range};
use super::parser::{Parse, Parser};
use crate::diagnostic::Diagnostic;
use crate::number::Ratio;

impl Parser<'_> {
    pub fn is_dots(&self) -> bool {
        self.is_any(&["..", "..="])
    }

    /// Whether parentheses come next, with a range in them.
    fn encloses_dots(&mut self) -> bool {
        let start = self.position;
        let skip_to_dots = |parser: &mut Self| {
            parser.skip_until(Self::is_dots);
            Ok(())
        };
        let found = self.is("(") && self.inside("(", skip_to_dots).is_err();
        self.position = start;
        found
    }

    /// Whether the argument that comes next is a range.
    pub fn starts_range(&mut self) -> bool {
        let start = self.position;
        self.skip_until(|parser| parser.is_any(&["..", "..=", "...", ","]));
        let has_dots = !self.at_end() && !self.is(",");
        self.position = start;
        has_dots || self.encloses_dots()
    }

    /// `lo..=hi`, `lo..hi`, `lo..` or `..=hi`, perhaps in parentheses.
    pub fn range(&mut self) -> Parse<Range> {
        let start = self.position;
        if self.encloses_dots() {
            return self.inside("(", |parser| parser.nested(Self::range));
        }
        let lo = (!self.is_dots()).then(|| self.formula()).transpose()?;
        self.rest_of_range(start, lo)
    }

    pub fn rest_of_range(&mut self, start: u32, lo: Option<Expr>) -> Parse<Range> {
        let is_inclusive = self.eat("..=");
        if !is_inclusive && !self.eat("..") {
            return Err(self.expected_after_formula("a range such as `0..=100`"));
        }
        let has_hi = is_inclusive || !(self.at_end() || self.is_any(&[",", ";", "=", "=>", "|"]));
        let hi = has_hi.then(|| self.formula()).transpose()?;
        Ok(Range {
            span: self.since(start),
            excludes_hi: has_hi && !is_inclusive,
            lo: lo.map(Box::new),
            hi: hi.map(Box::new),
        })
    }

    fn one_less(&self, end: &Expr) -> String {
        match &end.kind {
            ExprKind::Number(number, Notation::Whole) => (number - &Ratio::ONE).to_string(),
            _ => format!("{} - 1", self.source.excerpt(end.span)),
        }
    }

    /// A range that a value is clamped to, where an excluded end has no meaning.
    pub fn closed_range(&mut self) -> Parse<Range> {
        let range = self.range()?;
        if let (true, Some(hi)) = (range.excludes_hi, &range.hi) {
            let lo = range.lo.as_ref().map(|lo| self.source.excerpt(lo.span)).unwrap_or_default();
            let (end, last) = (self.source.excerpt(hi.span), self.one_less(hi));
            return Err(Diagnostic::error(range.span, "this range must include its upper bound")
                .help(format!("write `{lo}..={end}` to allow {end}"))
                .help(format!("or, for whole numbers, `{lo}..={last}` to stop below it")));
        }
        Ok(range)
    }
}
