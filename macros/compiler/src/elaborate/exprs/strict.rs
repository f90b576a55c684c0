//! The warnings for formulas that a spreadsheet or a wiki would compute differently.

use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::Context;
use crate::kinds::{Quotient, Shape, Term};
use crate::model::{Kind, Question, Scalar};
use crate::number::Relation;
use crate::syntax::{Argument, Expr, ExprKind};

impl Context<'_> {
    /// The manifest is only read once a warning depends on it.
    pub fn is_strict(&mut self) -> bool {
        self.dialect.strict || self.files.is_strict()
    }

    /// Warns, strict or not, where a quotient is plainly wanted with its fraction.
    pub fn warn_of_quotient(&mut self, term: &Term, use_made: &str) {
        if let (Shape::WholeQuotient(a, b), false) = (&term.shape, self.is_constant(term)) {
            let (span, a, b) = (a.to(*b), self.ungrouped(*a), self.ungrouped(*b));
            let help = format!(
                "write `ratio({a}, {b})` to keep it, or `div_floor({a}, {b})` if whole steps are meant"
            );
            let warning = self.dropped_fraction(span, use_made).help(help);
            self.diagnostics.push(warning);
        }
    }

    fn dropped_fraction(&self, span: Span, use_made: &str) -> Diagnostic {
        let message = format!("`{}` drops its fraction before it is {use_made}", self.text(span));
        Diagnostic::warning(Lint::WholeQuotient, span, message)
    }

    /// Notes that a value is put to a use in which a dropped fraction would have mattered.
    pub fn magnify(&mut self, dropped: Option<Quotient>, use_made: &str) {
        let Some(Quotient { a, b, .. }) = dropped.filter(|_| self.is_strict()) else { return };
        let (span, operands) = (a.to(b), format!("{}, {}", self.ungrouped(a), self.ungrouped(b)));
        let warning = self
            .dropped_fraction(span, use_made)
            .help(format!("to keep it, write `ratio({operands})`, or add `#[exact_division]`"))
            .help(format!("if dropping it is meant, write `trunc({})`", self.text(span)));
        self.diagnostics.push(warning);
    }

    /// A sum or a choice keeps its dropped fraction only while it stays whole.
    pub fn mixed(&mut self, term: Term) -> Term {
        if term.kind == Kind::Whole {
            return term;
        }
        self.magnify(term.dropped, "mixed with a fraction");
        Term { dropped: None, ..term }
    }

    /// Checks a value that is about to be converted to `scalar`.
    pub fn check_stored(&mut self, term: &Term, scalar: Scalar, use_made: &str) {
        match scalar {
            Scalar::Int(_) => self.check_logarithms(term),
            _ => self.magnify(term.dropped, use_made),
        }
    }

    /// Checks a value that is about to be rounded down or up.
    pub fn check_logarithms(&mut self, term: &Term) {
        if let Shape::RatioOfLogarithms(x, base) = term.shape
            && self.is_strict()
        {
            let operands = format!("{}, {}", self.ungrouped(x), self.ungrouped(base));
            let message = format!(
                "`{}` can just miss a whole number, and then round to the next",
                self.text(term.span)
            );
            self.diagnostics.push(
                Diagnostic::warning(Lint::InexactLogarithm, term.span, message)
                    .help(format!("write `log({operands})`, which is exact there"))
                    .note(format!("for whole numbers, `ilog({operands})` also rounds down")),
            );
        }
    }

    pub fn check_chained_power(&mut self, base: &Expr, exponent: &Expr) {
        if let ExprKind::Power(middle, last) = &exponent.kind
            && self.is_strict()
        {
            let [a, b, c] = [base, middle, last].map(|part| self.text(part.span));
            let message = "powers group from the right here, but from the left in a spreadsheet";
            self.diagnostics.push(
                Diagnostic::warning(Lint::ChainedPower, base.span.to(exponent.span), message)
                    .help(format!("write `{a} ^ ({b} ^ {c})` or `({a} ^ {b}) ^ {c}`")),
            );
        }
    }

    /// Checks the arguments of a call that would still have enough of them with one fewer.
    pub fn check_thousands(&mut self, arguments: &[Argument]) {
        for argument in arguments.iter().skip(1) {
            if let Some(span) = self.source.thousands_before(argument.value.span)
                && self.is_strict()
            {
                let [head, tail] =
                    [span.first, span.last].map(|at| self.text(Span { first: at, last: at }));
                let message = format!("`{head},{tail}` is two arguments, {head} and {tail}");
                self.diagnostics.push(
                    Diagnostic::warning(Lint::ThousandsSeparator, span, message).help(format!(
                        "write `{head}{tail}` for one number, or `{head}, {tail}` for two"
                    )),
                );
            }
        }
    }

    /// A spreadsheet's `INT` rounds down, and ours toward zero.
    pub fn check_spreadsheet_int(&mut self, x: &Term, call: Span) {
        let is_quotient = matches!(x.shape, Shape::WholeQuotient(..));
        let quotient = x.dropped.filter(|_| is_quotient);
        if (x.kind != Kind::Whole || quotient.is_some()) && self.is_strict() {
            let zero = self.graph.whole(0);
            let is_negative = self.graph.compare(
                quotient.map_or(x.node, |whole| whole.exact),
                Relation::Less,
                zero,
            );
            let text = match quotient {
                Some(Quotient { a, b, .. }) => {
                    format!("ratio({}, {})", self.ungrouped(a), self.ungrouped(b))
                }
                None => self.ungrouped(x.span),
            };
            self.check(call, is_negative, Question::IsNeverSoForInt(text));
        }
    }
}
