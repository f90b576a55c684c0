//! One number or piece of text, in whichever way a format reports it.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::quirks::{has_cell_text, is_csv, is_ron};

#[derive(Clone, Copy)]
pub(crate) enum Scalar<'a> {
    /// A `null`, a `None` or an empty cell.
    Nothing,
    Integer(i128),
    Float(f64),
    Text(&'a str),
    /// Characters that may be a number or text: a trimmed cell, or a number of arbitrary precision.
    Unparsed(&'a str),
}

pub(crate) trait FromScalar: Sized {
    /// The words that complete "expected …" in a message.
    const EXPECTED: &'static str;

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E>;
}

impl Scalar<'_> {
    /// Reads a cell such as `0x10` as an integer, as the csv crate does where a number is wanted.
    pub fn with_hexadecimal(self) -> Self {
        let Self::Unparsed(text) = self else { return self };
        let integer =
            text.strip_prefix("0x").and_then(|digits| u64::from_str_radix(digits, 16).ok());
        integer.map_or(self, |integer| Self::Integer(integer.into()))
    }

    /// Returns the error for a scalar that is not a valid `T`.
    pub fn invalid<T: FromScalar, E: Error>(self) -> E {
        let found = match self {
            Self::Nothing => Unexpected::Other("nothing"),
            Self::Integer(integer) => {
                integer.try_into().map_or(Unexpected::Other("a huge integer"), Unexpected::Signed)
            }
            Self::Float(float) => Unexpected::Float(float),
            Self::Text(text) | Self::Unparsed(text) => Unexpected::Str(text),
        };
        E::invalid_value(found, &T::EXPECTED)
    }
}

/// Reads a value that binary formats store as a string.
pub(crate) fn read_scalar<'de, T: FromScalar, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() && !has_cell_text::<D>() {
        deserializer.deserialize_any(ScalarVisitor(PhantomData))
    } else {
        deserializer.deserialize_str(ScalarVisitor(PhantomData))
    }
}

/// Reads a value that binary formats store in its own type.
pub(crate) fn read_count<'de, T: FromScalar + Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    if deserializer.is_human_readable() {
        read_scalar(deserializer)
    } else {
        T::deserialize(deserializer)
    }
}

impl<T: FromScalar> FromScalar for Option<T> {
    const EXPECTED: &'static str = T::EXPECTED;

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        match scalar {
            Scalar::Nothing => Ok(None),
            _ => T::from_scalar(scalar).map(Some),
        }
    }
}

/// Tools that keep every number as a float write 2 as `2.0`. From 2^53 up, that has lost digits.
fn whole(scalar: Scalar<'_>) -> Option<i128> {
    match scalar.with_hexadecimal() {
        Scalar::Integer(integer) => Some(integer),
        Scalar::Float(float) if float % 1.0 == 0.0 && float.abs() < (1_u64 << 53) as f64 => {
            Some(float as i128)
        }
        Scalar::Unparsed(text) => {
            text.parse().ok().or_else(|| whole(Scalar::Float(text.parse().ok()?)))
        }
        // INI files and query strings keep every number as text.
        Scalar::Text(text) => text.parse().ok(),
        _ => None,
    }
}

macro_rules! counts {
    ($($count:ty: $expected:literal,)*) => {$(
        impl FromScalar for $count {
            const EXPECTED: &'static str = $expected;

            fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
                let count = whole(scalar).and_then(|whole| whole.try_into().ok());
                count.ok_or_else(|| scalar.invalid::<Self, E>())
            }
        }
    )*};
}

counts! {
    u16: "a whole number from 0 to 65535",
    u32: "a whole number from 0 to 4294967295",
    u64: "a whole number that is not negative",
}

struct ScalarVisitor<T>(PhantomData<T>);

impl<'de, T: FromScalar> Visitor<'de> for ScalarVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_i64<E: Error>(self, integer: i64) -> Result<T, E> {
        self.visit_i128(integer.into())
    }

    fn visit_u64<E: Error>(self, integer: u64) -> Result<T, E> {
        self.visit_i128(integer.into())
    }

    fn visit_i128<E: Error>(self, integer: i128) -> Result<T, E> {
        T::from_scalar(Scalar::Integer(integer))
    }

    fn visit_u128<E: Error>(self, integer: u128) -> Result<T, E> {
        T::from_scalar(integer.try_into().map_or(Scalar::Float(integer as f64), Scalar::Integer))
    }

    fn visit_f64<E: Error>(self, float: f64) -> Result<T, E> {
        T::from_scalar(Scalar::Float(float))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        T::from_scalar(match is_csv::<E>() {
            true if text.trim().is_empty() => Scalar::Nothing,
            true => Scalar::Unparsed(text.trim()),
            false => Scalar::Text(text),
        })
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<T, E> {
        match str::from_utf8(bytes) {
            Ok(text) => self.visit_str(text),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(bytes), &self)),
        }
    }

    fn visit_unit<E: Error>(self) -> Result<T, E> {
        if is_ron::<E>() {
            let found = Unexpected::Other("a word without quotes");
            return Err(E::invalid_value(found, &self));
        }
        self.visit_none()
    }

    fn visit_none<E: Error>(self) -> Result<T, E> {
        T::from_scalar(Scalar::Nothing)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<T, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
        match map.next_key() {
            Ok(Some(PreciseNumber::Digits)) => map.next_value_seed(Digits(PhantomData)),
            _ => Err(Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}

/// With its `arbitrary_precision` feature, serde_json reports a number as a map with this key.
#[derive(Deserialize)]
#[serde(field_identifier)]
enum PreciseNumber {
    #[serde(rename = "$serde_json::private::Number")]
    Digits,
}

struct Digits<T>(PhantomData<T>);

impl<'de, T: FromScalar> DeserializeSeed<'de> for Digits<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T: FromScalar> Visitor<'_> for Digits<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(T::EXPECTED)
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<T, E> {
        T::from_scalar(Scalar::Unparsed(digits))
    }
}
