use core::cmp::Ordering;
use core::fmt;
use core::str::FromStr;

use crate::decimal::Decimal;
use crate::decimal::text::ParseDecimalError;
use crate::key::Key;
use crate::literal::Literal;
use crate::name::Name;
use crate::number::Number;
use crate::scientific::Scientific;

/// A value whose type is only known at run time.
///
/// Two numbers are equal if their values are, whatever their types.
///
/// ```
/// use statblock::{Decimal, Value};
///
/// let value = Value::from(Decimal::from(5));
/// assert_eq!(value, 5);
/// assert_eq!((value.to_f64(), value.as_integer()), (5.0, Some(5)));
/// ```
#[derive(Clone, Copy)]
pub struct Value(pub(crate) Repr);

#[derive(Clone, Copy)]
pub(crate) enum Repr {
    Bool(bool),
    Whole(i128),
    Decimal(Decimal),
    Single(f32),
    Double(f64),
    Scientific(Scientific),
    Text(Name),
    /// The key of a block's enum, which is text of any length.
    Key(&'static str),
    Absent,
}

impl Value {
    /// The value of an `Option` that is `None`.
    pub const NONE: Self = Self(Repr::Absent);

    /// Returns whether it is [`NONE`](Self::NONE).
    #[must_use]
    pub fn is_none(self) -> bool {
        matches!(self.0, Repr::Absent)
    }

    #[doc(hidden)]
    pub fn __key(key: &'static str) -> Self {
        Self(Repr::Key(key))
    }

    /// Converts a number of your own type. Past the range of an `f64` it keeps about ten digits.
    #[must_use]
    pub fn from_number(number: impl Number) -> Self {
        Self(Scientific::of(number).map_or(Repr::Double(number.to_f64()), Repr::Scientific))
    }

    /// Returns the nearest float. A bool is 0 or 1, and text and `NONE` are NaN.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Repr::Bool(flag) => flag.into(),
            Repr::Whole(whole) => whole as f64,
            Repr::Decimal(decimal) => decimal.to_f64(),
            Repr::Single(float) => float.into(),
            Repr::Double(float) => float,
            Repr::Scientific(scientific) => scientific.to_f64(),
            Repr::Text(_) | Repr::Key(_) | Repr::Absent => f64::NAN,
        }
    }

    /// Returns the number without its fraction, or the nearest `i64` if it is past them. A bool is 0
    /// or 1, and NaN, text and `NONE` are 0.
    #[must_use]
    pub fn to_i64(self) -> i64 {
        match self.0 {
            Repr::Whole(whole) => whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64,
            Repr::Decimal(decimal) => decimal.millionths() / 1_000_000,
            _ => self.to_f64() as i64,
        }
    }

    /// Returns the value, if it is exact and whole.
    #[must_use]
    pub fn as_integer(self) -> Option<i128> {
        match self.0 {
            Repr::Whole(whole) => Some(whole),
            Repr::Decimal(decimal) => {
                (decimal % Decimal::ONE == Decimal::ZERO).then(|| decimal.to_i64().into())
            }
            _ => None,
        }
    }

    /// Returns the value, if it is exact and a [`Decimal`] holds it.
    #[must_use]
    pub fn as_decimal(self) -> Option<Decimal> {
        match self.0 {
            Repr::Whole(whole) => {
                whole.checked_mul(1_000_000)?.try_into().ok().map(Decimal::from_millionths)
            }
            Repr::Decimal(decimal) => Some(decimal),
            _ => None,
        }
    }

    /// Returns the value, if it is a bool.
    #[inline]
    #[must_use]
    pub fn as_bool(self) -> Option<bool> {
        if let Repr::Bool(flag) = self.0 { Some(flag) } else { None }
    }

    /// Returns the value, if it is text: the name or the key of a variant.
    #[must_use]
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            Repr::Text(text) => Some(text.as_str()),
            Repr::Key(key) => Some(key),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn from_literal(literal: Literal) -> Self {
        match literal {
            Literal::Whole(whole) => whole.into(),
            Literal::Exact(exact) | Literal::Percentage(exact) => exact.into(),
            Literal::Float(float) | Literal::FloatPercentage(float) => float.into(),
            Literal::Large(mantissa, exponent) => {
                Self(Repr::Scientific(Scientific { mantissa, exponent }))
            }
            Literal::Unreadable => f64::NAN.into(),
        }
    }

    #[inline]
    pub(crate) fn exact_millionths(self) -> Option<i128> {
        match self.0 {
            Repr::Whole(whole) if let Ok(small) = i64::try_from(whole) => {
                Some(i128::from(small) * 1_000_000)
            }
            Repr::Whole(whole) => Some(whole.saturating_mul(1_000_000)),
            Repr::Decimal(decimal) => Some(decimal.millionths().into()),
            _ => None,
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self(match self.0 {
            Repr::Whole(whole) => Repr::Whole(whole.saturating_neg()),
            Repr::Decimal(decimal) => Repr::Decimal(-decimal),
            Repr::Single(float) => Repr::Single(-float),
            Repr::Double(float) => Repr::Double(-float),
            Repr::Scientific(large) => {
                Repr::Scientific(Scientific { mantissa: -large.mantissa, ..large })
            }
            other => other,
        })
    }

    /// Returns the nearest float, which beside an `f32` is an `f32` too.
    pub(crate) fn as_near_as(self, other: Self) -> f64 {
        if matches!(other.0, Repr::Single(_)) {
            (self.to_f64() as f32).into()
        } else {
            self.to_f64()
        }
    }

    /// Returns `None` for zero, and for what is not a finite number.
    pub(crate) fn to_scientific(self) -> Option<Scientific> {
        if let Repr::Scientific(large) = self.0 {
            Some(large)
        } else {
            Scientific::new(self.to_f64(), 0)
        }
    }

    /// Compares a number with a bound, exactly if both are exact, and otherwise in its own type.
    #[inline]
    pub(crate) fn compare(self, bound: Self) -> Option<Ordering> {
        if let (Some(own), Some(bound)) = (self.exact_millionths(), bound.exact_millionths()) {
            return Some(own.cmp(&bound));
        }
        match (self.0, bound.0) {
            (Repr::Scientific(_), _) | (_, Repr::Scientific(_)) => {
                Scientific::key(self)?.partial_cmp(&Scientific::key(bound)?)
            }
            _ => self.to_f64().partial_cmp(&bound.as_near_as(self)),
        }
    }

    pub(crate) fn is_finite(self) -> bool {
        matches!(self.0, Repr::Scientific(_)) || self.to_f64().is_finite()
    }
}

/// Text is cut to 36 bytes.
impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self(Repr::Text(Name::abridged(text)))
    }
}

impl<K: Key> From<K> for Value {
    fn from(key: K) -> Self {
        Self(Repr::Key(key.key()))
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(option: Option<T>) -> Self {
        option.map_or(Self::NONE, Into::into)
    }
}

/// The error for text that is not a [`Value`].
///
/// ```
/// let error = "plenty".parse::<statblock::Value>().unwrap_err();
/// assert_eq!(error.to_string(), "expected a number such as 5, -1.15 or 15%");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseValueError(ParseDecimalError);

impl fmt::Display for ParseValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for ParseValueError {}

/// Reads `true`, `false`, or a number such as `5`, `1.15`, `15%` or `1e400`, exactly where it can.
impl FromStr for Value {
    type Err = ParseValueError;

    fn from_str(text: &str) -> Result<Self, ParseValueError> {
        let plain = text.parse().map(Repr::Bool).or_else(|_| text.parse().map(Repr::Whole)).ok();
        plain
            .map(Self)
            .or_else(|| Literal::parse(text).map(Self::from_literal))
            .map_or_else(|| text.parse::<Decimal>().map(Self::from).map_err(ParseValueError), Ok)
    }
}

/// A `Decimal` is written as text, so that no digit is lost, and so is a number that JSON cannot
/// hold.
#[cfg(feature = "serde")]
impl serde::Serialize for Value {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Repr::Bool(flag) => serializer.serialize_bool(flag),
            Repr::Absent => serializer.serialize_none(),
            Repr::Whole(whole) if let Ok(whole) = whole.try_into() => {
                serializer.serialize_i64(whole)
            }
            Repr::Single(float) if float.is_finite() => serializer.serialize_f32(float),
            Repr::Double(float) if float.is_finite() => serializer.serialize_f64(float),
            _ => serializer.collect_str(self),
        }
    }
}

macro_rules! from {
    ($($variant:ident: $($ty:ty)+;)*) => {$($(
        impl From<$ty> for Value {
            #[inline]
            fn from(value: $ty) -> Self {
                Self(Repr::$variant(value.into()))
            }
        }
    )+)*};
}

from! {
    Bool: bool;
    Whole: i8 i16 i32 i64 i128 u8 u16 u32 u64;
    Decimal: Decimal;
    Single: f32;
    Double: f64;
}

impl<T: Into<Self> + Copy> PartialEq<T> for Value {
    fn eq(&self, other: &T) -> bool {
        let other = (*other).into();
        match (self.0, other.0) {
            (Repr::Bool(_), _) | (_, Repr::Bool(_)) => self.as_bool() == other.as_bool(),
            (Repr::Whole(a), Repr::Whole(b)) => a == b,
            (Repr::Text(_) | Repr::Key(_), _) => self.as_text() == other.as_text(),
            (Repr::Absent, _) => other.is_none(),
            (Repr::Whole(_) | Repr::Decimal(_), Repr::Whole(_) | Repr::Decimal(_)) => {
                self.as_decimal() == other.as_decimal()
            }
            (Repr::Scientific(a), Repr::Scientific(b)) => a == b,
            (Repr::Scientific(_), _) | (_, Repr::Scientific(_)) => false,
            _ => self.to_f64() == other.to_f64(),
        }
    }
}

/// Floats from 1e16 up, and below 1e-6, get an exponent.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = self.to_f64().abs();
        let is_plain = size == 0.0 || (1e-6..1e16).contains(&size);
        match &self.0 {
            Repr::Bool(flag) => flag.fmt(f),
            Repr::Whole(whole) => whole.fmt(f),
            Repr::Decimal(decimal) => decimal.fmt(f),
            Repr::Single(float) if is_plain => float.fmt(f),
            Repr::Double(float) if is_plain => float.fmt(f),
            Repr::Single(float) => fmt::LowerExp::fmt(float, f),
            Repr::Double(float) => fmt::LowerExp::fmt(float, f),
            Repr::Scientific(scientific) => scientific.fmt(f),
            Repr::Text(text) => text.fmt(f),
            Repr::Key(key) => f.pad(key),
            Repr::Absent => f.pad("None"),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Repr::Text(text) => fmt::Debug::fmt(text, f),
            Repr::Key(key) => fmt::Debug::fmt(key, f),
            Repr::Single(float) => fmt::Debug::fmt(float, f),
            Repr::Double(float) => fmt::Debug::fmt(float, f),
            _ => fmt::Display::fmt(self, f),
        }
    }
}
