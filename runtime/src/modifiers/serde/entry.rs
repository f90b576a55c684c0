//! Reads one entry of a modifier.

use core::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, Visitor};

use super::layout::{ENTRY, Layout, SCALING, Version};
use super::lists::{Scalars, push};
use super::record::{Fill, Record, require};
use super::values::{Flag, unless_empty};
use crate::formats::quirks::is_csv;
use crate::formats::scalar::read_scalar;
use crate::modifiers::amount::Amount;
use crate::modifiers::condition::Test;
use crate::modifiers::draft::{Draft, Outcome, Part};
use crate::modifiers::error::{ErrorKind, ModifierError};
use crate::modifiers::list::SmallList;
use crate::modifiers::records::{Record as Stored, Records, Role, Text};
use crate::modifiers::scaling::Scale;
use crate::modifiers::spec::Schema;

/// Labels and conditions that wait for the rest of their record, as a definition would hold them.
pub struct Waiting(SmallList<u8, 320>);

impl Waiting {
    pub const NONE: Self = Self(SmallList::new());

    fn push(&mut self, record: &Stored<'_>) -> Outcome {
        record.encode(|parts| parts.iter().try_for_each(|part| push(&mut self.0, part)))
    }

    /// Returns whether there was a label. Binary formats write an empty one where there is none.
    pub fn read_label<'de, D: Deserializer<'de>>(
        &mut self,
        role: Role,
        label: D,
    ) -> Result<bool, D::Error> {
        let Some(label) = read_scalar::<Option<Text>, D>(label)? else { return Ok(false) };
        if !label.as_bytes().is_empty() {
            self.push(&Stored::Label(role, label.as_bytes())).map_err(Error::custom)?;
        }
        Ok(true)
    }

    pub fn read_labels<'de, D: Deserializer<'de>>(
        &mut self,
        role: Role,
        list: D,
    ) -> Result<bool, D::Error> {
        Scalars(&mut |label: Text| match label.as_bytes() {
            [] => Err(ModifierError(ErrorKind::EmptyName)),
            label => self.push(&Stored::Label(role, label)),
        })
        .read(list)
    }

    pub fn read_conditions<'de, D: Deserializer<'de>>(
        &mut self,
        schema: &Schema,
        list: D,
    ) -> Result<bool, D::Error> {
        Scalars(&mut |condition: Text| {
            let (text, mut is_later) = (condition.as_str(), false);
            // With both `&&` and `||`, one of them is left in a test, which is refused.
            let is_any = text.contains("||");
            text.split(if is_any { "||" } else { "&&" }).try_for_each(|test| {
                let is_alternative = core::mem::replace(&mut is_later, true) && is_any;
                self.push(&Stored::Condition(Test { is_alternative, ..Test::parse(schema, test)? }))
            })
        })
        .read_one_or_more(list)
    }

    pub fn give_to(&self, draft: &mut Draft, part: Part) -> Outcome {
        Records(&self.0).try_for_each(|record| match record {
            Stored::Label(role, label) => draft.put_label(role, label),
            Stored::Condition(test) => draft.push_test(part, test),
            _ => Ok(()),
        })
    }
}

pub struct EntryFields {
    schema: &'static Schema,
    version: Version,
    /// Whether any field has held something.
    pub is_given: bool,
    slot: Option<usize>,
    pulse: Option<Text>,
    amount: Option<Amount>,
    amounts: Option<SmallList<Amount, 16>>,
    per: Option<u16>,
    times: Option<u16>,
    each: Option<Amount>,
    up_to: Option<Amount>,
    compounds: bool,
    waiting: Waiting,
    /// The entry alone, once it is checked.
    pub checked: Draft,
}

impl EntryFields {
    pub fn new(schema: &'static Schema, version: Version) -> Self {
        let ([per, times], [amount, each, up_to]) = ([None; 2], [None; 3]);
        let (waiting, checked) = (Waiting::NONE, Draft::new(schema));
        Self {
            schema,
            version,
            is_given: false,
            slot: None,
            pulse: None,
            amount,
            amounts: None,
            per,
            times,
            each,
            up_to,
            compounds: false,
            waiting,
            checked,
        }
    }

    fn subject<'de, D: Deserializer<'de>>(&self, name: D) -> Result<Option<u16>, D::Error> {
        unless_empty(name)?
            .map(|name: Text| self.schema.position_of(name.as_str()))
            .transpose()
            .map_err(Error::custom)
    }

    fn scaling<'de, D: Deserializer<'de>>(&mut self, value: D) -> Result<Option<u16>, D::Error> {
        match value.is_human_readable() && !is_csv::<D::Error>() {
            true => value.deserialize_any(ScalingFields { entry: self, stat: None }),
            false => self.subject(value),
        }
    }

    /// Reads `each`, `up_to` or `compound`, and returns whether it held something.
    fn read_limit<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<bool, D::Error> {
        let place = match field {
            "each" => &mut self.each,
            "up_to" => &mut self.up_to,
            _ => return Flag::read(value).inspect(|compounds| self.compounds |= compounds),
        };
        match (unless_empty(value)?, &place) {
            (Some(_), Some(_)) => Err(Error::duplicate_field(field)),
            (amount, _) => Ok(keep(place, amount)),
        }
    }

    fn build(&mut self) -> Outcome {
        let draft = &mut self.checked;
        let mut amounts = self.amounts.as_deref().unwrap_or(self.amount.as_slice()).iter().copied();
        draft.attempt(|draft| match &self.pulse {
            Some(name) => draft.push_pulse(name, &mut amounts),
            None => draft.push_entry(self.slot.unwrap_or(0) as u32, &mut amounts),
        });
        let each = self.each.unwrap_or(1.into());
        for (what, position, each) in [("per", self.per, Some(each)), ("times", self.times, None)] {
            position.into_iter().for_each(|position| {
                draft.attempt(|draft| draft.start_scaling(what, Ok(position), each))
            });
        }
        let Self { up_to, compounds, .. } = *self;
        if up_to.is_some() || compounds {
            let what = if compounds { "compound" } else { "up_to" };
            draft.attempt(|draft| {
                draft.change_scaling(what, |scale| Scale { up_to, compounds, ..scale })
            });
        }
        draft.attempt(|draft| self.waiting.give_to(draft, Part::LastEntry));
        draft.first_error()
    }
}

/// Keeps a field's value, and returns whether it has one.
fn keep<T>(place: &mut Option<T>, value: Option<T>) -> bool {
    let is_given = value.is_some();
    *place = value.or(place.take());
    is_given
}

impl Record for EntryFields {
    fn layout(&self) -> &'static Layout {
        &ENTRY
    }

    fn version(&self) -> Version {
        self.version
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        let is_given = match field {
            "group" => {
                let slot =
                    unless_empty(value)?.map(|name: Text| self.schema.slot_of(name.as_str()));
                keep(&mut self.slot, slot.transpose().map_err(Error::custom)?)
            }
            "pulse" => keep(&mut self.pulse, unless_empty(value)?),
            "amount" => keep(&mut self.amount, read_scalar(value)?),
            "amounts" => {
                let mut amounts = SmallList::new();
                let is_given = Scalars(&mut |amount| push(&mut amounts, &[amount])).read(value)?;
                keep(&mut self.amounts, is_given.then_some(amounts))
            }
            "type" => self.waiting.read_label(Role::Type, value)?,
            "tags" => self.waiting.read_labels(Role::Tag, value)?,
            "when" => self.waiting.read_conditions(self.schema, value)?,
            "per" | "times" => {
                let position = self.scaling(value)?;
                keep(if field == "per" { &mut self.per } else { &mut self.times }, position)
            }
            _ => self.read_limit(field, value)?,
        };
        self.is_given |= is_given;
        Ok(())
    }

    fn finish<E: Error>(&mut self, _: &dyn Fn(&str) -> bool) -> Result<(), E> {
        Err(E::custom(match (self.slot, &self.pulse) {
            _ if self.amount.is_some() && self.amounts.is_some() => {
                "an entry has `amount`, or `amounts` for its levels, but not both"
            }
            (None, None) => return Err(E::missing_field("group")),
            (Some(_), Some(_)) => {
                "an entry has a `group`, or names what a `pulse` carries, but not both"
            }
            _ if self.each.is_some() && self.per.is_none() => {
                "`each` is the step of `per`, so it only goes with that"
            }
            _ => return self.build().map_err(E::custom),
        }))
    }
}

/// The value of `per` or `times` in text: a name, or a record of that and the entry's other fields
/// for scaling.
struct ScalingFields<'a> {
    entry: &'a mut EntryFields,
    stat: Option<u16>,
}

impl<'de> Visitor<'de> for ScalingFields<'_> {
    type Value = Option<u16>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a stat in quotes, or the fields `stat`, `each` and `up_to`")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Option<u16>, E> {
        self.entry.schema.position_of(name).map(Some).map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, fields: A) -> Result<Option<u16>, A::Error> {
        Fill(&mut self).visit_map(fields).map(|()| self.stat)
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<Option<u16>, D::Error> {
        inner.deserialize_any(self)
    }

    fn visit_none<E: Error>(self) -> Result<Option<u16>, E> {
        Ok(None)
    }

    fn visit_unit<E: Error>(self) -> Result<Option<u16>, E> {
        self.entry.subject(serde::de::value::UnitDeserializer::new())
    }
}

impl Record for ScalingFields<'_> {
    fn layout(&self) -> &'static Layout {
        &SCALING
    }

    fn version(&self) -> Version {
        Version::Second
    }

    fn read<'de, D: Deserializer<'de>>(
        &mut self,
        field: &'static str,
        value: D,
    ) -> Result<(), D::Error> {
        match field {
            "stat" => self.entry.subject(value).map(|stat| self.stat = stat),
            _ => self.entry.read_limit(field, value).map(drop),
        }
    }

    fn finish<E: Error>(&mut self, _: &dyn Fn(&str) -> bool) -> Result<(), E> {
        require(&["stat"], &|_| self.stat.is_some())
    }
}
