//! Arithmetic and logical operators.

use crate::diagnostic::{Diagnostic, Lint};
use crate::elaborate::context::{Built, Context};
use crate::kinds::{Shape, Term};
use crate::model::{Kind, NodeId, Op, Question};
use crate::number::{Ratio, Rounding};
use crate::syntax::{Expr, Operator};

impl Context<'_> {
    pub fn negate(&mut self, operand: &Expr) -> Built<Term> {
        let operand = self.number(operand)?;
        let shape = if let Shape::Pool(..) = operand.shape { Shape::Plain } else { operand.shape };
        Ok(Term { node: self.graph.unary(Op::Neg, operand.node), shape, ..operand })
    }

    pub fn chain(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Built<Term> {
        if let Some((operator @ (Operator::And | Operator::Or), _)) = rest.first() {
            let operands = [first]
                .into_iter()
                .chain(rest.iter().map(|(_, operand)| operand))
                .collect::<Vec<_>>();
            let node = self.enclosed(|cx| cx.logic(&operands, *operator == Operator::And))?;
            return Ok(Term::plain(node, Kind::Bool, first.span));
        }
        let mut total = self.number(first);
        for (operator, operand) in rest {
            let operand = self.number(operand);
            total = total.and_then(|total| self.arithmetic(&total, *operator, &operand?));
        }
        total
    }

    /// Each operand is only reached where those before it have not settled the answer.
    fn logic(&mut self, operands: &[&Expr], is_and: bool) -> Built<NodeId> {
        let mut total = Ok(self.graph.flag(is_and));
        for operand in operands {
            let next = self.condition(operand);
            self.assume_built(next, is_and);
            total = total.and_then(|total| {
                Ok(if is_and { self.graph.and(total, next?) } else { self.graph.or(total, next?) })
            });
        }
        total
    }

    fn arithmetic(&mut self, a: &Term, operator: Operator, b: &Term) -> Built<Term> {
        Ok(match operator {
            Operator::Add | Operator::Subtract => {
                self.add_or_subtract(a, operator == Operator::Add, b)?
            }
            Operator::Divide if a.kind.max(b.kind) == Kind::Whole => self.whole_quotient(a, b),
            Operator::Divide => self.divide(Op::Div, a, b),
            Operator::Remainder => self.divide(Op::Rem(Rounding::Trunc), a, b),
            Operator::Of if !a.is_percentage() => {
                let (share, whole) = (self.text(a.span), self.text(b.span));
                return self.fail(
                    Diagnostic::error(a.span, format!("`of` follows a percentage, but `{share}` is {}", a.describe()))
                        .help(format!("write a percentage, as in `25% of {whole}`, or multiply: `{share} * {whole}`")),
                );
            }
            Operator::Of if b.is_percentage() => {
                Term { shape: Shape::Percentage { is_bare: false }, ..self.combine(Op::Mul, a, b) }
            }
            _ => self.combine(Op::Mul, a, b),
        })
    }

    fn add_or_subtract(&mut self, a: &Term, adds: bool, b: &Term) -> Built<Term> {
        let (verb, sign) = if adds { ("add", "+") } else { ("subtract", "-") };
        for (percentage, number) in [(b, a), (a, b)] {
            if percentage.is_percentage() && number.kind == Kind::Whole && !self.is_constant(number)
            {
                let share = self.text(percentage.span);
                let whole = self.text(number.span);
                let amount = self
                    .graph
                    .exact_constant(percentage.node)
                    .map_or("a fraction".into(), Ratio::to_string);
                let message = format!("this would {verb} {amount}, not a share of `{whole}`");
                let grouped = self.source.grouped(number.span);
                return self.fail(Diagnostic::error(a.span.to(b.span), message).help(format!(
                    "write `{grouped} * (1 {sign} {share})`, or `{grouped} * 1% {sign} {share}` if `{whole}` counts percentage points"
                )));
            }
        }
        let both_percentages = a.is_percentage() && b.is_percentage();
        let shape =
            if both_percentages { Shape::Percentage { is_bare: false } } else { Shape::Plain };
        Ok(Term { shape, ..self.combine(if adds { Op::Add } else { Op::Sub }, a, b) })
    }

    /// Any operation whose second operand is a divisor.
    pub fn divide(&mut self, op: Op, a: &Term, b: &Term) -> Term {
        if a.kind.max(b.kind).is_exact() {
            self.check(b.span, b.node, Question::IsNonZero);
        }
        self.combine(op, a, b)
    }

    pub fn rounded_quotient(&mut self, a: &Term, b: &Term, rounding: Rounding) -> Term {
        let quotient = self.divide(Op::Div, a, b);
        self.rounded(&quotient, rounding)
    }

    pub fn rounded(&mut self, term: &Term, rounding: Rounding) -> Term {
        let kind = if term.kind.is_exact() { Kind::Whole } else { term.kind };
        Term::plain(self.graph.unary(Op::Round(rounding), term.node), kind, term.span)
    }

    fn whole_quotient(&mut self, a: &Term, b: &Term) -> Term {
        let exact = self.divide(Op::Div, a, b);
        let quotient = self.rounded(&exact, Rounding::Trunc);
        match (self.graph.exact_constant(exact.node), self.graph.exact_constant(quotient.node)) {
            (Some(exact), Some(whole)) if exact != whole => {
                let (top, bottom) = (self.text(a.span), self.text(b.span));
                let decimal = exact.to_string();
                let keep = if decimal.contains(['/', 'e']) {
                    String::new()
                } else {
                    format!("`{decimal}` or ")
                };
                let message = format!(
                    "`{top} / {bottom}` is {whole}, because whole numbers divide to a whole number"
                );
                self.diagnostics.push(Diagnostic::warning(Lint::WholeQuotient, quotient.span, message).help(format!(
                    "write {keep}`ratio({top}, {bottom})` to keep the fraction, or `{whole}` if that is meant"
                )));
            }
            (None, _) => {
                self.check(quotient.span, quotient.node, Question::IsNotAlwaysZero(a.span, b.span))
            }
            _ => {}
        }
        Term { shape: Shape::WholeQuotient(a.span, b.span), ..quotient }
    }

    pub fn power(&mut self, base: &Expr, exponent: &Expr) -> Built<Term> {
        self.refuse_power_of_e(base, exponent)?;
        let (base, exponent) = (self.number(base), self.number(exponent));
        let (base, exponent) = (base?, exponent?);
        let span = base.span.to(exponent.span);
        let has_exact_answer = base.kind.is_exact() && exponent.kind == Kind::Whole;
        let varies = has_exact_answer && !self.is_constant(&exponent);
        self.has_variable_power |= varies;
        if !has_exact_answer || varies && self.float_powers {
            self.inexact_function(span, "a float power");
            let node = self.graph.power(base.node, exponent.node, true);
            return Ok(Term::plain(node, self.graph[node].kind, span));
        }
        if base.kind == Kind::Whole {
            self.check(exponent.span, exponent.node, Question::IsNotNegative);
        } else {
            self.check(base.span, base.node, Question::CanBeInverted(exponent.node));
        }
        Ok(Term::plain(
            self.graph.add(Op::Pow, &[base.node, exponent.node], base.kind),
            base.kind,
            span,
        ))
    }
}
