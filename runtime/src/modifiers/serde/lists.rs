//! Reads lists one item at a time, so that nothing allocates.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, Scalar, read_scalar};
use crate::modifiers::error::{ErrorKind, ModifierError};
use crate::modifiers::list::{List, Placeholder};

/// Gives each item of a list to a function, which may refuse it.
pub struct Each<F, T>(F, PhantomData<T>);

pub fn each<T, E, F: FnMut(T) -> Result<(), E>>(take: F) -> Each<F, T> {
    Each(take, PhantomData)
}

impl<'de, F, T> DeserializeSeed<'de> for Each<F, T>
where
    Self: Visitor<'de, Value = ()>,
{
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, list: D) -> Result<(), D::Error> {
        list.deserialize_seq(self)
    }
}

impl<'de, T: Deserialize<'de>, E: fmt::Display, F: FnMut(T) -> Result<(), E>> Visitor<'de>
    for Each<F, T>
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            (self.0)(item).map_err(Error::custom)?;
        }
        Ok(())
    }
}

/// Reads a list of names or amounts. In CSV that is one cell, which may be empty.
pub fn optional_list<'de, T, const N: usize, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<List<T, N>>, D::Error>
where
    T: Placeholder + FromScalar + Deserialize<'de>,
{
    if is_csv::<D::Error>() {
        return read_scalar(deserializer);
    }
    let mut list = List::new();
    each(|item| push(&mut list, item)).deserialize(deserializer)?;
    Ok(Some(list))
}

impl<T: Placeholder + FromScalar, const N: usize> FromScalar for List<T, N> {
    const EXPECTED: &'static str = "a list with `;` between its items";

    fn from_scalar<E: Error>(cell: Scalar<'_>) -> Result<Self, E> {
        let mut list = Self::new();
        let mut take = |item| push(&mut list, T::from_scalar(item)?).map_err(E::custom);
        match cell {
            Scalar::Unparsed(text) => {
                let items = text.trim_end_matches(';').split(';');
                items.map(|item| Scalar::Unparsed(item.trim())).try_for_each(take)?;
            }
            single => take(single)?,
        }
        Ok(list)
    }
}

fn push<T: Placeholder, const N: usize>(
    list: &mut List<T, N>,
    item: T,
) -> Result<(), ModifierError> {
    if list.push(item) { Ok(()) } else { Err(ModifierError(ErrorKind::TooLarge)) }
}
