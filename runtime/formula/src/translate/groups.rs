//! Reads a group of modifiers, across the stores of some lent sheets.

use statblock::__private::lent::{Datum, LoadedRecording};
use statblock::__private::{GroupView, NoNumber, Tag, Total, combined_total, scaled_total};
use statblock::{Tags, Value};
use statblock_compiler::limits::{JOINED_STORES, READ_TAGS};
use statblock_compiler::lowering::{Operation, ValueId};
use statblock_compiler::model::{self, Foreign, GroupRead};

use super::routine::{Body, Routine};
use super::values::{Held, Origin};
use crate::machine::Operands;
use crate::types::{Keys, Typed};

/// The steps of a read, which may go through the group's modifiers.
const READ: u64 = 256;

enum Passed {
    Name(Box<str>),
    Key(Keys),
    Id,
    Set,
}

/// One read. Its operands are each store, any key, each tag that is not a constant, and each reading.
pub struct Read {
    slots: Vec<usize>,
    keyed: Option<(usize, usize)>,
    tags: Vec<Passed>,
    /// The store, the position and the type of each reading.
    readings: Vec<(usize, u16, Typed)>,
    is_ranked: bool,
}

impl Read {
    fn views_each(&self) -> usize {
        1 + self.keyed.iter().len()
    }

    fn view<'a>(
        &self,
        given: Operands<'a, '_>,
        position: usize,
    ) -> Option<GroupView<'a, NoNumber>> {
        let store = position / self.views_each();
        // A slot past the last is empty, which fills a read up to a size that is compiled.
        let (store, slot) = match (self.slots.get(store), self.keyed) {
            (None, _) => (0, usize::MAX),
            (Some(&slot), None) => (store, slot),
            (Some(&slot), Some((stride, count))) => {
                let key = if position.is_multiple_of(2) {
                    (given.word(self.slots.len()) as usize).min(count)
                } else {
                    count
                };
                (store, slot + key * stride)
            }
        };
        if let Datum::Store(store) = given.datum(store) { Some(store.view(slot)) } else { None }
    }

    fn tags<'a>(&'a self, given: Operands<'a, '_>) -> impl Iterator<Item = Tag<'a>> {
        let mut operands = self.slots.len() + self.keyed.iter().len()..;
        self.tags.iter().map(move |tag| {
            let mut operand = || operands.next().unwrap_or_default();
            match tag {
                Passed::Name(name) => Tag::Loaded { name, is_key: false },
                Passed::Key(keys) => {
                    Tag::Loaded { name: keys.key(given.word(operand())), is_key: true }
                }
                Passed::Id => Tag::Id(given.whole(operand())),
                Passed::Set => Tag::Set(given.datum(operand()).downcast().unwrap_or(&Tags::NONE)),
            }
        })
    }

    /// `given` ends with the readings.
    fn reading(&self, given: Operands<'_, '_>, view: usize, position: u16) -> Value {
        let first = given.places.len() - self.readings.len();
        let mut all = self.readings.iter().zip(first..);
        let found =
            all.find(|((store, own, _), _)| (*store, *own) == (view / self.views_each(), position));
        found.map_or(Value::NONE, |((.., typed), operand)| typed.value(given.datum(operand)))
    }

    fn total_of<const VIEWS: usize>(&self, given: Operands<'_, '_>) -> Option<Total<NoNumber>> {
        let first = self.view(given, 0)?;
        let views: [_; VIEWS] = std::array::from_fn(|view| self.view(given, view).unwrap_or(first));
        let mut tags = [Tag::Id(0); READ_TAGS];
        tags.iter_mut().zip(self.tags(given)).for_each(|(own, tag)| *own = tag);
        let tags = tags.get(..self.tags.len())?;
        Some(match self.readings.is_empty() {
            true => combined_total(views, tags, self.is_ranked),
            false => scaled_total(views, tags, self.is_ranked, |view, position| {
                self.reading(given, view, position)
            }),
        })
    }

    fn total(&self, given: Operands<'_, '_>) -> Option<Total<NoNumber>> {
        match self.slots.len() * self.views_each() {
            1 => self.total_of::<1>(given),
            2 => self.total_of::<2>(given),
            _ => self.total_of::<JOINED_STORES>(given),
        }
    }

    pub fn record<'a>(&'a self, given: Operands<'a, '_>, recording: &mut LoadedRecording<'a>) {
        let views =
            (0..self.slots.len() * self.views_each()).filter_map(|view| self.view(given, view));
        views.for_each(|view| recording.store(view));
        self.tags(given).for_each(|tag| recording.tag(tag));
        for &(store, position, _) in &self.readings {
            for view in (store * self.views_each()..).take(self.views_each()) {
                recording.reading(view, position, self.reading(given, view, position));
            }
        }
    }
}

impl<'c> Routine<'_, 'c> {
    /// Returns a read, and its operands.
    pub fn read(
        &mut self,
        body: &Body<'c>,
        read: &GroupRead,
        values: &[ValueId],
        arguments: &[Held],
    ) -> (Read, Vec<Held>) {
        let passed = |tag: &model::Tag| match tag {
            model::Tag::Name(name) => Passed::Name(Box::from(&**name)),
            model::Tag::Key(key) => Passed::Key(self.shared.keys(*key)),
            model::Tag::Id => Passed::Id,
            model::Tag::Set => Passed::Set,
        };
        let tags = read.tags.iter().map(passed).collect();
        let types = match values.last().map(|&last| &body.code.values[last].operation) {
            Some(&Operation::Foreign(id)) => self.shared.program.foreigns[id].parameters.as_slice(),
            _ => &[],
        };
        let reading = |(&(store, position), ty)| (store, position as u16, self.shared.typed(ty));
        let readings = read.readings.iter().zip(types).map(reading).collect();
        let operands = arguments.iter().flat_map(|argument| match argument {
            Held::Readings(readings) => readings.clone(),
            other => vec![other.clone()],
        });
        let GroupRead { slots, keyed, is_ranked, .. } = read.clone();
        (Read { slots, keyed, tags, readings, is_ranked }, operands.collect())
    }

    pub fn total(
        &mut self,
        body: &Body<'c>,
        read: &GroupRead,
        foreign: &Foreign,
        values: &[ValueId],
        arguments: &[Held],
    ) -> Held {
        let (asks_if_set, (read, operands)) =
            (read.asks_if_set, self.read(body, read, values, arguments));
        self.general(READ, &operands, (&foreign.result, Origin::Game), move |given, _| {
            let word =
                |total: Total<NoNumber>| if asks_if_set { total.is_set.into() } else { total.bits };
            read.total(given).map_or(0, word).into()
        })
    }
}
