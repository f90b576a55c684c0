//! Of the amounts of one type in a group, only the best bonus and the worst penalty count.
//!
//! A store marks the amounts that always lose, so that a fold does not compare every pair.

use super::records::{AmountRow, Label, Role, TypeStatus, labels_of, names};
use super::spec::Spec;
use crate::name::Name;

/// Equal types have equal hashes, so most unequal ones are told apart without finding their names.
pub(super) fn type_hash(name: &Name) -> u16 {
    name.as_bytes().iter().fold(0, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

pub(super) fn bonus_type<'a>(row: &AmountRow, labels: &'a [Label]) -> Option<&'a Name> {
    names(labels_of(labels, row.handle), Role::Type(row.entry)).next()
}

/// Recomputes the winners of each type that has a changed row, in two passes over the group's rows.
#[inline]
pub(super) fn settle(spec: &Spec, rows: &mut [AmountRow], labels: &[Label]) {
    let mut next = 0;
    while let Some(&row) = rows.get(next) {
        if row.type_status == TypeStatus::Changed {
            settle_type(spec, rows, labels, &row);
        }
        next += 1;
    }
}

#[inline(never)]
fn settle_type(spec: &Spec, rows: &mut [AmountRow], labels: &[Label], changed: &AmountRow) {
    let (neutral, name) = (spec.neutral(), bonus_type(changed, labels));
    let is_rival = |row: &AmountRow| row.may_share_type(changed) && bonus_type(row, labels) == name;
    // The rows ascend, and the first of equal ones counts.
    let (mut worst, mut best) = (None, None);
    for (index, row) in rows.iter().enumerate() {
        if row.copies > 0 && !row.is_conditional && is_rival(row) {
            worst = worst.or(Some(index));
            if best.is_none_or(|(order, _)| row.order() > order) {
                best = Some((row.order(), index));
            }
        }
    }
    for (index, row) in rows.iter_mut().enumerate().filter(|(_, row)| is_rival(row)) {
        let is_beaten = match neutral {
            None => false,
            Some(neutral) if row.order() < neutral => worst.is_some_and(|worst| worst < index),
            Some(_) => best.is_some_and(|(order, best)| {
                order > row.order() || order == row.order() && best < index
            }),
        };
        row.type_status = if is_beaten { TypeStatus::Beaten } else { TypeStatus::Unbeaten };
    }
}
