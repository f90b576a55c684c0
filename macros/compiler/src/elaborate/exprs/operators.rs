//! Arithmetic and logical operators.

use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::{Built, Context};
use crate::kinds::{Quotient, Shape, Term};
use crate::model::{Kind, NodeId, Op, Question, Symbol};
use crate::number::{Ratio, Rounding};
use crate::syntax::{Expr, Operator};

impl Context<'_> {
    pub fn negate(&mut self, operand: &Expr) -> Built<Term> {
        let operand = self.number(operand)?;
        let shape = if let Shape::Pool(..) | Shape::Logarithm(_) = operand.shape {
            Shape::Plain
        } else {
            operand.shape
        };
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
            Operator::Divide => self.quotient(a, b),
            Operator::Remainder => {
                let remainder = self.divide(Op::Rem(Rounding::Trunc), a, b);
                self.mixed(Term { dropped: a.dropped, ..remainder })
            }
            Operator::Of if !a.is_percentage() => {
                let (share, whole) = (self.text(a.span), self.text(b.span));
                return self.fail(
                    Diagnostic::error(
                        a.span,
                        format!("`of` follows a percentage, but `{share}` is {}", a.describe()),
                    )
                    .help(format!("write a percentage, as in `25% of {whole}`, or multiply: `{share} * {whole}`")),
                );
            }
            Operator::Of if b.is_percentage() => {
                Term { shape: Shape::Percentage { is_bare: false }, ..self.product(a, b) }
            }
            _ => self.product(a, b),
        })
    }

    fn product(&mut self, a: &Term, b: &Term) -> Term {
        [a, b].into_iter().for_each(|factor| self.magnify(factor.dropped, "multiplied"));
        self.combine(Op::Mul, a, b)
    }

    fn quotient(&mut self, a: &Term, b: &Term) -> Term {
        self.magnify(b.dropped, "used as a divisor");
        if a.kind.max(b.kind) == Kind::Whole && !self.dialect.exact_division {
            return self.whole_quotient(a, b);
        }
        self.magnify(a.dropped, "mixed with a fraction");
        let shape = match (&a.shape, &b.shape) {
            (&Shape::Logarithm(x), &Shape::Logarithm(base)) => Shape::RatioOfLogarithms(x, base),
            _ => Shape::Plain,
        };
        let quotient = self.divide(Op::Div, a, b);
        Term { kind: quotient.kind.max(Kind::Fraction), shape, ..quotient }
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
                return self.fail(
                    Diagnostic::error(a.span.to(b.span), message)
                        .help(format!("write `{grouped} * (1 {sign} {share})`, or `{grouped} * 1% {sign} {share}` if `{whole}` counts percentage points")),
                );
            }
        }
        let both_percentages = a.is_percentage() && b.is_percentage();
        let shape =
            if both_percentages { Shape::Percentage { is_bare: false } } else { Shape::Plain };
        let total = self.combine(if adds { Op::Add } else { Op::Sub }, a, b);
        Ok(self.mixed(Term { shape, dropped: a.dropped.or(b.dropped), ..total }))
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

    fn names_constant(&self, span: Span) -> bool {
        let symbols = &self.program.symbols;
        let words = self.source.tokens(span).filter(|(_, token)| token.is_word());
        words
            .flat_map(|(_, word)| symbols.like(&word.text))
            .any(|name| matches!(symbols.get(name), Some(Symbol::Literal(_))))
    }

    fn whole_quotient(&mut self, a: &Term, b: &Term) -> Term {
        let exact = self.divide(Op::Div, a, b);
        let quotient = self.rounded(&exact, Rounding::Trunc);
        match (self.graph.exact_constant(exact.node), self.graph.exact_constant(quotient.node)) {
            // A named constant may change, so `CAP / 2` is read as `level / 2` is.
            (Some(_), Some(whole)) if !whole.is_zero() && self.names_constant(quotient.span) => {}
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
                self.diagnostics.push(
                    Diagnostic::warning(Lint::WholeQuotient, quotient.span, message)
                        .help(format!("write {keep}`ratio({top}, {bottom})` to keep the fraction, or `{whole}` if that is meant")),
                );
            }
            (None, _) => {
                self.check(quotient.span, quotient.node, Question::IsNotAlwaysZero(a.span, b.span))
            }
            _ => {}
        }
        let is_exact = self.graph.exact_constant(b.node).is_some_and(|divisor| {
            (&self.graph.known_factor(a.node, 6) % divisor.numerator()).is_zero()
        });
        let dropped = (!is_exact).then_some(Quotient { a: a.span, b: b.span, exact: exact.node });
        Term {
            shape: Shape::WholeQuotient(a.span, b.span),
            dropped: dropped.or(a.dropped),
            ..quotient
        }
    }

    pub fn power(&mut self, base: &Expr, exponent: &Expr) -> Built<Term> {
        self.refuse_power_of_e(base, exponent)?;
        self.check_chained_power(base, exponent);
        let (base, exponent) = (self.number(base), self.number(exponent));
        let (base, exponent) = (base?, exponent?);
        let span = base.span.to(exponent.span);
        self.magnify(base.dropped, "raised to a power");
        self.magnify(exponent.dropped, "used as an exponent");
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
