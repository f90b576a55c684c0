//! The roots and logarithms that are exact wherever the true result is whole.

use super::call::{BuiltIn, Call, function};
use crate::elaborate::context::{Built, Context};
use crate::kinds::Term;
use crate::model::{Kind, Math, Op, Question};
use crate::number::{Precision, Relation, Rounding, Value};

pub static ROOTS: [BuiltIn; 3] = [
    function("iroot", "x n", |cx, call| {
        cx.whole_function(call, Op::Iroot, 1, "the degree of a root")
    }),
    function("ilog", "x base", |cx, call| {
        cx.whole_function(call, Op::Ilog, 2, "the base of `ilog`")
    }),
    function("log", "x base", |cx, call| cx.log(call)),
];

impl Context<'_> {
    fn whole_function(
        &mut self,
        call: &Call<'_>,
        op: Op,
        least: i128,
        role: &'static str,
    ) -> Built<Term> {
        let [x, by] = self.wholes(call)?;
        self.check(by.span, by.node, Question::IsAtLeast(least, role));
        Ok(self.combine(op, &x, &by))
    }

    /// `ln(x) / ln(base)`, or the whole number that this is within its own error of.
    fn log(&mut self, call: &Call<'_>) -> Built<Term> {
        let [x, base] = self.magnified(call, "given to `log`")?;
        self.inexact_function(call.span, "`log`");
        let graph = &mut self.graph;
        let kind = graph.widened(
            Some(x.kind.max(base.kind)).filter(|kind| kind.is_float()).unwrap_or(Kind::F64),
        );
        let [top, bottom] = [&x, &base].map(|term| {
            let float = graph.convert(term.node, kind);
            graph.unary(Op::Math(Math::Ln), float)
        });
        let quotient = graph.binary(Op::Div, top, bottom);
        let whole = graph.unary(Op::Round(Rounding::Even), quotient);
        let gap = graph.binary(Op::Sub, quotient, whole);

        // The error is a few last digits of the result. Rounding a base that is near 1 adds much more.
        let epsilon =
            if kind == Kind::Float(Precision::Single) { f32::EPSILON.into() } else { f64::EPSILON };
        let [epsilon, one, three] =
            [epsilon, 1.0, 3.0].map(|float| graph.value(Value::Float(float), kind));
        let [gap, size, bottom] = [gap, whole, bottom].map(|node| graph.unary(Op::Abs, node));
        let from_base = graph.binary(Op::Div, one, bottom);
        let digits = graph.binary(Op::Add, three, from_base);
        let relative = graph.binary(Op::Mul, digits, epsilon);
        let leeway = graph.binary(Op::Mul, relative, size);
        let is_near = graph.compare(gap, Relation::AtMost, leeway);
        Ok(Term::plain(graph.select(is_near, whole, quotient), kind, call.span))
    }
}
