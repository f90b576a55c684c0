//! `if` and `match`.

use super::ast::{Arm, Expr, ExprKind, Pattern};
use super::parser::{Parse, Parser};
use crate::diagnostic::Diagnostic;

impl Parser<'_> {
    fn braced_formula(&mut self) -> Parse<Expr> {
        if !self.is("{") {
            return Err(self.expected_after_formula("`{`"));
        }
        self.inside("{", Self::block)
    }

    pub fn conditional(&mut self) -> Parse<ExprKind> {
        let start = self.position;
        let mut branches = Vec::new();
        while self.eat("if") {
            branches.push((self.inner_formula()?, self.braced_formula()?));
            if !self.eat("else") {
                return Err(Diagnostic::error(self.since(start), "this `if` has no `else`")
                    .help("a formula always has a value: add `else { 0 }` or whatever fits"));
            }
        }
        Ok(ExprKind::If(branches, Box::new(self.braced_formula()?)))
    }

    pub fn cases(&mut self) -> Parse<ExprKind> {
        self.skip();
        let subject = self.inner_formula()?;
        let arms = self.inside("{", |parser| {
            let mut arms = Vec::new();
            while !parser.at_end() {
                let start = parser.position;
                parser.eat("|");
                let mut patterns = vec![parser.nested(Self::pattern)?];
                while parser.eat("|") {
                    patterns.push(parser.nested(Self::pattern)?);
                }
                let span = parser.since(start);
                if parser.is("if") {
                    return Err(Diagnostic::error(
                        parser.here(),
                        "an arm of a `match` takes no guard",
                    )
                    .help("put an `if … else …` in the arm's value"));
                }
                parser.expect("=>")?;
                // As in Rust, a block ends its arm, unless a member of it is read.
                let is_braced = parser.is("{") && !parser.is_after_group(".");
                let value =
                    if is_braced { parser.braced_formula()? } else { parser.inner_formula()? };
                arms.push(Arm { span, patterns, value });
                if !parser.eat(",") && !parser.at_end() && !is_braced {
                    return Err(parser.expected_after_formula("`,`"));
                }
            }
            Ok(arms)
        })?;
        Ok(ExprKind::Match(Box::new(subject), arms))
    }

    fn pattern(&mut self) -> Parse<Pattern> {
        let start = self.position;
        if self.eat("_") {
            return Ok(Pattern::Any);
        }
        let lo = (!self.is_dots()).then(|| self.unary()).transpose()?;
        match lo {
            Some(value) if !self.is_dots() => Ok(Pattern::One(value)),
            lo => self.rest_of_range(start, lo).map(Pattern::Range),
        }
    }
}
