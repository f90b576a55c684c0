//! The functions through which rules read groups.

use super::contents::{HasRows, Run};
use super::fold::Total;
use super::group::Group;
use super::query::{Query, Reader};
use super::rows::{Slot, SlotFlag};
use super::shortcuts::{joined, tagged};
use super::spec::Spec;
use super::store::Modifiers;
use super::tags::Tag;
use crate::math::number::NoNumber;
use crate::number::Number;
use crate::value::Value;

/// A view of one group in one store.
#[derive(Clone, Copy)]
pub struct GroupView<'a, T> {
    pub(super) bits: u64,
    number: T,
    pub(super) flags: Slot,
    pub(super) spec: Option<&'static Spec>,
    pub(super) group: GroupRows<'a>,
}

/// Where to find the rows of one group in one store.
#[derive(Clone, Copy)]
pub(crate) struct GroupRows<'a> {
    store: &'a dyn HasRows,
    pub(super) slot: usize,
}

impl<'a> GroupRows<'a> {
    #[inline]
    pub(super) fn run(self) -> Run<'a> {
        self.store.run(Some(self.slot))
    }
}

#[inline(always)]
pub fn number_view<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> GroupView<'_, G::Number> {
    let total = store.totals.as_ref().get(slot).copied().unwrap_or_default();
    let flags = store.index.slots.as_ref().get(slot).copied().unwrap_or_default();
    GroupView {
        bits: total.bits,
        number: total.number,
        flags,
        spec: G::SCHEMA.specs.get(slot),
        group: GroupRows { store: &store.index, slot },
    }
}

/// Returns a view without the user's own number type, so that the stores need not agree on one.
#[inline(always)]
pub fn view<G: Group, const N: usize>(
    store: &Modifiers<G, N>,
    slot: usize,
) -> GroupView<'_, NoNumber> {
    let GroupView { bits, flags, spec, group, .. } = number_view(store, slot);
    GroupView { bits, number: NoNumber, flags, spec, group }
}

/// Returns a bit for each readable value that the store's modifiers read, at its position modulo 64.
#[inline(always)]
pub const fn reads_of<G: Group, const N: usize>(store: &Modifiers<G, N>) -> u64 {
    store.index.reads
}

impl<'a, T: Copy> GroupView<'a, T> {
    pub(crate) fn rows(self) -> GroupRows<'a> {
        self.group
    }

    #[inline(always)]
    fn total(&self) -> Total<T> {
        Total { bits: self.bits, number: self.number, is_set: self.flags.is(SlotFlag::IsSet) }
    }
}

/// Returns the cached total that serves for all these stores, if only one has anything to give and
/// tags change nothing.
///
/// `is_ranked` says that each store has weights of its own, of which the first store's count.
#[inline(always)]
fn only_total<T: Number, const K: usize>(
    views: &[GroupView<'_, T>; K],
    has_tags: bool,
    is_ranked: bool,
) -> Option<Total<T>> {
    let (first, others) = views.split_first()?;
    let mut only = first.total();
    let mut must_fold = has_tags && first.flags.is(SlotFlag::HasTags);
    for view in others {
        let total = view.total();
        must_fold |= has_tags && view.flags.is(SlotFlag::HasTags)
            || total.is_set && (only.is_set || is_ranked);
        only = if total.is_set { total } else { only };
    }
    (!must_fold).then_some(only)
}

/// Returns the total of a group across stores, for these tags, without what reads a sheet.
#[inline(always)]
pub fn combined_total<T: Number, const K: usize>(
    views: [GroupView<'_, T>; K],
    tags: &[Tag<'_>],
    is_ranked: bool,
) -> Total<T> {
    quick_total(&views, tags, is_ranked).unwrap_or_else(|| folded(views.map(GroupView::rows), tags))
}

/// Returns what [`combined_total`] does, if that needs no fold.
#[inline(always)]
fn quick_total<T: Number, const K: usize>(
    views: &[GroupView<'_, T>; K],
    tags: &[Tag<'_>],
    is_ranked: bool,
) -> Option<Total<T>> {
    let has_tags = !tags.is_empty();
    if let Some(total) = joined(views, has_tags) {
        return Some(total);
    }
    match only_total(views, has_tags, is_ranked) {
        None if has_tags => tagged(views, tags),
        total => total,
    }
}

/// Works like [`combined_total`], with what reads a sheet. `reader` takes a view's position, and that
/// of one of its sheet's readable values.
#[inline(always)]
pub fn scaled_total<T: Number, const K: usize>(
    views: [GroupView<'_, T>; K],
    tags: &[Tag<'_>],
    is_ranked: bool,
    reader: impl Fn(usize, u16) -> Value + Copy,
) -> Total<T> {
    let cached = quick_total(&views, tags, is_ranked);
    let reads_sheet =
        views.iter().fold(false, |any, view| any | view.flags.is(SlotFlag::ReadsSheet));
    match cached {
        Some(total) if !reads_sheet => total,
        _ => read_and_folded(
            views.map(GroupView::rows),
            tags,
            reads_sheet.then_some(&{ reader }),
            cached,
        ),
    }
}

#[inline(never)]
fn folded<T: Number, const K: usize>(groups: [GroupRows<'_>; K], tags: &[Tag<'_>]) -> Total<T> {
    query(groups.map(GroupRows::run), groups.first(), tags, None)
        .map_or_else(Total::default, |query| query.total())
}

#[inline(never)]
fn read_and_folded<T: Number, const K: usize>(
    groups: [GroupRows<'_>; K],
    tags: &[Tag<'_>],
    reader: Option<Reader<'_>>,
    cached: Option<Total<T>>,
) -> Total<T> {
    let Some(query) = query(groups.map(GroupRows::run), groups.first(), tags, reader) else {
        return Total::default();
    };
    cached.and_then(|cached| query.total_from(cached)).unwrap_or_else(|| query.total())
}

#[inline(always)]
pub(super) fn query<'a, const K: usize>(
    runs: [Run<'a>; K],
    first: Option<&GroupRows<'_>>,
    tags: &'a [Tag<'a>],
    reader: Option<Reader<'a>>,
) -> Option<Query<'a, K>> {
    let spec = runs.first()?.schema.specs.get(first?.slot)?;
    Some(Query { spec, runs, tags, reader })
}

impl<G: Group, const N: usize> Modifiers<G, N> {
    /// Returns a group's total, with what reads a sheet if there is a `reader` of its values.
    #[doc(hidden)]
    pub fn __total(&self, group: G, reader: Option<&dyn Fn(u16) -> Value>) -> Value {
        let Some(spec) = G::SCHEMA.specs.get(group.slot()) else { return 0.into() };
        let (own, every) =
            (number_view(self, group.slot()), spec.every_key.map(|slot| number_view(self, slot)));
        let is_ranked = false;
        let total = match (every, reader) {
            (None, None) => own.total(),
            (Some(every), None) => combined_total([own, every], &[], is_ranked),
            (None, Some(read)) => scaled_total([own], &[], is_ranked, |_, position| read(position)),
            (Some(every), Some(read)) => {
                scaled_total([own, every], &[], is_ranked, |_, position| read(position))
            }
        };
        total.value(spec.unit)
    }
}
