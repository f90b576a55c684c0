use core::fmt;

use super::amount::Amount;
use super::limits::{INLINE_AMOUNTS, INLINE_LABELS, LABELS_PER_AMOUNT, TAG_BYTES};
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
    NoHandles,
    TooLarge,
    LongName(Name),
    EmptyName,
    TooManyTags,
    Unnamed,
    NoTicks,
    NoStacks,
    NoAmounts(GroupName),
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
            ErrorKind::NoRoomForAmounts(_) | ErrorKind::NoRoomForNames(_) | ErrorKind::NoHandles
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
            ErrorKind::NoHandles => f.write_str("the store has used up its handles"),
            ErrorKind::TooLarge if cfg!(feature = "alloc") => {
                write!(f, "a modifier has at most {} amounts", u16::MAX)
            }
            ErrorKind::TooLarge => write!(
                f,
                "without the `alloc` feature, a modifier has at most {INLINE_AMOUNTS} amounts and \
                 {INLINE_LABELS} names, sources, types, tags and targets"
            ),
            ErrorKind::LongName(name) => {
                write!(f, "the name {name:?} is longer than {} bytes", Name::CAPACITY)
            }
            ErrorKind::EmptyName => f.write_str("a name cannot be empty"),
            ErrorKind::TooManyTags => write!(f, "these tags take more than {} bytes", TAG_BYTES),
            ErrorKind::Unnamed => f.write_str(
                "a modifier that stacks, refreshes or replaces needs a name to know itself by",
            ),
            ErrorKind::NoTicks => f.write_str("a duration is at least 1 tick"),
            ErrorKind::NoStacks => f.write_str("a limit on stacks is at least 1"),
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
