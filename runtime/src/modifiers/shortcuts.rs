//! The common reads over several stores or with tags, from the cached totals and with no fold.
//!
//! Each gives the bits that a fold of every row would, or else gives up.

use super::contents::Run;
use super::fold::{Total, is_modest, saturated};
use super::product::SmallProduct;
use super::query::is_tagged_for;
use super::rows::SlotFlag;
use super::spec::{Fold, Spec, Unit};
use super::tags::Tag;
use super::view::GroupView;
use crate::number::Number;

const ONE: u64 = 1_000_000;

#[inline(always)]
fn is_sum(spec: &Spec) -> bool {
    matches!(spec.fold, Fold::Sum) && spec.unit.is_exact() && is_modest(spec, spec.start)
}

#[inline(always)]
fn is_product(spec: &Spec) -> bool {
    matches!((spec.fold, spec.unit), (Fold::Product, Unit::Decimal)) && spec.start == ONE.into()
}

#[inline(always)]
fn any<T, const K: usize>(views: &[GroupView<'_, T>; K], flag: SlotFlag) -> bool {
    views.iter().fold(false, |any, view| any | view.flags.is(flag))
}

/// Adds up sums that are not lossy, each of which has the group's start in it.
#[inline(always)]
fn sum<T, const K: usize>(spec: &Spec, views: &[GroupView<'_, T>; K]) -> i64 {
    let start = spec.start as i64;
    views.iter().fold(start, |sum, view| sum.wrapping_add((view.bits as i64).wrapping_sub(start)))
}

/// Returns the total of several stores, where tags change nothing.
#[inline(always)]
pub(super) fn joined<T: Number, const K: usize>(
    views: &[GroupView<'_, T>; K],
    has_tags: bool,
) -> Option<Total<T>> {
    let spec = views.last()?.spec?;
    let is_joinable = K > 1 && is_sum(spec) || K == 2 && is_product(spec);
    if !is_joinable || any(views, SlotFlag::IsLossy) | (has_tags & any(views, SlotFlag::HasTags)) {
        return None;
    }
    let bits = match views.as_slice() {
        [a, b] if is_product(spec) => {
            let [a, b] = [a.bits, b.bits];
            ((a | b) >> 31 == 0).then(|| (a * b + ONE / 2) / ONE)?
        }
        _ => saturated(spec, sum(spec, views).into()),
    };
    Some(Total { bits, number: T::default(), is_set: any(views, SlotFlag::IsSet) })
}

/// Visits the size and the copies of each amount that these tags bring in, unless one has a type.
#[inline(always)]
fn each_tagged(
    run: Run<'_>,
    spec: &Spec,
    tags: &[Tag<'_>],
    mut visit: impl FnMut(i64, u16) -> Option<()>,
) -> Option<()> {
    for index in 0..run.len() {
        let row = run.row(index)?;
        if !row.needs_tags || row.reads_sheet {
            continue;
        }
        let item = run.follow(row)?;
        if item.header.copies() > 0 && is_tagged_for(tags, &run, &item) {
            (!row.is_typed()).then_some(())?;
            visit(spec.size(item.amount).0, item.header.copies())?;
        }
    }
    Some(())
}

/// Returns the total for these tags, without what reads a sheet. It looks only at the tagged rows.
#[inline(always)]
pub(super) fn tagged<T: Number, const K: usize>(
    views: &[GroupView<'_, T>; K],
    tags: &[Tag<'_>],
) -> Option<Total<T>> {
    let spec = views.last()?.spec.filter(|_| !any(views, SlotFlag::IsLossy))?;
    let mut is_set = any(views, SlotFlag::IsSet);
    let with_tags = views.iter().filter(|view| view.flags.is(SlotFlag::HasTags));
    let total = if is_sum(spec) {
        let mut total = i128::from(sum(spec, views));
        for view in with_tags {
            each_tagged(view.group.run(), spec, tags, |size, copies| {
                (total, is_set) = (total + i128::from(size) * i128::from(copies), true);
                Some(())
            })?;
        }
        total
    } else if is_product(spec) {
        let mut cached = views.iter().map(|view| (view.bits as i64, 1));
        let mut product = cached.try_fold(SmallProduct::of(spec.start)?, SmallProduct::times)?;
        for view in with_tags {
            each_tagged(view.group.run(), spec, tags, |size, copies| {
                (product, is_set) = (product.times((size, copies))?, true);
                Some(())
            })?;
        }
        product.total()?.0
    } else {
        return None;
    };
    Some(Total { bits: saturated(spec, total), number: T::default(), is_set })
}
