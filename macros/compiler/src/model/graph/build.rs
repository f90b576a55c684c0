//! Builds operations from operands of any kind, converting as the language says.

use std::rc::Rc;

use super::nodes::Graph;
use super::ops::{Fold, Node, Op};
use crate::model::ids::NodeId;
use crate::model::types::{IntType, Kind, MILLION, Scalar};
use crate::number::{Int, Precision, Ratio, Relation, Rounding, Value};

/// The numerator and denominator of an exponent that no float holds, such as a third. With any
/// other exponent, `libm` is already exact wherever the result is whole.
fn inexact_exponent(exponent: &Ratio) -> Option<[f64; 2]> {
    let top = i16::try_from(exponent.numerator().to_i128()?).ok()?;
    let bottom = i8::try_from(exponent.denominator().to_i128()?).ok()?;
    (bottom.count_ones() > 1).then_some([top.into(), bottom.into()])
}

impl Graph {
    /// A float is taken as an `f64`, unless `kind` says that it is an `f32`.
    pub fn value(&mut self, value: Value, kind: Kind) -> NodeId {
        let kind = match value {
            Value::Bool(_) => Kind::Bool,
            Value::Exact(_) => Kind::Fraction,
            Value::Float(_) if kind.is_float() => kind,
            Value::Float(_) => Kind::F64,
        };
        self.add(Op::Const(value), &[], kind)
    }

    pub fn exact(&mut self, value: Ratio) -> NodeId {
        self.value(Value::Exact(value), Kind::Fraction)
    }

    pub fn whole(&mut self, value: i128) -> NodeId {
        self.exact(Ratio::whole(value))
    }

    pub fn flag(&mut self, value: bool) -> NodeId {
        self.value(Value::Bool(value), Kind::Bool)
    }

    /// The kind that arithmetic on `kind` is done in.
    pub fn widened(&self, kind: Kind) -> Kind {
        if self.widens && kind.is_float() { Kind::CUSTOM } else { kind }
    }

    /// Changes nothing unless `kind` is a float that `node` is not.
    pub fn convert(&mut self, node: NodeId, kind: Kind) -> NodeId {
        if !kind.is_float() || self[node].kind == kind {
            return node;
        }
        if kind != Kind::CUSTOM || self[node].kind.is_float() {
            return self.add(Op::ToFloat, &[node], kind);
        }
        let Some((mantissa, exponent)) = self.exact_constant(node).and_then(Ratio::beyond_floats)
        else {
            let float = self.convert(node, Kind::F64);
            return self.convert(float, kind);
        };
        let [mantissa, ten, exponent] =
            [mantissa, 10.0, exponent].map(|float| self.value(Value::Float(float), kind));
        let scale = self.binary(Op::Pow, ten, exponent);
        self.binary(Op::Mul, mantissa, scale)
    }

    /// `node`, in the widest kind among it and `others`. If they met two at a time, an exact one
    /// could pass through an `f32` on its way to an `f64`.
    pub fn meeting(&mut self, node: NodeId, others: impl Iterator<Item = NodeId>) -> NodeId {
        let kind = others.map(|other| self[other].kind).fold(self[node].kind, Kind::max);
        self.convert(node, kind)
    }

    /// Rounds toward zero. A float saturates at `i64`.
    pub fn truncated(&mut self, x: NodeId) -> NodeId {
        let op = if self[x].kind.is_float() {
            Op::FloatToInt(IntType::I64)
        } else {
            Op::Round(Rounding::Trunc)
        };
        self.add(op, &[x], Kind::Whole)
    }

    pub fn fold_over(&mut self, fold: Fold, counter: NodeId, term: NodeId) -> NodeId {
        let term = self.convert(term, self.widened(self[term].kind));
        self.add(Op::Fold(fold), &[counter, term], self[term].kind)
    }

    /// For how many values of a counter a condition holds.
    pub fn count_over(&mut self, counter: NodeId, condition: NodeId) -> NodeId {
        let (one, zero) = (self.whole(1), self.whole(0));
        let term = self.select(condition, one, zero);
        self.fold_over(Fold::Sum, counter, term)
    }

    /// Another graph's `node` on new operands, which widening may have given another kind.
    pub(super) fn rebuilt(&mut self, other: &Self, node: &Node, operands: &[NodeId]) -> NodeId {
        match (&node.op, operands) {
            _ if !self.widens => self.add(node.op.clone(), operands, node.kind),
            (Op::Select, &[condition, a, b]) => self.select(condition, a, b),
            (Op::Fold(fold), &[counter, term]) => self.fold_over(*fold, counter, term),
            (
                Op::Add
                | Op::Sub
                | Op::Mul
                | Op::Div
                | Op::Pow
                | Op::Min
                | Op::Max
                | Op::Rem(_)
                | Op::Compare(_),
                &[a, b],
            ) if self[a].kind.is_float() => self.binary(node.op.clone(), a, b),
            (Op::Neg | Op::Abs | Op::Round(_) | Op::Math(_), &[a]) if node.kind.is_float() => {
                let a = self.convert(a, Kind::CUSTOM);
                self.unary(node.op.clone(), a)
            }
            (Op::ToFloat | Op::WholePower, &[a, ..]) if self[a].kind == Kind::CUSTOM => a,
            _ => {
                let as_declared =
                    |(&operand, &original)| self.convert(operand, other[original].kind);
                let operands =
                    operands.iter().zip(&node.operands).map(as_declared).collect::<Vec<_>>();
                self.add(node.op.clone(), &operands, node.kind)
            }
        }
    }

    fn mix(&mut self, a: NodeId, b: NodeId) -> (NodeId, NodeId, Kind) {
        let kind = self[a].kind.max(self[b].kind);
        (self.convert(a, kind), self.convert(b, kind), kind)
    }

    pub fn unary(&mut self, op: Op, a: NodeId) -> NodeId {
        let kind = match op {
            Op::Round(_) if self[a].kind.is_exact() => Kind::Whole,
            _ => self[a].kind,
        };
        self.add(op, &[a], kind)
    }

    pub fn binary(&mut self, op: Op, a: NodeId, b: NodeId) -> NodeId {
        // Only these can overflow, so only they need widening.
        let grows = matches!(op, Op::Add | Op::Sub | Op::Mul | Op::Div | Op::Pow);
        let a =
            if grows { self.convert(a, self.widened(self[a].kind.max(self[b].kind))) } else { a };
        let (a, b, kind) = self.mix(a, b);
        let kind = match op {
            Op::Compare(_) => Kind::Bool,
            Op::Div => kind.max(Kind::Fraction),
            _ => kind,
        };
        self.add(op, &[a, b], kind)
    }

    /// A float power where `as_float` asks for one, or where no exact answer exists.
    pub fn power(&mut self, base: NodeId, exponent: NodeId, as_float: bool) -> NodeId {
        let kind = self[base].kind.max(self[exponent].kind);
        let base = if as_float && kind.is_exact() {
            self.convert(base, self.widened(Kind::F64))
        } else {
            base
        };
        let power = self.binary(Op::Pow, base, exponent);
        let kind = self[power].kind;
        let parts = self.exact_constant(exponent).and_then(inexact_exponent);
        let Some(parts) = parts.filter(|_| kind.is_float() && kind != Kind::CUSTOM) else {
            return power;
        };
        let [top, bottom] = parts.map(|part| self.value(Value::Float(part), kind));
        let base = self.convert(base, kind);
        self.add(Op::WholePower, &[power, base, top, bottom], kind)
    }

    /// `to - from`, without the doubt that ranges have when `to` is `from + n`.
    pub fn distance(&mut self, from: NodeId, to: NodeId) -> NodeId {
        match (&self[to].op, self[to].operands.as_slice()) {
            _ if from == to => self.whole(0),
            (Op::Add, &[a, b]) if self.includes(a, from) => self.distance_plus(from, a, Op::Add, b),
            (Op::Add, &[a, b]) if self.includes(b, from) => self.distance_plus(from, b, Op::Add, a),
            (Op::Sub, &[a, b]) if self.includes(a, from) => self.distance_plus(from, a, Op::Sub, b),
            _ => match (&self[from].op, self[from].operands.as_slice()) {
                (Op::Add, &[a, b]) if self.includes(to, a) => self.distance_plus(a, to, Op::Sub, b),
                (Op::Sub, &[a, b]) if self.includes(to, a) => self.distance_plus(a, to, Op::Add, b),
                _ => self.binary(Op::Sub, to, from),
            },
        }
    }

    /// Whether `part` is `sum`, or one of its first few added terms.
    fn includes(&self, sum: NodeId, part: NodeId) -> bool {
        let terms = |id| match self[id].op {
            Op::Add => &self[id].operands,
            Op::Sub => &self[id].operands[..1],
            _ => &[],
        };
        sum == part || terms(sum).iter().any(|&term| term == part || terms(term).contains(&part))
    }

    fn distance_plus(&mut self, from: NodeId, to: NodeId, op: Op, rest: NodeId) -> NodeId {
        let distance = self.distance(from, to);
        self.binary(op, distance, rest)
    }

    /// A number that divides every value of a whole node, as far as its last few operations show.
    pub fn known_factor(&self, node: NodeId, depth: usize) -> Int {
        let node = self.unassumed(node);
        let Some(depth) = depth.checked_sub(1) else { return Int::ONE };
        let of = |operand| self.known_factor(operand, depth);
        let is_next_to = |a: NodeId, b: NodeId| {
            matches!((&self[b].op, self[b].operands.as_slice()), (Op::Add | Op::Sub, &[same, one])
                if self.unassumed(same) == self.unassumed(a)
                    && self.exact_constant(one).is_some_and(Ratio::is_one))
        };
        match (&self[node].op, self[node].operands.as_slice()) {
            _ if self[node].kind != Kind::Whole => Int::ONE,
            (Op::Const(Value::Exact(whole)), _) => whole.numerator().abs(),
            (Op::Mul, &[a, b]) if is_next_to(a, b) || is_next_to(b, a) => Int::Small(2),
            (Op::Mul, &[a, b]) => &of(a) * &of(b),
            (Op::Add | Op::Sub | Op::Min | Op::Max, &[a, b]) | (Op::Select, &[_, a, b]) => {
                of(a).common_factor(&of(b))
            }
            (Op::Neg | Op::Abs, &[a]) => of(a),
            _ => Int::ONE,
        }
    }

    pub fn compare(&mut self, a: NodeId, relation: Relation, b: NodeId) -> NodeId {
        self.binary(Op::Compare(relation), a, b)
    }

    pub fn select(&mut self, condition: NodeId, a: NodeId, b: NodeId) -> NodeId {
        let (a, b, kind) = self.mix(a, b);
        self.add(Op::Select, &[condition, a, b], kind)
    }

    /// The value of the first condition that holds, or else the last value.
    pub fn first_that_holds(&mut self, conditions: &[NodeId], values: &[NodeId]) -> NodeId {
        let (earlier, last) = (&values[..values.len() - 1], values[values.len() - 1]);
        conditions
            .iter()
            .zip(earlier)
            .rfold(last, |later, (&condition, &value)| self.select(condition, value, later))
    }

    pub fn not(&mut self, a: NodeId) -> NodeId {
        self.unary(Op::Not, a)
    }

    pub fn and(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let no = self.flag(false);
        self.select(a, b, no)
    }

    pub fn or(&mut self, a: NodeId, b: NodeId) -> NodeId {
        let yes = self.flag(true);
        self.select(a, yes, b)
    }

    pub fn assume(&mut self, value: NodeId, relation: Relation, bound: NodeId) -> NodeId {
        self.add(Op::Assume(relation), &[value, bound], self[value].kind)
    }

    /// Where the bounds cross, the upper wins.
    pub fn clamp(&mut self, value: NodeId, lo: Option<NodeId>, hi: Option<NodeId>) -> NodeId {
        let value = self.meeting(value, lo.into_iter().chain(hi));
        let raised = lo.map_or(value, |lo| self.binary(Op::Max, value, lo));
        hi.map_or(raised, |hi| self.binary(Op::Min, raised, hi))
    }

    pub fn saturate(&mut self, value: NodeId, scalar: Scalar) -> NodeId {
        match scalar.limits().map(|limits| limits.map(|limit| self.exact(limit))) {
            Some([lo, hi]) => self.clamp(value, Some(lo), Some(hi)),
            None => value,
        }
    }

    /// The one rounding to a declared type. Without `rounding`, it is that type's usual one.
    pub fn store(&mut self, value: NodeId, scalar: Scalar, rounding: Option<Rounding>) -> NodeId {
        let is_float = self[value].kind.is_float();
        let exact_rounding = Op::Round(rounding.unwrap_or(Rounding::Trunc));
        match scalar {
            Scalar::Bool | Scalar::Key(_) => value,
            Scalar::Float(_) => self.convert(value, scalar.kind()),
            Scalar::Int(int) if is_float => {
                let rounded = rounding.map_or(value, |_| self.unary(exact_rounding, value));
                self.add(Op::FloatToInt(int), &[rounded], Kind::Whole)
            }
            Scalar::Decimal if is_float => self.add(
                Op::FloatToDecimal(rounding.unwrap_or(Rounding::Nearest)),
                &[value],
                Kind::Fraction,
            ),
            Scalar::Int(_) => {
                let rounded = self.unary(exact_rounding, value);
                self.saturate(rounded, scalar)
            }
            Scalar::Decimal => {
                let million = self.exact(MILLION);
                let scaled = self.binary(Op::Mul, value, million);
                let millionths = self.unary(exact_rounding, scaled);
                let rounded = self.binary(Op::Div, millionths, million);
                self.saturate(rounded, scalar)
            }
        }
    }

    /// How many of the ascending `keys` `x` has reached, or with `strictly`, passed.
    pub fn rank(&mut self, x: NodeId, keys: &[Ratio], strictly: bool) -> NodeId {
        if self[x].kind == Kind::CUSTOM {
            return self.rank_by_comparing(x, keys, strictly);
        }
        let (x, keys): (NodeId, Rc<[Value]>) = if let Kind::Float(precision) = self[x].kind {
            let key = |key: &Ratio| {
                Value::Float(match (key.to_float(precision), strictly, precision) {
                    (float, false, _) => float,
                    (float, true, Precision::Single) => (float as f32).next_up().into(),
                    (float, true, _) => float.next_up(),
                })
            };
            // NaN is at most no key, so it has passed them all.
            let infinity = self.value(Value::Float(f64::INFINITY), Kind::Float(precision));
            (
                if strictly { self.binary(Op::Min, x, infinity) } else { x },
                keys.iter().map(key).collect(),
            )
        } else {
            let unit: Ratio = keys
                .iter()
                .fold(Int::ONE, |unit, key| unit.common_multiple(key.denominator()))
                .into();
            let unit_node = self.exact(unit.clone());
            let scaled = self.binary(Op::Mul, x, unit_node);
            let rounding = if strictly { Rounding::Ceil } else { Rounding::Floor };
            let key = |key| Value::Exact(&(key * &unit) + &Ratio::whole(strictly.into()));
            (self.unary(Op::Round(rounding), scaled), keys.iter().map(key).collect())
        };
        if keys.is_empty() { self.whole(0) } else { self.add(Op::Rank(keys), &[x], Kind::Whole) }
    }

    /// For keys that may be past what a table of floats holds.
    fn rank_by_comparing(&mut self, x: NodeId, keys: &[Ratio], strictly: bool) -> NodeId {
        let (zero, one) = (self.whole(0), self.whole(1));
        keys.iter().fold(zero, |total, key| {
            let key = self.exact(key.clone());
            let is_past =
                self.compare(x, if strictly { Relation::Greater } else { Relation::AtLeast }, key);
            let gain = self.select(is_past, one, zero);
            self.binary(Op::Add, total, gain)
        })
    }

    /// The value at `index`, which must be within `values`.
    pub fn pick(&mut self, index: NodeId, values: &[NodeId]) -> NodeId {
        // A table holds numbers, and a long choice among constants is better as one.
        if values.len() > 8
            && let Some(truths) =
                values.iter().map(|&value| self.truth(value)).collect::<Option<Vec<_>>>()
        {
            let bits = Vec::from_iter(truths.into_iter().map(|truth| self.whole(truth.into())));
            let (bit, zero) = (self.pick(index, &bits), self.whole(0));
            return self.compare(bit, Relation::Greater, zero);
        }
        let kind = values.iter().map(|&value| self[value].kind).max().unwrap_or(Kind::Whole);
        let values = values.iter().map(|&value| self.convert(value, kind)).collect::<Vec<_>>();
        match values
            .iter()
            .map(|&value| self.constant(value).cloned())
            .collect::<Option<Rc<[Value]>>>()
        {
            Some(_) if let Op::Lookup(positions) = &self[index].op => {
                let value_at = |position: &Value| {
                    values.get(position.exact()?.numerator().to_usize()?).copied()
                };
                let composed = positions
                    .iter()
                    .map(|position| value_at(position).unwrap_or(values[0]))
                    .collect::<Vec<_>>();
                self.pick(self[index].operands[0], &composed)
            }
            Some(constants) if constants.len() > 1 && kind <= Kind::F64 => {
                self.add(Op::Lookup(constants), &[index], kind)
            }
            _ => self.pick_by_halves(index, 0, &values),
        }
    }

    fn pick_by_halves(&mut self, index: NodeId, first: usize, values: &[NodeId]) -> NodeId {
        let (low, high) = values.split_at(values.len() / 2);
        if low.is_empty() {
            return high.first().copied().unwrap_or(index);
        }
        let middle = self.whole((first + low.len()) as i128);
        let is_low = self.compare(index, Relation::Less, middle);
        let high = self.pick_by_halves(index, first + low.len(), high);
        let low = self.pick_by_halves(index, first, low);
        self.select(is_low, low, high)
    }
}
