//! Reading structs and lists straight into their destination, so that nothing allocates.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::VERSION;

pub trait Record: Sized {
    const NAME: &'static str;
    /// Those of a binary format come first.
    const FIELDS: &'static [&'static str];
    const BINARY_FIELDS: usize = Self::FIELDS.len();
    const REQUIRED: &'static [&'static str] = &[];

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error>;

    /// Runs inside the visitor, so that a format can say where an error is.
    fn finish<E: Error>(&mut self) -> Result<(), E>;

    fn fill<'de, D: Deserializer<'de>>(mut self, deserializer: D) -> Result<Self, D::Error> {
        let count: usize =
            if deserializer.is_human_readable() { Self::FIELDS.len() } else { Self::BINARY_FIELDS };
        deserializer.deserialize_struct(Self::NAME, &Self::FIELDS[..count], Fields(&mut self))?;
        Ok(self)
    }
}

struct Fields<'a, R>(&'a mut R);

impl<'de, R: Record> Visitor<'de> for Fields<'_, R> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the fields of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        let mut seen: u32 = 0;
        while let Some(position) = map.next_key_seed(Key(R::FIELDS))? {
            if seen & 1 << position != 0 {
                return Err(Error::duplicate_field(R::FIELDS[position]));
            }
            seen |= 1 << position;
            map.next_value_seed(Field(self.0, R::FIELDS[position]))?;
        }
        for (position, field) in R::FIELDS.iter().enumerate() {
            if seen & 1 << position == 0 && R::REQUIRED.contains(field) {
                return Err(Error::missing_field(field));
            }
        }
        self.0.finish()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        for (position, field) in R::FIELDS[..R::BINARY_FIELDS].iter().enumerate() {
            if fields.next_element_seed(Field(self.0, field))?.is_none() {
                return Err(Error::invalid_length(position, &self));
            }
        }
        self.0.finish()
    }
}

struct Key(&'static [&'static str]);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = usize;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<usize, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = usize;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<usize, E> {
        self.0.iter().position(|field| *field == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}

struct Field<'a, R>(&'a mut R, &'static str);

impl<'de, R: Record> DeserializeSeed<'de> for Field<'_, R> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.read(self.1, deserializer)
    }
}

/// Takes the items of a list one at a time.
pub trait Sink<'de> {
    fn item<D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error>;
}

pub fn read_list<'de, D: Deserializer<'de>>(list: D, sink: impl Sink<'de>) -> Result<(), D::Error> {
    list.deserialize_seq(Items(sink))
}

/// Gives each item of a list to `take`.
pub fn read_each<'de, D: Deserializer<'de>, T: Deserialize<'de>, Refusal: fmt::Display>(
    list: D,
    take: impl FnMut(T) -> Result<(), Refusal>,
) -> Result<(), D::Error> {
    read_list(list, Each(take, PhantomData))
}

struct Each<F, T>(F, PhantomData<T>);

impl<'de, T: Deserialize<'de>, Refusal: fmt::Display, F: FnMut(T) -> Result<(), Refusal>> Sink<'de>
    for Each<F, T>
{
    fn item<D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        (self.0)(T::deserialize(item)?).map_err(Error::custom)
    }
}

struct Items<S>(S);

impl<'de, S: Sink<'de>> Visitor<'de> for Items<S> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(&mut self)?.is_some() {}
        Ok(())
    }
}

impl<'de, S: Sink<'de>> DeserializeSeed<'de> for &mut Items<S> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.0.item(deserializer)
    }
}

pub fn read_version<'de, D: Deserializer<'de>>(value: D) -> Result<(), D::Error> {
    match u32::deserialize(value)? {
        VERSION => Ok(()),
        other => Err(Error::custom(format_args!(
            "these modifiers are in format version {other}, and this build reads version {VERSION}"
        ))),
    }
}

/// Writes a record's fields, each if it is `written`.
pub struct Writer<S: Serializer, const N: usize> {
    fields: S::SerializeStruct,
    pending: core::array::IntoIter<bool, N>,
}

impl<S: Serializer, const N: usize> Writer<S, N> {
    /// `in_text` says which fields a text format needs.
    pub fn new(serializer: S, name: &'static str, in_text: [bool; N]) -> Result<Self, S::Error> {
        let written: [bool; N] = if serializer.is_human_readable() { in_text } else { [true; N] };
        let count: usize = written.iter().filter(|&&is_written| is_written).count();
        Ok(Self { fields: serializer.serialize_struct(name, count)?, pending: written.into_iter() })
    }

    pub fn field(
        mut self,
        name: &'static str,
        value: &(impl Serialize + ?Sized),
    ) -> Result<Self, S::Error> {
        if self.pending.next() == Some(true) {
            self.fields.serialize_field(name, value)?;
        }
        Ok(self)
    }

    pub fn end(self) -> Result<S::Ok, S::Error> {
        self.fields.end()
    }
}
