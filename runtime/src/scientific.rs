//! Numbers too large or too small for an `f64`, in a form that any [`Number`] can take.

use core::fmt;

use crate::math::float::{floor_f64, log10_f64, nearest_f64, pow_f64};
use crate::math::number::abs_number;
use crate::number::Number;
use crate::value::{Repr, Value};

/// The number `mantissa × 10 ^ exponent`, with one digit before the mantissa's point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scientific {
    pub mantissa: f64,
    pub exponent: i32,
}

impl Scientific {
    pub fn new(mantissa: f64, exponent: i32) -> Option<Self> {
        if (1.0..10.0).contains(&mantissa.abs()) {
            return Some(Self { mantissa, exponent });
        }
        let shift = floor_f64(log10_f64(mantissa.abs()));
        let shifted = (mantissa / pow_f64(10.0, shift)).abs().clamp(1.0, 10_f64.next_down());
        mantissa.is_normal().then_some(Self {
            mantissa: shifted.copysign(mantissa),
            exponent: exponent.checked_add(shift as i32)?,
        })
    }

    /// Converts a number, or returns `None` where an `f64` does as well or even this form cannot
    /// hold it.
    pub fn of<T: Number>(number: T) -> Option<Self> {
        if number.to_f64().is_normal() || number == T::default() {
            return None;
        }
        let logarithm = abs_number(number).log10().to_f64();
        let exponent = floor_f64(logarithm);
        // A logarithm carries fewer digits than this, so the rest are noise.
        let size = nearest_f64(pow_f64(10.0, logarithm - exponent) * 1e10) / 1e10;
        let mantissa = if number < T::default() { -size } else { size };
        (exponent.abs() < 2e9).then(|| Self::new(mantissa, exponent as i32)).flatten()
    }

    pub fn to_number<T: Number>(self) -> T {
        T::from_f64(self.mantissa).times(T::from_f64(10.0).pow(T::from_f64(self.exponent.into())))
    }

    /// Returns a float where one can hold it.
    pub fn to_value(self) -> Value {
        if self.to_f64().is_normal() { self.to_f64().into() } else { Value(Repr::Scientific(self)) }
    }

    pub fn times(self, other: Self) -> Value {
        let exponent = self.exponent.checked_add(other.exponent);
        let product =
            exponent.and_then(|exponent| Self::new(self.mantissa * other.mantissa, exponent));
        product.map_or((self.to_f64() * other.to_f64()).into(), Self::to_value)
    }

    /// Returns a key that sorts numbers of any size, or `None` for what is not a number.
    pub fn key(value: Value) -> Option<(f64, f64)> {
        let Some(Self { mantissa, exponent }) = value.to_scientific() else {
            return Some((value.to_f64(), 0.0)).filter(|(float, _)| !float.is_nan());
        };
        Some((mantissa.signum() * (f64::from(exponent) + 1e10), mantissa))
    }

    pub fn to_f64(self) -> f64 {
        self.mantissa * pow_f64(10.0, self.exponent.into())
    }
}

impl fmt::Display for Scientific {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(places) => write!(f, "{:.places$}e{}", self.mantissa, self.exponent),
            None => write!(f, "{}e{}", self.mantissa, self.exponent),
        }
    }
}
