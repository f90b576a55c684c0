//! Of the amounts of one type in a group, only the best bonus and the worst penalty count.
//!
//! A store marks the amounts that always lose, so that a fold does not compare every pair.

use super::contents::Run;
use super::owners::OwnersRef;
use super::rows::{Packing, Row, TypeStatus};
use super::spec::Spec;

/// Recomputes the winners of each type that has a changed row, in two passes over the group's rows.
#[inline]
pub(super) fn settle(spec: &Spec, owners: OwnersRef<'_>, packing: Packing, words: &mut [u32]) {
    let mut next = 0;
    while let Some(row) = packing.get(words, next) {
        if row.type_status == TypeStatus::Changed {
            settle_type(spec, Run { owners, packing, ..Run::EMPTY }, words, row);
        }
        next += 1;
    }
}

#[inline(never)]
fn settle_type(spec: &Spec, store: Run<'_>, words: &mut [u32], changed: Row) {
    let name = store.follow(changed).and_then(|item| item.bonus_type());
    let rival = |row: Row| {
        let item = store.follow(Some(row).filter(|row| row.is_typed())?)?;
        (item.bonus_type() == name).then(|| (spec.order(item.amount), item.header.copies()))
    };
    // The rows ascend, and the first of equal ones counts.
    let (mut worst, mut best, mut rivals) = (None, None, None);
    for (index, row) in (Run { words, ..store }).rows().enumerate() {
        let Some((order, copies)) = rival(row) else { continue };
        rivals = Some(rivals.map_or((index, index), |(first, _)| (first, index)));
        if copies > 0 && !row.needs_tags && !row.reads_sheet {
            worst = worst.or(Some(index));
            if best.is_none_or(|(best, _)| order > best) {
                best = Some((order, index));
            }
        }
    }
    for index in rivals.map_or(0..0, |(first, last)| first..last + 1) {
        let Some(row) = store.packing.get(words, index) else { break };
        let Some((order, _)) = rival(row) else { continue };
        let is_beaten = match spec.neutral() {
            // Its size is only known in a read.
            _ if row.reads_sheet => false,
            None => false,
            Some(neutral) if order < neutral => worst.is_some_and(|worst| worst < index),
            Some(_) => best.is_some_and(|(best, at)| best > order || best == order && at < index),
        };
        let type_status = if is_beaten { TypeStatus::Beaten } else { TypeStatus::Unbeaten };
        store.packing.set(words, index, Row { type_status, ..row });
    }
}
