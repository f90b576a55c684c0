//! Computes a group's total from the amounts that count.

use super::product::{nearest_quotient, product};
use super::query::Query;
use super::records::AmountRow;
use super::spec::{Fold, Unit, Weight, float_of_size};
use crate::decimal::Decimal;
use crate::literal::Literal;
use crate::number::Number;
use crate::scientific::Scientific;
use crate::value::Value;

const MILLION: i128 = 1_000_000;

/// A group's total, in the form that a store caches.
#[derive(Clone, Copy, Default)]
pub struct Total<T> {
    /// The total as an integer, as millionths, or as the bits of an `f32` or an `f64`.
    pub bits: u64,
    /// The total of a group of the user's own number type.
    pub number: T,
    /// Whether any amount counted.
    pub is_set: bool,
    /// Whether tags could bring in more amounts.
    pub(super) has_conditions: bool,
}

impl<T: Number> Total<T> {
    pub(super) fn value(&self, unit: Unit) -> Value {
        match unit {
            Unit::Whole(0, _) => self.bits.into(),
            Unit::Whole(..) => (self.bits as i64).into(),
            Unit::Decimal => Decimal::from_millionths(self.bits as i64).into(),
            Unit::F32 => f32::from_bits(self.bits as u32).into(),
            Unit::F64 => f64::from_bits(self.bits).into(),
            Unit::Number => Value::from_number(self.number),
        }
    }
}

/// The arithmetic of a group that is not exact.
struct FloatOps<T> {
    of: fn(f64) -> T,
    large: fn(Scientific) -> T,
    plus: fn(T, T) -> T,
    times: fn(T, T) -> T,
}

impl Weight {
    fn millionths(self, rank: u32) -> i128 {
        match self {
            Self::Exact(weight) => weight(rank),
            Self::Float(weight) => Decimal::from_f64(weight(rank)).unwrap_or_default(),
        }
        .millionths()
        .into()
    }

    pub(super) fn float(self, rank: u32) -> f64 {
        match self {
            Self::Exact(weight) => weight(rank).to_f64(),
            Self::Float(weight) => weight(rank),
        }
    }
}

macro_rules! machine_floats {
    ($float:ty) => {
        FloatOps::<$float> {
            of: |float| float as $float,
            large: |large| large.to_f64() as $float,
            plus: |a, b| a + b,
            times: |a, b| a * b,
        }
    };
}

impl<const K: usize> Query<'_, K> {
    pub fn total<T: Number>(&self) -> Total<T> {
        let mut total = Total::default();
        for run in &self.runs {
            for row in run.rows {
                // Among those that apply, one is always unbeaten.
                total.is_set |= self.applies(run, row);
                total.has_conditions |= row.copies > 0 && row.is_conditional;
            }
        }
        match self.spec.unit {
            Unit::Whole(min, max) => {
                total.bits = self.exact().max(min.into()).min(max.into()) as u64
            }
            Unit::Decimal => {
                total.bits = self.exact().clamp(i64::MIN.into(), i64::MAX.into()) as u64
            }
            Unit::F32 => total.bits = self.inexact(machine_floats!(f32)).to_bits().into(),
            Unit::F64 => total.bits = self.inexact(machine_floats!(f64)).to_bits(),
            Unit::Number => {
                let large = Scientific::to_number;
                total.number = self.inexact(FloatOps {
                    of: T::from_f64,
                    large,
                    plus: T::plus,
                    times: T::times,
                });
            }
        }
        total
    }

    #[inline]
    fn exact(&self) -> i128 {
        let start = self.spec.start;
        let places = if self.spec.unit == Unit::Decimal { 6 } else { 0 };
        let size = |row: &AmountRow| row.size.into();
        match self.spec.fold {
            Fold::Sum => self
                .counted(false)
                .fold(start, |sum, (row, copies)| sum + size(row) * i128::from(copies)),
            Fold::Product => product(start, self.amounts().map(size), places),
            Fold::Max | Fold::Min | Fold::Override => self.winner().map_or(start, size),
            Fold::Rank(weight) => {
                let factor = move |(row, rank)| {
                    (MILLION * MILLION + size(row) * weight.millionths(rank)).max(0)
                };
                product(start, self.ranked().map(factor), 12)
            }
            Fold::RankSum(weight) => {
                let sum = self.ranked().fold(start * MILLION, |sum, (row, rank)| {
                    sum.saturating_add(size(row) * weight.millionths(rank))
                });
                if places == 0 {
                    sum / MILLION
                } else {
                    nearest_quotient(sum, MILLION.unsigned_abs())
                }
            }
        }
    }

    #[inline(always)]
    fn inexact<T: Copy + PartialOrd>(&self, FloatOps { of, large, plus, times }: FloatOps<T>) -> T {
        let start = of(f64::from_bits(self.spec.start as u64));
        let amount = |row: &AmountRow| match row.amount.0 {
            Literal::Large(mantissa, exponent) => large(Scientific { mantissa, exponent }),
            _ => of(float_of_size(row.size)),
        };
        let weighted = |weight: Weight| {
            self.ranked().map(move |(row, rank)| times(amount(row), of(weight.float(rank))))
        };
        match self.spec.fold {
            Fold::Sum => self.amounts().map(amount).fold(start, plus),
            Fold::Product => self.amounts().map(amount).fold(start, times),
            Fold::Max | Fold::Min | Fold::Override => self.winner().map_or(start, amount),
            Fold::Rank(weight) => weighted(weight)
                .map(|share| plus(of(1.0), share))
                .map(|factor| if factor > of(0.0) { factor } else { of(0.0) })
                .fold(start, times),
            Fold::RankSum(weight) => weighted(weight).fold(start, plus),
        }
    }
}
