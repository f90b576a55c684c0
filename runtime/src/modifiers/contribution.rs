//! The outcome of each modifier in one query of a group, for explanations.

use core::fmt;

use super::amount::Amount;
use super::query::Query;
use super::records::{AmountRow, Label, Role, labels_of, names};
use super::spec::Fold;
use super::tags::{Tag, Tags};
use super::view::{GroupView, query};
use crate::math::number::NoNumber;
use crate::name::Name;
use crate::status::Status;

/// The compiler's limit on the sheets of one query, and on its tags.
const MAX_ARGUMENTS: usize = 8;

/// One argument of a query, in a form that an explanation can keep.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Store(GroupView<'a, NoNumber>),
    Set(Tags),
    Name(&'static str),
    Id(i128),
}

impl From<Tag<'_>> for Source<'_> {
    fn from(tag: Tag<'_>) -> Self {
        match tag {
            Tag::Set(tags) => Self::Set(*tags),
            Tag::Name(name) => Self::Name(name),
            Tag::Id(id) => Self::Id(id),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Contribution<'a> {
    pub amount: Amount,
    pub status: Status,
    pub stacks: u16,
    /// The sign that shows whether amounts multiply, add up, or neither.
    pub sign: &'static str,
    weight: Option<f64>,
    entry: u16,
    labels: &'a [Label],
}

impl<'a> Contribution<'a> {
    fn label(&self, role: Role) -> Option<&'a str> {
        names(self.labels, role).next().map(Name::as_str)
    }

    pub fn key(&self) -> &'a str {
        self.label(Role::Source).or(self.label(Role::Name)).unwrap_or_default()
    }
}

/// Prints text such as `sword: blaze (morale)`.
impl fmt::Display for Contribution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.label(Role::Source), self.label(Role::Name)) {
            (Some(source), Some(name)) => write!(f, "{source}: {name}")?,
            (source, name) => f.write_str(source.or(name).unwrap_or("a modifier"))?,
        }
        self.label(Role::Type(self.entry))
            .map_or(Ok(()), |bonus_type| write!(f, " ({bonus_type})"))?;
        self.weight.map_or(Ok(()), |weight| write!(f, ", weighted {weight:.3}"))
    }
}

/// Returns each modifier that the query reaches, for the slot at `offset` from the query's own.
pub(crate) fn contributions<'a>(
    sources: &'a [Source<'a>],
    offset: usize,
) -> impl Iterator<Item = Contribution<'a>> + Clone {
    let mut views = [GroupView::EMPTY; MAX_ARGUMENTS];
    let mut tags = [Tag::Name(""); MAX_ARGUMENTS];
    let (mut free_views, mut free_tags) = (views.iter_mut(), tags.iter_mut());
    for source in sources {
        let tag = match source {
            Source::Store(view) => {
                free_views.next().into_iter().for_each(|free| *free = view.moved(offset));
                continue;
            }
            Source::Set(tags) => Tag::Set(tags),
            Source::Name(name) => Tag::Name(name),
            Source::Id(id) => Tag::Id(*id),
        };
        free_tags.next().into_iter().for_each(|free| *free = tag);
    }
    (0..MAX_ARGUMENTS).zip(views).flat_map(move |(store, view)| {
        view.run().rows.iter().enumerate().filter_map(move |(index, row)| {
            let header =
                view.header(row.handle).filter(|header| row.is_at(header.options.level))?;
            let (status, weight) = outcome(&query(&views, &tags)?, store, index, row)?;
            let sign = match view.spec()?.fold {
                Fold::Product => "×",
                Fold::Sum | Fold::Rank(_) | Fold::RankSum(_) => "+",
                Fold::Max | Fold::Min | Fold::Override => "",
            };
            let labels = labels_of(view.run().labels, row.handle);
            let stacks = if row.is_typed() { 1 } else { header.stacks };
            let AmountRow { amount, entry, .. } = *row;
            Some(Contribution { amount, status, stacks, sign, weight, entry, labels })
        })
    })
}

/// Returns the row's status and weight, or `None` if the row is for other tags or targets.
fn outcome(
    query: &Query<'_, MAX_ARGUMENTS>,
    store: usize,
    index: usize,
    row: &AmountRow,
) -> Option<(Status, Option<f64>)> {
    if !query.is_tagged_for(query.runs.get(store)?, row) {
        return None;
    }
    let is_match = |other: &AmountRow| core::ptr::eq(other, row);
    Some(match query.spec.fold {
        _ if row.copies == 0 => (Status::Off, None),
        _ if row.is_typed() && query.is_beaten(store, index) => (Status::Beaten, None),
        Fold::Max | Fold::Min | Fold::Override if !query.winner().is_some_and(is_match) => {
            (Status::Beaten, None)
        }
        Fold::Rank(weight) | Fold::RankSum(weight) => {
            let rank = query.ranked().find(|(other, _)| is_match(other));
            (Status::Applies, rank.map(|(_, rank)| weight.float(rank)))
        }
        _ => (Status::Applies, None),
    })
}
