use core::fmt;

use crate::scientific::Scientific;
use crate::{Decimal, Number};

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
}

impl Value {
    /// Past the range of an `f64` it keeps about ten digits.
    #[must_use]
    pub fn from_number(number: impl Number) -> Self {
        Self(Scientific::of(number).map_or(Repr::Double(number.to_f64()), Repr::Scientific))
    }

    /// The nearest float. A bool is 0 or 1.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Repr::Bool(flag) => flag.into(),
            Repr::Whole(whole) => whole as f64,
            Repr::Decimal(decimal) => decimal.to_f64(),
            Repr::Single(float) => float.into(),
            Repr::Double(float) => float,
            Repr::Scientific(scientific) => scientific.to_f64(),
        }
    }

    /// The value, if it is exact and whole.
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

    /// The value, if it is exact and a [`Decimal`] holds it.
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

    /// The value, if it is a bool.
    #[must_use]
    pub fn as_bool(self) -> Option<bool> {
        if let Repr::Bool(flag) = self.0 { Some(flag) } else { None }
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
        let other: Self = (*other).into();
        match (self.0, other.0) {
            (Repr::Bool(_), _) | (_, Repr::Bool(_)) => self.as_bool() == other.as_bool(),
            (Repr::Whole(a), Repr::Whole(b)) => a == b,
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
        let size: f64 = self.to_f64().abs();
        let is_plain: bool = size == 0.0 || (1e-6..1e16).contains(&size);
        match &self.0 {
            Repr::Bool(flag) => flag.fmt(f),
            Repr::Whole(whole) => whole.fmt(f),
            Repr::Decimal(decimal) => decimal.fmt(f),
            Repr::Single(float) if is_plain => float.fmt(f),
            Repr::Double(float) if is_plain => float.fmt(f),
            Repr::Single(float) => fmt::LowerExp::fmt(float, f),
            Repr::Double(float) => fmt::LowerExp::fmt(float, f),
            Repr::Scientific(scientific) => scientific.fmt(f),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
