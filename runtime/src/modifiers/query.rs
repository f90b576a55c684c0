//! Finds the amounts that count in one query of a group.

use super::condition::all_hold;
use super::contents::{Item, Run};
use super::records::Role;
use super::rows::TypeStatus;
use super::spec::{Fold, Spec, Unit};
use super::tags::Tag;
use super::term::{FINE_PLACES, Term};
use crate::value::Value;

/// Gives the readable value at a position, of the sheet of one of a query's stores.
pub type Reader<'a> = &'a dyn Fn(usize, u16) -> Value;

/// A query of one group across `K` stores, as if they were one.
#[derive(Clone, Copy)]
pub(super) struct Query<'a, const K: usize> {
    pub spec: &'a Spec,
    pub runs: [Run<'a>; K],
    pub tags: &'a [Tag<'a>],
    /// Without it, the entries that read a sheet are left out.
    pub reader: Option<Reader<'a>>,
}

/// A store, and a row in its run.
pub(super) type Place = (usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Counted {
    pub place: Place,
    pub term: Term,
    pub copies: u16,
}

/// Returns whether the tags include each of the entry's own, and any of its modifier's targets.
#[inline(always)]
pub(super) fn is_tagged_for(tags: &[Tag<'_>], run: &Run<'_>, item: &Item<'_>) -> bool {
    let is_declared = !run.schema.tags.is_empty();
    let is_given = |name| tags.iter().any(|tag| tag.has(name, is_declared));
    let mut own = item.attributes.0;
    while let Some(record) = own.label_or_other() {
        if let Some((Role::Tag, name)) = record
            && !is_given(name)
        {
            return false;
        }
    }
    let (mut head, mut has_targets) = (item.definition.head().0, false);
    while let Some(record) = head.label_or_other() {
        if let Some((Role::Target, name)) = record {
            if is_given(name) {
                return true;
            }
            has_targets = true;
        }
    }
    !has_targets
}

impl<'a, const K: usize> Query<'a, K> {
    /// Returns the decimal places of the exact sizes in this query.
    #[inline(always)]
    pub fn places(&self) -> u32 {
        match self.spec.unit {
            _ if self.reader.is_some() => FINE_PLACES,
            Unit::Decimal => 6,
            _ => 0,
        }
    }

    /// Returns what a size of the group's own is multiplied by, to have those places.
    #[inline(always)]
    pub fn unit(&self) -> i64 {
        match (self.reader, self.spec.unit) {
            (Some(_), Unit::Decimal) => 1_000_000,
            (Some(_), Unit::Whole(..)) => 1_000_000_000_000,
            _ => 1,
        }
    }

    /// Returns the row's amount, if it is on, the tags are what it asks for, and its conditions hold.
    #[inline(always)]
    pub fn applied(&self, (store, index): Place) -> Option<(Item<'a>, Term)> {
        let run = self.runs.get(store)?;
        let row = run.row(index).filter(|row| !(row.needs_tags && self.tags.is_empty()))?;
        let item = run.follow(row).filter(|item| item.header.copies() > 0)?;
        if row.needs_tags && !is_tagged_for(self.tags, run, &item) {
            return None;
        }
        let term = match row.reads_sheet {
            false => Term::fixed(self.spec, item.amount, self.unit()),
            true => self.read(store, &item)?,
        };
        Some((item, term))
    }

    #[inline]
    pub fn read(&self, store: usize, item: &Item<'_>) -> Option<Term> {
        let reader = self.reader?;
        let read = |position| reader(store, position);
        if !(all_hold(item.definition.head().tests(), read)
            && all_hold(item.attributes.tests(), read))
        {
            return None;
        }
        match item.attributes.scale() {
            Some(scale) => Term::scaled(
                self.spec,
                item.amount,
                scale.count(read(scale.position))?,
                scale.compounds,
            ),
            None => Some(Term::fixed(self.spec, item.amount, self.unit())),
        }
    }

    /// Returns whether a stronger amount of its type applies. Of equal ones, the first counts.
    #[inline]
    pub fn is_beaten(&self, place: Place, item: &Item<'_>, term: &Term) -> bool {
        // The store has compared it with all that counts in a read of that store alone.
        item.row.type_status == TypeStatus::Beaten
            || (K > 1 || !self.tags.is_empty() || self.reader.is_some())
                && self.has_stronger_rival(place, item, term)
    }

    fn has_stronger_rival(&self, place: Place, item: &Item<'_>, term: &Term) -> bool {
        let Some(neutral) = self.spec.neutral() else { return false };
        let (own, own_type) = (term.order(self.spec), item.bonus_type());
        let is_bonus = own >= neutral * i128::from(self.unit());
        self.runs.iter().enumerate().any(|(store, run)| {
            run.rows().enumerate().any(|(index, row)| {
                let is_settled = store == place.0
                    && !(row.needs_tags || row.reads_sheet || item.row.reads_sheet);
                let is_stronger = |(_, other): (_, Term)| match other.order(self.spec) {
                    equal if equal == own => (store, index) < place,
                    order => (order > own) == is_bonus,
                };
                row.is_typed()
                    && !is_settled
                    && run.follow(row).is_some_and(|other| other.bonus_type() == own_type)
                    && self.applied((store, index)).is_some_and(is_stronger)
            })
        })
    }

    #[inline(always)]
    pub fn counted(&self, place: Place) -> Option<Counted> {
        let (item, term) = self.applied(place)?;
        match item.row.is_typed() {
            false => Some(Counted { place, term, copies: item.header.copies() }),
            // Stacks of one type do not add up, any more than separate modifiers would.
            true => {
                (!self.is_beaten(place, &item, &term)).then_some(Counted { place, term, copies: 1 })
            }
        }
    }

    /// Returns each amount that counts, in no order that means anything.
    #[inline]
    pub fn unsorted(&self) -> impl Iterator<Item = Counted> + Clone {
        let places = self
            .runs
            .iter()
            .enumerate()
            .flat_map(|(store, run)| (0..run.len()).map(move |index| (store, index)));
        places.filter_map(|place| self.counted(place))
    }

    /// Returns each amount that counts, from the least up or from the greatest down.
    ///
    /// The rows that read the sheet have no order until then, so each is found by a search of them all.
    #[inline]
    pub fn sorted(&self, is_descending: bool) -> impl Iterator<Item = Counted> + Clone {
        let key = move |counted: &Counted| {
            let order = counted.term.order(self.spec);
            let (store, index) = (counted.place.0 as isize, counted.place.1 as isize);
            if is_descending { (-order, store, -index) } else { (order, -store, index) }
        };
        let fixed = self.runs.each_ref().map(Run::fixed);
        let mut waiting = fixed.map(|count| 0..count);
        let mut next_fixed = move |store: usize| {
            let rows = waiting.get_mut(store)?;
            let counted = |index| self.counted((store, index));
            if is_descending { rows.rev().find_map(counted) } else { rows.find_map(counted) }
        };
        let next_read = move |last: Option<&Counted>| {
            self.reader?;
            let rows = self.runs.iter().zip(fixed).enumerate();
            let places = rows.flat_map(|(store, (run, fixed))| {
                (fixed..run.len()).map(move |index| (store, index))
            });
            let later = places
                .filter_map(|place| self.counted(place))
                .filter(|each| Some(key(each)) > last.map(key));
            later.min_by_key(key)
        };
        let (mut heads, mut read) =
            (core::array::from_fn::<_, K, _>(&mut next_fixed), next_read(None));
        core::iter::from_fn(move || {
            let next = match (heads.as_slice(), read) {
                (&[only], None) => only,
                _ => heads.iter().flatten().chain(&read).copied().min_by_key(key),
            }?;
            match heads
                .get_mut(next.place.0)
                .filter(|_| read.is_none_or(|read| read.place != next.place))
            {
                Some(head) => *head = next_fixed(next.place.0),
                None => read = next_read(Some(&next)),
            }
            Some(next)
        })
    }

    /// Returns the amount that wins a `max`, a `min` or an override, or `None` if the start does.
    pub fn winner(&self) -> Option<Counted> {
        let first = self.sorted(!matches!(self.spec.fold, Fold::Min)).next()?;
        let (order, start) =
            (first.term.order(self.spec), self.spec.start_order() * i128::from(self.unit()));
        match self.spec.fold {
            Fold::Max => order >= start,
            Fold::Min => order <= start,
            _ => true,
        }
        .then_some(first)
    }

    /// Returns the bonuses from the greatest down, then the penalties from the worst, each stack with
    /// its rank.
    pub fn ranked(&self) -> impl Iterator<Item = (Counted, u32)> + Clone {
        [1, -1].into_iter().flat_map(move |sign| {
            self.sorted(sign > 0)
                .take_while(move |counted| counted.term.size.signum() == sign)
                .flat_map(|counted| core::iter::repeat_n(counted, counted.copies.into()))
                .zip(0..=u32::MAX)
        })
    }
}
