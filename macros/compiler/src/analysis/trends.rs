//! Proves which way a rule's result goes as one parameter grows, so that queries can bisect.
//!
//! A node's range, and so its trend, only holds for the inputs that reach it. That is enough: a
//! choice compares its arms by their ranges wherever its condition changes.

use std::cmp::Ordering;
use std::collections::HashMap;

use index_vec::IndexVec;

use super::Analysis;
use crate::diagnostic::Diagnostic;
use crate::model::{Def, DefId, Fold, Kind, MILLION, Math, Node, NodeId, Op, Program, Role};
use crate::number::{End, Interval, Range, Ratio, Relation, Value};
use crate::syntax::PromisedTrend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trend {
    Flat,
    NeverFalls,
    NeverRises,
    Unknown,
}

impl Trend {
    fn flipped(self) -> Self {
        match self {
            Self::NeverFalls => Self::NeverRises,
            Self::NeverRises => Self::NeverFalls,
            other => other,
        }
    }

    fn with(self, other: Self) -> Self {
        match (self, other) {
            (Self::Flat, trend) | (trend, Self::Flat) => trend,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    /// The trend of a function with the trend `outer`, applied to something with this one.
    fn through(self, outer: Self) -> Self {
        match (self, outer) {
            (Self::Flat, _) | (_, Self::Flat) => Self::Flat,
            (_, Self::NeverFalls) => self,
            (_, Self::NeverRises) => self.flipped(),
            (_, Self::Unknown) => Self::Unknown,
        }
    }
}

/// The trend of each progression and free rule in each of its parameters.
pub type Trends = HashMap<DefId, Vec<Trend>>;

/// The trend in the first parameter, where the def promises one.
fn promised(def: &Def, proved: Option<Trend>) -> Result<Option<Trend>, Diagnostic> {
    let Some(PromisedTrend { span, is_rising }) = def.promised_trend else { return Ok(proved) };
    let trend = if is_rising { Trend::NeverFalls } else { Trend::NeverRises };
    if def.domain().is_none() {
        return Err(Diagnostic::error(
            span,
            "only a progression that can be searched takes this attribute",
        )
        .note("its first parameter needs two constant bounds"));
    }
    if proved == Some(trend.flipped()) {
        let way = if is_rising { "rises" } else { "falls" };
        return Err(Diagnostic::error(
            span,
            format!("`{}` never {way}, which is the opposite", def.name.text),
        )
        .help("remove this attribute"));
    }
    Ok(Some(trend))
}

pub fn of_rules(program: &Program, analysis: &Analysis, errors: &mut Vec<Diagnostic>) -> Trends {
    let mut trends = Trends::new();
    for &id in &program.order {
        let def = &program.defs[id];
        let is_free = match def.role {
            Role::Progression(_) => true,
            Role::Rule(_) => !def.calls_extern,
            _ => false,
        };
        let (Some(ranges), Some(root)) = (analysis.ranges(id), def.root) else { continue };
        if !is_free && def.promised_trend.is_none() {
            continue;
        }
        let in_parameter = |parameter| {
            let mut walk =
                Walk { def, ranges, callees: &trends, parameter, trends: IndexVec::new() };
            for (id, node) in def.graph.nodes().iter_enumerated().take(root.index() + 1) {
                walk.trends.push(walk.node(id, node));
            }
            walk.trends[root]
        };
        let mut own = Vec::from_iter((0..def.parameters.len()).map(in_parameter));
        match promised(def, own.first().copied()) {
            Ok(first) => own.iter_mut().zip(first).for_each(|(own, first)| *own = first),
            Err(error) => errors.push(error),
        }
        trends.insert(id, own);
    }
    trends
}

struct Walk<'a> {
    def: &'a Def,
    ranges: &'a IndexVec<NodeId, Range>,
    callees: &'a Trends,
    parameter: usize,
    trends: IndexVec<NodeId, Trend>,
}

impl Walk<'_> {
    /// `None` if it may be NaN, which has no order.
    fn interval(&self, node: NodeId) -> Option<Interval> {
        match &self.ranges[node] {
            Range::Exact(interval) => Some(interval.clone()),
            Range::Float(float) if !float.nan => Some(float.to_exact()),
            _ => None,
        }
    }

    /// `NeverFalls` if it is never below `pivot`, and `NeverRises` if it is never above.
    fn side(&self, node: NodeId, pivot: Ratio) -> Trend {
        match (self.interval(node), End::At(pivot)) {
            (Some(interval), pivot) if interval.lo >= pivot => Trend::NeverFalls,
            (Some(interval), pivot) if interval.hi <= pivot => Trend::NeverRises,
            _ => Trend::Unknown,
        }
    }

    fn sign(&self, node: NodeId) -> Trend {
        self.side(node, Ratio::ZERO)
    }

    fn node(&self, id: NodeId, node: &Node) -> Trend {
        let of = |operand| self.trends[operand];
        if node.op == Op::Parameter(self.parameter) {
            return Trend::NeverFalls;
        }
        let is_fixed = self.ranges[id].exact().is_some_and(|range| range.as_point().is_some());
        if is_fixed
            || node.operands.iter().all(|&operand| of(operand) == Trend::Flat)
                && !matches!(node.op, Op::Fold(_))
        {
            return Trend::Flat;
        }
        let may_be_nan =
            |&node| self.def.graph[node].kind.is_float() && self.interval(node).is_none();
        if node.operands.iter().chain([&id]).any(may_be_nan) {
            return Trend::Unknown;
        }
        match (&node.op, node.operands.as_slice()) {
            (Op::Counter(_), _) => Trend::Flat,
            (Op::Add | Op::Min | Op::Max, &[a, b]) => of(a).with(of(b)),
            (Op::Sub | Op::Compare(Relation::Greater | Relation::AtLeast), &[a, b]) => {
                of(a).with(of(b).flipped())
            }
            (Op::Compare(Relation::Less | Relation::AtMost), &[a, b]) => {
                of(b).with(of(a).flipped())
            }
            (Op::Neg | Op::Not, &[a]) => of(a).flipped(),
            (Op::Abs, &[a]) => of(a).through(self.sign(a)),
            (
                Op::Round(_)
                | Op::Isqrt
                | Op::WholePower
                | Op::ToFloat
                | Op::FloatToInt(_)
                | Op::FloatToDecimal(_)
                | Op::Rank(_)
                | Op::Math(Math::Sqrt)
                | Op::Assume(_),
                &[a, ..],
            ) => of(a),
            (Op::Iroot | Op::Ilog, &[a, b]) if of(b) == Trend::Flat => of(a),
            (Op::Mul, &[a, b]) => of(a).through(self.sign(b)).with(of(b).through(self.sign(a))),
            (Op::Div, &[a, b]) if self.sign(b) != Trend::Unknown => {
                of(a).through(self.sign(b)).with(of(b).flipped().through(self.sign(a)))
            }
            (Op::Pow, &[base, exponent]) if self.is_ordered_power(node.kind, base, exponent) => {
                of(base)
                    .through(self.sign(exponent))
                    .with(of(exponent).through(self.side(base, Ratio::ONE)))
            }
            (Op::Select, &[condition, a, b]) => {
                of(a).with(of(b)).with(of(condition).through(self.jump(b, a)))
            }
            (Op::Lookup(values), &[index]) => of(index).through(order_of(values)),
            (Op::Fold(fold), &[counter, term])
                if *fold == Fold::Sum
                    || *fold == Fold::Product && self.sign(term) == Trend::NeverFalls =>
            {
                let neutral = if *fold == Fold::Sum { Ratio::ZERO } else { Ratio::ONE };
                of(self.def.graph[counter].operands[0])
                    .through(self.side(term, neutral))
                    .with(of(term))
            }
            (Op::Call(callee), [_, arguments @ ..])
                if let Some(outer) = self.callees.get(callee) =>
            {
                let parts = arguments
                    .iter()
                    .zip(outer)
                    .map(|(&argument, &outer)| of(argument).through(outer));
                parts.fold(Trend::Flat, Trend::with)
            }
            _ => Trend::Unknown,
        }
    }

    /// Which way a value goes when it leaves one arm for another.
    fn jump(&self, from: NodeId, to: NodeId) -> Trend {
        match self.interval(from).zip(self.interval(to)) {
            Some((from, to)) if from.hi <= to.lo => Trend::NeverFalls,
            Some((from, to)) if from.lo >= to.hi => Trend::NeverRises,
            _ => Trend::Unknown,
        }
    }

    /// A float power may be off by a last digit, so its steps must be far larger than that.
    fn is_ordered_power(&self, kind: Kind, base: NodeId, exponent: NodeId) -> bool {
        let is_whole = |node| matches!(&self.def.graph[node], Node { op: Op::ToFloat, operands, .. } if self.def.graph[operands[0]].kind == Kind::Whole);
        let is_at_least = |node, millionths| {
            self.side(node, &Ratio::whole(millionths) / &MILLION) == Trend::NeverFalls
        };
        let is_flat = |node| self.trends[node] == Trend::Flat;
        match kind {
            _ if !is_at_least(base, 0) => false,
            Kind::F64 if is_flat(base) => {
                is_at_least(base, 1_000_001) && is_whole(exponent) && is_at_least(exponent, 0)
            }
            Kind::F64 => {
                let is_small = self.side(base, Ratio::whole(1 << 32)) == Trend::NeverRises;
                is_flat(exponent) && is_at_least(exponent, 10_000) && is_whole(base) && is_small
            }
            kind => kind.is_exact(),
        }
    }
}

fn order_of(values: &[Value]) -> Trend {
    let step = |pair: &[Value]| match pair[0].order(&pair[1]) {
        Some(Ordering::Less) => Trend::NeverFalls,
        Some(Ordering::Equal) => Trend::Flat,
        Some(Ordering::Greater) => Trend::NeverRises,
        None => Trend::Unknown,
    };
    values.windows(2).map(step).fold(Trend::Flat, Trend::with)
}
