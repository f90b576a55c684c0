//! Formulas. [`Context::term`] dispatches on the form of one, and each module here handles a few forms.

mod arguments;
mod blocks;
mod bounds;
mod branches;
mod calls;
mod comparisons;
mod enums;
mod explain;
mod groups;
mod inputs;
mod mistakes;
mod names;
mod operators;
mod strict;

use crate::diagnostic::Diagnostic;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::limits::RUN_TIME_BITS;
use crate::model::{Kind, Line, LineKind, NodeId, Scalar};
use crate::number::{Ratio, Value};
use crate::syntax::{Expr, ExprKind, Name, Notation};

impl Context<'_> {
    pub fn term(&mut self, expr: &Expr) -> Built<Term> {
        let span = expr.span;
        let term = match &expr.kind {
            ExprKind::Number(value, notation) => Term {
                node: self.literal(value),
                kind: if *notation == Notation::Whole { Kind::Whole } else { Kind::Fraction },
                span,
                shape: match notation {
                    Notation::Percent => Shape::Percentage { is_bare: true },
                    Notation::Whole | Notation::Fraction => Shape::Literal,
                },
                dropped: None,
            },
            ExprKind::Bool(flag) => Term::plain(self.graph.flag(*flag), Kind::Bool, span),
            ExprKind::Name(name) => self.read_name(name)?,
            ExprKind::Path(path) => self.path(path, span)?,
            ExprKind::Parenthesised(inner) => self.term(inner)?,
            ExprKind::Member(owner, name, arguments) => {
                self.member(owner, name, arguments.as_deref(), span)?
            }
            ExprKind::Index(array, index) => self.element(array, index, span)?,
            ExprKind::Call(name, arguments) => self.call_name(name, arguments, span)?,
            ExprKind::Negate(operand) => self.negate(operand)?,
            ExprKind::Not(operand) => {
                let operand = self.condition(operand)?;
                Term::plain(self.graph.not(operand), Kind::Bool, span)
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest)?,
            ExprKind::Compare(a, relation, b) => {
                Term::plain(self.comparison(a, *relation, b)?, Kind::Bool, span)
            }
            ExprKind::Power(base, exponent) => self.power(base, exponent)?,
            ExprKind::If(branches, otherwise) => self.conditional(branches, otherwise)?,
            ExprKind::Match(subject, arms) => self.cases(subject, arms, span)?,
            ExprKind::Block(lets, value) => self.block(lets, value)?,
            ExprKind::Quoted(name) => return self.stray_quote(name),
            ExprKind::Table(_) | ExprKind::Repeat(_) => {
                return self.fail(Diagnostic::error(span, "a table is not a value").help(
                    "give it to a curve, as in `lookup(i, [4, 8, 15])` or `thresholds(x, [1 => 11, 5 => 13])`",
                ));
            }
            ExprKind::Over(..) => {
                return self.fail(Diagnostic::error(span, "only `sum` and `product` take a range"));
            }
            ExprKind::Invalid => return Err(Reported),
        };
        let node = self.narrowing.narrowed(&self.graph, term.node);
        // Arithmetic on floats may have been widened.
        let kind = if self.graph[node].kind == Kind::CUSTOM { Kind::CUSTOM } else { term.kind };
        Ok(Term { node, kind, span, ..term })
    }

    /// A literal that exact arithmetic cannot hold is taken in the type of a rule that can.
    fn literal(&mut self, value: &Ratio) -> NodeId {
        let exact = self.graph.exact(value.clone());
        let is_beyond = self.graph.widens && value.bits() > RUN_TIME_BITS;
        if is_beyond { self.graph.convert(exact, Kind::CUSTOM) } else { exact }
    }

    fn stray_quote(&mut self, name: &Name) -> Built<Term> {
        self.fail(
            Diagnostic::error(
                name.span,
                "text in quotes can only name a variant, as in `class == \"Mage\"`",
            )
            .help("a formula is all bare tokens or all one string"),
        )
    }

    pub fn number(&mut self, expr: &Expr) -> Built<Term> {
        let term = self.term(expr)?;
        self.as_number(term)
    }

    pub fn as_number(&mut self, term: Term) -> Built<Term> {
        self.report(term.expect_number(self.source))
    }

    pub fn as_whole(&mut self, term: Term, role: &str) -> Built<Term> {
        self.report(term.expect_whole(self.source, role))
    }

    pub fn whole_number(&mut self, expr: &Expr, role: &str) -> Built<Term> {
        let term = self.term(expr)?;
        self.as_whole(term, role)
    }

    pub fn condition(&mut self, expr: &Expr) -> Built<NodeId> {
        let term = self.term(expr)?;
        self.report(term.expect_condition(self.source))
    }

    /// `role` says what needs it to be a constant.
    pub fn constant(&mut self, term: &Term, role: &str) -> Built<Value> {
        if let Some(value) = self.graph.constant(term.node) {
            return Ok(value.clone());
        }
        let message = format!("{role} must be a constant, but `{}` is not", self.text(term.span));
        self.fail(
            Diagnostic::error(term.span, message)
                .note("an `extern const`, a tunable or another rule does not count as one"),
        )
    }

    /// A formula as the result of a rule.
    pub fn result(&mut self, expr: &Expr, scalar: Scalar) -> Built<NodeId> {
        let value = if scalar == Scalar::Bool {
            self.condition(expr)?
        } else {
            let term = self.number(expr)?;
            if scalar.kind().is_float() {
                self.warn_of_quotient(&term, "returned as a float");
            }
            self.check_stored(&term, scalar, "returned as a fraction");
            term.node
        };
        self.note_formula(
            Line { kind: LineKind::Formula, value: Some(value), ..Line::default() },
            expr.span,
        );
        self.note_store(value, scalar, None, self.narrowing.path_condition());
        Ok(self.graph.store(value, scalar, None))
    }
}
