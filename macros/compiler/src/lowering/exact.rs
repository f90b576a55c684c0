//! Exact arithmetic on scaled integers. Nothing is divided until a value must be rounded.

use super::builder::{Bounds, Builder};
use super::code::{Instruction, Operation, ValueId};
use crate::limits::RUN_TIME_BITS;
use crate::number::{End, Int, Interval, Ratio, Relation, Rounding};

/// The value `scale × numerator / (the product of the factors)`.
///
/// Constants gather in `scale`, where they cancel at compile time. It is positive, and so is each
/// factor. Most values have no factors.
#[derive(Clone, Debug)]
pub struct Exact {
    pub scale: Ratio,
    pub numerator: ValueId,
    pub factors: Vec<ValueId>,
}

impl Exact {
    pub fn whole(numerator: ValueId) -> Self {
        Self { scale: Ratio::ONE, numerator, factors: Vec::new() }
    }
}

/// The factors that both have, those only in `a`, and those only in `b`.
fn split_shared(a: &[ValueId], b: &[ValueId]) -> [Vec<ValueId>; 3] {
    let (mut shared, mut only_a, mut only_b) = (Vec::new(), Vec::new(), b.to_vec());
    for &factor in a {
        match only_b.iter().position(|&other| other == factor) {
            Some(position) => shared.push(only_b.remove(position)),
            None => only_a.push(factor),
        }
    }
    [shared, only_a, only_b]
}

impl Builder {
    /// Moves constants into the scale, and keeps its size and the number of factors in check.
    pub fn exact(
        &mut self,
        mut scale: Ratio,
        mut numerator: ValueId,
        mut factors: Vec<ValueId>,
    ) -> Exact {
        const MOST_FACTORS: usize = 16;
        match self.constant(numerator).cloned() {
            Some(Int::Small(0)) => return Exact::whole(numerator),
            Some(constant) if constant.bits() > 1 => {
                scale = &scale * &constant.abs().into();
                numerator = self.small(if constant.is_negative() { -1 } else { 1 });
            }
            _ => {}
        }
        factors.retain(|&factor| match self.constant(factor) {
            Some(constant) => {
                scale = &scale / &constant.clone().max(Int::ONE).into();
                false
            }
            None => true,
        });
        if factors.len() > MOST_FACTORS {
            factors = vec![self.product(&factors)];
        }
        if scale.bits() > 2 * RUN_TIME_BITS {
            return Exact::whole(self.too_wide());
        }
        Exact { scale, numerator, factors }
    }

    /// Takes back the scale that a callee multiplied into its result, so that it can still cancel.
    pub fn unscaled(&self, integer: ValueId) -> Exact {
        let product = self.uncast(integer);
        if let Instruction { operation: Operation::Mul, operands, .. } = &self.values[product]
            && let Some(scale) = self.constant(operands[1]).filter(|scale| **scale > Int::ONE)
            && self.bounds(product) == self.bounds(integer)
        {
            return Exact { scale: scale.clone().into(), ..Exact::whole(operands[0]) };
        }
        Exact::whole(integer)
    }

    pub fn exact_constant(&mut self, value: &Ratio) -> Exact {
        let sign = self.small(i128::from(value.is_positive()) - i128::from(value.is_negative()));
        self.exact(value.abs(), sign, Vec::new())
    }

    pub fn as_constant(&self, value: &Exact) -> Option<Ratio> {
        let sign = self.constant(value.numerator).filter(|_| value.factors.is_empty())?;
        Some(&value.scale * &sign.clone().into())
    }

    /// Gives an exact value as two integers, of which the second is positive.
    pub fn fraction(&mut self, value: &Exact) -> (ValueId, ValueId) {
        let factors = self.product(&value.factors);
        (
            self.times(value.numerator, value.scale.numerator()),
            self.times(factors, value.scale.denominator()),
        )
    }

    pub fn round(&mut self, value: &Exact, rounding: Rounding) -> Exact {
        if value.factors.is_empty() && value.scale.denominator().is_one() {
            return value.clone();
        }
        let (top, bottom) = self.fraction(value);
        let quotient = self.divide(top, bottom, rounding);
        self.exact(Ratio::ONE, quotient, Vec::new())
    }

    /// A value that is known to be whole, as one integer.
    pub fn integer(&mut self, value: &Exact) -> ValueId {
        let whole = self.round(value, Rounding::Trunc);
        self.times(whole.numerator, whole.scale.numerator())
    }

    /// Both numerators in one unit, leaving the factors as they are.
    fn in_common_unit(&mut self, a: &Exact, b: &Exact) -> (ValueId, ValueId, Ratio) {
        let is_zero = |value: &Exact| self.constant(value.numerator).is_some_and(Int::is_zero);
        if is_zero(a) || is_zero(b) || a.scale == b.scale {
            return (
                a.numerator,
                b.numerator,
                if is_zero(a) { &b.scale } else { &a.scale }.clone(),
            );
        }
        let unit = a.scale.common_unit(&b.scale);
        let [x, y] = [a, b].map(|value| {
            self.times(value.numerator, &(&value.scale / &unit).round(Rounding::Trunc))
        });
        (x, y, unit)
    }

    /// Puts two values over one denominator.
    fn aligned(&mut self, a: &Exact, b: &Exact) -> (ValueId, ValueId, Ratio, Vec<ValueId>) {
        let (x, y, unit) = self.in_common_unit(a, b);
        if a.factors == b.factors {
            return (x, y, unit, a.factors.clone());
        }
        let [shared, only_a, only_b] = split_shared(&a.factors, &b.factors);
        let (for_x, for_y) = (self.product(&only_b), self.product(&only_a));
        (self.mul(x, for_x), self.mul(y, for_y), unit, [shared, only_a, only_b].concat())
    }

    /// Does an operation that scaling both operands only scales: `+`, `-`, `min` and `max`.
    pub fn on_aligned(
        &mut self,
        a: &Exact,
        b: &Exact,
        operation: fn(&mut Self, ValueId, ValueId) -> ValueId,
    ) -> Exact {
        let (x, y, unit, factors) = self.aligned(a, b);
        let numerator = operation(self, x, y);
        self.exact(unit, numerator, factors)
    }

    pub fn on_numerator(
        &mut self,
        a: &Exact,
        operation: fn(&mut Self, ValueId) -> ValueId,
    ) -> Exact {
        Exact { numerator: operation(self, a.numerator), ..a.clone() }
    }

    pub fn exact_mul(&mut self, a: &Exact, b: &Exact) -> Exact {
        let mut factors = [a.factors.as_slice(), &b.factors].concat();
        let [x, y] = [a.numerator, b.numerator].map(|numerator| {
            match factors.iter().position(|&factor| factor == numerator) {
                Some(position) => {
                    factors.remove(position);
                    self.small(1)
                }
                None => numerator,
            }
        });
        let numerator = self.mul(x, y);
        self.exact(&a.scale * &b.scale, numerator, factors)
    }

    /// Analysis has shown that the value is not zero wherever this is used.
    pub fn reciprocal(&mut self, value: &Exact) -> Exact {
        let top = self.product(&value.factors);
        let signed = self.with_sign_of(top, value.numerator);
        let size = self.abs(value.numerator);
        let positive = self.narrow(size, &Bounds::new(Int::ONE, Bounds::too_wide()));
        self.exact(value.scale.reciprocal(), signed, vec![positive])
    }

    pub fn exact_div(&mut self, a: &Exact, b: &Exact) -> Exact {
        let [_, only_a, only_b] = split_shared(&a.factors, &b.factors);
        let inverse = self.reciprocal(&Exact { factors: only_b, ..b.clone() });
        self.exact_mul(&Exact { factors: only_a, ..a.clone() }, &inverse)
    }

    pub fn exact_rem(&mut self, a: &Exact, b: &Exact, rounding: Rounding) -> Exact {
        let quotient = self.exact_div(a, b);
        let times = self.round(&quotient, rounding);
        let taken = self.exact_mul(&times, b);
        self.on_aligned(a, &taken, Self::sub)
    }

    pub fn exact_compare(&mut self, a: &Exact, relation: Relation, b: &Exact) -> ValueId {
        // Against a constant, it is the constant that is scaled.
        if let (Some(constant), true) = (self.as_constant(b), a.factors.is_empty()) {
            let threshold = &constant / &a.scale;
            return match relation {
                Relation::Equal | Relation::Unequal if !threshold.is_whole() => {
                    self.flag(relation == Relation::Unequal)
                }
                Relation::Less | Relation::AtLeast => {
                    self.compare_to(a.numerator, relation, threshold.round(Rounding::Ceil))
                }
                _ => self.compare_to(a.numerator, relation, threshold.round(Rounding::Floor)),
            };
        }
        if let Some(outcome) = self.compare_with_percentage(a, relation, b) {
            return outcome;
        }
        let (x, y, ..) = self.aligned(a, b);
        self.compare(x, relation, y)
    }

    /// The factors are chosen too, never multiplied across: those of the other arm may be zero.
    pub fn exact_select(&mut self, condition: ValueId, a: &Exact, b: &Exact) -> Exact {
        let (x, y, unit) = self.in_common_unit(a, b);
        let [mut factors, only_a, only_b] = split_shared(&a.factors, &b.factors);
        if !only_a.is_empty() || !only_b.is_empty() {
            let under_a = self.product(&only_a);
            let under_b = self.product(&only_b);
            factors.push(self.select(condition, under_a, under_b));
        }
        let numerator = self.select(condition, x, y);
        self.exact(unit, numerator, factors)
    }

    /// Takes in what analysis knows, which can be more than the numerator's own bounds.
    pub fn refine(&mut self, value: Exact, known: &Interval) -> Exact {
        let own = self.bounds(value.numerator).clone();
        let in_units = |end: &End| end.finite().map(|end| end / &value.scale);
        let (lo, hi) = if value.factors.is_empty() {
            let hole = known.hole.as_ref().map(|hole| hole / &value.scale);
            let [lo, hi] = [(&known.lo, &own.lo), (&known.hi, &own.hi)]
                .map(|(end, own)| End::At(in_units(end).unwrap_or_else(|| own.clone().into())));
            let wholes = Interval { lo, hi, hole }.wholes();
            (
                wholes.lo.finite().map(|lo| lo.numerator().clone()),
                wholes.hi.finite().map(|hi| hi.numerator().clone()),
            )
        } else {
            (
                (!known.may_be_negative()).then_some(Int::ZERO),
                (!known.may_be_positive()).then_some(Int::ZERO),
            )
        };
        let numerator =
            self.narrow(value.numerator, &Bounds::new(lo.unwrap_or(own.lo), hi.unwrap_or(own.hi)));
        self.exact(value.scale, numerator, value.factors)
    }
}
