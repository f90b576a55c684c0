//! The built-in functions, and how a built-in is called.

use super::call::{BuiltIn, Call, function};
use super::folds::EXTREMES;
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::arguments::bind;
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Expected, Shape, Term};
use crate::model::{Kind, Math, Op};
use crate::number::{Relation, Rounding, Value};
use crate::syntax::{Argument, ExprKind, Name, spans_of};

pub static FUNCTIONS: [BuiltIn; 19] = [
    function("div_floor", "a b", |cx, call| {
        cx.wholes(call).map(|[a, b]| cx.rounded_quotient(&a, &b, Rounding::Floor))
    }),
    function("div_ceil", "a b", |cx, call| {
        cx.wholes(call).map(|[a, b]| cx.rounded_quotient(&a, &b, Rounding::Ceil))
    }),
    function("mod_floor", "a b", |cx, call| {
        cx.wholes(call).map(|[a, b]| cx.divide(Op::Rem(Rounding::Floor), &a, &b))
    }),
    function("isqrt", "x", |cx, call| cx.wholes(call).map(|[x]| cx.mapped(Op::Isqrt, &x))),
    function("ratio", "a b", |cx, call| {
        let quotient =
            cx.magnified(call, "mixed with a fraction").map(|[a, b]| cx.divide(Op::Div, &a, &b))?;
        Ok(Term { kind: quotient.kind.max(Kind::Fraction), ..quotient })
    }),
    function("float", "x", |cx, call| {
        let kind = cx.graph.widened(Kind::F64);
        cx.magnified(call, "made a float")
            .map(|[x]| Term::plain(cx.graph.convert(x.node, kind), kind, x.span))
    }),
    function("int", "x", |cx, call| cx.int(call)),
    function("abs", "x", |cx, call| {
        cx.numbers(call, []).map(|[x]| Term { dropped: x.dropped, ..cx.mapped(Op::Abs, &x) })
    }),
    function("sign", "x", |cx, call| cx.numbers(call, []).map(|[x]| cx.sign(&x))),
    function("min", "…", |cx, call| cx.extreme(call, &Op::Min)),
    function("max", "…", |cx, call| cx.extreme(call, &Op::Max)),
    function("clamp", "x lo hi", |cx, call| {
        let [x, lo, hi] = cx.numbers(call, [])?;
        cx.clamped(&x, Some(&lo), Some(&hi))
    }),
    function("sqrt", "x", |cx, call| cx.math(call, Math::Sqrt)),
    function("cbrt", "x", |cx, call| cx.math(call, Math::Cbrt)),
    function("exp", "x", |cx, call| cx.math(call, Math::Exp)),
    function("ln", "x", |cx, call| cx.math(call, Math::Ln)),
    function("log2", "x", |cx, call| cx.math(call, Math::Log2)),
    function("log10", "x", |cx, call| cx.math(call, Math::Log10)),
    function("Some", "x", |cx, call| cx.some(call.required(0)?, call.expected, call.span)),
];

impl Context<'_> {
    pub fn call_built_in(
        &mut self,
        function: &BuiltIn,
        name: &Name,
        arguments: &[Argument],
        expected: Expected,
        span: Span,
    ) -> Built<Term> {
        let goes_over = arguments.first().is_some_and(|first| {
            matches!(first.value.kind, ExprKind::Over(..) | ExprKind::Each(..))
        });
        let function = EXTREMES
            .iter()
            .find(|over| goes_over && over.name == function.name)
            .unwrap_or(function);
        let required = function.parameters.split(' ').filter(|slot| !slot.ends_with('?')).count();
        if arguments.len() > required.max(2) {
            self.check_thousands(arguments);
        }
        if function.name == "log" && arguments.len() == 1 {
            return self.unknown(
                name,
                self.names().unknown_function(name, &spans_of(arguments), self.source),
            );
        }
        self.refuse_places(function, name, arguments)?;
        let arguments = if function.parameters != "…" {
            let slots = function
                .parameters
                .split(' ')
                .map(|slot| (slot.trim_end_matches('?'), !slot.ends_with('?')))
                .collect::<Vec<_>>();
            self.report(bind(name, &slots, arguments, span))?
        } else if arguments.len() < 2 || arguments.iter().any(|argument| argument.name.is_some()) {
            let message = format!("`{}` takes two or more values, without names", name.text);
            return self.fail(Diagnostic::error(span, message));
        } else {
            arguments.iter().map(|argument| Some(&argument.value)).collect()
        };
        (function.build)(
            self,
            &Call {
                name: function.name,
                is_as_named: *name.text == *function.name,
                span,
                expected,
                arguments,
            },
        )
    }

    /// The first `N` arguments. The last of them have these `defaults`.
    pub fn numbers<const N: usize, const D: usize>(
        &mut self,
        call: &Call<'_>,
        defaults: [i128; D],
    ) -> Built<[Term; N]> {
        let terms: [Built<Term>; N] = std::array::from_fn(|position| match call.given(position) {
            Some(expr) => self.number(expr),
            None => Ok(self.whole(
                *(position + D).checked_sub(N).and_then(|at| defaults.get(at)).ok_or(Reported)?,
                call.span,
            )),
        });
        terms.into_iter().collect::<Built<Vec<Term>>>()?.try_into().map_err(|_| Reported)
    }

    /// The first `N` arguments, of a function that would magnify a dropped fraction.
    pub fn magnified<const N: usize>(
        &mut self,
        call: &Call<'_>,
        use_made: &str,
    ) -> Built<[Term; N]> {
        let terms = self.numbers(call, [])?;
        terms.iter().for_each(|term| self.magnify(term.dropped, use_made));
        Ok(terms)
    }

    pub fn wholes<const N: usize>(&mut self, call: &Call<'_>) -> Built<[Term; N]> {
        let terms = self.numbers(call, [])?;
        for term in &terms {
            self.as_whole(term.clone(), &format!("an argument of `{}`", call.name))?;
        }
        Ok(terms)
    }

    /// A constant `true` or `false` argument, false unless it is given.
    pub fn flag(&mut self, call: &Call<'_>, position: usize) -> Built<bool> {
        let Some(expr) = call.given(position) else { return Ok(false) };
        let flag = Term::plain(self.condition(expr)?, Kind::Bool, expr.span);
        Ok(self.constant(&flag, &format!("this flag of `{}`", call.name))? == Value::Bool(true))
    }

    fn mapped(&mut self, op: Op, x: &Term) -> Term {
        Term::plain(self.graph.unary(op, x.node), x.kind, x.span)
    }

    fn int(&mut self, call: &Call<'_>) -> Built<Term> {
        let x = self.term(call.required(0)?)?;
        let node = if x.kind == Kind::Bool {
            let (one, zero) = (self.graph.whole(1), self.graph.whole(0));
            self.graph.select(x.node, one, zero)
        } else {
            let x = self.as_number(x)?;
            self.check_logarithms(&x);
            if !call.is_as_named {
                self.check_spreadsheet_int(&x, call.span);
            }
            self.graph.truncated(x.node)
        };
        Ok(Term::plain(node, Kind::Whole, call.span))
    }

    /// A float zero or NaN is its own sign.
    fn sign(&mut self, x: &Term) -> Term {
        let [minus, zero, plus] = [-1, 0, 1].map(|sign| self.graph.whole(sign));
        let (neither, kind) =
            if x.kind.is_float() { (x.node, x.kind) } else { (zero, Kind::Whole) };
        let is_negative = self.graph.compare(x.node, Relation::Less, zero);
        let is_positive = self.graph.compare(x.node, Relation::Greater, zero);
        let not_positive = self.graph.select(is_negative, minus, neither);
        Term::plain(self.graph.select(is_positive, plus, not_positive), kind, x.span)
    }

    fn extreme(&mut self, call: &Call<'_>, op: &Op) -> Built<Term> {
        let values =
            call.arguments.iter().flatten().map(|expr| self.number(expr)).collect::<Vec<_>>();
        let (nodes, result) = self.alternatives(values)?;
        let node = nodes.into_iter().reduce(|a, b| self.graph.binary(op.clone(), a, b));
        Ok(Term { node: node.ok_or(Reported)?, ..result })
    }

    pub fn clamped(&mut self, x: &Term, lo: Option<&Term>, hi: Option<&Term>) -> Built<Term> {
        let span = lo.zip(hi).map_or(x.span, |(lo, hi)| Span {
            first: lo.span.first.min(hi.span.first),
            last: lo.span.last.max(hi.span.last),
        });
        let kind = lo.into_iter().chain(hi).map(|bound| bound.kind).fold(x.kind, Kind::max);
        let [lo, hi] = self.uncrossed([lo, hi].map(|bound| bound.map(|bound| bound.node)), span)?;
        let clamped = Term::plain(self.graph.clamp(x.node, lo, hi), kind, x.span);
        Ok(self.mixed(Term { dropped: x.dropped, ..clamped }))
    }

    fn math(&mut self, call: &Call<'_>, function: Math) -> Built<Term> {
        let [x] = self.magnified(call, &format!("given to `{}`", call.name))?;
        self.inexact_function(call.span, &format!("`{}`", call.name));
        let kind = self.graph.widened(if x.kind.is_float() { x.kind } else { Kind::F64 });
        let float = Term::plain(self.graph.convert(x.node, kind), kind, x.span);
        let is_logarithm = matches!(function, Math::Ln | Math::Log2 | Math::Log10);
        let shape = if is_logarithm { Shape::Logarithm(x.span) } else { Shape::Plain };
        Ok(Term { shape, ..self.mapped(Op::Math(function), &float) })
    }
}
