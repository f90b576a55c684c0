//! A store's index: a row for each entry that has an amount at its modifier's level.

/// The status of an amount among the others of its type that need no tag and read nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TypeStatus {
    /// It has no type, or one that adds up.
    Untyped,
    /// The amount has begun or ceased to count, so the winners of its type must be recomputed.
    Changed,
    Unbeaten,
    Beaten,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Row {
    pub owner: u32,
    /// Where the entry starts in its owner's definition.
    pub offset: u32,
    pub type_status: TypeStatus,
    /// Whether it has tags or targets.
    pub needs_tags: bool,
    /// Whether it scales, or has conditions.
    pub reads_sheet: bool,
}

impl Row {
    #[inline(always)]
    pub fn is_typed(self) -> bool {
        self.type_status != TypeStatus::Untyped
    }

    /// Returns whether its group's cached total takes it in.
    #[inline(always)]
    pub fn is_cached(self) -> bool {
        !self.needs_tags && !self.reads_sheet
    }
}

const FLAG_BITS: u32 = 4;

/// How rows are packed. An inline store has few enough owners for a row to fit in one word. In a
/// store that grows, the owner has a word of its own.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    owner_bits: u32,
}

impl Packing {
    pub const fn for_room(room: usize) -> Self {
        let owner_bits = usize::BITS - room.leading_zeros();
        Self { owner_bits: if owner_bits > 20 { 20 } else { owner_bits } }
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        if self.owner_bits == 0 { 2 } else { 1 }
    }

    /// Returns whether a row can reach every part of a definition of this length.
    #[inline]
    pub fn reaches(self, owner: usize, len: usize) -> bool {
        let most_owners = if self.owner_bits == 0 { Slot::MOST_ROWS } else { 1 << self.owner_bits };
        (owner as u64) < most_owners.into()
            && (len as u64) < 1 << (u32::BITS - FLAG_BITS - self.owner_bits)
    }

    /// Only the first [`Self::words`] of the result count.
    #[inline(always)]
    pub fn pack(self, row: Row) -> [u32; 2] {
        let flags = row.type_status as u32
            | u32::from(row.needs_tags) << 2
            | u32::from(row.reads_sheet) << 3;
        let owner = if self.owner_bits == 0 { 0 } else { row.owner };
        [(row.offset << self.owner_bits | owner) << FLAG_BITS | flags, row.owner]
    }

    #[inline(always)]
    pub fn get(self, words: &[u32], index: usize) -> Option<Row> {
        let (word, owner) = match self.owner_bits {
            0 => words.as_chunks().0.get(index).map(|&[word, owner]| (word, owner))?,
            bits => words.get(index).map(|&word| (word, word >> FLAG_BITS & ((1 << bits) - 1)))?,
        };
        let type_status = match word % 4 {
            0 => TypeStatus::Untyped,
            1 => TypeStatus::Changed,
            2 => TypeStatus::Unbeaten,
            _ => TypeStatus::Beaten,
        };
        let offset = word >> FLAG_BITS >> self.owner_bits;
        Some(Row {
            owner,
            offset,
            type_status,
            needs_tags: word & 4 != 0,
            reads_sheet: word & 8 != 0,
        })
    }

    /// Moves each owner after this one down a place.
    #[inline(always)]
    pub fn close_up(self, words: &mut [u32], gone: u32) {
        if self.owner_bits == 0 {
            return words
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|[_, owner]| *owner -= u32::from(*owner > gone));
        }
        let is_later = |word: u32| word >> FLAG_BITS & ((1 << self.owner_bits) - 1) > gone;
        words.iter_mut().for_each(|word| *word -= u32::from(is_later(*word)) << FLAG_BITS);
    }

    #[inline(always)]
    pub fn set(self, words: &mut [u32], index: usize, row: Row) {
        let places = words.iter_mut().skip(index * self.words()).take(self.words());
        places.zip(self.pack(row)).for_each(|(place, word)| *place = word);
    }
}

/// Where a group's rows end, and above that some flags.
#[derive(Clone, Copy, Default)]
pub struct Slot(u32);

#[derive(Clone, Copy)]
pub(super) enum SlotFlag {
    /// The cached total cannot stand for its amounts beside others: some have types, or it is
    /// rounded or very large.
    IsLossy = 27,
    /// Some amount counts in the cached total.
    IsSet,
    /// Tags could bring in more amounts.
    HasTags,
    /// Some amount that is on reads the sheet.
    ReadsSheet,
    /// The total must be folded again.
    IsStale,
}

impl Slot {
    pub(super) const MOST_ROWS: u32 = (1 << SlotFlag::IsLossy as u32) - 1;

    #[inline(always)]
    pub(super) fn end(self) -> usize {
        (self.0 & Self::MOST_ROWS) as usize
    }

    #[inline(always)]
    pub(super) fn move_end(&mut self, by: i32) {
        self.0 = self.0.wrapping_add_signed(by);
    }

    #[inline(always)]
    pub(super) fn is(self, flag: SlotFlag) -> bool {
        self.0 >> flag as u32 & 1 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flag: SlotFlag, is_on: bool) {
        self.0 = self.0 & !(1 << flag as u32) | u32::from(is_on) << flag as u32;
    }
}
