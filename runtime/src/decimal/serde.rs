use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Decimal, MILLION};

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Never a count of millionths: `#[serde(flatten)]` reads a binary format as it would text,
        // where an integer is a whole number.
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Decimal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NumberOrText)
        } else {
            deserializer.deserialize_str(NumberOrText)
        }
    }
}

struct NumberOrText;

fn out_of_range<E: Error>(value: impl fmt::Display) -> E {
    E::custom(format_args!("{value} is outside the range of a Decimal"))
}

impl Visitor<'_> for NumberOrText {
    type Value = Decimal;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, or a string such as \"1.15\" or \"15%\"")
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Decimal, E> {
        value.checked_mul(MILLION).map(Decimal).ok_or_else(|| out_of_range(value))
    }

    fn visit_u64<E: Error>(self, value: u64) -> Result<Decimal, E> {
        self.visit_i64(value.try_into().map_err(|_| out_of_range::<E>(value))?)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Decimal, E> {
        Decimal::from_f64(value).ok_or_else(|| out_of_range(value))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Decimal, E> {
        text.parse().map_err(|reason| E::custom(format_args!("cannot read {text:?}: {reason}")))
    }
}
