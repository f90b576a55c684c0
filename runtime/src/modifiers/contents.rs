//! Reads the rows of a store of any sheet and size.

use core::ops::Range;

use super::amount::Amount;
use super::definition::{Attributes, Definition};
use super::header::Header;
use super::owners::OwnersRef;
use super::records::Role;
use super::rows::{Packing, Row, Slot};
use super::spec::{Schema, Spec};

/// A store as a read sees it. Only a read that must go through the rows asks for them.
pub(super) trait HasRows: Send + Sync {
    /// Returns the rows of one group, or with `None` of all.
    fn run(&self, slot: Option<usize>) -> Run<'_>;
}

/// Some rows of one store. Those of a group ascend by size, with those that read the sheet last.
#[derive(Clone, Copy)]
pub(super) struct Run<'a> {
    pub schema: &'static Schema,
    pub owners: OwnersRef<'a>,
    pub words: &'a [u32],
    pub packing: Packing,
}

/// A row, with what it points at.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub row: Row,
    pub header: &'a Header,
    pub definition: Definition<'a>,
    pub slot: u32,
    pub amount: Amount,
    pub attributes: Attributes<'a>,
}

impl<'a> Item<'a> {
    #[inline]
    pub fn bonus_type(&self) -> Option<&'a [u8]> {
        self.attributes.label(Role::Type)
    }
}

#[inline(always)]
pub(super) fn rows_of(slots: &[Slot], slot: usize) -> Range<usize> {
    let end = |slot| slots.get(slot).copied().map_or(0, Slot::end);
    end(slot.wrapping_sub(1))..end(slot)
}

impl<'a> Run<'a> {
    pub const EMPTY: Self = Self {
        schema: &Schema::EMPTY,
        owners: OwnersRef::EMPTY,
        words: &[],
        packing: Packing::for_room(0),
    };

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.words.len() >> (self.packing.words() - 1)
    }

    #[inline(always)]
    pub fn part(self, rows: Range<usize>) -> Self {
        let words = self.packing.words();
        Self {
            words: self.words.get(rows.start * words..rows.end * words).unwrap_or_default(),
            ..self
        }
    }

    #[inline(always)]
    pub fn row(&self, index: usize) -> Option<Row> {
        self.packing.get(self.words, index)
    }

    #[inline(always)]
    pub fn follow(&self, row: Row) -> Option<Item<'a>> {
        let (header, definition) = self.owners.get(row.owner as usize)?;
        let entry = definition.entry_at(row.offset as usize)?;
        let amount = entry.levels.at(header.level)?;
        Some(Item {
            row,
            header,
            definition,
            slot: entry.slot,
            amount,
            attributes: entry.attributes,
        })
    }

    /// Returns the size and exponent of a row's amount, and how many copies of it are on.
    #[inline(always)]
    pub fn size(&self, row: Row, spec: &Spec) -> Option<((i64, i32), u16)> {
        let (header, entry) = self.owners.entry(row.owner as usize, row.offset as usize)?;
        Some((entry.size(spec, header.level)?, header.copies()))
    }

    #[inline(always)]
    pub fn is_on(&self, row: Row) -> bool {
        self.owners.headers.get(row.owner as usize).is_some_and(|header| header.copies() > 0)
    }

    #[inline(always)]
    pub fn item(&self, index: usize) -> Option<Item<'a>> {
        self.follow(self.row(index)?)
    }

    #[inline(always)]
    pub fn rows(self) -> impl DoubleEndedIterator<Item = Row> + Clone + use<'a> {
        (0..self.len()).filter_map(move |index| self.row(index))
    }

    /// Returns how many of a group's rows come before those that read the sheet.
    #[inline]
    pub fn fixed(&self) -> usize {
        self.len() - self.rows().rev().take_while(|row| row.reads_sheet).count()
    }
}
