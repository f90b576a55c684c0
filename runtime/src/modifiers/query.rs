//! Finds the amounts that count in one query of a group, in sorted order.

use super::bonus_types::bonus_type;
use super::records::{AmountRow, Label, Role, TypeStatus, labels_of, names};
use super::spec::{Fold, Spec};
use super::tags::Tag;

/// One store's rows of one group, and all that store's labels.
#[derive(Clone, Copy)]
pub(super) struct GroupRows<'a> {
    pub rows: &'a [AmountRow],
    pub labels: &'a [Label],
}

/// A query of one group across `K` stores, as if they were one.
#[derive(Clone, Copy)]
pub(super) struct Query<'a, const K: usize> {
    pub spec: &'a Spec,
    pub runs: [GroupRows<'a>; K],
    pub tags: &'a [Tag<'a>],
}

impl<'a, const K: usize> Query<'a, K> {
    /// Returns whether the row is on, and the tags are what it asks for.
    #[inline]
    pub fn applies(&self, run: &GroupRows<'_>, row: &AmountRow) -> bool {
        row.copies > 0
            && (!row.is_conditional || !self.tags.is_empty() && self.is_tagged_for(run, row))
    }

    pub fn is_tagged_for(&self, run: &GroupRows<'_>, row: &AmountRow) -> bool {
        let labels = labels_of(run.labels, row.handle);
        let is_given = |name| self.tags.iter().any(|tag| tag.has(name));
        let mut targets = names(labels, Role::Target).peekable();
        names(labels, Role::Tag(row.entry)).all(is_given)
            && (targets.peek().is_none() || targets.any(is_given))
    }

    /// Returns whether a stronger amount of its type applies. Of equal ones, the first counts.
    #[inline]
    pub fn is_beaten(&self, store: usize, index: usize) -> bool {
        let Some((run, row)) =
            self.runs.get(store).and_then(|run| Some((run, run.rows.get(index)?)))
        else {
            return false;
        };
        // The store has compared it with all that counts in a read of that store with no tags.
        row.type_status == TypeStatus::Beaten
            || (K > 1 || !self.tags.is_empty()) && self.has_stronger_rival((store, index), run, row)
    }

    fn has_stronger_rival(
        &self,
        place: (usize, usize),
        run: &GroupRows<'_>,
        row: &AmountRow,
    ) -> bool {
        let Some(neutral) = self.spec.neutral() else { return false };
        let (own, own_type) = (row.order(), bonus_type(row, run.labels));
        self.runs.iter().enumerate().any(|(store, run)| {
            run.rows.iter().enumerate().any(|(index, other)| {
                let is_stronger = || match other.order() {
                    equal if equal == own => (store, index) < place,
                    order => (order > own) == (own >= neutral),
                };
                other.may_share_type(row)
                    && is_stronger()
                    && bonus_type(other, run.labels) == own_type
                    && self.applies(run, other)
            })
        })
    }

    /// Returns each row that counts, and how many times, from the least amount up or from the
    /// greatest down.
    #[inline]
    pub fn counted(
        &self,
        is_descending: bool,
    ) -> impl Iterator<Item = (&'a AmountRow, u16)> + Clone {
        let mut taken = [0; K];
        core::iter::from_fn(move || {
            loop {
                let mut next: Option<(usize, usize, &GroupRows<'a>, &'a AmountRow)> = None;
                for (store, (run, &taken)) in self.runs.iter().zip(&taken).enumerate() {
                    let index =
                        if is_descending { run.rows.len().wrapping_sub(taken + 1) } else { taken };
                    if let Some(row) = run.rows.get(index)
                        && next
                            .is_none_or(|(.., best)| (row.order() > best.order()) == is_descending)
                    {
                        next = Some((store, index, run, row));
                    }
                }
                let (store, index, run, row) = next?;
                *taken.get_mut(store)? += 1;
                match row.is_typed() {
                    _ if !self.applies(run, row) => {}
                    false => return Some((row, row.copies)),
                    // Stacks of one type do not add up, any more than separate modifiers would.
                    true if !self.is_beaten(store, index) => return Some((row, 1)),
                    true => {}
                }
            }
        })
    }

    /// Returns the amount that wins a `max`, a `min` or an override, or `None` if the start does.
    pub fn winner(&self) -> Option<&'a AmountRow> {
        let (row, _) = self.counted(!matches!(self.spec.fold, Fold::Min)).next()?;
        let start = self.spec.start_order();
        match self.spec.fold {
            Fold::Max => row.order() >= start,
            Fold::Min => row.order() <= start,
            _ => true,
        }
        .then_some(row)
    }

    /// Returns each amount that counts, once for each stack, from the least up.
    #[inline]
    pub fn amounts(&self) -> impl Iterator<Item = &'a AmountRow> + Clone {
        self.counted(false).flat_map(|(row, copies)| core::iter::repeat_n(row, copies.into()))
    }

    /// Returns the bonuses from the greatest down, then the penalties from the worst, each with its
    /// rank.
    pub fn ranked(&self) -> impl Iterator<Item = (&'a AmountRow, u32)> + Clone {
        [1, -1].into_iter().flat_map(move |sign| {
            self.counted(sign > 0)
                .take_while(move |(row, _)| row.size.signum() == sign)
                .flat_map(|(row, copies)| core::iter::repeat_n(row, copies.into()))
                .zip(0..=u32::MAX)
        })
    }
}
