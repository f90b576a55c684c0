//! Reads and writes amounts, names, tags and handles.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lists::{Scalars, read_list};
use crate::__private::ListOf;
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, Scalar, read_scalar};
use crate::literal::Literal;
use crate::modifiers::amount::Amount;
use crate::modifiers::handle::Handle;
use crate::modifiers::header::Reapply;
use crate::modifiers::list::Placeholder;
use crate::modifiers::records::Text;
use crate::modifiers::tags::Tags;

/// A float is written as a string, because some parsers do not give its bits back.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            // Larger integers lose digits in tools that read every JSON number as a float.
            Literal::Whole(whole)
                if serializer.is_human_readable() && whole.unsigned_abs() < 1 << 53 =>
            {
                serializer.serialize_i64(whole)
            }
            _ => serializer.collect_str(self),
        }
    }
}

impl<'de> Deserialize<'de> for Amount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }
}

impl FromScalar for Amount {
    const EXPECTED: &'static str = "an amount such as 5, 1.15 or \"15%\"";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        match scalar.with_hexadecimal() {
            Scalar::Nothing => None,
            Scalar::Integer(whole) => {
                Some(i64::try_from(whole).map_or(Self::from(whole as f64), Self::from))
            }
            Scalar::Float(float) => Some(float.into()),
            Scalar::Text(text) | Scalar::Unparsed(text) => Self::read(text),
        }
        .ok_or_else(|| scalar.invalid::<Self, E>())
    }
}

impl Placeholder for Amount {
    const PLACEHOLDER: Self = Self(Literal::Whole(0));
}

/// An empty name stands for none.
impl FromScalar for Text {
    const EXPECTED: &'static str = "a name in quotes, or an id";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        match scalar {
            Scalar::Nothing | Scalar::Text("") => Ok(Self::EMPTY),
            Scalar::Integer(id) if is_csv::<E>() => Err(E::custom(format_args!(
                "under `#[serde(flatten)]`, the csv crate reads both {id} and 0{id} as one number, \
                 so a name must have a letter"
            ))),
            Scalar::Integer(id) => Self::new(id).map_err(E::custom),
            Scalar::Text(name) | Scalar::Unparsed(name) => Self::new(name).map_err(E::custom),
            Scalar::Float(_) => Err(scalar.invalid::<Self, E>()),
        }
    }
}

/// Reads a value for which empty text stands for none.
pub(super) fn unless_empty<'de, T: FromScalar, D: Deserializer<'de>>(
    value: D,
) -> Result<Option<T>, D::Error> {
    struct Maybe<T>(Option<T>);

    impl<T: FromScalar> FromScalar for Maybe<T> {
        const EXPECTED: &'static str = T::EXPECTED;

        fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
            match scalar {
                Scalar::Nothing | Scalar::Text("") => Ok(Self(None)),
                _ => T::from_scalar(scalar).map(|value| Self(Some(value))),
            }
        }
    }

    read_scalar(value).map(|Maybe(value)| value)
}

/// Reads a bool, which a spreadsheet writes as `TRUE` or leaves empty.
pub(super) struct Flag;

impl Flag {
    pub fn read<'de, D: Deserializer<'de>>(value: D) -> Result<bool, D::Error> {
        if value.is_human_readable() {
            value.deserialize_any(Self)
        } else {
            bool::deserialize(value)
        }
    }
}

impl Visitor<'_> for Flag {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("true or false")
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<bool, E> {
        Ok(flag)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<bool, E> {
        let spellings = [("true", true), ("false", false), ("", false)];
        let found = spellings.iter().find(|(word, _)| word.eq_ignore_ascii_case(text.trim()));
        found.map(|(_, flag)| *flag).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

impl Reapply {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Refresh => "refresh",
            Self::Replace => "replace",
            Self::Best => "best",
            Self::Extend => "extend",
        }
    }
}

impl FromScalar for Reapply {
    const EXPECTED: &'static str =
        "\"add\", \"refresh\" or \"replace\", or else \"best\" or \"extend\"";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        let is_match = |reapply: &Self| match scalar {
            Scalar::Text(name) | Scalar::Unparsed(name) => name == reapply.name(),
            _ => false,
        };
        let reapply = Self::ALL.into_iter().find(is_match);
        reapply.ok_or_else(|| scalar.invalid::<Self, E>())
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ListOf(self.iter()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tags = Self::NONE;
        read_list(
            deserializer,
            &mut Scalars(&mut |name: Text| tags.with(name.as_str()).map(|more| tags = more)),
        )?;
        Ok(tags)
    }
}

impl<G> Serialize for Handle<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0)
    }
}

impl<'de, G> Deserialize<'de> for Handle<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(Self::new)
    }
}
