use core::fmt;

use super::amount::Amount;
use super::limits::{LABELS_PER_AMOUNT, MODIFIER_BYTES, TAG_BYTES};
use super::readable::{ReadError, Readable};
use super::spec::Traits;
use crate::name::Name;
use crate::step::Step;

/// The error for a modifier, a group's name or a tag that was refused. Nothing was changed.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Clone, Default)]
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let error = Modifier::new(HeroGroup::Armor, 1.5).check().unwrap_err();
/// assert_eq!(error.to_string(), "`armor` takes whole numbers, not 1.5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModifierError(pub(super) ErrorKind);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ErrorKind {
    /// The store is full. The number is its capacity.
    NoRoomForAmounts(usize),
    NoRoomForNames(usize),
    NoRoomForBytes,
    NoHandles,
    TooLarge,
    /// The number is the most bytes that it may have.
    LongName(Name, usize),
    LongForInline(Name),
    EmptyName,
    TooManyTags,
    Unnamed,
    NoTicks,
    NoStacks,
    NoPeriod,
    NoEntries,
    /// The method needs an entry before it.
    NoLastEntry(&'static str),
    NoScaling(&'static str),
    ScalesTwice,
    UnusedPulse,
    RepeatedPulse(Name),
    BadPulse(Amount),
    NoPulseAmounts,
    /// The limit of a modifier that extends, and its duration.
    BadExtension(u64, Option<u64>),
    NoAmounts(GroupName),
    UnknownTag(Name, &'static str),
    /// The name is not among what the sheet lists.
    Unlisted(Name, &'static [Readable]),
    /// The group may not read the value at this position.
    Forbidden(GroupName, u16, &'static Traits, &'static [Readable]),
    Read(&'static str, ReadError),
    BadCondition(Name),
    Amount(GroupName, Amount, AmountError),
    UnknownGroup(Name, Option<GroupName>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AmountError {
    Unreadable,
    NotFinite,
    OutOfRange,
    NotWhole,
    NotAPercentage,
    NotAFactor,
}

/// The full name of a group, such as `cards` or `cost.flat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupName(pub(super) &'static str, pub(super) Option<Step>);

impl fmt::Display for GroupName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.1 {
            None => f.pad(self.0),
            Some(step) => write!(f, "{}.{step}", self.0),
        }
    }
}

impl ModifierError {
    /// Returns whether the modifier is sound, and the store only lacks room for it.
    #[must_use]
    pub fn is_full(&self) -> bool {
        matches!(
            self.0,
            ErrorKind::NoRoomForAmounts(_)
                | ErrorKind::NoRoomForNames(_)
                | ErrorKind::NoRoomForBytes
                | ErrorKind::NoHandles
        )
    }
}

impl fmt::Display for ModifierError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ErrorKind::NoRoomForAmounts(room) => write!(
                f,
                "the store is full: its room is {room}, and each level of each entry takes one"
            ),
            ErrorKind::NoRoomForNames(room) => write!(
                f,
                "the store is full: it has room for {} names, sources, types, tags and targets",
                room * LABELS_PER_AMOUNT
            ),
            ErrorKind::NoRoomForBytes => f.write_str(
                "the store is full: titles, conditions and scaling have taken the rest of its room",
            ),
            ErrorKind::NoHandles => f.write_str("the store has used up its handles"),
            ErrorKind::TooLarge if cfg!(feature = "alloc") => {
                write!(f, "a modifier has at most {} amounts", u16::MAX)
            }
            ErrorKind::TooLarge => write!(
                f,
                "without the `alloc` feature, a modifier has at most {MODIFIER_BYTES} bytes, which hold \
                 16 amounts and 8 names"
            ),
            ErrorKind::LongName(name, most) => {
                write!(f, "the name {name:?} is longer than {most} bytes")
            }
            ErrorKind::LongForInline(name) => write!(
                f,
                "the name {name:?} is longer than {} bytes, which is the limit in an inline store; \
                 make it the modifier's title, or use a store that grows",
                Name::CAPACITY
            ),
            ErrorKind::EmptyName => f.write_str("a name cannot be empty"),
            ErrorKind::TooManyTags => write!(f, "these tags take more than {} bytes", TAG_BYTES),
            ErrorKind::Unnamed => f.write_str(
                "a modifier that stacks, refreshes or replaces needs a name to know itself by",
            ),
            ErrorKind::NoTicks => f.write_str("a duration is at least 1 tick"),
            ErrorKind::NoStacks => f.write_str("a limit on stacks is at least 1"),
            ErrorKind::NoPeriod => f.write_str("a period is at least 1 tick"),
            ErrorKind::NoEntries => f.write_str("a modifier needs an entry, or a period"),
            ErrorKind::NoLastEntry(what) => {
                write!(f, "`{what}` is for an entry of a group, so one must come just before it")
            }
            ErrorKind::NoScaling(what) => write!(
                f,
                "`{what}` is for an entry that scales, so it needs `per` or `times` first"
            ),
            ErrorKind::ScalesTwice => {
                f.write_str("an entry has one `per` or one `times`, and no more")
            }
            ErrorKind::UnusedPulse => {
                f.write_str("a modifier with an amount for each pulse needs a period")
            }
            ErrorKind::RepeatedPulse(name) => {
                write!(f, "a pulse already carries an amount named {name:?}")
            }
            ErrorKind::BadPulse(amount) => {
                write!(f, "the amount of a pulse is a finite number, not {amount}")
            }
            ErrorKind::NoPulseAmounts => f.write_str("a pulse has a name but no amount"),
            ErrorKind::BadExtension(_, None) => {
                f.write_str("a modifier that extends needs a duration")
            }
            ErrorKind::BadExtension(limit, Some(duration)) => {
                write!(f, "a duration of {duration} ticks is already past its limit of {limit}")
            }
            ErrorKind::UnknownTag(name, nearest) => {
                write!(f, "there is no tag named {name:?}; the nearest is `{nearest}`")
            }
            ErrorKind::Unlisted(name, listed) => {
                Readable::explain_unlisted(name.as_str(), listed, f)
            }
            ErrorKind::Forbidden(group, position, traits, listed) => {
                Readable::explain_forbidden(group, position, traits, listed, f)
            }
            ErrorKind::Read(name, reason) => reason.explain(name, f),
            ErrorKind::BadCondition(text) => write!(
                f,
                "{text:?} is not a condition such as \"moving\", \"!moving\", \"level >= 10\" or \"class == Mage\""
            ),
            ErrorKind::NoAmounts(group) => write!(f, "the entry for `{group}` has no amount"),
            ErrorKind::Amount(group, amount, reason) => reason.explain(group, amount, f),
            ErrorKind::UnknownGroup(name, nearest) => {
                write!(f, "there is no group named {name:?}")?;
                nearest.map_or(Ok(()), |nearest| write!(f, "; the nearest is `{nearest}`"))
            }
        }
    }
}

impl AmountError {
    fn explain(self, group: GroupName, amount: Amount, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable => {
                write!(f, "the amount for `{group}` is not a number such as 5, 1.15 or 15%")
            }
            Self::NotFinite => write!(f, "the amount {amount} for `{group}` is not finite"),
            Self::OutOfRange => {
                write!(f, "the amount {amount} is outside the range of the type of `{group}`")
            }
            Self::NotWhole => write!(f, "`{group}` takes whole numbers, not {amount}"),
            Self::NotAPercentage => write!(
                f,
                "`{group}` takes a percentage, so {amount} would mean {amount}00%; write \"{amount}%\""
            ),
            Self::NotAFactor => write!(
                f,
                "`{group}` takes a factor, so {amount} could mean two things; write one such as 0.4 or 1.4"
            ),
        }
    }
}

impl core::error::Error for ModifierError {}
