//! Keeps a store's rows sorted as modifiers come, change and go.

use super::amount::Amount;
use super::bonus_types::settle;
use super::contents::{HasRows, Run, rows_of};
use super::definition::{Definition, RawEntry};
use super::fold::{Cached, cached_total};
use super::group::{Array, Groups};
use super::list::{List, SmallList};
use super::owners::{Owners, OwnersRef};
use super::records::{Record, Role};
use super::rows::{Packing, Row, SlotFlag, TypeStatus};
use super::spec::{Spec, float_order};

/// All of a store but its totals.
pub(super) struct Index<G: Groups, const N: usize> {
    pub owners: Owners<G::Arena<N>, N>,
    words: SmallList<u32, N>,
    pub slots: G::Slots,
    /// A bit for each readable value that some entry reads, at its position modulo 64.
    pub reads: u64,
}

impl<G: Groups, const N: usize> Clone for Index<G, N> {
    fn clone(&self) -> Self {
        let Self { owners, words, slots, reads } = self;
        Self { owners: owners.clone(), words: words.clone(), slots: slots.clone(), reads: *reads }
    }
}

impl<G: Groups, const N: usize> HasRows for Index<G, N> {
    #[inline(always)]
    fn run(&self, slot: Option<usize>) -> Run<'_> {
        let all = Self::all(self.owners.as_ref(), &self.words);
        slot.map_or(all, |slot| all.part(rows_of(self.slots.as_ref(), slot)))
    }
}

impl<G: Groups, const N: usize> Index<G, N> {
    pub const PACKING: Packing = Packing::for_room(N);

    pub fn new() -> Self {
        let slots = Array::from_fn(|_| Default::default());
        Self { owners: Owners::new(), words: List::new(), slots, reads: 0 }
    }

    #[inline(always)]
    fn all<'a>(owners: OwnersRef<'a>, words: &'a [u32]) -> Run<'a> {
        Run { schema: G::SCHEMA, owners, words, packing: Self::PACKING }
    }

    /// Gives a modifier the rows of its level. Returns whether that leaves any group stale.
    #[inline]
    pub fn insert_rows(&mut self, owner: usize, totals: &mut [Cached<G::Number>]) -> bool {
        let (owners, mut is_stale) = (self.owners.as_ref(), false);
        let Some((header, definition)) = owners.get(owner) else { return false };
        for entry in definition.entries() {
            let (row, slot) = (Self::new_row(owner, definition, entry), entry.slot as usize);
            let (Some(spec), Some(amount)) =
                (G::SCHEMA.specs.get(slot), entry.levels.at(header.level))
            else {
                continue;
            };
            let rows = rows_of(self.slots.as_ref(), slot);
            let at =
                rows.start + place(Self::all(owners, &self.words).part(rows), spec, row, amount);
            let words = Self::PACKING.pack(row);
            let words = words.get(..Self::PACKING.words()).unwrap_or_default();
            self.words.insert(at * words.len(), words);
            let later = self.slots.as_mut().get_mut(slot..).unwrap_or_default();
            later.iter_mut().for_each(|slot| slot.move_end(1));
            if let (Some(flags), Some(total)) = (later.first_mut(), totals.get_mut(slot)) {
                is_stale |= !total.move_by(spec, flags, row, amount, header.copies().into());
            }
            if row.reads_sheet {
                self.reads |= mask(definition.head().reads().chain(entry.attributes.reads()));
            }
        }
        is_stale
    }

    #[inline(always)]
    fn new_row(owner: usize, definition: Definition<'_>, entry: RawEntry<'_>) -> Row {
        let mut row = Row {
            owner: owner as u32,
            offset: entry.offset as u32,
            type_status: TypeStatus::Untyped,
            needs_tags: false,
            reads_sheet: false,
        };
        let mut note = |record| match record {
            Record::Label(Role::Type, name) if !G::SCHEMA.adds_up(name) => {
                row.type_status = TypeStatus::Changed
            }
            Record::Label(Role::Target | Role::Tag, _) => row.needs_tags = true,
            Record::Scaling(_) | Record::Condition(_) => row.reads_sheet = true,
            _ => {}
        };
        definition.head().iter().for_each(&mut note);
        entry.attributes.iter().for_each(note);
        row
    }

    /// Notes that a modifier's amounts have come to count this many times more. Returns whether that
    /// leaves any group stale.
    #[inline]
    pub fn recount(&mut self, owner: usize, more: i32, totals: &mut [Cached<G::Number>]) -> bool {
        let (owners, mut is_stale) = (self.owners.as_ref(), false);
        let Some((header, definition)) = owners.get(owner).filter(|_| more != 0) else {
            return false;
        };
        for entry in definition.entries() {
            let (row, slot) = (Self::new_row(owner, definition, entry), entry.slot as usize);
            let rows = rows_of(self.slots.as_ref(), slot);
            let (Some(spec), Some(amount)) =
                (G::SCHEMA.specs.get(slot), entry.levels.at(header.level))
            else {
                continue;
            };
            let (Some(flags), Some(total)) =
                (self.slots.as_mut().get_mut(slot), totals.get_mut(slot))
            else {
                continue;
            };
            let run = Self::all(owners, &self.words).part(rows.clone());
            if total.move_by(spec, flags, row, amount, more) {
                flags.set(SlotFlag::IsSet, run.rows().any(|row| row.is_cached() && run.is_on(row)));
                continue;
            }
            is_stale = true;
            if row.is_typed() {
                let at = rows.start + place(run, spec, row, amount);
                Self::PACKING.set(&mut self.words, at, row);
            }
        }
        is_stale
    }

    /// Folds again those of a modifier's groups that are stale.
    pub fn refold(&mut self, owner: usize, totals: &mut [Cached<G::Number>]) {
        let owners = self.owners.as_ref();
        let Some((_, definition)) = owners.get(owner) else { return };
        for entry in definition.entries() {
            let slot = entry.slot as usize;
            let rows = rows_of(self.slots.as_ref(), slot);
            let words = rows.start * Self::PACKING.words()..rows.end * Self::PACKING.words();
            if let Some(flags) = self.slots.as_mut().get_mut(slot)
                && flags.is(SlotFlag::IsStale)
                && let (Some(spec), Some(total)) = (G::SCHEMA.specs.get(slot), totals.get_mut(slot))
                && let Some(words) = self.words.get_mut(words)
            {
                settle(spec, owners, Self::PACKING, words);
                *total = cached_total(spec, Self::all(owners, words), flags);
            }
        }
    }

    /// Removes the rows of the modifiers at these positions, which ascend. With `closes_up`, those
    /// modifiers are leaving too, so the later ones move down.
    #[inline]
    pub fn remove_rows(&mut self, gone: &[u32], closes_up: bool) {
        let (packing, mut did_read) = (Self::PACKING, false);
        for &owner in gone.iter().rev() {
            let mut next = 0;
            while let Some(row) = packing.get(&self.words, next) {
                if row.owner != owner {
                    next += 1;
                    continue;
                }
                did_read |= row.reads_sheet;
                self.words.remove(next * packing.words()..(next + 1) * packing.words());
                self.slots
                    .as_mut()
                    .iter_mut()
                    .for_each(|slot| slot.move_end(-i32::from(slot.end() > next)));
            }
            if closes_up && owner as usize + 1 < self.owners.headers.len() {
                packing.close_up(&mut self.words, owner);
            }
        }
        if closes_up {
            self.owners.remove(gone);
        }
        if did_read {
            let run = self.run(None);
            let items = run.rows().filter(|row| row.reads_sheet).filter_map(|row| run.follow(row));
            self.reads =
                mask(items.flat_map(|item| {
                    item.definition.head().reads().chain(item.attributes.reads())
                }));
        }
    }
}

fn mask(positions: impl Iterator<Item = u16>) -> u64 {
    positions.fold(0, |mask, position| mask | 1 << (position % 64))
}

/// Returns how many of a group's rows come before this one, which has this amount.
#[inline(always)]
fn place(run: Run<'_>, spec: &Spec, row: Row, amount: Amount) -> usize {
    let (own, mut start, mut end) = (sort_key(spec, row, spec.size(amount)), 0, run.len());
    while start < end {
        let middle = start.midpoint(end);
        let Some(other) = run.row(middle) else { break };
        let Some((size, _)) = run.size(other, spec) else { break };
        if sort_key(spec, other, size) < own { start = middle + 1 } else { end = middle }
    }
    start
}

#[inline(always)]
fn sort_key(spec: &Spec, row: Row, (size, exponent): (i64, i32)) -> (bool, i128, u32, u32) {
    let order = if spec.unit.is_exact() { size.into() } else { float_order(size, exponent) };
    (row.reads_sheet, order, row.owner, row.offset)
}
