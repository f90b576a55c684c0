//! Amounts, names, tags and handles.

use core::fmt;

use serde::de::{Error, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::record::read_each;
use crate::__private::ListOf;
use crate::modifiers::amount::Written;
use crate::modifiers::parts::{Serial, checked_name};
use crate::name::Name;
use crate::{Amount, Handle, ModifierError, Tags};

/// Text formats take a number where binary ones always have a string.
fn text_or_number<'de, D: Deserializer<'de>, V: Visitor<'de>>(
    deserializer: D,
    visitor: V,
) -> Result<V::Value, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(visitor)
    } else {
        deserializer.deserialize_str(visitor)
    }
}

/// A float is written as a string, because some parsers do not give its bits back.
impl Serialize for Amount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            // Larger ones lose digits in tools that read every JSON number as a float.
            Written::Whole(whole)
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
        text_or_number(deserializer, AmountVisitor)
    }
}

struct AmountVisitor;

impl Visitor<'_> for AmountVisitor {
    type Value = Amount;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an amount such as 5, 1.15 or \"15%\"")
    }

    fn visit_i64<E: Error>(self, amount: i64) -> Result<Amount, E> {
        Ok(amount.into())
    }

    fn visit_u64<E: Error>(self, amount: u64) -> Result<Amount, E> {
        Ok(amount.into())
    }

    fn visit_f64<E: Error>(self, amount: f64) -> Result<Amount, E> {
        Ok(amount.into())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Amount, E> {
        match Amount::from(text) {
            amount if amount.0 == Written::Unreadable => {
                Err(E::invalid_value(serde::de::Unexpected::Str(text), &self))
            }
            amount => Ok(amount),
        }
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

/// An empty name stands for none.
impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        text_or_number(deserializer, NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name or an id")
    }

    fn visit_i64<E: Error>(self, id: i64) -> Result<Name, E> {
        checked_name(id).map_err(E::custom)
    }

    fn visit_u64<E: Error>(self, id: u64) -> Result<Name, E> {
        checked_name(id).map_err(E::custom)
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Name, E> {
        if name.is_empty() { Ok(Name::EMPTY) } else { checked_name(name).map_err(E::custom) }
    }

    fn visit_unit<E: Error>(self) -> Result<Name, E> {
        Ok(Name::EMPTY)
    }

    fn visit_none<E: Error>(self) -> Result<Name, E> {
        Ok(Name::EMPTY)
    }

    fn visit_some<D: Deserializer<'de>>(self, name: D) -> Result<Name, D::Error> {
        name.deserialize_any(self)
    }
}

/// An `Option` in a binary format. Text may also have the number by itself.
pub(super) fn read_duration<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<u64>, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(DurationVisitor)
    } else {
        Option::deserialize(deserializer)
    }
}

struct DurationVisitor;

impl<'de> Visitor<'de> for DurationVisitor {
    type Value = Option<u64>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number of ticks")
    }

    fn visit_u64<E: Error>(self, ticks: u64) -> Result<Option<u64>, E> {
        Ok(Some(ticks))
    }

    fn visit_i64<E: Error>(self, ticks: i64) -> Result<Option<u64>, E> {
        ticks
            .try_into()
            .map(Some)
            .map_err(|_| E::invalid_value(serde::de::Unexpected::Signed(ticks), &self))
    }

    fn visit_unit<E: Error>(self) -> Result<Option<u64>, E> {
        Ok(None)
    }

    fn visit_none<E: Error>(self) -> Result<Option<u64>, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, ticks: D) -> Result<Option<u64>, D::Error> {
        u64::deserialize(ticks).map(Some)
    }
}

impl Serialize for Tags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        ListOf(self.iter()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Tags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tags: Self = Self::NONE;
        read_each(deserializer, |name: Name| -> Result<(), ModifierError> {
            tags.with(name).map(|more| tags = more)
        })?;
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
        u64::deserialize(deserializer).map(Serial).map(Self::new)
    }
}
