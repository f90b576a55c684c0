//! Writes modifiers and stores. A derive cannot leave a field out of text formats alone.

use core::fmt;

use serde::ser::{Error, SerializeMap, SerializeStruct};
use serde::{Serialize, Serializer};

use super::layout::{ENTRY, HELD, Layout, MODIFIER, PULSE, SCALING, STORE, Version};
use crate::__private::{AsText, ListOf};
use crate::formats::quirks::{is_csv, is_message_pack};
use crate::modifiers::amount::Amount;
use crate::modifiers::condition::clauses;
use crate::modifiers::definition::{Attributes, Definition, RawEntry};
use crate::modifiers::group::Group;
use crate::modifiers::header::{Options, Reapply};
use crate::modifiers::held::Held;
use crate::modifiers::modifier::Modifier;
use crate::modifiers::records::{Record, Records, Role, Timer};
use crate::modifiers::scaling::Scale;
use crate::modifiers::spec::Schema;
use crate::modifiers::store::Modifiers;
use crate::name::Name;

impl<G: Group> Serialize for Modifier<G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A file that would not load again must not be written.
        self.check().map_err(Error::custom)?;
        let (definition, options) = (self.0.definition(), self.0.options);
        Written { schema: G::SCHEMA, definition, options, duration: self.duration() }
            .serialize(serializer)
    }
}

struct Written<'a> {
    schema: &'static Schema,
    definition: Definition<'a>,
    options: Options,
    duration: Option<u64>,
}

impl<'a> Written<'a> {
    fn of<G: Group>(held: Held<'a, G>) -> Self {
        Self {
            schema: G::SCHEMA,
            definition: held.definition,
            options: held.header.options(),
            duration: held.duration(),
        }
    }

    /// Returns the first version that can hold the modifier.
    fn version(&self) -> Version {
        let is_old = |record| match record {
            Record::Amounts(..) | Record::Ticks(Timer::Duration, _) => true,
            Record::Label(role, label) => role <= Role::Target && label.len() <= Name::CAPACITY,
            _ => false,
        };
        let is_enough =
            self.options.reapply != Reapply::Best && Records(self.definition.0).all(is_old);
        if is_enough { Version::First } else { Version::Second }
    }
}

/// Writes each condition as one text.
fn conditions(schema: &'static Schema, attributes: Attributes<'_>) -> impl Serialize {
    ListOf(clauses(attributes.tests()).map(move |alternatives| {
        AsText(fmt::from_fn(move |f| {
            let mut tests = alternatives.clone().enumerate();
            tests.try_for_each(|(index, test)| {
                write!(f, "{}{}", if index > 0 { " || " } else { "" }, test.written(schema))
            })
        }))
    }))
}

impl Serialize for Written<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { schema, definition, options, duration } = *self;
        let (head, version) = (definition.head(), self.version());
        let [name, source, title] =
            [Role::Name, Role::Source, Role::Title].map(|role| head.text(role));
        let [period, max_duration] =
            [Timer::Period, Timer::MaxDuration].map(|timer| head.ticks(timer));
        let in_text = [
            false,
            name.is_some(),
            source.is_some(),
            head.label(Role::Target).is_some(),
            definition.parts().next().is_some(),
            options.level != 1,
            duration.is_some(),
            options.reapply != Reapply::Add,
            options.max_stacks != 1,
            title.is_some(),
            head.tests().next().is_some(),
            period.is_some(),
            max_duration.is_some(),
        ];
        Writer::new(serializer, &MODIFIER, version, in_text)?
            .field(&(version as u32))?
            .field(name.unwrap_or_default())?
            .field(source.unwrap_or_default())?
            .field(&ListOf(head.texts(Role::Target)))?
            .field(&ListOf(definition.parts().map(|entry| Entry { schema, version, entry })))?
            .field(&options.level)?
            .field(&Ticks(duration))?
            .field(options.reapply.name())?
            .field(&options.max_stacks)?
            .field(title.unwrap_or_default())?
            .field(&conditions(schema, head))?
            .field(&Ticks(period))?
            .field(&Ticks(max_duration))?
            .end()
    }
}

/// It is a plain number in text, and an `Option` in binary formats.
struct Ticks(Option<u64>);

impl Serialize for Ticks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(ticks) if serializer.is_human_readable() => ticks.serialize(serializer),
            ticks => ticks.serialize(serializer),
        }
    }
}

/// Binary formats have empty text where there is none.
struct MaybeAmount(Option<Amount>);

impl Serialize for MaybeAmount {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(amount) => amount.serialize(serializer),
            None => serializer.serialize_str(""),
        }
    }
}

struct Entry<'a> {
    schema: &'static Schema,
    version: Version,
    entry: RawEntry<'a>,
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (schema, RawEntry { slot, levels, attributes, .. }) = (self.schema, self.entry);
        let (spec, scale) = (schema.specs.get(slot as usize), attributes.scale());
        let [per, times] =
            [true, false].map(|has_step| scale.filter(|scale| scale.each.is_some() == has_step));
        let [bonus_type, pulse] = [Role::Type, Role::Pulse].map(|role| attributes.text(role));
        let up_to = scale.and_then(|scale| scale.up_to);
        let single = levels.at(1).filter(|_| serializer.is_human_readable() && levels.len() == 1);
        let in_text = [
            spec.is_some(),
            true,
            bonus_type.is_some(),
            attributes.label(Role::Tag).is_some(),
            pulse.is_some(),
            per.is_some(),
            false,
            times.and(up_to).is_some(),
            false,
            times.is_some(),
            attributes.tests().next().is_some(),
        ];
        let group = fmt::from_fn(|f| spec.map_or(Ok(()), |spec| write!(f, "{}", spec.full_name())));
        let fields =
            Writer::new(serializer, &ENTRY, self.version, in_text)?.field(&AsText(group))?;
        let fields = match single {
            Some(amount) => fields.field_named("amount", &amount)?,
            None => fields.field(&ListOf(levels.iter()))?,
        };
        fields
            .field(bonus_type.unwrap_or_default())?
            .field(&ListOf(attributes.texts(Role::Tag)))?
            .field(pulse.unwrap_or_default())?
            .field(&Per(schema, per))?
            .field(&MaybeAmount(per.and_then(|per| per.each)))?
            .field(&MaybeAmount(up_to))?
            .field(&per.is_some_and(|per| per.compounds))?
            .field(times.map_or("", |times| schema.value_at(times.position).name))?
            .field(&conditions(schema, attributes))?
            .end()
    }
}

/// It is a record in text, and just the stat in binary formats, whose entry has the rest.
struct Per(&'static Schema, Option<Scale>);

impl Serialize for Per {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stat = self.1.map_or("", |scale| self.0.value_at(scale.position).name);
        let Some(Scale { each, up_to, compounds, .. }) =
            self.1.filter(|_| serializer.is_human_readable())
        else {
            return serializer.serialize_str(stat);
        };
        Writer::new(
            serializer,
            &SCALING,
            Version::Second,
            [true, true, up_to.is_some(), compounds],
        )?
        .field(stat)?
        .field(&MaybeAmount(each))?
        .field(&MaybeAmount(up_to))?
        .field(&compounds)?
        .end()
    }
}

impl<G: Group, const N: usize> Serialize for Modifiers<G, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let version = self.iter().map(|held| Written::of(held).version()).max().unwrap_or_default();
        let pulses =
            self.iter().filter_map(|held| Some(Pulse(held.header.handle, held.next_pulse()?)));
        Writer::new(serializer, &STORE, version, [true, true, true, version > Version::First])?
            .field(&(version as u32))?
            .field(&self.next_handle)?
            .field(&ListOf(self.iter().map(Saved)))?
            .field(&ListOf(pulses))?
            .end()
    }
}

struct Saved<'a, G>(Held<'a, G>);

impl<G: Group> Serialize for Saved<'_, G> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let held = self.0;
        let in_text =
            [true, held.remaining().is_some(), held.stacks() != 1, !held.is_enabled(), true];
        Writer::new(serializer, &HELD, Version::First, in_text)?
            .field(&held.handle())?
            // One that is in its last tick has no time left, and 0 would say that it has no duration.
            .field(&held.remaining().map_or(0, |left| left.max(1)))?
            .field(&held.stacks())?
            .field(&held.is_enabled())?
            .field(&Written::of(held))?
            .end()
    }
}

struct Pulse(u64, u64);

impl Serialize for Pulse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Writer::new(serializer, &PULSE, Version::Second, [true; 2])?
            .field(&self.0)?
            .field(&self.1)?
            .end()
    }
}

/// Writes those of a struct's `N` fields that its format needs.
struct Writer<S: Serializer, const N: usize> {
    fields: Fields<S>,
    names: core::slice::Iter<'static, &'static str>,
    is_written: core::array::IntoIter<bool, N>,
}

enum Fields<S: Serializer> {
    Struct(S::SerializeStruct),
    /// A field can only be left out where the others are written with their names.
    Map(S::SerializeMap),
}

impl<S: Serializer, const N: usize> Writer<S, N> {
    /// `in_text` says which fields a text format needs.
    fn new(
        serializer: S,
        layout: &Layout,
        version: Version,
        in_text: [bool; N],
    ) -> Result<Self, S::Error> {
        if is_csv::<S::Error>() {
            return Err(Error::custom("modifiers cannot be written as CSV, which has no lists"));
        }
        let is_text = serializer.is_human_readable();
        let is_written = if is_text {
            in_text
        } else {
            core::array::from_fn(|position| position < layout.binary_fields(version))
        };
        let count = is_written.iter().filter(|&&is_written| is_written).count();
        let fields = match is_text && is_message_pack::<S::Error>() {
            true => Fields::Map(serializer.serialize_map(Some(count))?),
            false => Fields::Struct(serializer.serialize_struct(layout.name, count)?),
        };
        Ok(Self { fields, names: layout.fields.iter(), is_written: is_written.into_iter() })
    }

    fn field(self, value: &(impl Serialize + ?Sized)) -> Result<Self, S::Error> {
        let name = self.names.as_slice().first().copied().unwrap_or_default();
        self.field_named(name, value)
    }

    fn field_named(
        mut self,
        name: &'static str,
        value: &(impl Serialize + ?Sized),
    ) -> Result<Self, S::Error> {
        self.names.next();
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
