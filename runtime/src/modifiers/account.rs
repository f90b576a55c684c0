//! What became of each modifier in one reading of a group, for explanations.

use core::fmt;

use super::amount::Amount;
use super::parts::{Label, Role, Row, labels_of, names};
use super::read::{Share, reading};
use super::reading::Reading;
use super::spec::Fold;
use super::tags::{Tag, Tags};
use crate::math::number::NoNumber;
use crate::name::Name;
use crate::status::Status;

/// The compiler's limit on the sheets of one reading, and on its tags.
const MOST: usize = 8;

/// One argument of a reading, in a form that an explanation can keep.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Store(Share<'a, NoNumber>),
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
pub(crate) struct Account<'a> {
    pub amount: Amount,
    pub status: Status,
    pub stacks: u16,
    /// Whether amounts multiply, add up, or neither.
    pub sign: &'static str,
    weight: Option<f64>,
    entry: u16,
    labels: &'a [Label],
}

impl<'a> Account<'a> {
    fn label(&self, role: Role) -> Option<&'a str> {
        names(self.labels, role).next().map(Name::as_str)
    }

    pub fn key(&self) -> &'a str {
        self.label(Role::Source).or(self.label(Role::Name)).unwrap_or_default()
    }
}

/// Such as `sword: blaze (morale)`.
impl fmt::Display for Account<'_> {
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

/// Each modifier that the reading reaches, for the slot at `offset` from its own.
pub(crate) fn accounts<'a>(
    sources: &'a [Source<'a>],
    offset: usize,
) -> impl Iterator<Item = Account<'a>> + Clone {
    let mut shares = [Share::EMPTY; MOST];
    let mut tags = [Tag::Name(""); MOST];
    let (mut free_shares, mut free_tags) = (shares.iter_mut(), tags.iter_mut());
    for source in sources {
        let tag = match source {
            Source::Store(share) => {
                free_shares.next().into_iter().for_each(|free| *free = share.moved(offset));
                continue;
            }
            Source::Set(tags) => Tag::Set(tags),
            Source::Name(name) => Tag::Name(name),
            Source::Id(id) => Tag::Id(*id),
        };
        free_tags.next().into_iter().for_each(|free| *free = tag);
    }
    (0..MOST).zip(shares).flat_map(move |(store, share)| {
        share.run().rows.iter().enumerate().filter_map(move |(index, row)| {
            let head = share.head(row.handle).filter(|head| row.is_at(head.terms.level))?;
            let (status, weight) = outcome(&reading(&shares, &tags)?, store, index, row)?;
            let sign = match share.spec()?.fold {
                Fold::Product => "×",
                Fold::Sum | Fold::Rank(_) | Fold::RankSum(_) => "+",
                Fold::Max | Fold::Min | Fold::Override => "",
            };
            let labels = labels_of(share.run().labels, row.handle);
            let stacks = if row.is_typed() { 1 } else { head.stacks };
            Some(Account {
                amount: row.amount,
                status,
                stacks,
                sign,
                weight,
                entry: row.entry,
                labels,
            })
        })
    })
}

/// `None` if the row is for other tags or targets.
fn outcome(
    reading: &Reading<'_, MOST>,
    store: usize,
    index: usize,
    row: &Row,
) -> Option<(Status, Option<f64>)> {
    if !reading.is_tagged_for(reading.runs.get(store)?, row) {
        return None;
    }
    let is_it = |other: &Row| -> bool { core::ptr::eq(other, row) };
    Some(match reading.spec.fold {
        _ if row.copies == 0 => (Status::Off, None),
        _ if row.is_typed() && reading.is_beaten(store, index) => (Status::Beaten, None),
        Fold::Max | Fold::Min | Fold::Override if !reading.winner().is_some_and(is_it) => {
            (Status::Beaten, None)
        }
        Fold::Rank(weight) | Fold::RankSum(weight) => {
            let rank = reading.ranked().find(|(other, _)| is_it(other));
            (Status::Applies, rank.map(|(_, rank)| weight.float(rank)))
        }
        _ => (Status::Applies, None),
    })
}
