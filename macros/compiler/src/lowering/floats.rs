//! Float operations, in written order, and conversions to floats.

use std::collections::BTreeSet;

use super::builder::Builder;
use super::code::{Constant, Helper, Instruction, Operation, Repr, ValueId};
use super::exact::Exact;
use super::tables::Position;
use crate::model::{IntType, Op};
use crate::number::{Int, Precision, Relation, Value};

/// Up to this many values, comparing with each is cheaper than a conversion and a division.
const FEW: usize = 6;

impl Builder {
    pub fn float(&mut self, value: f64, repr: Repr) -> ValueId {
        self.other(Operation::Constant(Constant::of(&Value::Float(value))), &[], repr, repr)
    }

    /// An operation from floats to a float of type `repr`.
    pub fn float_operation(&mut self, op: &Op, operands: &[ValueId], repr: Repr) -> ValueId {
        let operation = match (op, operands) {
            (Op::Min | Op::Max, &[x, bound] | &[bound, x]) if self.is_plain_bound(bound) => {
                let keeps = if *op == Op::Min { Relation::AtMost } else { Relation::Greater };
                let is_kept = self.other(Operation::Compare(keeps), &[x, bound], repr, Repr::Bool);
                return self.select(is_kept, x, bound);
            }
            (Op::Add, _) => Operation::Add,
            (Op::Sub, _) => Operation::Sub,
            (Op::Mul, _) => Operation::Mul,
            (Op::Div, _) => Operation::Div,
            (Op::Rem(_), _) => Operation::FloatRem,
            (Op::Neg, _) => Operation::FloatNeg,
            (Op::Abs, _) => Operation::FloatAbs,
            (Op::Min, _) => Operation::Helper(Helper::Min),
            (Op::Max, _) => Operation::Helper(Helper::Max),
            (Op::Pow, _) => Operation::Helper(Helper::Pow),
            (Op::WholePower, _) => Operation::Helper(Helper::WholePower),
            (Op::Round(rounding), _) => Operation::Helper(Helper::Round(*rounding)),
            (Op::Math(function), _) => Operation::Helper(Helper::Math(*function)),
            _ => Operation::Cast,
        };
        self.other(operation, operands, repr, repr)
    }

    /// Against any constant but NaN and −0, one comparison gives the language's `min` or `max`.
    fn is_plain_bound(&self, value: ValueId) -> bool {
        matches!(self.values[value].operation, Operation::Constant(Constant::Float(bits))
            if !f64::from_bits(bits).is_nan() && bits != (-0.0_f64).to_bits())
    }

    /// Every value that an integer made of choices between constants can have, if they are few.
    fn few_values(&self, value: ValueId, depth: usize) -> Option<BTreeSet<Int>> {
        let Instruction { operation, operands, .. } = &self.values[value];
        let of = |position| self.few_values(operands[position], depth.checked_sub(1)?);
        let each_pair = |combine: fn(&Int, &Int) -> Int| {
            let (left, right) = (of(0)?, of(1)?);
            Some(left.iter().flat_map(|a| right.iter().map(move |b| combine(a, b))).collect())
        };
        let values = match operation {
            Operation::Constant(_) => [self.constant(value)?.clone()].into(),
            Operation::Cast => of(0)?,
            Operation::Select => &of(1)? | &of(2)?,
            Operation::Add => each_pair(|a, b| a + b)?,
            Operation::Sub => each_pair(|a, b| a - b)?,
            Operation::Mul => each_pair(|a, b| a * b)?,
            _ => return None,
        };
        (values.len() <= FEW).then_some(values)
    }

    /// Where conditions alone decide a value, its float is chosen by its bits. That needs no
    /// conversion, no division and no branch.
    fn chosen_float(&mut self, value: &Exact, precision: Precision) -> Option<ValueId> {
        let numerators = self.few_values(value.numerator, FEW)?;
        // With a sign among the bits, their differences would need a wider type.
        if !value.factors.is_empty() || numerators.first()?.is_negative() {
            return None;
        }
        let bits = |numerator: &Int| {
            let float = (&value.scale * &numerator.clone().into()).to_float(precision);
            Int::Small(if precision == Precision::Single {
                (float as f32).to_bits().into()
            } else {
                float.to_bits().into()
            })
        };
        let keys = numerators.iter().skip(1).cloned().map(Value::from).collect::<Vec<_>>();
        let chosen = self.int_lookup(
            &Position::Rank(value.numerator, &keys),
            &numerators.iter().map(bits).collect::<Vec<Int>>(),
        );
        let int = if precision == Precision::Single { IntType::U32 } else { IntType::U64 };
        Some(self.other(Operation::FromBits, &[chosen], Repr::Int(int), Repr::Float(precision)))
    }

    /// Converts to the nearest float.
    pub fn exact_to_float(&mut self, value: &Exact, precision: Precision) -> ValueId {
        let repr = Repr::Float(precision);
        if let Some(constant) = self.as_constant(value) {
            return self.float(constant.to_float(precision), repr);
        }
        if let Some(float) = self.chosen_float(value, precision) {
            return float;
        }
        let (top, bottom) = self.fraction(value);
        if self.constant(bottom).is_some_and(Int::is_one)
            && matches!(self.values[top].repr, Repr::Int(_))
        {
            return self.other(Operation::Cast, &[top], repr, repr);
        }
        // One division rounds correctly if both integers are floats. Rounding an `f64` quotient
        // again is right too while the divisor is short: it cannot come near a tie without being one.
        let working =
            match (precision, self.bounds(top).size().bits(), self.bounds(bottom).size().bits()) {
                (Precision::Single, ..=24, ..=24) => Some(Precision::Single),
                (Precision::Single, ..=52, ..=28) | (Precision::Double, ..=53, ..=53) => {
                    Some(Precision::Double)
                }
                _ => None,
            };
        if let Some(working) = working {
            return self.other(Operation::Div, &[top, bottom], Repr::Float(working), repr);
        }
        let both = self.bounds(top).hull(self.bounds(bottom));
        self.other(
            Operation::Helper(Helper::Quotient(precision)),
            &[top, bottom],
            both.repr_among(&[IntType::I128]),
            repr,
        )
    }
}
