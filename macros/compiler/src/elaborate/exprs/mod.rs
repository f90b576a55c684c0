//! Formulas. [`Context::term`] dispatches on the form of one, and each module here handles a few forms.

mod blocks;
mod bounds;
mod branches;
mod calls;
mod comparisons;
pub(super) mod enums;
mod explain;
mod groups;
mod inputs;
mod keys;
pub mod lists;
mod mistakes;
mod names;
mod operators;
pub(super) mod options;
mod parts;
mod readings;
mod strict;

use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::builtins::spelled_dice;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape, Term};
use crate::limits::RUN_TIME_BITS;
use crate::model::{Kind, Line, LineKind, NodeId, Scalar, Type};
use crate::number::{Ratio, Value};
use crate::syntax::{Expr, ExprKind, Name, Notation};

impl Context<'_> {
    pub fn term(&mut self, expr: &Expr) -> Built<Term> {
        self.term_for(expr, Expected::default())
    }

    pub fn term_for(&mut self, expr: &Expr, expected: Expected) -> Built<Term> {
        // A level of brackets can hold a term for each precedence, and a game's stack is smaller than rustc's.
        const TERMS_PER_LEVEL: usize = 3;
        if self.program.is_loaded && self.depth > TERMS_PER_LEVEL * self.nesting {
            return self.fail(Diagnostic::too_deep(expr.span, self.nesting));
        }
        self.program.budget.search(self.locals.len() + self.parameters.len());
        if self.program.budget.is_spent() {
            return Err(Reported);
        }
        self.depth += 1;
        let term = self.unlimited_term(expr, expected);
        self.depth -= 1;
        term.map(|term| self.narrowed_term(term, expr.span))
    }

    /// In a debug build each `?` takes room on the stack, which is why no arm has one.
    fn unlimited_term(&mut self, expr: &Expr, expected: Expected) -> Built<Term> {
        let (span, flag) = (expr.span, |node| Term::plain(node, Kind::Bool, expr.span));
        match &expr.kind {
            _ if expected.is_dice
                && let Some(dice) = spelled_dice(expr) =>
            {
                self.report(dice).map(|dice| self.dice_value(dice, span))
            }
            ExprKind::Number(value, notation) => Ok(self.numeral(value, *notation, span)),
            ExprKind::Dice(written, _) => self.dice_literal(written, span),
            ExprKind::Bool(value) => Ok(flag(self.graph.flag(*value))),
            ExprKind::Name(name) => self.name_or_variant(name, expected),
            ExprKind::Path(path) => self.path(path, span),
            ExprKind::Parenthesised(inner) => self.term_for(inner, expected),
            ExprKind::Member(owner, name, arguments) => {
                self.member(owner, name, arguments.as_deref(), span)
            }
            ExprKind::Index(array, index) => self.element(array, index, span),
            ExprKind::Call(name, arguments) => self.call_name(name, arguments, expected, span),
            ExprKind::Negate(operand) => self.negate(operand),
            ExprKind::Not(operand) => {
                self.condition(operand).map(|node| flag(self.graph.not(node)))
            }
            ExprKind::Chain(first, rest) => self.chain(first, rest),
            ExprKind::Compare(a, relation, b) => self.comparison(a, *relation, b).map(flag),
            ExprKind::Power(base, exponent) => self.power(base, exponent),
            ExprKind::If(branches, otherwise) => self.conditional(branches, otherwise, expected),
            ExprKind::Match(subject, arms) => self.cases(subject, arms, expected, span),
            ExprKind::Block(lets, value) => self.block(lets, value, expected),
            ExprKind::Quoted(name) if let Some(key) = expected.key => {
                self.quoted_variant(name, key)
            }
            ExprKind::Quoted(name) => self.stray_quote(name),
            ExprKind::Table(_) | ExprKind::Repeat(_) => self.stray_table(span),
            ExprKind::Over(..) | ExprKind::Each(..) => self.stray_range(span),
            ExprKind::Invalid => Err(Reported),
        }
    }

    fn narrowed_term(&self, term: Term, span: Span) -> Term {
        let node = self.narrowing.narrowed(&self.graph, term.node);
        // Arithmetic on floats may have been widened.
        let kind = if self.graph[node].kind == Kind::CUSTOM { Kind::CUSTOM } else { term.kind };
        Term { node, kind, span, ..term }
    }

    fn numeral(&mut self, value: &Ratio, notation: Notation, span: Span) -> Term {
        let kind = if notation == Notation::Whole { Kind::Whole } else { Kind::Fraction };
        let shape = match notation {
            Notation::Percent => Shape::Percentage { is_bare: true },
            Notation::Whole | Notation::Fraction => Shape::Literal,
        };
        Term::shaped(self.literal(value), kind, span, shape)
    }

    /// A literal that exact arithmetic cannot hold is taken in the type of a rule that can.
    fn literal(&mut self, value: &Ratio) -> NodeId {
        let exact = self.graph.exact(value.clone());
        let is_beyond = self.graph.widens && value.bits() > RUN_TIME_BITS;
        if is_beyond { self.graph.convert(exact, Kind::CUSTOM) } else { exact }
    }

    fn stray_table(&mut self, span: Span) -> Built<Term> {
        self.fail(
            Diagnostic::error(span, "a table is not a value")
                .help("give it to a curve, as in `lookup(i, [4, 8, 15])` or `thresholds(x, [1 => 11, 5 => 13])`"),
        )
    }

    fn stray_range(&mut self, span: Span) -> Built<Term> {
        self.fail(Diagnostic::error(
            span,
            "only `sum`, `product`, `count`, `any`, `all`, `min`, `max` and `pick` go over a range or a list",
        ))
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

    /// A term as a scalar or an `Option` of one. An argument has a `role`, and must be whole if its type is.
    pub fn stored_as(&mut self, term: Term, ty: &Type, role: Option<&str>) -> Built<NodeId> {
        let (scalar, term) = match *ty {
            Type::Optional(scalar) => return self.wrapped(term, scalar, role),
            Type::Scalar(Scalar::Bool) => return self.report(term.expect_condition(self.source)),
            Type::Scalar(Scalar::Key(key)) => return self.as_key(&term, key),
            Type::Scalar(scalar @ Scalar::Int(_)) if let Some(role) = role => {
                (scalar, self.as_whole(term, role)?)
            }
            Type::Scalar(scalar) => (scalar, self.as_number(term)?),
            _ => return Err(Reported),
        };
        self.check_stored(
            &term,
            scalar,
            if role.is_some() { "passed as a fraction" } else { "returned as a fraction" },
        );
        Ok(self.graph.store(term.node, scalar, None))
    }

    /// A formula as the result of a rule.
    pub fn result(&mut self, expr: &Expr, ty: &Type) -> Built<NodeId> {
        let Some(scalar) = ty.scalar().filter(|scalar| scalar.key().is_none()) else {
            let term = self.term_for(expr, Expected::of(ty))?;
            let value = self.shown(&term);
            self.note_formula(
                Line { kind: LineKind::Formula, value, ..Line::default() },
                expr.span,
            );
            return self.stored_as(term, ty, None);
        };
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
