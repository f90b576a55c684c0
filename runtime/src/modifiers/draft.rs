//! A definition that is being built, of any sheet's groups.

use core::ops::Range;

use super::amount::Amount;
use super::condition::Test;
use super::definition::{Attributes, Definition, Room};
use super::error::{AmountError, ErrorKind, ModifierError};
use super::header::{Options, Reapply};
use super::limits::MODIFIER_BYTES;
use super::list::{List, SmallList};
use super::records::{
    AMOUNT_BYTES, Levels, PULSE_SLOT, Record, Records, Role, Text, Timer, pack, text, unpack,
};
use super::scaling::Scale;
use super::spec::{Schema, Spec, Unit};
use crate::name::{Name, nearest};

pub(super) type Outcome = Result<(), ModifierError>;

#[derive(Clone)]
pub(super) struct Draft {
    pub schema: &'static Schema,
    bytes: SmallList<u8, MODIFIER_BYTES>,
    /// Where the last entry starts, or the end if there is none.
    last_entry: usize,
    amounts: usize,
    pub options: Options,
    /// The first mistake made in building the modifier.
    error: Option<ModifierError>,
    /// Whether that mistake is a fraction in the last entry, which `times` would put right.
    awaits_times: bool,
}

/// The part of a modifier that a record is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Whole,
    LastEntry,
}

fn refuse<T>(kind: ErrorKind) -> Result<T, ModifierError> {
    Err(ModifierError(kind))
}

impl Draft {
    pub const fn new(schema: &'static Schema) -> Self {
        let options = Options::DEFAULT;
        Self {
            schema,
            bytes: List::new(),
            last_entry: 0,
            amounts: 0,
            options,
            error: None,
            awaits_times: false,
        }
    }

    pub fn copy_of(schema: &'static Schema, definition: Definition<'_>, options: Options) -> Self {
        let mut draft = Self { options, ..Self::new(schema) };
        // It fits, because it came from a draft.
        draft.bytes.extend(definition.0);
        draft.last_entry =
            definition.parts().last().map_or(definition.0.len(), |entry| entry.offset);
        draft.amounts = definition.parts().map(|entry| entry.levels.len()).sum();
        draft
    }

    #[inline]
    pub fn definition(&self) -> Definition<'_> {
        Definition(&self.bytes)
    }

    /// Makes a change, and keeps its error if it is the first.
    pub fn attempt(&mut self, change: impl FnOnce(&mut Self) -> Outcome) {
        let Err(error) = change(self) else { return };
        // Only the fraction itself can be put right, so any other mistake takes its place.
        let is_fraction = matches!(error.0, ErrorKind::Amount(_, _, AmountError::NotWhole));
        if self.error.is_none() || self.awaits_times && !is_fraction {
            (self.error, self.awaits_times) = (Some(error), self.awaits_times && is_fraction);
        }
    }

    pub fn push_entry(&mut self, slot: u32, amounts: &mut dyn Iterator<Item = Amount>) -> Outcome {
        let spec = self.schema.specs.get(slot as usize);
        let mut packed = List::<[[u8; AMOUNT_BYTES]; 16]>::new();
        let (mut fraction, mut outcome) = (None, Ok(()));
        for amount in amounts {
            let accepted = match spec.map(|spec| (spec, spec.accept(amount))) {
                None if amount.value().is_finite() => Ok(amount.as_saved()),
                None => refuse(ErrorKind::BadPulse(amount)),
                Some((
                    spec,
                    Err(error @ ModifierError(ErrorKind::Amount(_, _, AmountError::NotWhole))),
                )) => {
                    fraction = fraction.or(Some(error));
                    spec.accept_as(Unit::Decimal, amount).map_err(|_| error)
                }
                Some((_, accepted)) => accepted,
            };
            self.amounts += 1;
            if self.amounts > u16::MAX.into() || !packed.extend(&pack(accepted.unwrap_or(amount))) {
                return refuse(ErrorKind::TooLarge);
            }
            outcome = outcome.and(accepted.map(drop));
        }
        let levels = match packed.as_chunks().0 {
            [] => {
                return refuse(spec.map_or(ErrorKind::NoPulseAmounts, |spec| {
                    ErrorKind::NoAmounts(spec.full_name())
                }));
            }
            [only] => Levels::One(unpack(only)),
            several => Levels::Many(several),
        };
        let end = self.bytes.len();
        self.insert(end, &Record::Amounts(slot, levels))?;
        (self.last_entry, self.awaits_times) = (end, false);
        outcome?;
        self.definition()
            .head()
            .reads()
            .try_for_each(|position| check_read(self.schema, spec, position))?;
        self.awaits_times = fraction.is_some() && self.error.is_none();
        fraction.map_or(Ok(()), Err)
    }

    fn insert(&mut self, at: usize, record: &Record<'_>) -> Outcome {
        let (before, mut next) = (self.bytes.len(), at);
        let fits = record.encode(|parts| {
            parts.iter().all(|part| {
                next += part.len();
                self.bytes.insert(next - part.len(), part)
            })
        });
        if !fits {
            self.bytes.remove(at..at + self.bytes.len() - before);
            return refuse(ErrorKind::TooLarge);
        }
        self.last_entry += if at <= self.last_entry { next - at } else { 0 };
        Ok(())
    }

    fn remove(&mut self, range: Range<usize>) {
        self.last_entry -= if range.start < self.last_entry { range.len() } else { 0 };
        self.bytes.remove(range);
    }

    /// Returns the group of the last entry, for the method `what`.
    fn last_spec(&self, what: &'static str) -> Result<&'static Spec, ModifierError> {
        let entry = self.definition().entry_at(self.last_entry);
        entry
            .and_then(|entry| self.schema.specs.get(entry.slot as usize))
            .ok_or(ModifierError(ErrorKind::NoLastEntry(what)))
    }

    fn attributes(&self, part: Part) -> Attributes<'_> {
        let entry = self.definition().entry_at(self.last_entry).filter(|_| part == Part::LastEntry);
        entry.map_or(self.definition().head(), |entry| entry.attributes)
    }

    /// Returns the bytes of the first of a part's records that passes, or else the part's end.
    fn find(&self, part: Part, passes: impl Fn(&Record<'_>) -> bool) -> Range<usize> {
        let (Attributes(mut rest), offset) =
            (self.attributes(part), |rest: Records<'_>| self.bytes.len() - rest.0.len());
        loop {
            let start = offset(rest);
            match rest.attribute() {
                Some(record) if !passes(&record) => {}
                _ => return start..offset(rest),
            }
        }
    }

    /// Puts a record in its place, instead of any that it `replaces`.
    fn put(
        &mut self,
        part: Part,
        record: &Record<'_>,
        replaces: impl Fn(&Record<'_>) -> bool,
    ) -> Outcome {
        self.remove(self.find(part, |other| other.rank() == record.rank() && replaces(other)));
        self.insert(self.find(part, |other| other.rank() > record.rank()).start, record)
    }

    pub fn set_ticks(&mut self, timer: Timer, ticks: Option<u64>) -> Outcome {
        self.remove(
            self.find(Part::Whole, |other| matches!(other, Record::Ticks(own, _) if *own == timer)),
        );
        ticks.map_or(Ok(()), |ticks| self.put(Part::Whole, &Record::Ticks(timer, ticks), |_| true))
    }

    pub fn set_reapply(
        &mut self,
        reapply: Reapply,
        max_stacks: u16,
        max_duration: Option<u64>,
    ) -> Outcome {
        self.options = Options { reapply, max_stacks, ..self.options };
        self.set_ticks(Timer::MaxDuration, max_duration)
    }

    /// A second name, source, title or type replaces the first.
    pub fn put_label(&mut self, role: Role, label: &[u8]) -> Outcome {
        if !cfg!(feature = "alloc") && role != Role::Title && label.len() > Name::CAPACITY {
            return refuse(ErrorKind::LongName(Name::abridged(text(label)), Name::CAPACITY));
        }
        let (part, label) = match role {
            Role::Type => self.last_spec("type").map(|_| (Part::LastEntry, label))?,
            Role::Tag => self
                .last_spec("tag")
                .and_then(|_| Ok((Part::LastEntry, self.declared_tag(label)?)))?,
            Role::Pulse => (Part::LastEntry, label),
            _ => (Part::Whole, label),
        };
        let has_many = matches!(role, Role::Tag | Role::Target);
        let replaces = |other: &Record<'_>| {
            !has_many || matches!(other, Record::Label(_, own) if *own == label)
        };
        self.put(part, &Record::Label(role, label), replaces)
    }

    /// Returns a tag as its enum spells it, if the sheet declares its tags.
    fn declared_tag<'a>(&self, tag: &'a [u8]) -> Result<&'a [u8], ModifierError> {
        let (enums, name) = (self.schema.tags, text(tag));
        let keys = enums.iter().flat_map(|keys| keys.all());
        let exact = keys.clone().find(|key| *key == name);
        let found = exact.or_else(|| {
            enums.iter().find_map(|keys| keys.position(name).map(|index| keys.key(index)))
        });
        match found {
            None if enums.is_empty() => Ok(tag),
            None => refuse(ErrorKind::UnknownTag(
                Name::abridged(name),
                nearest(name, keys).unwrap_or_default(),
            )),
            Some(key) => Ok(key.as_bytes()),
        }
    }

    pub fn push_pulse(
        &mut self,
        name: &Text,
        amounts: &mut dyn Iterator<Item = Amount>,
    ) -> Outcome {
        self.push_entry(PULSE_SLOT, amounts)?;
        self.put_label(Role::Pulse, name.as_bytes())
    }

    /// Adds a condition, which is one test or several alternatives.
    pub fn push_condition(
        &mut self,
        part: Part,
        tests: &mut dyn Iterator<Item = Result<Test, ModifierError>>,
    ) -> Outcome {
        let mut is_alternative = false;
        for test in tests {
            self.push_test(part, Test { is_alternative, ..test? })?;
            is_alternative = true;
        }
        if is_alternative { Ok(()) } else { refuse(ErrorKind::BadCondition(Name::EMPTY)) }
    }

    pub fn push_test(&mut self, part: Part, test: Test) -> Outcome {
        match part {
            Part::LastEntry => {
                check_read(self.schema, Some(self.last_spec("when")?), test.position)?
            }
            Part::Whole => self.definition().entries().try_for_each(|entry| {
                check_read(self.schema, self.schema.specs.get(entry.slot as usize), test.position)
            })?,
        }
        self.put(part, &Record::Condition(test), |_| false)
    }

    /// Makes the last entry scale, for the method `what`.
    pub fn start_scaling(
        &mut self,
        what: &'static str,
        position: Result<u16, ModifierError>,
        each: Option<Amount>,
    ) -> Outcome {
        if each.is_none() && core::mem::take(&mut self.awaits_times) {
            self.error = None;
        }
        let (spec, position) = (self.last_spec(what)?, position?);
        if self.attributes(Part::LastEntry).scale().is_some() {
            return refuse(ErrorKind::ScalesTwice);
        }
        check_read(self.schema, Some(spec), position)?;
        self.put_scale(spec, Scale { position, each, up_to: None, compounds: false })
    }

    pub fn change_scaling(
        &mut self,
        what: &'static str,
        change: impl FnOnce(Scale) -> Scale,
    ) -> Outcome {
        let spec = self.last_spec(what)?;
        let scale = self.attributes(Part::LastEntry).scale();
        self.put_scale(spec, change(scale.ok_or(ModifierError(ErrorKind::NoScaling(what)))?))
    }

    fn put_scale(&mut self, spec: &Spec, scale: Scale) -> Outcome {
        self.put(Part::LastEntry, &Record::Scaling(scale.checked(self.schema, spec)?), |_| true)
    }

    /// Adds the entries of a draft that has nothing else.
    #[cfg(feature = "serde")]
    pub fn append(&mut self, other: &Self) -> Outcome {
        (self.last_entry, self.amounts) =
            (self.bytes.len() + other.last_entry, self.amounts + other.amounts);
        let fits = self.amounts <= u16::MAX.into() && self.bytes.extend(&other.bytes);
        if fits { Ok(()) } else { refuse(ErrorKind::TooLarge) }
    }

    fn repeated_pulse(&self) -> Option<&str> {
        let names = self.definition().pulses().map(|(name, _)| name);
        names
            .clone()
            .enumerate()
            .find(|(index, name)| names.clone().take(*index).any(|other| other == *name))
            .map(|(_, name)| name)
    }

    #[inline]
    pub fn first_error(&self) -> Outcome {
        self.error.map_or(Ok(()), Err)
    }

    /// Finds any mistake, and returns what a store must know.
    #[inline]
    pub fn check(&self) -> Result<Summary<'_>, ModifierError> {
        self.first_error()?;
        let (mut found, mut has_pulse_amounts) = (Summary::default(), false);
        for record in Records(&self.bytes) {
            match record {
                Record::Ticks(Timer::Duration, ticks) => found.duration = Some(ticks),
                Record::Ticks(Timer::Period, ticks) => found.period = Some(ticks),
                Record::Ticks(Timer::MaxDuration, ticks) => found.max_duration = Some(ticks),
                Record::Label(Role::Title, _) => {}
                Record::Label(role, label) => {
                    found.room.labels += 1;
                    found.name = found.name.or((role == Role::Name).then_some(label));
                    found.long_label =
                        found.long_label.or((label.len() > Name::CAPACITY).then_some(label));
                    has_pulse_amounts |= role == Role::Pulse;
                }
                _ => {}
            }
        }
        found.room.amounts = self.amounts.max(1);
        refuse(match found {
            Summary { duration: Some(0), .. } => ErrorKind::NoTicks,
            Summary { period: Some(0), .. } => ErrorKind::NoPeriod,
            _ if self.options.max_stacks == 0 => ErrorKind::NoStacks,
            Summary { name: None, .. } if self.options.reapply != Reapply::Add => {
                ErrorKind::Unnamed
            }
            Summary { period: None, .. } if has_pulse_amounts => ErrorKind::UnusedPulse,
            _ if let Some(name) = has_pulse_amounts.then(|| self.repeated_pulse()).flatten() => {
                ErrorKind::RepeatedPulse(Name::abridged(name))
            }
            Summary { period: None, .. } if self.amounts == 0 => ErrorKind::NoEntries,
            Summary { max_duration: Some(limit), duration, .. }
                if duration.is_none_or(|ticks| ticks > limit) =>
            {
                ErrorKind::BadExtension(limit, duration)
            }
            _ => return Ok(found),
        })
    }
}

/// What a store needs to know of a sound modifier.
#[derive(Clone, Copy, Default)]
pub(super) struct Summary<'a> {
    pub name: Option<&'a [u8]>,
    pub duration: Option<u64>,
    pub period: Option<u64>,
    pub max_duration: Option<u64>,
    pub room: Room,
    /// A label that is too long for an inline store.
    pub long_label: Option<&'a [u8]>,
}

fn check_read(schema: &'static Schema, spec: Option<&'static Spec>, position: u16) -> Outcome {
    match spec.filter(|spec| !spec.traits.reads.contains(&position)) {
        Some(spec) => {
            refuse(ErrorKind::Forbidden(spec.full_name(), position, spec.traits, schema.readable))
        }
        None => Ok(()),
    }
}

impl PartialEq for Draft {
    fn eq(&self, other: &Self) -> bool {
        let parts = |draft: &Self| {
            (draft.options, draft.error, draft.definition().head().ticks(Timer::Duration))
        };
        parts(self) == parts(other) && self.definition().is_like(other.definition(), self.schema)
    }
}
