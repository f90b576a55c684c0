//! The curves. A new one is one entry here. Division in a curve truncates.

use super::functions::{BuiltIn, Call};
use super::scope::{Built, Scope};
use super::term::Term;
use crate::model::{NodeId, Op, Question};
use crate::number::{Relation, Rounding};

const DEFAULT_MAX_BASE: i128 = 40;

pub static CURVES: [BuiltIn; 14] = [
    BuiltIn {
        name: "bonus_value",
        parameters: "x bonus double?",
        build: |scope, call| {
            let (numbers, double): (Built<[Term; 2]>, Built<bool>) =
                (scope.numbers(call, []), scope.flag(call, 2));
            let [x, bonus]: [Term; 2] = numbers?;
            let scaled: Term = scope.with_whole(&x, Op::Mul, if double? { 2 } else { 1 });
            Ok(scope.combine(Op::Add, &scaled, &bonus))
        },
    },
    BuiltIn {
        name: "div2",
        parameters: "x bonus?",
        build: |scope, call| {
            let [x, bonus]: [Term; 2] = scope.numbers(call, [0])?;
            let half: Term = scope.half(&x);
            Ok(scope.combine(Op::Add, &half, &bonus))
        },
    },
    BuiltIn {
        name: "div_step",
        parameters: "x divisor",
        build: |scope, call| {
            scope
                .numbers(call, [])
                .map(|[x, divisor]| scope.rounded_quotient(&x, &divisor, Rounding::Trunc))
        },
    },
    BuiltIn {
        name: "half_more",
        parameters: "x",
        build: |scope, call| {
            let [x]: [Term; 1] = scope.numbers(call, [])?;
            let half: Term = scope.half(&x);
            Ok(scope.combine(Op::Add, &x, &half))
        },
    },
    BuiltIn {
        name: "multiply_by",
        parameters: "x multiplier",
        build: |scope, call| {
            scope.numbers(call, []).map(|[x, multiplier]| scope.combine(Op::Mul, &x, &multiplier))
        },
    },
    BuiltIn {
        name: "one_plus_div2",
        parameters: "x",
        build: |scope, call| {
            let after_first: Term =
                scope.numbers(call, []).map(|[x]| scope.with_whole(&x, Op::Sub, 1))?;
            let half: Term = scope.half(&after_first);
            Ok(scope.with_whole(&half, Op::Add, 1))
        },
    },
    BuiltIn {
        name: "start_plus_div_step",
        parameters: "x divisor start? delay_start?",
        build: |scope, call| {
            let (numbers, is_delayed): (Built<[Term; 3]>, Built<bool>) =
                (scope.numbers(call, [0]), scope.flag(call, 3));
            let [x, divisor, start]: [Term; 3] = numbers?;
            let rank: Term = scope.one_plus_steps(&x, &divisor, &start, 1);
            let zero: Term = scope.whole(0, call.span);
            Ok(if is_delayed? { scope.unless_below(&x, &start, &zero, &rank) } else { rank })
        },
    },
    BuiltIn {
        name: "start_plus_double_div_step",
        parameters: "x divisor start?",
        build: |scope, call| {
            scope
                .numbers(call, [0])
                .map(|[x, divisor, start]| scope.one_plus_steps(&x, &divisor, &start, 2))
        },
    },
    BuiltIn {
        name: "linear",
        parameters: "x a b start? max_base? before_start? min? max?",
        build: linear,
    },
    BuiltIn { name: "custom", parameters: "x table", build: |scope, call| scope.custom(call) },
    BuiltIn {
        name: "thresholds",
        parameters: "x table below?",
        build: |scope, call| scope.thresholds(call),
    },
    BuiltIn {
        name: "grid",
        parameters: "row column table below?",
        build: |scope, call| scope.grid(call),
    },
    BuiltIn { name: "lookup", parameters: "i table", build: |scope, call| scope.lookup(call) },
    BuiltIn {
        name: "interpolate",
        parameters: "x table",
        build: |scope, call| scope.interpolate(call),
    },
];

fn linear(scope: &mut Scope<'_>, call: &Call<'_>) -> Built<Term> {
    let numbers: Built<[Term; 6]> = scope.numbers(call, [1, DEFAULT_MAX_BASE, 0]);
    let [min, max]: [Built<Option<Term>>; 2] =
        [6, 7].map(|position| call.given(position).map(|bound| scope.number(bound)).transpose());
    let [x, a, b, start, max_base, before_start]: [Term; 6] = numbers?;
    let capped: Term = scope.combine(Op::Min, &x, &max_base);
    let scaled: Term = scope.combine(Op::Mul, &a, &capped);
    let line: Term = scope.combine(Op::Add, &scaled, &b);
    let whole: Term = scope.rounded(&line, Rounding::Trunc);
    let held: Term = scope.clamped(&whole, min?.as_ref(), max?.as_ref())?;
    if call.given(4).is_none() {
        scope.check(x.span, x.node, Question::StaysBelow(DEFAULT_MAX_BASE));
    }
    Ok(scope.unless_below(&x, &start, &before_start, &held))
}

impl Scope<'_> {
    fn with_whole(&mut self, x: &Term, op: Op, value: i128) -> Term {
        let value: Term = self.whole(value, x.span);
        self.combine(op, x, &value)
    }

    fn half(&mut self, x: &Term) -> Term {
        let exact: Term = self.with_whole(x, Op::Div, 2);
        self.rounded(&exact, Rounding::Trunc)
    }

    /// `1 + size × max((x − start) / divisor, 0)`.
    fn one_plus_steps(&mut self, x: &Term, divisor: &Term, start: &Term, size: i128) -> Term {
        let distance: Term = self.combine(Op::Sub, x, start);
        let steps: Term = self.rounded_quotient(&distance, divisor, Rounding::Trunc);
        let taken: Term = self.with_whole(&steps, Op::Max, 0);
        let gained: Term = self.with_whole(&taken, Op::Mul, size);
        self.with_whole(&gained, Op::Add, 1)
    }

    fn unless_below(&mut self, x: &Term, start: &Term, below: &Term, otherwise: &Term) -> Term {
        let is_below: NodeId = self.graph.compare(x.node, Relation::Less, start.node);
        Term::plain(
            self.graph.select(is_below, below.node, otherwise.node),
            below.kind.max(otherwise.kind),
            x.span,
        )
    }
}
