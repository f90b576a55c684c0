//! One modifier.

use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::VERSION;
use super::leaves::read_duration;
use super::record::{Record, Sink, Writer, read_each, read_list, read_version};
use crate::__private::{AsText, ListOf, parse_text};
use crate::modifiers::parts::{Again, Label, Role, Row, checked_name, names};
use crate::name::Name;
use crate::{Amount, Group, Modifier};

impl<G: Group> Serialize for Modifier<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A file that would not load again must not be written.
        self.check().map_err(serde::ser::Error::custom)?;
        let again: &str = match self.terms.again {
            Again::Add => "add",
            Again::Refresh(_) => "refresh",
            Again::Replace => "replace",
        };
        let (max_stacks, is_text): (u16, bool) =
            (self.max_stacks(), serializer.is_human_readable());
        let entry = |rows| -> EntryRows<'_, G> { EntryRows { rows, modifier: self } };
        let entries = self.rows.chunk_by(|a, b| a.entry == b.entry).map(entry);
        let in_text: [bool; 9] = [
            false,
            self.name().is_some(),
            self.source().is_some(),
            self.label(Role::Target).is_some(),
            true,
            self.terms.level != 1,
            self.terms.duration.is_some(),
            self.terms.again != Again::Add,
            max_stacks != 1,
        ];
        let fields: Writer<S, 9> = Writer::new(serializer, "Modifier", in_text)?
            .field("version", &VERSION)?
            .field("name", self.name().unwrap_or_default())?
            .field("source", self.source().unwrap_or_default())?
            .field("targets", &ListOf(names(&self.labels, Role::Target)))?
            .field("entries", &ListOf(entries))?
            .field("level", &self.terms.level)?;
        let fields: Writer<S, 9> = match self.terms.duration {
            Some(ticks) if is_text => fields.field("duration", &ticks)?,
            duration => fields.field("duration", &duration)?,
        };
        fields.field("again", again)?.field("max_stacks", &max_stacks)?.end()
    }
}

struct EntryRows<'a, G> {
    rows: &'a [Row],
    modifier: &'a Modifier<G>,
}

impl<G: Group> Serialize for EntryRows<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (first, labels): (&Row, &[Label]) = (&self.rows[0], &self.modifier.labels);
        let bonus_type: Option<&Name> = self.modifier.label(Role::Type(first.entry));
        let has_tags: bool = self.modifier.label(Role::Tag(first.entry)).is_some();
        let is_single: bool = serializer.is_human_readable() && self.rows.len() == 1;
        let fields: Writer<S, 4> =
            Writer::new(serializer, "Entry", [true, true, bonus_type.is_some(), has_tags])?
                .field("group", &AsText(G::ALL[first.slot as usize]))?;
        let fields: Writer<S, 4> = match is_single {
            true => fields.field("amount", &first.amount)?,
            false => fields.field("amounts", &ListOf(self.rows.iter().map(|row| row.amount)))?,
        };
        fields
            .field("type", bonus_type.unwrap_or(&Name::EMPTY))?
            .field("tags", &ListOf(names(labels, Role::Tag(first.entry))))?
            .end()
    }
}

/// An entry that is being read into a modifier.
struct OpenEntry<G> {
    entry: u16,
    first_row: usize,
    group: Option<G>,
    has_amounts: bool,
}

fn read_label<'de, G: Group, D: Deserializer<'de>>(
    modifier: &mut Modifier<G>,
    role: Role,
    value: D,
) -> Result<(), D::Error> {
    match role {
        Role::Tag(_) | Role::Target => {
            read_each(value, |name: Name| modifier.push_label(role, checked_name(name)?))
        }
        _ => match Name::deserialize(value)? {
            Name::EMPTY => Ok(()),
            name => modifier.push_label(role, name).map_err(Error::custom),
        },
    }
}

impl<G: Group> OpenEntry<G> {
    fn after(modifier: &Modifier<G>) -> Self {
        Self {
            entry: modifier.next_entry(),
            first_row: modifier.rows.len(),
            group: None,
            has_amounts: false,
        }
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        modifier: &mut Modifier<G>,
        field: &str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "group" => parse_text(value).map(|group| self.group = Some(group)),
            "type" => read_label(modifier, Role::Type(self.entry), value),
            "tags" => read_label(modifier, Role::Tag(self.entry), value),
            _ if core::mem::replace(&mut self.has_amounts, true) => Err(Error::custom(
                "an entry has `amount`, or `amounts` for its levels, but not both",
            )),
            "amount" => {
                modifier.push_amount(self.entry, Amount::deserialize(value)?).map_err(Error::custom)
            }
            _ => read_each(value, |amount: Amount| modifier.push_amount(self.entry, amount)),
        }
    }

    fn finish<E: Error>(&self, modifier: &mut Modifier<G>) -> Result<(), E> {
        let group: G = self.group.ok_or_else(|| E::missing_field("group"))?;
        modifier.finish_entry(self.first_row, group).map_err(E::custom)
    }
}

impl<G: Group> Record for (&mut Modifier<G>, OpenEntry<G>) {
    const NAME: &'static str = "Entry";
    const FIELDS: &'static [&'static str] = &["group", "amounts", "type", "tags", "amount"];
    const BINARY_FIELDS: usize = 4;

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        self.1.read(self.0, field, value)
    }

    fn finish<E: Error>(&mut self) -> Result<(), E> {
        self.1.finish(self.0)
    }
}

impl<'de, G: Group> Sink<'de> for &mut Modifier<G> {
    fn item<D: Deserializer<'de>>(&mut self, item: D) -> Result<(), D::Error> {
        let entry: OpenEntry<G> = OpenEntry::after(self);
        (&mut **self, entry).fill(item).map(drop)
    }
}

struct Definition<G> {
    modifier: Modifier<G>,
    /// The one entry whose fields stand in the modifier itself.
    inline: Option<OpenEntry<G>>,
    has_list: bool,
    again: Option<Again>,
    max_stacks: Option<u16>,
}

impl<G: Group> Record for Definition<G> {
    const NAME: &'static str = "Modifier";
    #[rustfmt::skip]
    const FIELDS: &'static [&'static str] = &[
        "version", "name", "source", "targets", "entries", "level", "duration", "again", "max_stacks",
        "group", "amount", "amounts", "type", "tags",
    ];
    const BINARY_FIELDS: usize = 9;

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        let modifier: &mut Modifier<G> = &mut self.modifier;
        match field {
            "version" => read_version(value),
            "name" => read_label(modifier, Role::Name, value),
            "source" => read_label(modifier, Role::Source, value),
            "targets" => read_label(modifier, Role::Target, value),
            "level" => u32::deserialize(value).map(|level| modifier.terms.level = level),
            "duration" => read_duration(value).map(|ticks| modifier.terms.duration = ticks),
            "again" => read_again(value).map(|again| self.again = Some(again)),
            "max_stacks" => u16::deserialize(value).map(|limit| self.max_stacks = Some(limit)),
            "entries" if self.inline.is_none() => {
                self.has_list = true;
                read_list(value, modifier)
            }
            _ if self.has_list || field == "entries" => Err(Error::custom(
                "a modifier has `entries`, or the fields of one entry, but not both",
            )),
            _ => self
                .inline
                .get_or_insert_with(|| OpenEntry::after(modifier))
                .read(modifier, field, value),
        }
    }

    fn finish<E: Error>(&mut self) -> Result<(), E> {
        self.inline.iter().try_for_each(|entry| entry.finish::<E>(&mut self.modifier))?;
        self.modifier.terms.again = match (self.again, self.max_stacks) {
            _ if self.modifier.rows.is_empty() => {
                return Err(E::custom("a modifier needs `entries`, or a `group` and an `amount`"));
            }
            (None | Some(Again::Refresh(_)), Some(limit)) => Again::Refresh(limit),
            (again, None | Some(1)) => again.unwrap_or(Again::Add),
            _ => return Err(E::custom("`max_stacks` only goes with `again` set to \"refresh\"")),
        };
        self.modifier.check().map_err(E::custom)
    }
}

fn read_again<'de, D: Deserializer<'de>>(value: D) -> Result<Again, D::Error> {
    match Name::deserialize(value)?.as_str() {
        "add" => Ok(Again::Add),
        "refresh" => Ok(Again::Refresh(1)),
        "replace" => Ok(Again::Replace),
        "" => Err(Error::custom("`again` is \"add\", \"refresh\" or \"replace\", in quotes")),
        other => Err(Error::invalid_value(
            Unexpected::Str(other),
            &"\"add\", \"refresh\" or \"replace\"",
        )),
    }
}

impl<'de, G: Group> Deserialize<'de> for Modifier<G> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let empty: Definition<G> = Definition {
            modifier: Self::empty(),
            inline: None,
            has_list: false,
            again: None,
            max_stacks: None,
        };
        Ok(empty.fill(deserializer)?.modifier)
    }
}
