//! Writes modifiers and stores. A derive cannot leave a field out of text formats alone.

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::record::VERSION;
use crate::__private::{AsText, ListOf};
use crate::formats::quirks::{is_csv, is_message_pack};
use crate::modifiers::group::Group;
use crate::modifiers::held::Held;
use crate::modifiers::modifier::Modifier;
use crate::modifiers::records::{AmountRow, Reapply, Role, names};
use crate::modifiers::store::Modifiers;
use crate::name::Name;

impl<G: Group> Serialize for Modifier<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A file that would not load again must not be written.
        self.check().map_err(Error::custom)?;
        let (options, is_text) = (self.options, serializer.is_human_readable());
        let entries = self.rows.chunk_by(|a, b| a.entry == b.entry);
        let entries = entries.map(|rows| Entry { rows, modifier: self });
        let in_text = [
            false,
            self.name().is_some(),
            self.source().is_some(),
            self.label(Role::Target).is_some(),
            true,
            options.level != 1,
            options.duration.is_some(),
            options.reapply != Reapply::Add,
            options.max_stacks() != 1,
        ];
        let fields = Writer::new(serializer, "Modifier", in_text)?
            .field("version", &VERSION)?
            .field("name", self.name().unwrap_or_default())?
            .field("source", self.source().unwrap_or_default())?
            .field("targets", &ListOf(names(&self.labels, Role::Target)))?
            .field("entries", &ListOf(entries))?
            .field("level", &options.level)?;
        let fields = match options.duration {
            Some(ticks) if is_text => fields.field("duration", &ticks)?,
            duration => fields.field("duration", &duration)?,
        };
        fields
            .field("again", options.reapply.name())?
            .field("max_stacks", &options.max_stacks())?
            .end()
    }
}

struct Entry<'a, G> {
    rows: &'a [AmountRow],
    modifier: &'a Modifier<G>,
}

impl<G: Group> Serialize for Entry<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let first = &self.rows[0];
        let bonus_type = self.modifier.label(Role::Type(first.entry));
        let has_tags = self.modifier.label(Role::Tag(first.entry)).is_some();
        let is_single = serializer.is_human_readable() && self.rows.len() == 1;
        let fields =
            Writer::new(serializer, "Entry", [true, true, bonus_type.is_some(), has_tags])?
                .field("group", &AsText(G::ALL[first.slot as usize]))?;
        let fields = match is_single {
            true => fields.field("amount", &first.amount)?,
            false => fields.field("amounts", &ListOf(self.rows.iter().map(|row| row.amount)))?,
        };
        fields
            .field("type", bonus_type.unwrap_or(&Name::EMPTY))?
            .field("tags", &ListOf(names(&self.modifier.labels, Role::Tag(first.entry))))?
            .end()
    }
}

impl<G: Group, const N: usize> Serialize for Modifiers<G, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Each modifier would otherwise search the whole store for its rows.
        let mut rows = self.rows.clone();
        rows.sort_unstable_by_key(|row| row.handle);
        let own_rows = rows.chunk_by(|a, b| a.handle == b.handle);
        let held = self.iter().zip(own_rows).map(|(held, rows)| Saved(Held { rows, ..held }));
        Writer::new(serializer, "Modifiers", [true; 3])?
            .field("version", &VERSION)?
            .field("next_handle", &self.next_handle)?
            .field("held", &ListOf(held))?
            .end()
    }
}

struct Saved<'a, G>(Held<'a, G>);

impl<G: Group> Serialize for Saved<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let header = self.0.header;
        let in_text =
            [true, header.options.duration.is_some(), header.stacks != 1, !header.is_enabled, true];
        Writer::new(serializer, "Held", in_text)?
            .field("handle", &header.handle.0)?
            .field("remaining", &header.remaining)?
            .field("stacks", &header.stacks)?
            .field("enabled", &header.is_enabled)?
            .field("modifier", &self.0.to_modifier())?
            .end()
    }
}

/// Writes those of a struct's `N` fields that its format needs.
struct Writer<S: Serializer, const N: usize> {
    fields: Fields<S>,
    is_written: core::array::IntoIter<bool, N>,
}

enum Fields<S: Serializer> {
    Struct(S::SerializeStruct),
    /// A field can only be left out where the others are written with their names.
    Map(S::SerializeMap),
}

impl<S: Serializer, const N: usize> Writer<S, N> {
    /// `in_text` says which fields a text format needs.
    fn new(serializer: S, name: &'static str, in_text: [bool; N]) -> Result<Self, S::Error> {
        if is_csv::<S::Error>() {
            return Err(Error::custom("modifiers cannot be written as CSV, which has no lists"));
        }
        let is_text = serializer.is_human_readable();
        let is_written = if is_text { in_text } else { [true; N] };
        let count = is_written.iter().filter(|&&is_written| is_written).count();
        let fields = match is_text && is_message_pack::<S::Error>() {
            true => Fields::Map(serializer.serialize_map(Some(count))?),
            false => Fields::Struct(serializer.serialize_struct(name, count)?),
        };
        Ok(Self { fields, is_written: is_written.into_iter() })
    }

    fn field(
        mut self,
        name: &'static str,
        value: &(impl Serialize + ?Sized),
    ) -> Result<Self, S::Error> {
        match (&mut self.fields, self.is_written.next() == Some(true)) {
            (Fields::Struct(fields), true) => fields.serialize_field(name, value)?,
            (Fields::Struct(fields), false) => fields.skip_field(name)?,
            (Fields::Map(fields), true) => fields.serialize_entry(name, value)?,
            (Fields::Map(_), false) => {}
        }
        Ok(self)
    }

    fn end(self) -> Result<S::Ok, S::Error> {
        match self.fields {
            Fields::Struct(fields) => fields.end(),
            Fields::Map(fields) => fields.end(),
        }
    }
}
