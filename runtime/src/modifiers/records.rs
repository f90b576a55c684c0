//! The records that a definition is made of, and their bytes.
//!
//! Each record starts with a byte that says what it is. Nothing outside this process sees them.

use core::fmt::{self, Display, Write};

use super::amount::Amount;
use super::condition::{Comparison, Test};
use super::error::{ErrorKind, ModifierError};
use super::limits::TEXT_BYTES;
use super::list::SmallList;
use super::scaling::Scale;
use super::spec::{Spec, Unit};
use crate::decimal::Decimal;
use crate::literal::Literal;
use crate::name::Name;

/// What a piece of text is to its modifier or its entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Type,
    Tag,
    Name,
    Source,
    Target,
    Title,
    /// The name of an amount that each pulse carries.
    Pulse,
}

const ROLES: [Role; 7] =
    [Role::Type, Role::Tag, Role::Name, Role::Source, Role::Target, Role::Title, Role::Pulse];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Timer {
    Duration,
    Period,
    MaxDuration,
}

/// The first byte of a short label of the first five roles holds both its role and its length.
const LONG_LABEL: u8 = 5 * Name::CAPACITY as u8;
const TICKS: u8 = LONG_LABEL + ROLES.len() as u8;
const CONDITION: u8 = TICKS + 3;
const SCALING: u8 = CONDITION + 1;
/// This and all that follow start an entry. The rest have one amount, whose kind they give.
const LEVELS: u8 = SCALING + 1;
const SINGLE: u8 = LEVELS + 1;

/// An amount's kind, its eight bytes, and the exponent of a large one.
pub(super) const AMOUNT_BYTES: usize = 13;
const LARGE: u8 = 5;

/// The slot of an amount that pulses carry.
pub(super) const PULSE_SLOT: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) enum Record<'a> {
    Scaling(Scale),
    Condition(Test),
    Ticks(Timer, u64),
    Label(Role, &'a [u8]),
    /// The start of an entry, which the records up to the next one belong to.
    Amounts(u32, Levels<'a>),
}

/// An entry's amount at each level.
#[derive(Clone, Copy)]
pub(super) enum Levels<'a> {
    One(Amount),
    Many(&'a [[u8; AMOUNT_BYTES]]),
}

impl<'a> Levels<'a> {
    #[inline]
    pub fn len(self) -> usize {
        if let Self::Many(amounts) = self { amounts.len() } else { 1 }
    }

    /// Level 0 has no amount, and a level past the end has the last.
    #[inline(always)]
    pub fn at(self, level: u32) -> Option<Amount> {
        let index = level.checked_sub(1)? as usize;
        match self {
            Self::One(amount) => Some(amount),
            Self::Many(amounts) => amounts.get(index).or(amounts.last()).map(unpack),
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Amount> + Clone + use<'a> {
        (0..self.len() as u32).filter_map(move |index| self.at(index + 1))
    }
}

#[inline]
pub(super) fn pack(Amount(literal): Amount) -> [u8; AMOUNT_BYTES] {
    let (kind, bits, exponent) = match literal {
        Literal::Whole(whole) => (0, whole as u64, 0),
        Literal::Exact(exact) => (1, exact.millionths() as u64, 0),
        Literal::Percentage(share) => (2, share.millionths() as u64, 0),
        Literal::Float(float) => (3, float.to_bits(), 0),
        Literal::FloatPercentage(float) => (4, float.to_bits(), 0),
        Literal::Large(mantissa, exponent) => (LARGE, mantissa.to_bits(), exponent),
        Literal::Unreadable => (6, 0, 0),
    };
    let ([a, b, c, d, e, f, g, h], [i, j, k, l]) = (bits.to_le_bytes(), exponent.to_le_bytes());
    [kind, a, b, c, d, e, f, g, h, i, j, k, l]
}

#[inline(always)]
pub(super) fn unpack(&[kind, bits @ .., i, j, k, l]: &[u8; AMOUNT_BYTES]) -> Amount {
    amount(kind, bits, [i, j, k, l])
}

#[inline(always)]
fn amount(kind: u8, bits: [u8; 8], exponent: [u8; 4]) -> Amount {
    let (whole, float) = (i64::from_le_bytes(bits), f64::from_le_bytes(bits));
    Amount(match kind {
        0 => Literal::Whole(whole),
        1 => Literal::Exact(Decimal::from_millionths(whole)),
        2 => Literal::Percentage(Decimal::from_millionths(whole)),
        3 => Literal::Float(float),
        4 => Literal::FloatPercentage(float),
        LARGE => Literal::Large(float, i32::from_le_bytes(exponent)),
        _ => Literal::Unreadable,
    })
}

/// The records that are left to read.
#[derive(Clone, Copy)]
pub(super) struct Records<'a>(pub &'a [u8]);

impl<'a> Records<'a> {
    #[inline(always)]
    fn bytes<const N: usize>(&mut self) -> Option<&'a [u8; N]> {
        let taken;
        (taken, self.0) = self.0.split_first_chunk()?;
        Some(taken)
    }

    #[inline(always)]
    fn slice(&mut self, len: usize) -> Option<&'a [u8]> {
        let taken;
        (taken, self.0) = self.0.split_at_checked(len)?;
        Some(taken)
    }

    #[inline(always)]
    fn short(&mut self) -> Option<u16> {
        self.bytes().copied().map(u16::from_le_bytes)
    }

    #[inline(always)]
    fn take_if(&mut self, is_wanted: impl FnOnce(u8) -> bool) -> Option<u8> {
        let (&first, rest) = self.0.split_first().filter(|(first, _)| is_wanted(**first))?;
        self.0 = rest;
        Some(first)
    }

    /// Reads the next record if it starts an entry.
    #[inline(always)]
    pub fn amounts(&mut self) -> Option<(u32, Levels<'a>)> {
        let Some(kind) = self.take_if(|first| first >= LEVELS)?.checked_sub(SINGLE) else {
            let (slot, count) = (u32::from_le_bytes(*self.bytes()?), usize::from(self.short()?));
            return Some((slot, Levels::Many(self.slice(count * AMOUNT_BYTES)?.as_chunks().0)));
        };
        let (slot, bits) = (self.short()?, *self.bytes()?);
        let exponent = if kind == LARGE { *self.bytes()? } else { [0; 4] };
        Some((slot.into(), Levels::One(amount(kind, bits, exponent))))
    }

    /// Returns the [size](Spec::size) of an entry's amount at a level.
    #[inline(always)]
    pub fn size(self, spec: &Spec, level: u32) -> Option<(i64, i32)> {
        match (self.0.first_chunk::<11>(), spec.unit) {
            (Some(&[kind, _, _, bits @ ..]), Unit::Decimal)
                if kind == SINGLE + 1 || kind == SINGLE + 2 =>
            {
                Some((i64::from_le_bytes(bits), 0))
            }
            _ => self.any_size(spec, level),
        }
    }

    #[inline]
    fn any_size(mut self, spec: &Spec, level: u32) -> Option<(i64, i32)> {
        Some(spec.size(self.amounts()?.1.at(level)?))
    }

    #[inline(always)]
    pub fn scaling(&mut self) -> Option<Scale> {
        self.take_if(|first| first == SCALING)?;
        let ([flags], position) = (*self.bytes()?, self.short()?);
        let (each, up_to) = (self.bytes()?, self.bytes()?);
        Some(Scale {
            position,
            each: (flags & 1 != 0).then(|| unpack(each)),
            up_to: (flags & 2 != 0).then(|| unpack(up_to)),
            compounds: flags & 4 != 0,
        })
    }

    #[inline(always)]
    pub fn condition(&mut self) -> Option<Test> {
        self.take_if(|first| first == CONDITION)?;
        let ([comparison, is_alternative], position) = (*self.bytes()?, self.short()?);
        Some(Test {
            position,
            comparison: *Comparison::ALL.get(usize::from(comparison))?,
            bound: unpack(self.bytes()?),
            is_alternative: is_alternative != 0,
        })
    }

    /// Reads the next record, unless it starts an entry.
    #[inline(always)]
    pub fn attribute(&mut self) -> Option<Record<'a>> {
        // Most parts of most definitions have none, which is worth knowing without a call.
        self.0.first().filter(|&&first| first < LEVELS)?;
        self.next_attribute()
    }

    /// Works like [`Self::attribute`] for a reader of labels, and takes a short one without a call.
    #[inline(always)]
    pub fn label_or_other(&mut self) -> Option<Option<(Role, &'a [u8])>> {
        if let Some(first) = self.take_if(|first| first < LONG_LABEL).map(usize::from) {
            return Some(Some((
                *ROLES.get(first / Name::CAPACITY)?,
                self.slice(first % Name::CAPACITY + 1)?,
            )));
        }
        Some(if let Record::Label(role, label) = self.attribute()? {
            Some((role, label))
        } else {
            None
        })
    }

    #[inline]
    fn next_attribute(&mut self) -> Option<Record<'a>> {
        let Some(first) = self.take_if(|first| first < CONDITION) else {
            return self
                .condition()
                .map(Record::Condition)
                .or_else(|| self.scaling().map(Record::Scaling));
        };
        let (role, len) = match first {
            TICKS.. => {
                let timer = [Timer::Duration, Timer::Period, Timer::MaxDuration];
                let timer = *timer.get(usize::from(first - TICKS))?;
                return Some(Record::Ticks(timer, u64::from_le_bytes(*self.bytes()?)));
            }
            LONG_LABEL.. => (usize::from(first - LONG_LABEL), self.short()?.into()),
            _ => (usize::from(first) / Name::CAPACITY, usize::from(first) % Name::CAPACITY + 1),
        };
        Some(Record::Label(*ROLES.get(role)?, self.slice(len)?))
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    #[inline]
    fn next(&mut self) -> Option<Record<'a>> {
        self.attribute()
            .or_else(|| self.amounts().map(|(slot, levels)| Record::Amounts(slot, levels)))
    }
}

impl Record<'_> {
    /// The records of an entry, and those of a modifier, are in this order. So equal modifiers have
    /// equal records, and a read finds what it needs first.
    pub fn rank(&self) -> u8 {
        match *self {
            Self::Amounts(..) => 0,
            Self::Scaling(_) => 1,
            Self::Condition(_) => 2,
            Self::Label(role, _) => 3 + role as u8,
            Self::Ticks(timer, _) => 3 + ROLES.len() as u8 + timer as u8,
        }
    }

    /// Gives the record's bytes to `write`, in parts.
    pub fn encode<R>(&self, write: impl FnOnce(&[&[u8]]) -> R) -> R {
        match *self {
            Self::Scaling(Scale { position, each, up_to, compounds }) => {
                let flags = u8::from(each.is_some())
                    | u8::from(up_to.is_some()) << 1
                    | u8::from(compounds) << 2;
                let [each, up_to] =
                    [each, up_to].map(|amount| amount.map(pack).unwrap_or_default());
                write(&[&[SCALING, flags], &position.to_le_bytes(), &each, &up_to])
            }
            Self::Condition(Test { position, comparison, bound, is_alternative }) => {
                let head = [CONDITION, comparison as u8, is_alternative.into()];
                write(&[&head, &position.to_le_bytes(), &pack(bound)])
            }
            Self::Ticks(timer, ticks) => write(&[&[TICKS + timer as u8], &ticks.to_le_bytes()]),
            Self::Label(role, text) => match text.len() {
                len @ 1..=Name::CAPACITY if role <= Role::Target => {
                    write(&[&[(role as usize * Name::CAPACITY + len - 1) as u8], text])
                }
                len => write(&[&[LONG_LABEL + role as u8], &(len as u16).to_le_bytes(), text]),
            },
            Self::Amounts(slot, Levels::One(amount)) => match (u16::try_from(slot), pack(amount)) {
                (Ok(slot), [kind, bits @ .., i, j, k, l]) => {
                    let exponent: &[u8] = if kind == LARGE { &[i, j, k, l] } else { &[] };
                    write(&[&[SINGLE + kind], &slot.to_le_bytes(), &bits, exponent])
                }
                (_, packed) => write(&[&[LEVELS], &slot.to_le_bytes(), &[1, 0], &packed]),
            },
            Self::Amounts(slot, Levels::Many(amounts)) => {
                let count = (amounts.len() as u16).to_le_bytes();
                write(&[&[LEVELS], &slot.to_le_bytes(), &count, amounts.as_flattened()])
            }
        }
    }
}

#[inline]
pub(super) fn text(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).unwrap_or_default()
}

/// A name or a title on its way into a definition.
#[derive(Clone)]
pub(super) struct Text(SmallList<u8, TEXT_BYTES>);

impl Text {
    pub const EMPTY: Self = Self(SmallList::new());
    pub const LONGEST: usize = if cfg!(feature = "alloc") { u16::MAX as usize } else { TEXT_BYTES };

    pub fn new(text: impl Display) -> Result<Self, ModifierError> {
        let mut written = Self::EMPTY;
        match write!(written, "{text}") {
            Ok(()) if written.0.is_empty() => Err(ModifierError(ErrorKind::EmptyName)),
            Ok(()) => Ok(written),
            Err(_) => Err(ModifierError(ErrorKind::LongName(Name::abridged(text), Self::LONGEST))),
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    #[cfg(feature = "serde")]
    pub fn as_str(&self) -> &str {
        text(&self.0)
    }
}

impl Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let fits = self.0.len() + text.len() <= Self::LONGEST && self.0.extend(text.as_bytes());
        if fits { Ok(()) } else { Err(fmt::Error) }
    }
}
