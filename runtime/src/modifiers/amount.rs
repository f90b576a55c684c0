use core::fmt;

use crate::name::Name;
use crate::scientific::Scientific;
use crate::value::Repr;
use crate::{Decimal, Number, Value};

/// What a [`Modifier`](super::Modifier) adds to a group.
///
/// It is made from an integer, a float, a [`Decimal`], or text such as `"15%"` or `"1.5e400"`.
/// One that does not suit its group is refused when the modifier is added or loaded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount(pub(super) Written);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Written {
    Whole(i64),
    Exact(Decimal),
    Percentage(Decimal),
    Float(f64),
    /// A percentage with more places than a `Decimal` has.
    FloatPercentage(f64),
    /// The parts of a [`Scientific`], which pack tighter here.
    Large(f64, i32),
    Unreadable,
}

impl Amount {
    /// From a number of your own type. Past the range of an `f64` it keeps about ten digits.
    #[must_use]
    pub fn from_number(number: impl Number) -> Self {
        Self(Scientific::of(number).map_or(Written::Float(number.to_f64()), Written::large))
    }

    /// The number, with 15% as 0.15. Text that is no number gives NaN.
    #[must_use]
    pub fn value(self) -> Value {
        match self.0 {
            Written::Whole(whole) => whole.into(),
            Written::Exact(exact) | Written::Percentage(exact) => exact.into(),
            Written::Float(float) | Written::FloatPercentage(float) => float.into(),
            Written::Large(mantissa, exponent) => {
                Value(Repr::Scientific(Scientific { mantissa, exponent }))
            }
            Written::Unreadable => f64::NAN.into(),
        }
    }

    pub(crate) fn read(text: &str) -> Option<Self> {
        Written::parse(text.trim()).map(Self)
    }

    pub(crate) fn is_percentage(self) -> bool {
        matches!(self.0, Written::Percentage(_) | Written::FloatPercentage(_))
    }
}

impl Written {
    fn large(Scientific { mantissa, exponent }: Scientific) -> Self {
        Self::Large(mantissa, exponent)
    }

    fn parse(text: &str) -> Option<Self> {
        let (number, is_percentage) =
            text.strip_suffix('%').map_or((text, false), |number| (number.trim_end(), true));
        let (sign, size): (i8, &str) = match number.strip_prefix('−') {
            Some(size) if !size.starts_with(['+', '-']) => (-1, size),
            _ => (1, number),
        };
        let float = f64::from(sign) * size.parse::<f64>().ok()?;
        if is_percentage {
            let joined = Name::new(format_args!("{number}%")).unwrap_or(Name::EMPTY);
            let exact = joined.as_str().parse().ok();
            return Some(exact.map_or(Self::FloatPercentage(float / 100.0), Self::Percentage));
        }
        let whole =
            size.parse::<i128>().ok().and_then(|size| (size * i128::from(sign)).try_into().ok());
        let large = || {
            let (mantissa, exponent) = size.split_once(['e', 'E'])?;
            let mantissa = f64::from(sign) * mantissa.parse::<f64>().ok()?;
            Scientific::new(mantissa, exponent.parse().ok()?).map(Self::large)
        };
        // A `Decimal` has only one zero.
        let is_minus_zero = float == 0.0 && float.is_sign_negative();
        whole
            .map(Self::Whole)
            .or_else(|| number.parse().ok().filter(|_| !is_minus_zero).map(Self::Exact))
            .or_else(|| (float == 0.0 || float.is_infinite()).then(large).flatten())
            .or(Some(Self::Float(float)))
    }
}

impl From<&str> for Amount {
    fn from(text: &str) -> Self {
        Self::read(text).unwrap_or(Self(Written::Unreadable))
    }
}

impl From<u64> for Amount {
    fn from(whole: u64) -> Self {
        Self(whole.try_into().map_or(Written::Float(whole as f64), Written::Whole))
    }
}

macro_rules! from {
    ($($variant:ident: $($ty:ty)+;)*) => {$($(
        impl From<$ty> for Amount {
            #[inline]
            fn from(amount: $ty) -> Self {
                Self(Written::$variant(amount.into()))
            }
        }
    )+)*};
}

from! {
    Whole: i8 i16 i32 i64 u8 u16 u32;
    Exact: Decimal;
    Float: f32 f64;
}

/// Text that reads back as the same number. Only an integer prints without a point, an exponent or `%`.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self.0 {
            Written::Whole(whole) => Name::abridged(whole),
            Written::Exact(exact) if exact % Decimal::ONE == Decimal::ZERO => {
                Name::abridged(format_args!("{exact:.1}"))
            }
            Written::Percentage(share) => {
                let size = share.millionths().unsigned_abs();
                let rest = Name::abridged(format_args!(".{:04}", size % 10_000));
                let rest = rest.as_str().trim_end_matches('0').trim_end_matches('.');
                let sign = if share < Decimal::ZERO { "-" } else { "" };
                Name::abridged(format_args!("{sign}{}{rest}%", size / 10_000))
            }
            Written::Float(float) | Written::FloatPercentage(float) => {
                Name::abridged(format_args!("{float:?}"))
            }
            Written::Exact(_) | Written::Large(..) | Written::Unreadable => {
                Name::abridged(self.value())
            }
        };
        f.pad(text.as_str())
    }
}
