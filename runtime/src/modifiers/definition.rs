//! Reads the part of a modifier that never changes.
//!
//! A definition is a string of [records](super::records): the modifier's own, and then each entry
//! with its own. It holds no pointer, so a store can copy it inline or share it with others.

use super::condition::Test;
use super::records::{Levels, PULSE_SLOT, Record, Records, Role, Timer, text};
use super::scaling::Scale;
use super::spec::Schema;

#[derive(Clone, Copy)]
pub(super) struct Definition<'a>(pub &'a [u8]);

/// The records that belong to a modifier as a whole, or to one entry. They end where an entry starts.
#[derive(Clone, Copy)]
pub(super) struct Attributes<'a>(pub Records<'a>);

#[derive(Clone, Copy)]
pub(super) struct RawEntry<'a> {
    /// Where it starts in its definition.
    pub offset: usize,
    pub slot: u32,
    pub levels: Levels<'a>,
    pub attributes: Attributes<'a>,
}

/// What a definition takes of an inline store's room.
#[derive(Clone, Copy, Default)]
pub(super) struct Room {
    pub amounts: usize,
    pub labels: usize,
}

impl<'a> Attributes<'a> {
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Record<'a>> + Clone + use<'a> {
        core::iter::from_fn(move || self.0.attribute())
    }

    #[inline]
    pub fn labels(self, role: Role) -> impl Iterator<Item = &'a [u8]> + Clone + use<'a> {
        self.iter().filter_map(move |record| match record {
            Record::Label(own, label) if own == role => Some(label),
            _ => None,
        })
    }

    #[inline]
    pub fn label(self, role: Role) -> Option<&'a [u8]> {
        self.labels(role).next()
    }

    pub fn texts(self, role: Role) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.labels(role).map(text)
    }

    pub fn text(self, role: Role) -> Option<&'a str> {
        self.label(role).map(text)
    }

    pub fn ticks(self, timer: Timer) -> Option<u64> {
        self.iter().find_map(|record| match record {
            Record::Ticks(own, ticks) if own == timer => Some(ticks),
            _ => None,
        })
    }

    #[inline]
    pub fn scale(mut self) -> Option<Scale> {
        self.0.scaling()
    }

    #[inline]
    pub fn tests(mut self) -> impl Iterator<Item = Test> + Clone + use<'a> {
        self.0.scaling();
        core::iter::from_fn(move || self.0.condition())
    }

    /// Returns the position of each readable value that these records name.
    #[inline]
    pub fn reads(self) -> impl Iterator<Item = u16> + Clone + use<'a> {
        let scaled = self.scale().map(|scale| scale.position);
        scaled.into_iter().chain(self.tests().map(|test| test.position))
    }

    /// Returns the records after these.
    #[inline(always)]
    pub fn end(mut self) -> Records<'a> {
        while self.0.attribute().is_some() {}
        self.0
    }
}

impl<'a> Definition<'a> {
    #[inline]
    pub fn head(self) -> Attributes<'a> {
        Attributes(Records(self.0))
    }

    #[inline(always)]
    pub fn entry_at(self, offset: usize) -> Option<RawEntry<'a>> {
        let mut rest = Records(self.0.get(offset..)?);
        let (slot, levels) = rest.amounts()?;
        Some(RawEntry { offset, slot, levels, attributes: Attributes(rest) })
    }

    /// Returns the entries, and the amounts that pulses carry.
    #[inline(always)]
    pub fn parts(self) -> Parts<'a> {
        Parts { definition: self, before: self.head(), skips_pulses: false }
    }

    #[inline(always)]
    pub fn entries(self) -> Parts<'a> {
        Parts { skips_pulses: true, ..self.parts() }
    }

    pub fn pulses(self) -> impl Iterator<Item = (&'a str, Levels<'a>)> + Clone + use<'a> {
        self.parts().filter_map(|entry| Some((entry.attributes.text(Role::Pulse)?, entry.levels)))
    }

    #[inline]
    pub fn room(self) -> Room {
        let mut room = Room::default();
        for record in Records(self.0) {
            match record {
                Record::Amounts(_, levels) => room.amounts += levels.len(),
                Record::Label(role, _) => room.labels += usize::from(role != Role::Title),
                _ => {}
            }
        }
        // A modifier that only pulses still takes a place.
        Room { amounts: room.amounts.max(1), ..room }
    }

    /// Compares amounts by number, since a save keeps an amount's value but not the Rust type that
    /// it came in. Durations are left to the caller.
    pub fn is_like(self, other: Self, schema: &Schema) -> bool {
        let is_compared =
            |record: &Record<'_>| !matches!(record, Record::Ticks(Timer::Duration, _));
        let [mut own, mut others] = [self, other].map(|each| Records(each.0).filter(is_compared));
        own.all(|record| others.next().is_some_and(|other| are_alike(record, other, schema)))
            && others.next().is_none()
    }
}

/// The entries of a definition. Adapters in its place were not inlined, which slowed every change.
#[derive(Clone)]
pub(super) struct Parts<'a> {
    definition: Definition<'a>,
    before: Attributes<'a>,
    skips_pulses: bool,
}

impl<'a> Iterator for Parts<'a> {
    type Item = RawEntry<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<RawEntry<'a>> {
        loop {
            let entry =
                self.definition.entry_at(self.definition.0.len() - self.before.end().0.len())?;
            self.before = entry.attributes;
            if !self.skips_pulses || entry.slot != PULSE_SLOT {
                return Some(entry);
            }
        }
    }
}

fn are_alike(a: Record<'_>, b: Record<'_>, schema: &Schema) -> bool {
    match (a, b) {
        (Record::Scaling(a), Record::Scaling(b)) => a == b,
        (Record::Condition(a), Record::Condition(b)) => a == b,
        (Record::Ticks(timer, a), Record::Ticks(other, b)) => (timer, a) == (other, b),
        (Record::Label(role, a), Record::Label(other, b)) => (role, a) == (other, b),
        (Record::Amounts(slot, a), Record::Amounts(other, b)) => {
            (slot, a.len()) == (other, b.len())
                && a.iter().zip(b.iter()).all(|(a, b)| match schema.specs.get(slot as usize) {
                    Some(spec) => spec.order(a) == spec.order(b),
                    None => a.value() == b.value(),
                })
        }
        _ => false,
    }
}
