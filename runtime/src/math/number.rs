//! The language's float operations on a user's [`Number`].

use core::f64::consts::{E, LN_10, LOG2_10};

use super::float;
use crate::number::Number;

/// Stands in where a sheet has no number type of the user's, and takes no room.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct NoNumber;

impl Number for NoNumber {
    fn from_f64(_: f64) -> Self {
        Self
    }

    fn to_f64(self) -> f64 {
        0.0
    }

    fn plus(self, _: Self) -> Self {
        Self
    }

    fn times(self, _: Self) -> Self {
        Self
    }

    fn divided_by(self, _: Self) -> Self {
        Self
    }

    fn pow(self, _: Self) -> Self {
        Self
    }

    fn log10(self) -> Self {
        Self
    }

    fn floor(self) -> Self {
        Self
    }
}

macro_rules! functions {
    ($($name:ident($($argument:ident),+) = $value:expr;)*) => {$(
        #[inline]
        pub fn $name<T: Number>($($argument: T),+) -> T {
            $value
        }
    )*};
}

functions! {
    add_number(a, b) = a.plus(b);
    sub_number(a, b) = a.plus(neg_number(b));
    mul_number(a, b) = a.times(b);
    div_number(a, b) = a.divided_by(b);
    rem_number(a, b) = sub_number(a, b.times(trunc_number(a.divided_by(b))));
    pow_number(a, b) = a.pow(b);
    min_number(a, b) = if a < b || is_nan(b) { a } else { b };
    max_number(a, b) = if a > b || is_nan(b) { a } else { b };
    neg_number(x) = x.times(T::from_f64(-1.0));
    abs_number(x) = with_sign_of(x, x);
    sqrt_number(x) = by_float(x, float::sqrt_f64).unwrap_or_else(|| x.pow(T::from_f64(0.5)));
    cbrt_number(x) = by_float(x, float::cbrt_f64)
        .unwrap_or_else(|| with_sign_of(abs_number(x).pow(T::from_f64(1.0 / 3.0)), x));
    exp_number(x) = T::from_f64(E).pow(x);
    ln_number(x) = x.log10().times(T::from_f64(LN_10));
    log2_number(x) = by_float(x, float::log2_f64).unwrap_or_else(|| x.log10().times(T::from_f64(LOG2_10)));
    log10_number(x) = x.log10();
    floor_number(x) = x.floor();
    ceil_number(x) = neg_number(neg_number(x).floor());
    trunc_number(x) = with_sign_of(abs_number(x).floor(), x);
    nearest_number(x) = rounded(x, float::nearest_f64);
    halfdown_number(x) = rounded(x, float::halfdown_f64);
    even_number(x) = rounded(x, float::even_f64);
}

/// Applies `function` through an `f64` where that fits, which keeps results such as `log2(8)`
/// exact.
fn by_float<T: Number>(x: T, function: fn(f64) -> f64) -> Option<T> {
    x.to_f64().is_normal().then(|| T::from_f64(function(x.to_f64())))
}

fn is_nan<T: Number>(x: T) -> bool {
    x.partial_cmp(&x).is_none()
}

fn with_sign_of<T: Number>(value: T, sign: T) -> T {
    if sign < T::default() { neg_number(value) } else { value }
}

/// From 2 ^ 52 up, a floating-point number has no half to round.
fn rounded<T: Number>(x: T, round: fn(f64) -> f64) -> T {
    if x.to_f64().abs() < 1.0 / f64::EPSILON { T::from_f64(round(x.to_f64())) } else { x.floor() }
}

#[inline]
pub fn is_finite_number<T: Number>(x: T) -> bool {
    // Only infinity and NaN fail to be above their own logarithms.
    x.to_f64().is_finite() || abs_number(x).log10() < abs_number(x)
}
