//! Reads lists one item at a time, so that nothing allocates.

use core::fmt;

use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};

use crate::formats::quirks::is_csv;
use crate::formats::scalar::{FromScalar, Scalar, read_scalar};
use crate::modifiers::error::{ErrorKind, ModifierError};
use crate::modifiers::list::{Backing, List};
use crate::modifiers::records::Text;

/// Something that takes the items of a list as they are read.
pub trait Items {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error>;
}

pub fn read_list<'de, D: Deserializer<'de>>(
    list: D,
    items: &mut impl Items,
) -> Result<(), D::Error> {
    list.deserialize_seq(Each(items))
}

struct Each<'a, I>(&'a mut I);

impl<'de, I: Items> DeserializeSeed<'de> for Each<'_, I> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, item: D) -> Result<(), D::Error> {
        self.0.read_item(item)
    }
}

impl<'de, I: Items> Visitor<'de> for Each<'_, I> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(Each(self.0))?.is_some() {}
        Ok(())
    }
}

/// Gives each name or amount of a list to a function, which may refuse it.
pub struct Scalars<'a, T>(pub &'a mut dyn FnMut(T) -> Result<(), ModifierError>);

impl<T: FromScalar> Items for Scalars<'_, T> {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        (self.0)(read_scalar(item)?).map_err(Error::custom)
    }
}

impl<T: FromScalar> Scalars<'_, T> {
    /// Reads the list, and returns whether there was one. In CSV it is one cell, which may be empty.
    pub fn read<'de, D: Deserializer<'de>>(mut self, list: D) -> Result<bool, D::Error> {
        if !is_csv::<D::Error>() {
            return read_list(list, &mut self).map(|()| true);
        }
        let mut take = |item| (self.0)(T::from_scalar(item)?).map_err(Error::custom);
        match &read_scalar(list)? {
            None => return Ok(false),
            Some(Cell::Number(number)) => take(*number)?,
            Some(Cell::Text(cell)) => {
                let items = cell.as_str().trim_end_matches(';').split(';');
                items.map(|item| Scalar::Unparsed(item.trim())).try_for_each(take)?;
            }
        }
        Ok(true)
    }

    /// Reads the list, where text may have one item in its place.
    pub fn read_one_or_more<'de, D: Deserializer<'de>>(self, list: D) -> Result<bool, D::Error> {
        match list.is_human_readable() && !is_csv::<D::Error>() {
            true => list.deserialize_any(self),
            false => self.read(list),
        }
    }
}

impl<'de, T: FromScalar> Visitor<'de> for Scalars<'_, T> {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("text in quotes, or a list of such")
    }

    fn visit_str<E: Error>(self, item: &str) -> Result<bool, E> {
        (self.0)(T::from_scalar(Scalar::Text(item))?).map(|()| true).map_err(E::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, items: A) -> Result<bool, A::Error> {
        Each(&mut self).visit_seq(items).map(|()| true)
    }
}

/// A cell of CSV, whose type the csv crate may already have guessed.
enum Cell {
    Number(Scalar<'static>),
    Text(Text),
}

impl FromScalar for Cell {
    const EXPECTED: &'static str = "a list with `;` between its items";

    fn from_scalar<E: Error>(cell: Scalar<'_>) -> Result<Self, E> {
        Ok(match cell {
            Scalar::Text(text) | Scalar::Unparsed(text) => {
                Self::Text(Text::new(text).map_err(E::custom)?)
            }
            Scalar::Integer(integer) => Self::Number(Scalar::Integer(integer)),
            Scalar::Float(float) => Self::Number(Scalar::Float(float)),
            Scalar::Nothing => Self::Number(Scalar::Nothing),
        })
    }
}

pub fn push<B: Backing>(list: &mut List<B>, items: &[B::Item]) -> Result<(), ModifierError> {
    if list.extend(items) { Ok(()) } else { Err(ModifierError(ErrorKind::TooLarge)) }
}
