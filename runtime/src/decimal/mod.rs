mod operators;
#[cfg(feature = "serde")]
mod serde;
pub(crate) mod text;

use crate::math::quotient::{Rounding, float_to_millionths, ratio_to_f64};

const MILLION: i64 = 1_000_000;

/// An exact number with six decimal places: a count of millionths in an `i64`.
///
/// Operators saturate at [`MIN`](Self::MIN) and [`MAX`](Self::MAX), and round toward zero, as a
/// rule that returns a `Decimal` does. `/` and `%` panic on a zero divisor, as integers do.
///
/// With the `serde` feature it is saved as a string such as `"1.15"`, so no digit is lost.
/// Text formats also load it from a number.
///
/// ```
/// use statblock::Decimal;
///
/// let growth = "1.15".parse::<Decimal>()?;
/// assert_eq!(Decimal::from(100) * growth, Decimal::from(115));
/// assert_eq!(format!("{growth} {growth:.1}"), "1.15 1.2");
/// # Ok::<(), statblock::ParseDecimalError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Decimal(i64);

impl Decimal {
    /// The number 0.
    pub const ZERO: Self = Self(0);
    /// The number 1.
    pub const ONE: Self = Self(MILLION);
    /// The least value, −9,223,372,036,854.775808.
    pub const MIN: Self = Self(i64::MIN);
    /// The greatest value, 9,223,372,036,854.775807.
    pub const MAX: Self = Self(i64::MAX);

    /// Returns the number `millionths / 1_000_000`.
    #[inline]
    #[must_use]
    pub const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    /// Returns this number times 1,000,000.
    #[inline]
    #[must_use]
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// Returns the nearest millionth, with halves away from zero, or `None` if `value` is NaN or
    /// out of range.
    #[must_use]
    pub const fn from_f64(value: f64) -> Option<Self> {
        // This is the greatest float in range; the next one is past both ends.
        const LIMIT: f64 = 9_223_372_036_854.775;
        if value.abs() <= LIMIT {
            Some(Self(float_to_millionths(value, Rounding::Nearest)))
        } else {
            None
        }
    }

    /// Returns the nearest float.
    #[inline]
    #[must_use]
    pub const fn to_f64(self) -> f64 {
        ratio_to_f64(self.0 as i128, MILLION as i128)
    }

    /// Returns the whole part, rounded toward zero.
    #[inline]
    #[must_use]
    pub const fn to_i64(self) -> i64 {
        self.0 / MILLION
    }

    /// Returns the magnitude, which saturates at [`MAX`](Self::MAX).
    #[inline]
    #[must_use]
    pub const fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// Returns `self / divisor`, or `None` if the divisor is zero.
    #[inline]
    #[must_use]
    pub fn checked_div(self, divisor: Self) -> Option<Self> {
        (divisor != Self::ZERO).then(|| self / divisor)
    }

    #[inline]
    pub(crate) fn saturating(millionths: i128) -> Self {
        Self(millionths.clamp(i64::MIN.into(), i64::MAX.into()) as i64)
    }
}

macro_rules! from_integers {
    ($($int:ty)*) => {$(
        impl From<$int> for Decimal {
            /// Converts exactly up to 9,223,372,036,854 in magnitude, and saturates past that.
            #[inline]
            fn from(value: $int) -> Self {
                Self::saturating(i128::from(value) * i128::from(MILLION))
            }
        }
    )*};
}

from_integers!(i8 i16 i32 i64 u8 u16 u32 u64);
