//! The outcome of each modifier in one query of a group, for explanations.

use core::fmt;

use super::contents::{Item, Run};
use super::query::{Place, Query, is_tagged_for};
use super::readable::Readable;
use super::records::Role;
use super::spec::{Fold, Schema, Spec};
use super::tags::Tag;
use super::view::query;
use super::wording::Wording;
use crate::explain::record::Source;
use crate::shown::Shown;
use crate::status::Status;
use crate::value::Value;

/// The compiler's limit on the sheets of one query, and on its tags.
const MAX_ARGUMENTS: usize = 8;

fn reading(sources: &[Source<'_>], store: usize, position: u16) -> Value {
    let found = sources.iter().find_map(|source| match *source {
        Source::Reading(own, at, value) if (own, at) == (store, position) => Some(value),
        _ => None,
    });
    found.unwrap_or(Value::NONE)
}

#[derive(Clone, Copy)]
pub(crate) struct Contribution<'a> {
    /// What one stack gives, after any scaling.
    pub value: Value,
    pub status: Status,
    weight: Option<f64>,
    item: Item<'a>,
    spec: &'static Spec,
    schema: &'static Schema,
    sources: &'a [Source<'a>],
    store: usize,
}

impl<'a> Contribution<'a> {
    fn label(&self, role: Role) -> Option<&'a str> {
        self.item.definition.head().text(role)
    }

    pub fn key(&self) -> &'a str {
        self.label(Role::Source).or(self.label(Role::Name)).unwrap_or_default()
    }

    pub fn title(&self) -> Option<&'a str> {
        self.label(Role::Title)
    }

    pub fn stacks(&self) -> u16 {
        if self.item.row.is_typed() { 1 } else { self.item.header.stacks }
    }

    /// Returns the sign that shows whether amounts multiply, add up, or neither.
    pub fn sign(&self) -> &'static str {
        match self.spec.fold {
            Fold::Product => "×",
            Fold::Sum | Fold::Rank(_) | Fold::RankSum(_) => "+",
            Fold::Max | Fold::Min | Fold::Override => "",
        }
    }

    pub fn shown(&self) -> Shown {
        let is_share_of_value =
            self.item.attributes.scale().is_some_and(|scale| scale.each.is_none());
        self.spec.shown(if is_share_of_value { 0.into() } else { self.item.amount })
    }

    /// Returns the name and the value of each thing that the entry or its modifier reads, once each.
    pub fn readings(&self) -> impl Iterator<Item = (&'static str, Value)> + Clone + use<'a> {
        self.values_read().map(|(value, read)| (value.name, read))
    }

    fn values_read(&self) -> impl Iterator<Item = (&'static Readable, Value)> + Clone + use<'a> {
        let Self { item, schema, sources, store, .. } = *self;
        let all = item.attributes.reads().chain(item.definition.head().reads());
        let earlier = all.clone();
        let firsts = all.enumerate().filter(move |(index, position)| {
            earlier.clone().take(*index).all(|other| other != *position)
        });
        firsts.map(move |(_, position)| {
            let value = schema.value_at(position);
            (value, value.shown_as(reading(sources, store, position)))
        })
    }

    /// Prints how the entry reads the sheet and what it found, if it does: `+2 damage per 10 strength;
    /// strength is 30`. A condition that holds needs no more than its words.
    pub fn reason(&self) -> Option<impl fmt::Display + use<'a>> {
        let (this, wording) = (*self, Wording(self.schema));
        let Item { slot, amount, attributes, definition, row, .. } = self.item;
        row.reads_sheet.then_some(fmt::from_fn(move |f| {
            let scaled = attributes.scale().map(|scale| this.schema.value_at(scale.position));
            match scaled {
                Some(_) => {
                    wording.entry(slot as usize, amount, attributes, Some(definition.head()), f)?
                }
                None => wording.conditions(
                    definition.head().tests().chain(attributes.tests()),
                    "while ",
                    f,
                )?,
            }
            let is_told = |(value, read): &(&Readable, Value)| {
                scaled == Some(value) || this.status == Status::Unmet && read.as_bool().is_none()
            };
            let mut told = this.values_read().filter(is_told);
            told.try_for_each(|(value, read)| {
                write!(f, "; {} is {}", value.label(), value.shown.value(read))
            })
        }))
    }

    /// Prints the modifier's title, or else its source and its name.
    pub fn heading(&self) -> impl fmt::Display + use<'a> {
        let labels = (self.title(), self.label(Role::Source), self.label(Role::Name));
        fmt::from_fn(move |f| match labels {
            (None, Some(source), Some(name)) => write!(f, "{source}: {name}"),
            (title, source, name) => f.write_str(title.or(source).or(name).unwrap_or("a modifier")),
        })
    }
}

/// Prints text such as `sword: blaze (morale)`.
impl fmt::Display for Contribution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.heading().fmt(f)?;
        self.item
            .attributes
            .text(Role::Type)
            .map_or(Ok(()), |bonus_type| write!(f, " ({bonus_type})"))?;
        self.weight.map_or(Ok(()), |weight| write!(f, ", weighted {weight:.3}"))
    }
}

/// Returns each modifier that the query reaches, for the slot at `offset` from the query's own.
pub(crate) fn contributions<'a>(
    sources: &'a [Source<'a>],
    offset: usize,
) -> impl Iterator<Item = Contribution<'a>> + Clone {
    let groups = sources.iter().filter_map(move |source| match *source {
        Source::Store(mut group) => {
            group.slot += offset;
            Some(group)
        }
        _ => None,
    });
    let (mut runs, mut tags) = ([Run::EMPTY; MAX_ARGUMENTS], [Tag::Name(""); MAX_ARGUMENTS]);
    runs.iter_mut().zip(groups.clone()).for_each(|(free, group)| *free = group.run());
    let given = sources.iter().filter_map(|source| match source {
        Source::Set(tags) => Some(Tag::Set(tags)),
        Source::Tag(tag) => Some(*tag),
        _ => None,
    });
    tags.iter_mut().zip(given).for_each(|(free, tag)| *free = tag);
    let first = groups.clone().next();
    (0..MAX_ARGUMENTS).zip(runs).flat_map(move |(store, run)| {
        (0..run.len()).filter_map(move |index| {
            let reader = |store, position| reading(sources, store, position);
            let (query, item) =
                (query(runs, first.as_ref(), &tags, Some(&reader))?, run.item(index)?);
            if item.row.needs_tags && !is_tagged_for(query.tags, &run, &item) {
                return None;
            }
            let (status, weight) = outcome(&query, (store, index), &item);
            let spec = run.schema.specs.get(item.slot as usize)?;
            let scaled = item.attributes.scale().and_then(|_| query.read(store, &item));
            let value = scaled.map_or(item.amount.value(), |term| term.value(spec));
            Some(Contribution {
                value,
                status,
                weight,
                item,
                spec,
                schema: run.schema,
                sources,
                store,
            })
        })
    })
}

/// Returns the status and the weight of a row whose tags match.
fn outcome(
    query: &Query<'_, MAX_ARGUMENTS>,
    place: Place,
    item: &Item<'_>,
) -> (Status, Option<f64>) {
    match query.spec.fold {
        _ if item.header.copies() == 0 => (Status::Off, None),
        _ if query.applied(place).is_none() => (Status::Unmet, None),
        _ if query.counted(place).is_none() => (Status::Beaten, None),
        Fold::Max | Fold::Min | Fold::Override
            if query.winner().is_none_or(|winner| winner.place != place) =>
        {
            (Status::Beaten, None)
        }
        Fold::Rank(weight) | Fold::RankSum(weight) => {
            let rank = query.ranked().find(|(other, _)| other.place == place);
            (Status::Applies, rank.map(|(_, rank)| weight.float(rank)))
        }
        _ => (Status::Applies, None),
    }
}
