//! Formulas and rules are written as their text, and read by parsing it.

use std::fmt;

use serde::de::{self, DeserializeSeed, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use statblock::Sheet;

use crate::{Error, Formula, Inputs, Library, Output, Rules, Signature};

struct Text<F>(F);

impl<T, F: FnOnce(&str) -> Result<T, Error>> Text<F> {
    /// In a file that people write, a formula that is just a number may have no quotes.
    fn read<'de, D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(self)
        } else {
            deserializer.deserialize_str(self)
        }
    }
}

macro_rules! visit_as_text {
    ($($method:ident: $ty:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $ty) -> Result<T, E> {
            self.visit_str(&format!("{value:?}"))
        }
    )*};
}

impl<'de, T, F: FnOnce(&str) -> Result<T, Error>> Visitor<'de> for Text<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the text of a formula")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        self.0(text).map_err(E::custom)
    }

    visit_as_text!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f32: f32, visit_f64: f64);
}

impl<I, O> Serialize for Formula<I, O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}

impl<'de, S: Sheet + Inputs, O: Output> Deserialize<'de> for Formula<S, O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Text(str::parse).read(deserializer)
    }
}

impl<'de, I: Inputs, O: Output> DeserializeSeed<'de> for &Signature<I, O> {
    type Value = Formula<I, O>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        Text(|text: &str| self.parse(text)).read(deserializer)
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}

impl<'de> Deserialize<'de> for Rules {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        (&Library::new()).deserialize(deserializer)
    }
}

impl<'de> DeserializeSeed<'de> for &Library {
    type Value = Rules;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Rules, D::Error> {
        deserializer.deserialize_str(Text(|text: &str| self.rules(text)))
    }
}
