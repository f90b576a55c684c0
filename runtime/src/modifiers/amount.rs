use core::fmt;

use crate::decimal::Decimal;
use crate::literal::Literal;
use crate::name::Name;
use crate::number::Number;
use crate::scientific::Scientific;
use crate::value::Value;

/// The number that a [`Modifier`](crate::Modifier) adds to a group.
///
/// It is made from an integer, a float, a [`Decimal`], or text such as `"15%"` or `"1.5e400"`.
/// One that does not suit its group is refused when the modifier is added or loaded.
///
/// ```
/// use statblock::{Amount, Decimal};
///
/// let amount = Amount::from("15%");
/// assert_eq!(amount.value(), Decimal::from_millionths(150_000));
/// assert_eq!(amount.to_string(), "15%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount(pub(super) Literal);

impl Amount {
    /// Converts a number of your own type. Past the range of an `f64` it keeps about ten digits.
    #[must_use]
    pub fn from_number(number: impl Number) -> Self {
        Self(Scientific::of(number).map_or(Literal::Float(number.to_f64()), Literal::large))
    }

    /// Returns the number, with 15% as 0.15. Text that is no number gives NaN.
    #[inline]
    #[must_use]
    pub fn value(self) -> Value {
        Value::from_literal(self.0)
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        Literal::parse(text).map(Self)
    }

    /// Returns what a save would give back: a float that is a short decimal becomes exact. So a step
    /// or a bound of 0.1 means the same from Rust, from a file and after a save.
    pub(super) fn as_saved(self) -> Self {
        let (Literal::Float(float) | Literal::FloatPercentage(float)) = self.0 else { return self };
        let is_same =
            |exact: &Decimal| exact.to_f64() == float || f64::from(exact.to_f64() as f32) == float;
        Decimal::from_f64(float).filter(is_same).map_or(self, Self::from)
    }

    pub(crate) fn is_percentage(self) -> bool {
        matches!(self.0, Literal::Percentage(_) | Literal::FloatPercentage(_))
    }
}

impl From<&str> for Amount {
    fn from(text: &str) -> Self {
        Self::read(text).unwrap_or(Self(Literal::Unreadable))
    }
}

impl From<u64> for Amount {
    fn from(whole: u64) -> Self {
        Self(whole.try_into().map_or(Literal::Float(whole as f64), Literal::Whole))
    }
}

macro_rules! from {
    ($($variant:ident: $($ty:ty)+;)*) => {$($(
        impl From<$ty> for Amount {
            #[inline]
            fn from(amount: $ty) -> Self {
                Self(Literal::$variant(amount.into()))
            }
        }
    )+)*};
}

from! {
    Whole: i8 i16 i32 i64 u8 u16 u32;
    Exact: Decimal;
    Float: f32 f64;
}

/// Prints text that reads back as the same number. Only an integer prints without a point, an
/// exponent or `%`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.0 {
            Literal::Whole(whole) => Name::abridged(whole),
            Literal::Exact(exact) if exact % Decimal::ONE == Decimal::ZERO => {
                Name::abridged(format_args!("{exact:.1}"))
            }
            Literal::Percentage(share) => {
                let size = share.millionths().unsigned_abs();
                let rest = Name::abridged(format_args!(".{:04}", size % 10_000));
                let rest = rest.as_str().trim_end_matches('0').trim_end_matches('.');
                let sign = if share < Decimal::ZERO { "-" } else { "" };
                Name::abridged(format_args!("{sign}{}{rest}%", size / 10_000))
            }
            Literal::Float(float) | Literal::FloatPercentage(float) => {
                Name::abridged(format_args!("{float:?}"))
            }
            Literal::Exact(_) | Literal::Large(..) | Literal::Unreadable => {
                Name::abridged(self.value())
            }
        };
        f.pad(text.as_str())
    }
}
