//! The functions through which rules read groups.

use super::fold::Total;
use super::group::Group;
use super::query::{GroupRows, Query};
use super::records::{AmountRow, Header, Label, RawHandle};
use super::spec::Spec;
use super::store::Modifiers;
use super::tags::Tag;
use crate::math::number::NoNumber;
use crate::number::Number;

/// A view of one group in one store.
#[derive(Clone, Copy)]
pub struct GroupView<'a, T> {
    total: Total<T>,
    slot: usize,
    specs: &'static [Spec],
    headers: &'a [Header],
    rows: &'a [AmountRow],
    labels: &'a [Label],
}

#[inline(always)]
pub fn number_view<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> GroupView<'_, G::Number> {
    let total = store.totals.as_ref().get(slot).copied().unwrap_or_default();
    let Modifiers { headers, rows, labels, .. } = store;
    GroupView { total, slot, specs: G::SPECS, headers, rows, labels }
}

/// Returns a view without the user's own number type, so that the stores need not agree on one.
#[inline(always)]
pub fn view<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> GroupView<'_, NoNumber> {
    number_view(store, slot).without_number()
}

impl GroupView<'_, NoNumber> {
    pub(super) const EMPTY: Self = {
        let total = Total { bits: 0, number: NoNumber, is_set: false, has_conditions: false };
        Self { total, slot: 0, specs: &[], headers: &[], rows: &[], labels: &[] }
    };
}

impl<'a, T> GroupView<'a, T> {
    #[inline(always)]
    pub(crate) fn without_number(self) -> GroupView<'a, NoNumber> {
        let Self { total, slot, specs, headers, rows, labels } = self;
        let Total { bits, is_set, has_conditions, .. } = total;
        let total = Total { bits, number: NoNumber, is_set, has_conditions };
        GroupView { total, slot, specs, headers, rows, labels }
    }

    /// Returns a view of a later slot's rows. Its total is still that of this slot.
    pub(super) fn moved(self, offset: usize) -> Self {
        Self { slot: self.slot + offset, ..self }
    }

    pub(super) fn spec(&self) -> Option<&'static Spec> {
        self.specs.get(self.slot)
    }

    pub(super) fn header(&self, handle: RawHandle) -> Option<&'a Header> {
        self.headers.get(self.headers.binary_search_by_key(&handle, |header| header.handle).ok()?)
    }

    pub(super) fn run(&self) -> GroupRows<'a> {
        let [start, end] = [self.slot, self.slot + 1]
            .map(|slot| self.rows.partition_point(|row| (row.slot as usize) < slot));
        GroupRows { rows: self.rows.get(start..end).unwrap_or_default(), labels: self.labels }
    }
}

/// Returns the total of a group across stores, for these tags. A cached total serves where only one
/// store has anything to give, and tags change nothing.
///
/// `is_ranked` says that each store has weights of its own, of which the first store's count.
#[inline(always)]
pub fn combined_total<T: Number, const K: usize>(
    views: [GroupView<'_, T>; K],
    tags: &[Tag<'_>],
    is_ranked: bool,
) -> Total<T> {
    let Some((first, others)) = views.split_first() else { return Total::default() };
    let mut only = first.total;
    let mut must_fold = only.has_conditions && !tags.is_empty();
    for GroupView { total, .. } in others {
        must_fold |=
            total.has_conditions && !tags.is_empty() || total.is_set && (only.is_set || is_ranked);
        only = if total.is_set { *total } else { only };
    }
    if must_fold { folded(&views, tags) } else { only }
}

impl<G: Group, const N: usize> Modifiers<G, N> {
    /// The total of two slots that have one fold.
    pub(super) fn joined_total(&self, slots: [usize; 2]) -> Total<G::Number> {
        folded(&slots.map(|slot| number_view(self, slot)), &[])
    }
}

#[inline(never)]
fn folded<T: Number, const K: usize>(views: &[GroupView<'_, T>; K], tags: &[Tag<'_>]) -> Total<T> {
    query(views, tags).map_or_else(Total::default, |query| query.total())
}

pub(super) fn query<'a, T, const K: usize>(
    views: &[GroupView<'a, T>; K],
    tags: &'a [Tag<'a>],
) -> Option<Query<'a, K>> {
    let spec = views.first()?.spec()?;
    Some(Query { spec, runs: views.each_ref().map(GroupView::run), tags })
}
