//! Reads and writes amounts, names, tags and handles.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lists::each;
use crate::__private::ListOf;
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, Scalar, read_scalar};
use crate::literal::Literal;
use crate::modifiers::amount::Amount;
use crate::modifiers::handle::Handle;
use crate::modifiers::list::Placeholder;
use crate::modifiers::records::{AmountRow, RawHandle, Reapply, checked_name};
use crate::modifiers::tags::Tags;
use crate::name::Name;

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
    const PLACEHOLDER: Self = AmountRow::PLACEHOLDER.amount;
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_scalar(deserializer)
    }
}

/// An empty name stands for none.
impl FromScalar for Name {
    const EXPECTED: &'static str = "a name in quotes, or an id";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        match scalar {
            Scalar::Nothing | Scalar::Text("") => Ok(Self::EMPTY),
            Scalar::Integer(id) if is_csv::<E>() => Err(E::custom(format_args!(
                "under `#[serde(flatten)]`, the csv crate reads both {id} and 0{id} as one number, \
                 so a name must have a letter"
            ))),
            Scalar::Integer(id) => checked_name(id).map_err(E::custom),
            Scalar::Text(name) | Scalar::Unparsed(name) => checked_name(name).map_err(E::custom),
            Scalar::Float(_) => Err(scalar.invalid::<Self, E>()),
        }
    }
}

impl Placeholder for Name {
    const PLACEHOLDER: Self = Self::EMPTY;
}

impl Reapply {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Add => "add",
            Self::Refresh(_) => "refresh",
            Self::Replace => "replace",
        }
    }
}

impl FromScalar for Reapply {
    const EXPECTED: &'static str = "\"add\", \"refresh\" or \"replace\"";

    fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
        let is_match = |reapply: &Self| match scalar {
            Scalar::Text(name) | Scalar::Unparsed(name) => name == reapply.name(),
            _ => false,
        };
        let reapply = [Self::Add, Self::Refresh(1), Self::Replace].into_iter().find(is_match);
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
        each(|name: Name| tags.with(name).map(|more| tags = more)).deserialize(deserializer)?;
        Ok(tags)
    }
}

impl<G> Serialize for Handle<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u64(self.0.0)
    }
}

impl<'de, G> Deserialize<'de> for Handle<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        u64::deserialize(deserializer).map(RawHandle).map(Self::new)
    }
}
