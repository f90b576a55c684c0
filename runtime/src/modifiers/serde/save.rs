//! Reads a whole store. Totals are never saved.

use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::lists::each;
use super::record::{Count, Record, Version, optional};
use crate::formats::quirks::is_csv;
use crate::modifiers::error::ModifierError;
use crate::modifiers::group::Group;
use crate::modifiers::modifier::Modifier;
use crate::modifiers::records::{Header, RawHandle};
use crate::modifiers::store::Modifiers;

#[derive(Deserialize)]
#[serde(bound = "G: Group", deny_unknown_fields)]
struct Held<G> {
    handle: Count,
    #[serde(default, deserialize_with = "optional")]
    remaining: Option<u64>,
    #[serde(default, deserialize_with = "optional")]
    stacks: Option<u16>,
    #[serde(default = "yes")]
    enabled: bool,
    modifier: Modifier<G>,
}

fn yes() -> bool {
    true
}

#[derive(Deserialize)]
#[serde(bound = "G: Group", transparent)]
struct CheckedHeld<G>(#[serde(deserialize_with = "Held::read")] (Header, Modifier<G>));

impl<G: Group> Record for Held<G> {
    type Checked = (Header, Modifier<G>);

    const NAME: &'static str = "Held";
    const FIELDS: &'static [&'static str] =
        &["handle", "remaining", "stacks", "enabled", "modifier"];

    fn check<E: Error>(self) -> Result<Self::Checked, E> {
        let header = Header {
            handle: RawHandle(self.handle.0),
            options: self.modifier.options,
            remaining: self.remaining.unwrap_or(0),
            stacks: self.stacks.unwrap_or(1),
            is_enabled: self.enabled,
        };
        let problem = if !(1..=header.options.max_stacks()).contains(&header.stacks) {
            "has `stacks` outside 1 to its `max_stacks`"
        } else if header.options.duration.is_some() != (header.remaining > 0) {
            "needs both `duration` and `remaining` ticks, or neither"
        } else {
            return Ok((header, self.modifier));
        };
        Err(E::custom(format_args!("the saved modifier {} {problem}", header.handle.0)))
    }
}

enum LoadError {
    OutOfOrder(RawHandle),
    Full(ModifierError),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfOrder(RawHandle(handle)) => write!(
                f,
                "the saved modifier {handle} has a handle that is not above the one before"
            ),
            Self::Full(error) => error.fmt(f),
        }
    }
}

const FIELDS: [&str; 3] = ["version", "next_handle", "held"];

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    NextHandle,
    Held,
}

/// Fills a store in place. A derive would copy it from frame to frame, and an inline one may be
/// a good part of the stack.
struct StoreVisitor<'a, G: Group, const N: usize>(&'a mut Modifiers<G, N>);

impl<G: Group, const N: usize> StoreVisitor<'_, G, N> {
    fn take(&mut self, CheckedHeld((header, modifier)): CheckedHeld<G>) -> Result<(), LoadError> {
        if self.0.headers.last().is_some_and(|last| last.handle >= header.handle) {
            return Err(LoadError::OutOfOrder(header.handle));
        }
        self.0.check_room(&modifier, None).map_err(LoadError::Full)?;
        self.0.push_unsorted(&modifier, header);
        Ok(())
    }

    fn finish<E: Error>(self) -> Result<(), E> {
        if self.0.headers.last().is_some_and(|last| last.handle.0 >= self.0.next_handle) {
            return Err(E::custom("`next_handle` is not above the handle of every saved modifier"));
        }
        self.0.sort_and_recount();
        Ok(())
    }
}

impl<'de, G: Group, const N: usize> Visitor<'de> for StoreVisitor<'_, G, N> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the fields of `Modifiers`")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let mut seen = [false; FIELDS.len()];
        while let Some(field) = map.next_key::<Field>()? {
            if core::mem::replace(&mut seen[field as usize], true) {
                return Err(Error::duplicate_field(FIELDS[field as usize]));
            }
            match field {
                Field::Version => _ = map.next_value::<Version>()?,
                Field::NextHandle => self.0.next_handle = map.next_value::<Count>()?.0,
                Field::Held => map.next_value_seed(each(|held| self.take(held)))?,
            }
        }
        match seen.iter().position(|&is_seen| !is_seen) {
            Some(missing) => Err(Error::missing_field(FIELDS[missing])),
            None => self.finish(),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        let missing = |field| Error::missing_field(FIELDS[field as usize]);
        fields.next_element::<Version>()?.ok_or_else(|| missing(Field::Version))?;
        Count(self.0.next_handle) =
            fields.next_element()?.ok_or_else(|| missing(Field::NextHandle))?;
        fields
            .next_element_seed(each(|held| self.take(held)))?
            .ok_or_else(|| missing(Field::Held))?;
        self.finish()
    }
}

impl<'de, G: Group, const N: usize> Deserialize<'de> for Modifiers<G, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_csv::<D::Error>() {
            return Err(Error::custom("CSV cannot hold a store of modifiers"));
        }
        let mut store = Self::new();
        deserializer.deserialize_struct("Modifiers", &FIELDS, StoreVisitor(&mut store))?;
        Ok(store)
    }
}
