//! Reads one modifier.

use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer};

use super::entry::{EntryFields, Waiting};
use super::layout::{Layout, MODIFIER, Version};
use super::lists::{Items, read_list};
use super::record::{Fill, Record, optional};
use crate::formats::quirks::is_csv;
use crate::formats::scalar::{read_count, read_scalar};
use crate::modifiers::draft::{Draft, Outcome, Part};
use crate::modifiers::group::Group;
use crate::modifiers::header::{Options, Reapply};
use crate::modifiers::modifier::Modifier;
use crate::modifiers::records::{Role, Timer};
use crate::modifiers::spec::Schema;

impl<'de, G: Group> Deserialize<'de> for Modifier<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        read_definition(G::SCHEMA, deserializer).map(Self::of)
    }
}

pub(super) fn read_definition<'de, D: Deserializer<'de>>(
    schema: &'static Schema,
    deserializer: D,
) -> Result<Draft, D::Error> {
    let mut fields = Fields {
        draft: Draft::new(schema),
        version: Version::First,
        has_entries: false,
        lone: EntryFields::new(schema, Version::Second),
        waiting: Waiting::NONE,
        again: None,
        max_stacks: None,
        ticks: [None; 3],
    };
    Fill(&mut fields).deserialize(deserializer)?;
    Ok(fields.draft)
}

struct Fields {
    /// It has only entries until the end.
    draft: Draft,
    version: Version,
    has_entries: bool,
    lone: EntryFields,
    waiting: Waiting,
    again: Option<Reapply>,
    max_stacks: Option<u16>,
    /// The value of each [`Timer`].
    ticks: [Option<u64>; 3],
}

impl Fields {
    fn build(&mut self, reapply: Reapply) -> Outcome {
        let (draft, [duration, period, max_duration]) = (&mut self.draft, self.ticks);
        if self.lone.is_given {
            draft.append(&self.lone.checked)?;
        }
        draft.set_reapply(reapply, self.max_stacks.unwrap_or(1), max_duration)?;
        draft.set_ticks(Timer::Duration, duration)?;
        draft.set_ticks(Timer::Period, period)?;
        self.waiting.give_to(draft, Part::Whole)?;
        draft.check().map(drop)
    }
}

impl Items for Fields {
    fn read_item<'de, D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        let mut entry = EntryFields::new(self.draft.schema, self.version);
        Fill(&mut entry).deserialize(item)?;
        self.draft.append(&entry.checked).map_err(Error::custom)
    }
}

impl Record for Fields {
    fn layout(&self) -> &'static Layout {
        &MODIFIER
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
            "name" => _ = self.waiting.read_label(Role::Name, value)?,
            "source" => _ = self.waiting.read_label(Role::Source, value)?,
            "title" => _ = self.waiting.read_label(Role::Title, value)?,
            "targets" => _ = self.waiting.read_labels(Role::Target, value)?,
            "when" => _ = self.waiting.read_conditions(self.draft.schema, value)?,
            "entries" if is_csv::<D::Error>() => {
                return Err(Error::custom(
                    "a row of CSV is one entry, so it has the columns `group` and `amount`, not `entries`",
                ));
            }
            "entries" => read_list(value, self).map(|()| self.has_entries = true)?,
            "level" => {
                self.draft.options.level = optional(value)?.unwrap_or(Options::DEFAULT.level)
            }
            "duration" => self.ticks[Timer::Duration as usize] = read_count(value)?,
            "period" => self.ticks[Timer::Period as usize] = read_count(value)?,
            "max_duration" => self.ticks[Timer::MaxDuration as usize] = read_count(value)?,
            "again" => self.again = read_scalar(value)?,
            "max_stacks" => self.max_stacks = optional(value)?,
            _ => self.lone.read(field, value)?,
        }
        Ok(())
    }

    fn finish<E: Error>(&mut self, has: &dyn Fn(&str) -> bool) -> Result<(), E> {
        let [_, period, max_duration] = self.ticks;
        match (self.has_entries, self.lone.is_given) {
            (true, true) => {
                return Err(E::custom(
                    "a modifier has `entries`, or the fields of one entry, but not both",
                ));
            }
            (false, true) => self.lone.finish(has)?,
            _ if self.draft.definition().0.is_empty() && period.is_none() => {
                return Err(E::custom(
                    "a modifier needs `entries`, or a `group` and an `amount`, or a `period`",
                ));
            }
            _ => {}
        }
        let implied =
            max_duration.map(|_| Reapply::Extend).or(self.max_stacks.map(|_| Reapply::Refresh));
        Err(E::custom(match self.again.or(implied).unwrap_or(Reapply::Add) {
            reapply
                if reapply != Reapply::Refresh
                    && self.max_stacks.is_some_and(|limit| limit != 1) =>
            {
                "`max_stacks` only goes with `again` set to \"refresh\""
            }
            reapply if (reapply == Reapply::Extend) != max_duration.is_some() => {
                "`again` set to \"extend\" goes with `max_duration`, which is the most time that it may have left"
            }
            reapply => return self.build(reapply).map_err(E::custom),
        }))
    }
}
