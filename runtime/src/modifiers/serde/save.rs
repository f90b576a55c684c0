//! Reads a whole store. Totals are never saved.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::definition::read_definition;
use super::layout::{HELD, Layout, PULSE, STORE, Version};
use super::lists::{Items, push, read_list};
use super::record::{Fill, Record, optional, require};
use crate::formats::quirks::is_csv;
use crate::formats::scalar::read_count;
use crate::modifiers::draft::Draft;
use crate::modifiers::group::Group;
use crate::modifiers::header::{Flag, Header};
use crate::modifiers::list::{Placeholder, SmallList};
use crate::modifiers::store::Modifiers;

impl<'de, G: Group, const N: usize> Deserialize<'de> for Modifiers<G, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if is_csv::<D::Error>() {
            return Err(Error::custom("CSV cannot hold a store of modifiers"));
        }
        let mut store = Self::new();
        Fill(&mut StoreFields {
            store: &mut store,
            version: Version::First,
            pulses: SmallList::new(),
        })
        .deserialize(deserializer)?;
        Ok(store)
    }
}

/// Fills a store in place. A derive would copy it from frame to frame, and an inline one may be
/// a good part of the stack.
struct StoreFields<'a, G: Group, const N: usize> {
    store: &'a mut Modifiers<G, N>,
    version: Version,
    /// They wait for `held`, which text may have after them.
    pulses: SmallList<Pulse, N>,
}

impl<G: Group, const N: usize> Record for StoreFields<'_, G, N> {
    fn layout(&self) -> &'static Layout {
        &STORE
    }

    fn version(&self) -> Version {
        self.version
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "version" => self.version = Version::deserialize(value)?,
            "next_handle" => self.store.next_handle = read_count(value)?,
            "held" => read_list(value, self.store)?,
            _ => read_list(value, &mut self.pulses)?,
        }
        Ok(())
    }

    fn finish<E: Error>(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), E> {
        require(&["version", "next_handle", "held"], has)?;
        let store = &mut *self.store;
        if self.version == Version::Second && !has("pulses") {
            return Err(E::custom(
                "a store in format version 2 needs the field `pulses`, even if it is empty",
            ));
        }
        if store.index.owners.headers.last().is_some_and(|last| last.handle >= store.next_handle) {
            return Err(E::custom("`next_handle` is not above the handle of every saved modifier"));
        }
        // A modifier that is gone may have been taken out of the save, or refused by a lenient load.
        for &Pulse { handle, next } in self.pulses.iter() {
            let Some(owner) = store.index.owners.as_ref().position(handle) else { continue };
            if !store
                .held(owner)
                .and_then(|held| held.period())
                .is_some_and(|period| (1..=period).contains(&next))
            {
                return Err(E::custom(format_args!(
                    "the saved modifier {handle} has a `next` pulse outside 1 to its `period`"
                )));
            }
            store.index.owners.set_phase(owner, next);
        }
        (0..store.len()).for_each(|owner| store.index.refold(owner, store.totals.as_mut()));
        Ok(())
    }
}

impl<G: Group, const N: usize> Items for Modifiers<G, N> {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        #[cfg(feature = "lenient")]
        if super::lenient::is_on() {
            return super::lenient::read_held(item, &mut |saved| self.read_held(saved));
        }
        self.read_held(item)
    }
}

impl<G: Group, const N: usize> Modifiers<G, N> {
    fn read_held<'de, D: Deserializer<'de>>(&mut self, saved: D) -> Result<(), D::Error> {
        let draft = Draft::new(G::SCHEMA);
        Fill(&mut HeldFields {
            store: self,
            handle: 0,
            remaining: 0,
            stacks: 1,
            is_enabled: true,
            draft,
        })
        .deserialize(saved)
    }
}

struct HeldFields<'a, G: Group, const N: usize> {
    store: &'a mut Modifiers<G, N>,
    handle: u64,
    remaining: u64,
    stacks: u16,
    is_enabled: bool,
    draft: Draft,
}

impl<G: Group, const N: usize> Record for HeldFields<'_, G, N> {
    fn layout(&self) -> &'static Layout {
        &HELD
    }

    fn version(&self) -> Version {
        Version::First
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "handle" => self.handle = read_count(value)?,
            "remaining" => self.remaining = optional(value)?.unwrap_or(0),
            "stacks" => self.stacks = optional(value)?.unwrap_or(1),
            "enabled" => self.is_enabled = bool::deserialize(value)?,
            _ => self.draft = read_definition(G::SCHEMA, value)?,
        }
        Ok(())
    }

    fn finish<E: Error>(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), E> {
        require(&["handle", "modifier"], has)?;
        let (summary, definition) =
            (self.draft.check().map_err(E::custom)?, self.draft.definition());
        let problem = if !(1..=self.draft.options.max_stacks).contains(&self.stacks) {
            "has `stacks` outside 1 to its `max_stacks`"
        } else if summary.duration.is_some() != (self.remaining > 0) {
            "needs both `duration` and `remaining` ticks, or neither"
        } else if self
            .store
            .index
            .owners
            .headers
            .last()
            .is_some_and(|last| last.handle >= self.handle)
        {
            "has a handle that is not above the one before"
        } else {
            self.store.check_room(definition, &summary, None).map_err(E::custom)?;
            let mut header = Header::new(
                self.handle,
                self.draft.options,
                summary.duration.map(|_| self.remaining),
            );
            header.stacks = self.stacks;
            header.set(Flag::Enabled, self.is_enabled);
            self.store.push(header, definition, summary.room, summary.period);
            return Ok(());
        };
        Err(E::custom(format_args!("the saved modifier {} {problem}", self.handle)))
    }
}

/// The ticks to a modifier's next pulse.
#[derive(Clone, Copy)]
struct Pulse {
    handle: u64,
    next: u64,
}

impl Placeholder for Pulse {
    const PLACEHOLDER: Self = Self { handle: 0, next: 0 };
}

impl<const N: usize> Items for SmallList<Pulse, N> {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        let mut pulse = Pulse::PLACEHOLDER;
        Fill(&mut pulse).deserialize(item)?;
        push(self, &[pulse])
            .map_err(|_| Error::custom("there are more `pulses` than the store has room for"))
    }
}

impl Record for Pulse {
    fn layout(&self) -> &'static Layout {
        &PULSE
    }

    fn version(&self) -> Version {
        Version::Second
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        *(if field == "handle" { &mut self.handle } else { &mut self.next }) = read_count(value)?;
        Ok(())
    }

    fn finish<E: Error>(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), E> {
        require(PULSE.fields, has)
    }
}
