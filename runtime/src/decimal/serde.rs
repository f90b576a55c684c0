use core::fmt::Display;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Decimal, MILLION};
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, Scalar, read_scalar};

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // This is never a count of millionths: `#[serde(flatten)]` reads a binary format as it
        // would text, where an integer is a whole number.
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }
}

impl FromScalar for Decimal {
    const EXPECTED: &'static str = "a number, or a string such as \"1.15\" or \"15%\"";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        match scalar.with_hexadecimal() {
            Scalar::Nothing => Err(scalar.invalid::<Self, E>()),
            Scalar::Integer(whole) => i64::try_from(whole)
                .ok()
                .and_then(|whole| whole.checked_mul(MILLION))
                .map(Self)
                .ok_or_else(|| out_of_range(whole)),
            // From here up, a float cannot tell one millionth from the next.
            Scalar::Float(float) if is_csv::<E>() && float.abs() >= 1e9 => Err(E::custom(
                "under `#[serde(flatten)]`, the csv crate reads a cell as a float, which loses \
                 digits of a Decimal this large",
            )),
            Scalar::Float(float) => nearest(float),
            Scalar::Text(text) => parse(text),
            // An exponent or a seventh place is read as it is in any other bare number.
            Scalar::Unparsed(text) => {
                parse(text).or_else(|error| text.parse().map_or(Err(error), nearest))
            }
        }
    }
}

fn parse<E: Error>(text: &str) -> Result<Decimal, E> {
    text.parse().map_err(|reason| E::custom(format_args!("cannot read {text:?}: {reason}")))
}

fn nearest<E: Error>(float: f64) -> Result<Decimal, E> {
    Decimal::from_f64(float).ok_or_else(|| out_of_range(float))
}

fn out_of_range<E: Error>(value: impl Display) -> E {
    E::custom(format_args!("{value} is outside the range of a Decimal"))
}
