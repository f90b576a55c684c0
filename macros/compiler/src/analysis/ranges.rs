//! Computes the range of each node from those of its operands.

use index_vec::IndexVec;

use super::Analysis;
use crate::budget::{STEPS_PER_NODE, steps_for_bits};
use crate::limits::COMPILE_TIME_STEPS;
use crate::model::{
    Access, Def, DiceForm, Evaluator, Fold, Foreign, Form, IntType, Kind, MILLION, Math, Member,
    Node, NodeId, Op, Program, Scalar, apply,
};
use crate::number::{
    End, FloatRange, Int, Interval, Precision, Range, Ratio, Relation, Rounding, Value,
};

pub struct Facts {
    pub ranges: IndexVec<NodeId, Range>,
    /// Whether the node rests on something with an error, so that its range is only its type's.
    pub doubtful: IndexVec<NodeId, bool>,
}

pub fn of_def(program: &Program, analysis: &Analysis, def: &Def) -> Facts {
    let mut facts = Facts { ranges: IndexVec::new(), doubtful: IndexVec::new() };
    let mut reads_input = IndexVec::<NodeId, bool>::new();
    let mut varies_in_loop = None;
    let mut evaluator = Evaluator::new(program, COMPILE_TIME_STEPS / 4);
    for (id, node) in def.graph.nodes().iter_enumerated() {
        let from_outside = input_range(program, analysis, def, node);
        reads_input.push(
            from_outside.is_some() || node.operands.iter().any(|&operand| reads_input[operand]),
        );
        let is_missing = matches!(from_outside, Some((None, _)));
        facts
            .doubtful
            .push(is_missing || node.operands.iter().any(|&operand| facts.doubtful[operand]));
        let is_constant_fold = matches!(node.op, Op::Fold(_))
            && !reads_input[id]
            && !varies_in_loop.get_or_insert_with(|| def.graph.varies_in_loop())[id];
        let range = match from_outside {
            _ if program.budget.is_spent() => {
                facts.doubtful[id] = true;
                Range::Opaque
            }
            Some(_) if let Some(held) = held_value(program, node) => facts.ranges[held].clone(),
            Some(_) if let Some(totals) = totals(program, node, &facts.ranges) => totals,
            Some((known, of_type)) => known.unwrap_or(of_type),
            None if is_constant_fold && let Ok(value) = evaluator.evaluate(&def.graph, id, &[]) => {
                Range::of(&value)
            }
            None if analysis.knows_folds
                && let Some(range) = of_float_fold(node, &facts.ranges) =>
            {
                range
            }
            None => of_node(def, node, &facts.ranges),
        };
        program.budget.spend(STEPS_PER_NODE * steps_for_bits(range.bits()));
        facts.ranges.push(range);
    }
    facts
}

/// The operand whose range an `Option` takes on, or gives up.
fn held_value(program: &Program, node: &Node) -> Option<NodeId> {
    let Op::Foreign(id) = node.op else { return None };
    let wraps = matches!(program.foreigns[id].form, Form::Access(Access::Wrap | Access::Unwrap));
    node.operands.last().copied().filter(|_| wraps)
}

/// The range of a roll, from its last two operands.
fn totals(program: &Program, node: &Node, ranges: &IndexVec<NodeId, Range>) -> Option<Range> {
    let (Op::Foreign(id), &[.., least, most]) = (&node.op, node.operands.as_slice()) else {
        return None;
    };
    let (least, most) = (ranges[least].exact()?.lo.clone(), ranges[most].exact()?.hi.clone());
    let rolls =
        matches!(program.foreigns[*id].form, Form::Dice(DiceForm::Draw(_) | DiceForm::Roll));
    rolls.then(|| Range::Exact(Interval::new(least.min(most.clone()), most)))
}

/// For a value from outside the graph: its range unless that is lost, and its type's.
fn input_range(
    program: &Program,
    analysis: &Analysis,
    def: &Def,
    node: &Node,
) -> Option<(Option<Range>, Range)> {
    let of_def = |id| (analysis.result(id).cloned(), program.defs[id].result.range());
    Some(match node.op {
        Op::Parameter(index) => match def.parameters[index].result_of {
            Some(id) => of_def(id),
            None => (Some(def.parameters[index].ty.range()), Range::Opaque),
        },
        Op::Call(id) | Op::Member(Member::Stat(id)) => of_def(id),
        Op::Member(member) => (Some(program.member_type(member).range()), Range::Opaque),
        Op::Foreign(id) => {
            let Foreign { range, fixed_range, result, .. } = &program.foreigns[id];
            (
                fixed_range
                    .as_ref()
                    .filter(|_| analysis.fixes_tunables)
                    .or(range.as_ref())
                    .cloned(),
                result.range(),
            )
        }
        _ => return None,
    })
}

/// Only infinities of both signs make a sum NaN, and only zero and infinity a product.
fn of_float_fold(node: &Node, ranges: &IndexVec<NodeId, Range>) -> Option<Range> {
    let (Op::Fold(fold), &[_, term]) = (&node.op, node.operands.as_slice()) else { return None };
    let Range::Float(FloatRange { lo, hi, nan: false }) = ranges[term] else { return None };
    let (lo, hi) = match fold {
        _ if node.kind == Kind::CUSTOM => return None,
        Fold::Sum if lo >= 0.0 => (0.0, f64::INFINITY),
        Fold::Sum if hi <= 0.0 => (f64::NEG_INFINITY, 0.0),
        Fold::Product if lo >= 1.0 => (1.0, f64::INFINITY),
        Fold::Product if lo >= 0.0 && hi <= 1.0 => (0.0, 1.0),
        _ => return None,
    };
    Some(Range::Float(FloatRange { lo, hi, nan: false }))
}

fn of_node(def: &Def, node: &Node, ranges: &IndexVec<NodeId, Range>) -> Range {
    let operands = node.operands.iter().map(|&operand| &ranges[operand]).collect::<Vec<_>>();
    let count_of =
        |counter| &ranges[def.graph[counter].operands.first().copied().unwrap_or(counter)];
    match (&node.op, operands.as_slice()) {
        (Op::Const(value), _) => Range::of(value),
        (Op::Element(scalar), _) => scalar.range(),
        (Op::Map(_) | Op::Lend(_), _) => Range::Opaque,
        (Op::Pick, [counter, ..]) => Range::clone(counter),
        (Op::Not, [a]) => Range::of_truth(a.truth().map(|truth| !truth)),
        (Op::Select, [condition, a, b]) => match condition.truth() {
            Some(holds) => Range::clone(if holds { a } else { b }),
            None => a.union(b),
        },
        (Op::Compare(relation), [Range::Exact(a), Range::Exact(b)]) => {
            Range::of_truth(a.decides(*relation, b))
        }
        (Op::Compare(relation), [Range::Float(a), Range::Float(b)]) => {
            Range::of_truth(a.decides(*relation, *b))
        }
        (Op::Rank(keys), [x]) => rank(keys, x),
        (Op::Lookup(values), [Range::Exact(index)]) => lookup(values, index),
        (Op::Switch, [_, first, rest @ ..]) => {
            rest.iter().fold(Range::clone(first), |all, next| all.union(next))
        }
        (Op::Fold(Fold::Min | Fold::Max | Fold::Last), [_, term]) => Range::clone(term),
        (Op::Counter(_), []) => Scalar::Int(IntType::U32).range(),
        (Op::Fold(fold), [_, Range::Exact(term)])
            if let Range::Exact(count) = count_of(node.operands[0]) =>
        {
            Range::Exact(match fold {
                Fold::Sum => term.mul(count),
                Fold::Product if term.may_be_negative() => {
                    let sizes = term.abs().pow(count);
                    sizes.union(&sizes.neg())
                }
                _ => term.pow(count),
            })
        }
        (Op::Fold(_), [_, Range::Float(term)]) if term.lo >= 0.0 => {
            Range::Float(FloatRange { lo: 0.0, ..FloatRange::ALL })
        }
        _ => match node.kind {
            Kind::CUSTOM => Range::Float(FloatRange::ALL),
            Kind::Float(precision) => {
                Range::Float(float(&node.op, precision, &operands).unwrap_or(FloatRange::ALL))
            }
            _ => {
                let interval = exact(def, node, &operands).unwrap_or(Interval::ALL);
                Range::Exact(if node.kind == Kind::Whole { interval.wholes() } else { interval })
            }
        },
    }
}

fn exact(def: &Def, node: &Node, operands: &[&Range]) -> Option<Interval> {
    if let [Range::Float(float)] = operands {
        return from_float(&node.op, *float);
    }
    let intervals: Vec<&Interval> =
        operands.iter().map(|operand| operand.exact()).collect::<Option<_>>()?;
    if intervals.iter().all(|interval| interval.as_point().is_some()) && node.op != Op::Pow {
        let points = intervals
            .iter()
            .filter_map(|interval| interval.as_point().cloned().map(Value::Exact))
            .collect::<Vec<_>>();
        if let Some(Value::Exact(value)) =
            apply(&node.op, node.kind, &points.iter().collect::<Vec<_>>())
        {
            return Some(Interval::point(value));
        }
    }
    let is_whole = |position| def.graph[node.operands[position]].kind == Kind::Whole;
    Some(match (&node.op, intervals.as_slice()) {
        (Op::Neg, [a]) => a.neg(),
        (Op::Abs, [a]) => a.abs(),
        (Op::Isqrt, [a]) => a
            .max(&Interval::point(Ratio::ZERO))
            .map_rising(|end| end.round(Rounding::Floor).isqrt().into()),
        (Op::Iroot, [a, degree]) => {
            let least = degree.lo.finite()?.numerator().max(&Int::ONE).clone();
            let size = a.abs().map_rising(|end| end.round(Rounding::Floor).iroot(&least).into());
            match degree.as_point() {
                _ if a.may_be_negative() => {
                    size.union(&size.neg()).union(&Interval::point(Ratio::ZERO))
                }
                Some(_) => size,
                None => size.union(&Interval::point(Ratio::whole((!a.contains_zero()).into()))),
            }
        }
        (Op::Ilog, [a, base]) => {
            let least = base.lo.finite()?.numerator().max(&Int::Small(2)).clone();
            let counts = a
                .max(&Interval::point(Ratio::ONE))
                .map_rising(|end| end.round(Rounding::Floor).ilog(&least).into());
            if base.as_point().is_some() {
                counts
            } else {
                counts.union(&Interval::point(Ratio::ZERO))
            }
        }
        (Op::Round(rounding), [a]) => rounded(a, *rounding),
        (Op::Counter(_), [count]) => count
            .add(&Interval::point(-&Ratio::ONE))
            .max(&Interval::point(Ratio::ZERO))
            .union(&Interval::point(Ratio::ZERO)),
        (Op::Add, [a, b]) => a.add(b),
        (Op::Sub, [a, b]) => a.add(&b.neg()),
        (Op::Mul, [a, _]) if node.operands[0] == node.operands[1] => a.abs().mul(&a.abs()),
        (Op::Mul, [a, b]) => a.mul(b),
        (Op::Div, [a, b]) => a.mul(&b.reciprocal(is_whole(1))),
        (Op::Rem(rounding), [a, b]) => remainder(a, b, *rounding, node.kind == Kind::Whole),
        (Op::Pow, [a, b]) if node.kind == Kind::Whole => {
            a.pow(&b.max(&Interval::point(Ratio::ZERO)))
        }
        (Op::Pow, [a, b]) => a.pow(b),
        (Op::Min, [a, b]) => a.min(b),
        (Op::Max, [a, b]) => a.max(b),
        (Op::Assume(relation), [a, b]) => {
            let narrowed = narrowed(a, *relation, b, is_whole(0));
            // An empty range is in a branch that is never taken, where any range will do.
            if narrowed.is_empty() { Interval::clone(a) } else { narrowed }
        }
        _ => return None,
    })
}

/// For a whole number, `< 5` is `<= 4`, which needs no hole.
pub fn narrowed(
    value: &Interval,
    relation: Relation,
    bound: &Interval,
    is_whole: bool,
) -> Interval {
    if !is_whole {
        return value.narrowed(relation, bound);
    }
    match relation {
        Relation::Less | Relation::Greater => {
            let side = Interval::ALL.narrowed(relation, bound).wholes();
            let within =
                if relation == Relation::Less { Relation::AtMost } else { Relation::AtLeast };
            value.narrowed(within, &side).wholes()
        }
        _ => value.narrowed(relation, bound).wholes(),
    }
}

fn rounded(a: &Interval, rounding: Rounding) -> Interval {
    let all = a.map_rising(|end| end.round(rounding).into());
    let keeps_sign = !a.contains_zero()
        && (rounding == Rounding::Ceil && !a.may_be_negative()
            || rounding == Rounding::Floor && !a.may_be_positive());
    if keeps_sign { all.narrowed(Relation::Unequal, &Interval::point(Ratio::ZERO)) } else { all }
}

fn remainder(a: &Interval, b: &Interval, rounding: Rounding, is_whole: bool) -> Interval {
    let zero = Interval::point(Ratio::ZERO);
    let step = Interval::point(Ratio::whole(-i128::from(is_whole)));
    let size = b.abs().add(&step).max(&zero).union(&zero);
    let signed = if rounding == Rounding::Floor { b } else { a };
    let side = |may_be| {
        if may_be { &size } else { &zero }
    };
    let all = side(signed.may_be_positive()).union(&side(signed.may_be_negative()).neg());
    if rounding == Rounding::Floor && (a.may_be_negative() || b.may_be_negative()) {
        return all;
    }
    let toward_zero = a.union(&zero);
    Interval::new(all.lo.max(toward_zero.lo), all.hi.min(toward_zero.hi))
}

fn from_float(op: &Op, float: FloatRange) -> Option<Interval> {
    let (scalar, unit, rounding) = match *op {
        Op::FloatToInt(int) => (Scalar::Int(int), Ratio::ONE, Rounding::Trunc),
        Op::FloatToDecimal(rounding) => (Scalar::Decimal, MILLION, rounding),
        _ => return None,
    };
    let [lo, hi] = scalar.limits()?.map(Interval::point);
    let clamped = float.to_exact().max(&lo).min(&hi);
    Some(clamped.map_rising(|end| &Ratio::from((end * &unit).round(rounding)) / &unit))
}

fn float(op: &Op, precision: Precision, operands: &[&Range]) -> Option<FloatRange> {
    let at = |values: &[f64]| {
        let values = values.iter().copied().map(Value::Float).collect::<Vec<_>>();
        match apply(op, Kind::Float(precision), &values.iter().collect::<Vec<_>>()) {
            Some(Value::Float(value)) => value,
            _ => f64::NAN,
        }
    };
    let from_zero = |nan| FloatRange { lo: 0.0, hi: f64::INFINITY, nan };
    Some(match (op, operands) {
        (Op::ToFloat, [Range::Exact(a)]) => FloatRange::nearest_to(a, precision),
        (Op::ToFloat | Op::Round(_), [Range::Float(a)]) => a.map_rising(|end| at(&[end])),
        (Op::WholePower, [Range::Float(power), ..]) => *power,
        (Op::Neg, [Range::Float(a)]) => a.neg(),
        (Op::Abs, [Range::Float(a)]) => a.abs(),
        (Op::Math(Math::Sqrt), [Range::Float(a)]) => {
            FloatRange { nan: a.nan || a.lo < 0.0, ..a.map_rising(|end| at(&[end.max(0.0)])) }
        }
        // The other functions are not correctly rounded, so they are not known never to fall.
        (Op::Math(Math::Exp), [Range::Float(a)]) => from_zero(a.nan),
        (Op::Pow, [Range::Float(a), Range::Float(b)]) if a.lo > 0.0 => from_zero(a.nan || b.nan),
        (Op::Min, [Range::Float(a), Range::Float(b)]) => a.min(*b),
        (Op::Max, [Range::Float(a), Range::Float(b)]) => a.max(*b),
        (Op::Div, [_, Range::Float(b)]) if b.contains_zero() => return None,
        (Op::Add | Op::Sub | Op::Mul | Op::Div, [Range::Float(a), Range::Float(b)]) => {
            a.corners(*b, |a, b| at(&[a, b]))
        }
        _ => return None,
    })
}

fn rank(keys: &[Value], x: &Range) -> Range {
    let reached = |value| {
        Ratio::whole(
            keys.partition_point(|key| key.order(&value).is_some_and(|order| order.is_le()))
                as i128,
        )
    };
    let at = |end: &End| -> Ratio {
        match end {
            End::Lowest => Ratio::ZERO,
            End::At(value) => reached(Value::Exact(value.clone())),
            End::Highest => Ratio::whole(keys.len() as i128),
        }
    };
    Range::Exact(match x {
        Range::Exact(x) => Interval::between(at(&x.lo), at(&x.hi)),
        Range::Float(x) => Interval::between(
            if x.nan { Ratio::ZERO } else { reached(Value::Float(x.lo)) },
            reached(Value::Float(x.hi)),
        ),
        Range::Opaque => Interval::between(at(&End::Lowest), at(&End::Highest)),
    })
}

fn lookup(values: &[Value], index: &Interval) -> Range {
    let position = |end: &End| end.finite()?.numerator().to_usize();
    let first = position(&index.lo).unwrap_or(0);
    let last = position(&index.hi).unwrap_or(usize::MAX);
    let reached = values
        .get(first..=last.min(values.len() - 1))
        .filter(|part| !part.is_empty())
        .unwrap_or(values);
    let exacts = || reached.iter().filter_map(Value::exact);
    match (exacts().min(), exacts().max()) {
        (Some(lo), Some(hi)) if lo == hi => Range::Exact(Interval::point(lo.clone())),
        (Some(lo), Some(hi)) if exacts().any(Ratio::is_zero) => {
            Range::Exact(Interval::between(lo.clone(), hi.clone()))
        }
        (Some(lo), Some(hi)) => Range::Exact(
            Interval::between(lo.clone(), hi.clone())
                .narrowed(Relation::Unequal, &Interval::point(Ratio::ZERO)),
        ),
        _ => reached
            .iter()
            .map(Range::of)
            .reduce(|all, next| all.union(&next))
            .unwrap_or(Range::Opaque),
    }
}
