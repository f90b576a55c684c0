//! Float operations, in written order, and conversions to floats.

use super::builder::{Bounds, Builder};
use super::code::{Constant, Helper, Operation, Repr, ValueId};
use super::exact::Exact;
use crate::model::{IntType, Op};
use crate::number::{Int, Precision, Relation, Value};

impl Builder {
    pub fn float(&mut self, value: f64, repr: Repr) -> ValueId {
        self.other(Operation::Constant(Constant::of(&Value::Float(value))), &[], repr, repr)
    }

    /// An operation from floats to a float of type `repr`.
    pub fn float_operation(&mut self, op: &Op, operands: &[ValueId], repr: Repr) -> ValueId {
        let operation: Operation = match (op, operands) {
            (Op::Min | Op::Max, &[x, bound] | &[bound, x]) if self.is_plain_bound(bound) => {
                let keeps: Relation =
                    if *op == Op::Min { Relation::AtMost } else { Relation::Greater };
                let is_kept: ValueId =
                    self.other(Operation::Compare(keeps), &[x, bound], repr, Repr::Bool);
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

    /// The nearest float.
    pub fn exact_to_float(&mut self, value: &Exact, precision: Precision) -> ValueId {
        let repr: Repr = Repr::Float(precision);
        if let Some(constant) = self.as_constant(value) {
            return self.float(constant.to_float(precision), repr);
        }
        let (top, bottom): (ValueId, ValueId) = self.fraction(value);
        if self.constant(bottom).is_some_and(Int::is_one)
            && matches!(self.values[top].repr, Repr::Int(_))
        {
            return self.other(Operation::Cast, &[top], repr, repr);
        }
        // One division rounds correctly if both integers are floats. Rounding an `f64` quotient
        // again is right too while the divisor is short: it cannot come near a tie without being one.
        let working: Option<Precision> =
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
        let both: Bounds = self.bounds(top).hull(self.bounds(bottom));
        self.other(
            Operation::Helper(Helper::Quotient(precision)),
            &[top, bottom],
            both.repr_among(&[IntType::I128]),
            repr,
        )
    }
}
