//! `if` and `match`.

use super::parser::{Parse, Parser};
use super::tree::{Arm, Expr, ExprKind, Pattern};
use crate::diagnostic::{Diagnostic, Span};

impl Parser<'_> {
    fn braced_formula(&mut self) -> Parse<Expr> {
        if !self.is("{") {
            return Err(self.expected_after_formula("`{`"));
        }
        self.inside("{", Self::inner_formula)
    }

    pub fn conditional(&mut self) -> Parse<ExprKind> {
        let start: u32 = self.position;
        let mut branches: Vec<(Expr, Expr)> = Vec::new();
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
        let subject: Expr = self.inner_formula()?;
        let arms: Vec<Arm> = self.inside("{", |parser| {
            let mut arms: Vec<Arm> = Vec::new();
            while !parser.at_end() {
                let start: u32 = parser.position;
                parser.eat("|");
                let mut patterns: Vec<Pattern> = vec![parser.nested(Self::pattern)?];
                while parser.eat("|") {
                    patterns.push(parser.nested(Self::pattern)?);
                }
                let span: Span = parser.since(start);
                if parser.is("if") {
                    return Err(Diagnostic::error(
                        parser.here(),
                        "an arm of a `match` takes no guard",
                    )
                    .help("put an `if … else …` in the arm's value"));
                }
                parser.expect("=>")?;
                let is_braced: bool = parser.is("{");
                let value: Expr =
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
        let start: u32 = self.position;
        if self.eat("_") {
            return Ok(Pattern::Any);
        }
        let lo: Option<Expr> = (!self.is_dots()).then(|| self.unary()).transpose()?;
        match lo {
            Some(value) if !self.is_dots() => Ok(Pattern::One(value)),
            lo => self.rest_of_range(start, lo).map(Pattern::Range),
        }
    }
}
