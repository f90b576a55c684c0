//! How rules read groups.

use super::fold::Kept;
use super::group::Group;
use super::parts::{Head, Label, Row, Serial};
use super::reading::{Reading, Run};
use super::spec::Spec;
use super::store::Modifiers;
use super::tags::Tag;
use crate::math::number::NoNumber;
use crate::number::Number;

/// One store's share of a group.
#[derive(Clone, Copy)]
pub struct Share<'a, T> {
    kept: Kept<T>,
    slot: usize,
    specs: &'static [Spec],
    heads: &'a [Head],
    rows: &'a [Row],
    labels: &'a [Label],
}

#[inline(always)]
pub fn number_share<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> Share<'_, G::Number> {
    let kept = store.totals.as_ref().get(slot).copied().unwrap_or_default();
    Share {
        kept,
        slot,
        specs: G::SPECS,
        heads: &store.heads,
        rows: &store.rows,
        labels: &store.labels,
    }
}

/// For a group that is not of the user's own number type, which the stores need not agree on.
#[inline(always)]
pub fn share<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> Share<'_, NoNumber> {
    number_share(store, slot).without_number()
}

impl Share<'_, NoNumber> {
    pub(super) const EMPTY: Self = {
        let kept = Kept { bits: 0, number: NoNumber, is_set: false, has_conditions: false };
        Self { kept, slot: 0, specs: &[], heads: &[], rows: &[], labels: &[] }
    };
}

impl<'a, T> Share<'a, T> {
    #[inline(always)]
    pub(crate) fn without_number(self) -> Share<'a, NoNumber> {
        let Self {
            kept: Kept { bits, is_set, has_conditions, .. },
            slot,
            specs,
            heads,
            rows,
            labels,
        } = self;
        Share {
            kept: Kept { bits, number: NoNumber, is_set, has_conditions },
            slot,
            specs,
            heads,
            rows,
            labels,
        }
    }

    /// The rows of a later slot, without its total.
    pub(super) fn moved(self, offset: usize) -> Self {
        Self { slot: self.slot + offset, ..self }
    }

    pub(super) fn spec(&self) -> Option<&'static Spec> {
        self.specs.get(self.slot)
    }

    pub(super) fn head(&self, handle: Serial) -> Option<&'a Head> {
        self.heads.get(self.heads.binary_search_by_key(&handle, |head| head.handle).ok()?)
    }

    pub(super) fn run(&self) -> Run<'a> {
        let [start, end] = [self.slot, self.slot + 1]
            .map(|slot| self.rows.partition_point(|row| (row.slot as usize) < slot));
        Run { rows: self.rows.get(start..end).unwrap_or_default(), labels: self.labels }
    }
}

/// The total of a group across stores, for these tags. A kept total serves where only one store has
/// anything to give, and tags change nothing.
///
/// `is_ranked` says that each store has weights of its own, of which the first store's count.
#[inline(always)]
pub fn joined<T: Number, const K: usize>(
    shares: [Share<'_, T>; K],
    tags: &[Tag<'_>],
    is_ranked: bool,
) -> Kept<T> {
    let Some((first, others)) = shares.split_first() else { return Kept::default() };
    let mut only = first.kept;
    let mut must_fold = only.has_conditions && !tags.is_empty();
    for Share { kept, .. } in others {
        must_fold |=
            kept.has_conditions && !tags.is_empty() || kept.is_set && (only.is_set || is_ranked);
        only = if kept.is_set { *kept } else { only };
    }
    if must_fold { folded(&shares, tags) } else { only }
}

#[inline(never)]
fn folded<T: Number, const K: usize>(shares: &[Share<'_, T>; K], tags: &[Tag<'_>]) -> Kept<T> {
    reading(shares, tags).map_or_else(Kept::default, |reading| reading.total())
}

pub(super) fn reading<'a, T, const K: usize>(
    shares: &[Share<'a, T>; K],
    tags: &'a [Tag<'a>],
) -> Option<Reading<'a, K>> {
    let spec = shares.first()?.spec()?;
    Some(Reading { spec, runs: shares.each_ref().map(Share::run), tags })
}
