//! Reads a derived struct, and then checks it while the format can still say where it is.

use core::fmt;
use core::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{DeserializeOwned, DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, read_count, read_scalar};
use crate::name::{Name, find};

/// The format version of definitions and of saves.
pub const VERSION: u32 = 1;

pub trait Record: DeserializeOwned {
    type Checked;

    const NAME: &'static str;
    /// The struct's fields, in order. Binary formats have only the first [`Self::BINARY_FIELDS`].
    const FIELDS: &'static [&'static str];
    const BINARY_FIELDS: usize = Self::FIELDS.len();

    fn check<E: Error>(self) -> Result<Self::Checked, E>;

    fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self::Checked, D::Error> {
        let is_text = deserializer.is_human_readable();
        let fields = if is_text { Self::FIELDS } else { &Self::FIELDS[..Self::BINARY_FIELDS] };
        deserializer.deserialize_struct(Self::NAME, fields, RecordVisitor::<Self>(PhantomData))
    }
}

struct RecordVisitor<R>(PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for RecordVisitor<R> {
    type Value = R::Checked;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<R::Checked, A::Error> {
        if is_csv::<A::Error>() {
            R::deserialize(MapAccessDeserializer::new(Columns(fields, R::FIELDS)))?.check()
        } else {
            R::deserialize(MapAccessDeserializer::new(fields))?.check()
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<R::Checked, A::Error> {
        if is_csv::<A::Error>() {
            return Err(Error::custom("modifiers in CSV need a header row that names the columns"));
        }
        // The derive would give a missing field its default, which only text may leave out.
        if let Some(count) = fields.size_hint().filter(|&count| count < R::BINARY_FIELDS) {
            return Err(Error::invalid_length(count, &self));
        }
        R::deserialize(SeqAccessDeserializer::new(fields))?.check()
    }
}

/// A row of CSV, whose headers may spell these fields as people do: `Max stacks` for `max_stacks`.
struct Columns<A>(A, &'static [&'static str]);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Columns<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        key: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let Some(header) = self.0.next_key::<Name>()? else { return Ok(None) };
        let field = find(header.as_str(), self.1.iter().map(|&field| (field, field)));
        key.deserialize(StrDeserializer::new(field.unwrap_or(header.as_str()))).map(Some)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, value: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(value)
    }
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

/// A format version that this build reads.
#[derive(Default)]
pub struct Version;

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match optional(deserializer)? {
            Some(VERSION) => Ok(Self),
            None if is_csv::<D::Error>() => Ok(Self),
            None => Err(Error::custom("the format version must be a number")),
            Some(other) => Err(Error::custom(format_args!(
                "these modifiers are in format version {other}, and this build reads version {VERSION}"
            ))),
        }
    }
}

/// A whole number that is not negative.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Count(#[serde(deserialize_with = "read_count")] pub u64);
