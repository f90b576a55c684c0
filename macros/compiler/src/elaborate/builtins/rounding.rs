//! The rounding functions, each of which can round to a step.

use super::call::{BuiltIn, Call, function};
use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::{Built, Context};
use crate::kinds::{Shape, Term};
use crate::model::{Kind, Op};
use crate::number::{Relation, Rounding};
use crate::syntax::{Argument, Name};

const PARAMETERS: &str = "x to?";

pub static ROUNDINGS: [BuiltIn; 6] = [
    function("floor", PARAMETERS, |cx, call| cx.round(call, Rounding::Floor)),
    function("ceil", PARAMETERS, |cx, call| cx.round(call, Rounding::Ceil)),
    function("trunc", PARAMETERS, |cx, call| cx.round(call, Rounding::Trunc)),
    function("round", PARAMETERS, |cx, call| cx.round(call, Rounding::Nearest)),
    function("round_even", PARAMETERS, |cx, call| cx.round(call, Rounding::Even)),
    function("round_half_down", PARAMETERS, |cx, call| cx.round(call, Rounding::HalfDown)),
];

impl Context<'_> {
    /// The second argument of `round(x, 2)` counts places in a spreadsheet, so a step must be named.
    pub fn refuse_places(
        &mut self,
        function: &BuiltIn,
        name: &Name,
        arguments: &[Argument],
    ) -> Built<()> {
        let (PARAMETERS, [x, Argument { name: None, value }]) = (function.parameters, arguments)
        else {
            return Ok(());
        };
        let call = |step| format!("`{}({}, to: {step})`", name.text, self.ungrouped(x.value.span));
        let (places, step) = (self.source.step_of_places(value.span), self.ungrouped(value.span));
        let mut error =
            Diagnostic::error(value.span, format!("`{}` takes a step, by name", name.text));
        if !step.contains(['.', '%']) {
            error = error.help(format!("for decimal places, write {}", call(places)));
        }
        if !step.starts_with('-') && step != "0" {
            error = error.help(format!("for a multiple of {step}, write {}", call(step.clone())));
        }
        self.fail(error)
    }

    fn round(&mut self, call: &Call<'_>, rounding: Rounding) -> Built<Term> {
        let step = call.given(1).map(|step| self.number(step)).transpose();
        let ([x], step) = (self.numbers(call, [])?, step?);
        match (&x.shape, &step) {
            (_, None) if rounding == Rounding::Trunc => {}
            (&Shape::WholeQuotient(a, b), _)
                if step.as_ref().is_none_or(|step| step.kind != Kind::Whole) =>
            {
                return self.nothing_to_round(call, rounding, [a, b], step);
            }
            _ => self.magnify(x.dropped, "rounded"),
        }
        if matches!(rounding, Rounding::Floor | Rounding::Ceil | Rounding::Trunc) {
            self.check_logarithms(&x);
        }
        match step {
            Some(step) => self.round_to_step(&x, &step, rounding),
            None => Ok(self.rounded(&x, rounding)),
        }
    }

    fn round_to_step(&mut self, x: &Term, step: &Term, rounding: Rounding) -> Built<Term> {
        let constant = self.graph.exact_constant(step.node).cloned();
        if constant.as_ref().is_some_and(|step| !step.is_positive()) {
            let message = format!("a step must be positive, but it is `{}`", self.text(step.span));
            return self.fail(Diagnostic::error(step.span, message));
        }
        let Some(constant) = constant.filter(|_| x.kind.is_float()) else {
            // The multiples of a negative step are those of its size.
            let size = Term { node: self.graph.unary(Op::Abs, step.node), ..step.clone() };
            let steps = self.rounded_quotient(x, &size, rounding);
            return Ok(self.combine(Op::Mul, &steps, &size));
        };
        // No float is 0.01, but dividing by 100 last gives the one nearest to the multiple.
        let [top, bottom] = [constant.numerator(), constant.denominator()]
            .map(|part| self.graph.exact(part.clone().into()));
        let scaled = self.graph.binary(Op::Mul, x.node, bottom);
        let steps = self.graph.binary(Op::Div, scaled, top);
        let [mut rounded, nearest] = [rounding, Rounding::Nearest].map(|rounding| {
            let whole = self.graph.unary(Op::Round(rounding), steps);
            let multiple = self.graph.binary(Op::Mul, whole, top);
            self.graph.binary(Op::Div, multiple, bottom)
        });
        if matches!(rounding, Rounding::Floor | Rounding::Ceil | Rounding::Trunc) {
            // The float for 0.29 is just below it, but is on the step all the same.
            let is_on_step = self.graph.compare(nearest, Relation::Equal, x.node);
            rounded = self.graph.select(is_on_step, nearest, rounded);
        }
        Ok(Term::plain(rounded, x.kind, x.span))
    }

    fn nothing_to_round(
        &mut self,
        call: &Call<'_>,
        rounding: Rounding,
        [a, b]: [Span; 2],
        step: Option<Term>,
    ) -> Built<Term> {
        let span = a.to(b);
        self.diagnostics
            .retain(|earlier| earlier.lint != Some(Lint::WholeQuotient) || earlier.span != span);
        let message = format!(
            "`{}` has dropped its fraction before `{}` sees it",
            self.text(span),
            call.name
        );
        let operands = format!("{}, {}", self.ungrouped(a), self.ungrouped(b));
        let help = match (rounding, step) {
            (_, Some(step)) => {
                format!("write `{}(ratio({operands}), to: {})`", call.name, self.text(step.span))
            }
            (Rounding::Floor | Rounding::Ceil, None) => {
                format!("write `div_{}({operands})`", call.name)
            }
            _ => format!("write `{}(ratio({operands}))`", call.name),
        };
        self.fail(
            Diagnostic::error(span, message).note("whole numbers divide toward zero").help(help),
        )
    }
}
