//! A whole store. Totals are never saved.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::VERSION;
use super::record::{Record, Sink, Writer, read_list, read_version};
use crate::__private::ListOf;
use crate::modifiers::list::Blank;
use crate::modifiers::parts::{Head, Serial};
use crate::{Group, Held, Modifier, Modifiers};

impl<G: Group, const N: usize> Serialize for Modifiers<G, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Writer::new(serializer, "Modifiers", [true; 3])?
            .field("version", &VERSION)?
            .field("next_handle", &self.next_handle)?
            .field("held", &ListOf(self.iter().map(Saved)))?
            .end()
    }
}

struct Saved<'a, G>(Held<'a, G>);

impl<G: Group> Serialize for Saved<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let head: &Head = self.0.head;
        let in_text: [bool; 5] =
            [true, head.terms.duration.is_some(), head.stacks != 1, !head.is_enabled, true];
        Writer::new(serializer, "Held", in_text)?
            .field("handle", &head.handle.0)?
            .field("remaining", &head.remaining)?
            .field("stacks", &head.stacks)?
            .field("enabled", &head.is_enabled)?
            .field("modifier", &self.0.to_modifier())?
            .end()
    }
}

/// A saved modifier on its way into a store.
struct Loading<'a, G: Group, const N: usize> {
    store: &'a mut Modifiers<G, N>,
    head: Head,
    modifier: Modifier<G>,
}

impl<G: Group, const N: usize> Record for Loading<'_, G, N> {
    const NAME: &'static str = "Held";
    const FIELDS: &'static [&'static str] =
        &["handle", "remaining", "stacks", "enabled", "modifier"];
    const REQUIRED: &'static [&'static str] = &["handle", "modifier"];

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "handle" => self.head.handle = Serial(u64::deserialize(value)?),
            "remaining" => self.head.remaining = u64::deserialize(value)?,
            "stacks" => self.head.stacks = u16::deserialize(value)?,
            "enabled" => self.head.is_enabled = bool::deserialize(value)?,
            _ => self.modifier = Modifier::deserialize(value)?,
        }
        Ok(())
    }

    fn finish<E: Error>(&mut self) -> Result<(), E> {
        let head: Head = Head { terms: self.modifier.terms, ..self.head };

        let fault: &str = if self.store.heads.last().is_some_and(|last| last.handle >= head.handle)
        {
            "has a handle that is not above the one before"
        } else if !(1..=head.terms.max_stacks()).contains(&head.stacks) {
            "has `stacks` outside 1 to its `max_stacks`"
        } else if head.terms.duration.is_some() != (head.remaining > 0) {
            "needs both `duration` and `remaining` ticks, or neither"
        } else {
            self.store.check_room(&self.modifier, None).map_err(E::custom)?;
            self.store.insert(&self.modifier, head);
            return Ok(());
        };
        Err(E::custom(format_args!("the saved modifier {} {fault}", head.handle.0)))
    }
}

impl<'de, G: Group, const N: usize> Sink<'de> for &mut Modifiers<G, N> {
    fn item<D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        Loading { store: self, head: Head::BLANK, modifier: Modifier::empty() }.fill(item).map(drop)
    }
}

impl<G: Group, const N: usize> Record for &mut Modifiers<G, N> {
    const NAME: &'static str = "Modifiers";
    const FIELDS: &'static [&'static str] = &["version", "next_handle", "held"];
    const REQUIRED: &'static [&'static str] = Self::FIELDS;

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "version" => read_version(value),
            "next_handle" => u64::deserialize(value).map(|next| self.next_handle = next),
            _ => read_list(value, &mut **self),
        }
    }

    fn finish<E: Error>(&mut self) -> Result<(), E> {
        match self.heads.last() {
            Some(last) if last.handle.0 >= self.next_handle => {
                Err(E::custom("`next_handle` is not above the handle of every saved modifier"))
            }
            _ => Ok(()),
        }
    }
}

impl<'de, G: Group, const N: usize> Deserialize<'de> for Modifiers<G, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut store: Self = Self::new();
        (&mut store).fill(deserializer)?;
        store.recount_all();
        Ok(store)
    }
}
