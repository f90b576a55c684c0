//! Reads a record field by field, in place, and checks it while the format can still say where it is.

use core::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use super::layout::{Layout, Version};
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, read_scalar};
use crate::modifiers::records::Text;
use crate::name::find;

pub trait Record {
    fn layout(&self) -> &'static Layout;

    /// A binary format has told this by the time that it matters.
    fn version(&self) -> Version;

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error>;

    /// `has` says whether a field was there.
    fn finish<E: Error>(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), E>;
}

/// Fills a record from a map or a sequence.
pub struct Fill<'a, R>(pub &'a mut R);

impl<'de, R: Record> DeserializeSeed<'de> for Fill<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let layout = self.0.layout();
        let count = if deserializer.is_human_readable() {
            layout.fields.len()
        } else {
            layout.binary_fields(Version::Second)
        };
        deserializer.deserialize_struct(layout.name, &layout.fields[..count], self)
    }
}

impl<'de, R: Record> Visitor<'de> for Fill<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{}`", self.0.layout().name)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let (fields, mut seen) = (self.0.layout().fields, 0_u32);
        while let Some(position) = map.next_key_seed(FieldName(fields))? {
            if seen >> position & 1 == 1 {
                return Err(Error::duplicate_field(fields[position]));
            }
            seen |= 1 << position;
            map.next_value_seed(FieldValue(self.0, fields[position]))?;
        }
        self.0.finish(&|field| {
            fields
                .iter()
                .position(|own| *own == field)
                .is_some_and(|position| seen >> position & 1 == 1)
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        if is_csv::<A::Error>() {
            return Err(Error::custom("modifiers in CSV need a header row that names the columns"));
        }
        let (layout, mut count) = (self.0.layout(), 0);
        while count < layout.binary_fields(self.0.version()) {
            let value = values.next_element_seed(FieldValue(self.0, layout.fields[count]))?;
            value.ok_or_else(|| Error::invalid_length(count, &self))?;
            count += 1;
        }
        self.0.finish(&|field| layout.fields[..count].contains(&field))
    }
}

struct FieldValue<'a, R>(&'a mut R, &'static str);

impl<'de, R: Record> DeserializeSeed<'de> for FieldValue<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        self.0.read(self.1, value)
    }
}

/// Reads a key as its position among these fields.
#[derive(Clone, Copy)]
struct FieldName(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for FieldName {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, key: D) -> Result<usize, D::Error> {
        if !is_csv::<D::Error>() {
            return key.deserialize_identifier(self);
        }
        // A header may spell a field as people do: `Max stacks` for `max_stacks`.
        let header: Text = read_scalar(key)?;
        self.visit_str(
            find(header.as_str(), self.0.iter().map(|&field| (field, field)))
                .unwrap_or(header.as_str()),
        )
    }
}

impl Visitor<'_> for FieldName {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<usize, E> {
        self.0.iter().position(|field| *field == name).ok_or_else(|| E::unknown_field(name, self.0))
    }

    fn visit_bytes<E: Error>(self, name: &[u8]) -> Result<usize, E> {
        self.visit_str(
            str::from_utf8(name).map_err(|_| E::invalid_value(Unexpected::Bytes(name), &self))?,
        )
    }

    /// Packed CBOR numbers its fields.
    fn visit_u64<E: Error>(self, position: u64) -> Result<usize, E> {
        let known = usize::try_from(position).ok().filter(|position| *position < self.0.len());
        known.ok_or_else(|| E::invalid_value(Unexpected::Unsigned(position), &self))
    }
}

/// Returns the error for the first of these fields that is missing.
pub fn require<E: Error>(fields: &[&'static str], has: &dyn Fn(&str) -> bool) -> Result<(), E> {
    fields.iter().find(|field| !has(field)).map_or(Ok(()), |field| Err(E::missing_field(field)))
}

/// Reads a field that text may leave empty, and that binary formats always have.
pub fn optional<'de, T: FromScalar + Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    if deserializer.is_human_readable() {
        read_scalar(deserializer)
    } else {
        T::deserialize(deserializer).map(Some)
    }
}
