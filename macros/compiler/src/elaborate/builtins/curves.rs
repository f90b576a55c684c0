//! The curves. A new one is one entry here. Division in a curve truncates.

use super::call::{BuiltIn, Call};
use crate::elaborate::context::{Built, Context};
use crate::kinds::Term;
use crate::model::{Op, Question};
use crate::number::{Relation, Rounding};

const DEFAULT_MAX_BASE: i128 = 40;

pub static CURVES: [BuiltIn; 14] = [
    BuiltIn {
        name: "bonus_value",
        parameters: "x bonus double?",
        build: |cx, call| {
            let numbers = cx.numbers(call, []);
            let double = cx.flag(call, 2);
            let [x, bonus] = numbers?;
            let scaled = cx.with_whole(&x, Op::Mul, if double? { 2 } else { 1 });
            Ok(cx.combine(Op::Add, &scaled, &bonus))
        },
    },
    BuiltIn {
        name: "div2",
        parameters: "x bonus?",
        build: |cx, call| {
            let [x, bonus] = cx.numbers(call, [0])?;
            let half = cx.half(&x);
            Ok(cx.combine(Op::Add, &half, &bonus))
        },
    },
    BuiltIn {
        name: "div_step",
        parameters: "x divisor",
        build: |cx, call| {
            cx.numbers(call, [])
                .map(|[x, divisor]| cx.rounded_quotient(&x, &divisor, Rounding::Trunc))
        },
    },
    BuiltIn {
        name: "half_more",
        parameters: "x",
        build: |cx, call| {
            let [x] = cx.numbers(call, [])?;
            let half = cx.half(&x);
            Ok(cx.combine(Op::Add, &x, &half))
        },
    },
    BuiltIn {
        name: "multiply_by",
        parameters: "x multiplier",
        build: |cx, call| {
            cx.numbers(call, []).map(|[x, multiplier]| cx.combine(Op::Mul, &x, &multiplier))
        },
    },
    BuiltIn {
        name: "one_plus_div2",
        parameters: "x",
        build: |cx, call| {
            let after_first = cx.numbers(call, []).map(|[x]| cx.with_whole(&x, Op::Sub, 1))?;
            let half = cx.half(&after_first);
            Ok(cx.with_whole(&half, Op::Add, 1))
        },
    },
    BuiltIn {
        name: "start_plus_div_step",
        parameters: "x divisor start? delay_start?",
        build: |cx, call| {
            let numbers = cx.numbers(call, [0]);
            let is_delayed = cx.flag(call, 3);
            let [x, divisor, start] = numbers?;
            let rank = cx.one_plus_steps(&x, &divisor, &start, 1);
            let zero = cx.whole(0, call.span);
            Ok(if is_delayed? { cx.unless_below(&x, &start, &zero, &rank) } else { rank })
        },
    },
    BuiltIn {
        name: "start_plus_double_div_step",
        parameters: "x divisor start?",
        build: |cx, call| {
            cx.numbers(call, [0])
                .map(|[x, divisor, start]| cx.one_plus_steps(&x, &divisor, &start, 2))
        },
    },
    BuiltIn {
        name: "linear",
        parameters: "x a b start? max_base? before_start? min? max?",
        build: linear,
    },
    BuiltIn { name: "custom", parameters: "x table", build: |cx, call| cx.custom(call) },
    BuiltIn {
        name: "thresholds",
        parameters: "x table below?",
        build: |cx, call| cx.thresholds(call),
    },
    BuiltIn {
        name: "grid",
        parameters: "row column table below?",
        build: |cx, call| cx.grid(call),
    },
    BuiltIn { name: "lookup", parameters: "i table", build: |cx, call| cx.lookup(call) },
    BuiltIn { name: "interpolate", parameters: "x table", build: |cx, call| cx.interpolate(call) },
];

fn linear(cx: &mut Context<'_>, call: &Call<'_>) -> Built<Term> {
    let numbers = cx.numbers(call, [1, DEFAULT_MAX_BASE, 0]);
    let [min, max] =
        [6, 7].map(|position| call.given(position).map(|bound| cx.number(bound)).transpose());
    let [x, a, b, start, max_base, before_start] = numbers?;
    let capped = cx.combine(Op::Min, &x, &max_base);
    let scaled = cx.combine(Op::Mul, &a, &capped);
    let line = cx.combine(Op::Add, &scaled, &b);
    let whole = cx.rounded(&line, Rounding::Trunc);
    let clamped = cx.clamped(&whole, min?.as_ref(), max?.as_ref())?;
    if call.given(4).is_none() {
        cx.check(x.span, x.node, Question::StaysBelow(DEFAULT_MAX_BASE));
    }
    Ok(cx.unless_below(&x, &start, &before_start, &clamped))
}

impl Context<'_> {
    fn with_whole(&mut self, x: &Term, op: Op, value: i128) -> Term {
        let value = self.whole(value, x.span);
        self.combine(op, x, &value)
    }

    fn half(&mut self, x: &Term) -> Term {
        let exact = self.with_whole(x, Op::Div, 2);
        self.rounded(&exact, Rounding::Trunc)
    }

    /// `1 + size × max((x − start) / divisor, 0)`.
    fn one_plus_steps(&mut self, x: &Term, divisor: &Term, start: &Term, size: i128) -> Term {
        let distance = self.combine(Op::Sub, x, start);
        let steps = self.rounded_quotient(&distance, divisor, Rounding::Trunc);
        let taken = self.with_whole(&steps, Op::Max, 0);
        let gained = self.with_whole(&taken, Op::Mul, size);
        self.with_whole(&gained, Op::Add, 1)
    }

    fn unless_below(&mut self, x: &Term, start: &Term, below: &Term, otherwise: &Term) -> Term {
        let is_below = self.graph.compare(x.node, Relation::Less, start.node);
        Term::plain(
            self.graph.select(is_below, below.node, otherwise.node),
            below.kind.max(otherwise.kind),
            x.span,
        )
    }
}
