//! An amount as it counts in one read, after any scaling.

use super::amount::Amount;
use super::product::{FAR, product};
use super::spec::{Fold, Spec, Unit, float_of_size, float_order, float_size};
use crate::decimal::Decimal;
use crate::math::float::{floor_f64, log10_f64, nearest_f64, pow_f64};
use crate::scientific::Scientific;
use crate::value::{Repr, Value};

pub(super) const MILLION: i128 = 1_000_000;
/// The places of an exact size in a read that scales. They hold the product of two `Decimal`s.
pub(super) const FINE_PLACES: u32 = 12;
const FINE_ONE: i128 = MILLION * MILLION;

#[derive(Clone, Copy)]
pub(super) struct Term {
    /// A [size](Spec::size). An exact one has the places of its read.
    pub size: i128,
    pub exponent: i32,
    /// An exact factor that compounds keeps its power apart, so that the product is rounded once.
    pub power: u32,
}

impl Term {
    /// `unit` is what an exact size is multiplied by, to have the places of the read.
    #[inline(always)]
    pub fn fixed(spec: &Spec, amount: Amount, unit: i64) -> Self {
        let (size, exponent) = spec.size(amount);
        Self { size: i128::from(size) * i128::from(unit), exponent, power: 1 }
    }

    /// Returns the amount counted `count` times, or `None` if that is not a number.
    #[inline]
    pub fn scaled(spec: &Spec, amount: Amount, count: Value, compounds: bool) -> Option<Self> {
        let is_factor = matches!(spec.fold, Fold::Product);
        if !spec.unit.is_exact() {
            let base = Self::fixed(spec, amount, 1).float();
            let scaled = scaled_float(spec.unit, base, count, is_factor, compounds);
            let (float, exponent) = match scaled.0 {
                Repr::Scientific(large) => (large.mantissa, large.exponent),
                _ if spec.unit == Unit::F32 => ((scaled.to_f64() as f32).into(), 0),
                _ => (scaled.to_f64(), 0),
            };
            return (!float.is_nan()).then(|| Self {
                size: float_size(float).into(),
                exponent,
                power: 1,
            });
        }
        let amount = amount.value().exact_millionths()?;
        if compounds {
            return Some(Self {
                size: amount * MILLION,
                exponent: 0,
                power: count.to_f64() as u32,
            });
        }
        let count =
            count.exact_millionths().unwrap_or_else(|| nearest_f64(count.to_f64() * 1e6) as i128);
        let size = match is_factor {
            true => times(amount - MILLION, count).saturating_add(FINE_ONE).max(0),
            false => times(amount, count),
        };
        Some(Self { size: size.clamp(-(FAR as i128), FAR as i128), exponent: 0, power: 1 })
    }

    /// Returns a key that sorts the terms of one read.
    #[inline(always)]
    pub fn order(&self, spec: &Spec) -> i128 {
        match self.power {
            _ if !spec.unit.is_exact() => float_order(self.size as i64, self.exponent),
            1 => self.size,
            _ => self.raised(),
        }
    }

    #[cold]
    fn raised(&self) -> i128 {
        product(FINE_ONE, [(self.size, self.power.into())].into_iter(), FINE_PLACES, false)
    }

    fn float(&self) -> Value {
        let (mantissa, exponent) = (float_of_size(self.size as i64), self.exponent);
        if exponent == 0 {
            mantissa.into()
        } else {
            Value(Repr::Scientific(Scientific { mantissa, exponent }))
        }
    }

    /// Returns a scaled term as a number: exact where it has at most six places.
    pub fn value(&self, spec: &Spec) -> Value {
        match spec.unit {
            Unit::F32 => (self.float().to_f64() as f32).into(),
            Unit::F64 | Unit::Number => self.float(),
            Unit::Whole(..) | Unit::Decimal => match self.order(spec) {
                fine if fine % FINE_ONE == 0 => (fine / FINE_ONE).into(),
                fine if let (0, Ok(exact)) = (fine % MILLION, (fine / MILLION).try_into()) => {
                    Decimal::from_millionths(exact).into()
                }
                fine => (fine as f64 / 1e12).into(),
            },
        }
    }
}

#[inline(always)]
fn times(a: i128, b: i128) -> i128 {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => i128::from(a) * i128::from(b),
        _ => a.saturating_mul(b),
    }
}

fn scaled_float(unit: Unit, base: Value, count: Value, is_factor: bool, compounds: bool) -> Value {
    let (amount, times) = (base.to_f64(), count.to_f64());
    let plain = match (is_factor, compounds) {
        (_, true) => pow_f64(amount, times),
        (true, _) => Some(1.0 + times * (amount - 1.0))
            .filter(|factor| *factor > 0.0 || factor.is_nan())
            .unwrap_or(0.0),
        _ => times * amount,
    };
    if unit != Unit::Number || plain.is_normal() || is_factor && !compounds && plain == 0.0 {
        return plain.into();
    }
    // Beside a number past the range of an `f64`, a factor's own 1 makes no difference.
    let base =
        if is_factor && !compounds && amount.is_finite() { (amount - 1.0).into() } else { base };
    let large = || match (base.to_scientific()?, compounds) {
        (base, false) => Some(base.times(count.to_scientific()?)),
        (base, true) => {
            let logarithm = (log10_f64(base.mantissa.abs()) + f64::from(base.exponent)) * times;
            let exponent = Some(floor_f64(logarithm)).filter(|exponent| exponent.abs() < 2e9)?;
            let mantissa =
                pow_f64(10.0, logarithm - exponent) * pow_f64(base.mantissa.signum(), times);
            Scientific::new(mantissa, exponent as i32).map(Scientific::to_value)
        }
    };
    large().unwrap_or(if is_factor && plain.is_nan() { 1.0 } else { plain }.into())
}
