//! The values of a sheet that its modifiers may read.

use core::fmt::{self, Display};

use super::amount::Amount;
use super::error::{ErrorKind, GroupName, ModifierError};
use super::group::Group;
use super::spec::{Schema, Traits};
use crate::key::{KeyTable, ParseKeyError};
use crate::name::{Name, find, loose, nearest};
use crate::shown::Shown;
use crate::stat::Stat;

/// A listed field or stat, or a value of the sheet that is asking.
#[derive(Debug, PartialEq)]
pub struct Readable {
    /// It is written as in a file: `strength`, `attributes[Fire]` or `asker.level`.
    pub name: &'static str,
    pub kind: ReadableKind,
    pub shown: Shown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReadableKind {
    Bool,
    Whole,
    Number,
    Key(&'static KeyTable),
}

pub(super) const ASKER: &str = "asker.";

/// A value of the sheet that is asking a shared store for a total, as in "each knight gains 1 per
/// its level". The group must name it after `asking`.
///
/// ```
/// use statblock::{Asker, prelude::*};
///
/// stat! {
///     #[derive(Default)]
///     pub struct Army { pub upgrades: Modifiers<ArmyGroup, 8> }
///     impl Army { group drill: i32 = sum asking(level: i32); }
///
///     pub struct Knight { pub level: i32 }
///     impl Knight { pub fn attack(&self, army: &Army) -> i32 = 20 + army.drill; }
/// }
///
/// let mut army = Army::default();
/// army.upgrades.add(Modifier::new(ArmyGroup::Drill, 1).per(Asker("level"), 1))?;
/// assert_eq!(Knight { level: 7 }.attack(&army), 27);
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Asker<'a>(pub &'a str);

/// What a modifier of the groups `G` can read: an id such as `HeroStat::Strength`, or an [`Asker`].
///
/// ```
/// # statblock::stat! {
/// #     pub struct Hero { pub level: i32, pub modifiers: statblock::Modifiers<HeroGroup, 4> }
/// #     impl Hero { readable level; group armor: i32 = sum; }
/// # }
/// use statblock::{Modifier, Subject};
///
/// fn armor_from(subject: impl Subject<HeroGroup>) -> Modifier<HeroGroup> {
///     Modifier::new(HeroGroup::Armor, 1).times(subject)
/// }
///
/// assert!(armor_from(HeroStat::Level).check().is_ok());
/// ```
pub trait Subject<G>: Locate<G> {}

impl<G, S: Locate<G>> Subject<G> for S {}

#[doc(hidden)]
#[diagnostic::on_unimplemented(
    message = "a modifier of `{G}` cannot read a `{Self}`",
    label = "expected an id of the same sheet, or an `Asker`"
)]
pub trait Locate<G> {
    fn position(self) -> Result<u16, ModifierError>;
}

impl<S: Stat, G: Group<Id = S>> Locate<G> for S {
    fn position(self) -> Result<u16, ModifierError> {
        let found = G::READABLE.iter().position(|id| *id == self);
        found.map(|position| position as u16).ok_or_else(|| unlisted(self, G::SCHEMA))
    }
}

impl<G: Group> Locate<G> for Asker<'_> {
    fn position(self) -> Result<u16, ModifierError> {
        let asked = G::SCHEMA.readable.iter().zip(0..=u16::MAX);
        let asked =
            asked.filter_map(|(value, position)| Some((value.name.strip_prefix(ASKER)?, position)));
        find(self.0, asked).ok_or_else(|| unlisted(format_args!("{ASKER}{}", self.0), G::SCHEMA))
    }
}

fn unlisted(name: impl Display, schema: &Schema) -> ModifierError {
    ModifierError(ErrorKind::Unlisted(Name::abridged(name), schema.readable))
}

impl Schema {
    /// Finds a readable value by its name, where a key may follow a dot or stand in brackets.
    pub(super) fn position_of(&self, name: &str) -> Result<u16, ModifierError> {
        fn plain(name: &str) -> impl Iterator<Item = char> {
            loose(name.trim_end_matches(']')).map(|letter| if letter == '[' { '.' } else { letter })
        }
        let listed = self.readable.iter().map(|value| value.name).zip(0..=u16::MAX);
        let mut alike = listed.clone().filter(|(own, _)| plain(own).eq(plain(name.trim())));
        let only = || alike.next().filter(|_| alike.next().is_none()).map(|(_, position)| position);
        find(name.trim(), listed.clone()).or_else(only).ok_or_else(|| unlisted(name.trim(), self))
    }

    pub(super) fn value_at(&self, position: u16) -> &'static Readable {
        const NONE: Readable =
            Readable { name: "", kind: ReadableKind::Whole, shown: Shown::PLAIN };
        self.readable.get(usize::from(position)).unwrap_or(&NONE)
    }
}

/// Why a listed value cannot be read in this way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ReadError {
    NotANumber,
    NoBound,
    NoVariant,
    NotAVariant,
    UnknownVariant(ParseKeyError),
    BadStep(Amount),
    BadLimit(Amount),
    BadBound(Amount),
    PercentOfWhole(Amount),
    CannotCompound,
}

impl ReadError {
    pub fn about(self, value: &Readable) -> ModifierError {
        ModifierError(ErrorKind::Read(value.name, self))
    }

    pub fn explain(self, name: &str, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotANumber => {
                write!(f, "`{name}` is not a number, so it cannot scale an amount or have a bound")
            }
            Self::NoBound => write!(
                f,
                "`{name}` is a number, so a condition on it needs a bound, as in \"{name} >= 10\""
            ),
            Self::NoVariant => write!(
                f,
                "`{name}` is an enum, so a condition on it needs a variant after `==` or `!=`"
            ),
            Self::NotAVariant => write!(f, "`{name}` is not of that variant's enum"),
            Self::UnknownVariant(error) => write!(f, "in the condition on `{name}`, {error}"),
            Self::BadStep(each) => {
                write!(f, "the step of `{name}` must be a number above 0, not {each}")
            }
            Self::BadLimit(limit) => write!(
                f,
                "the limit on `{name}` cannot be {limit}: it is 0 or more, and with `per` it is a whole number of steps"
            ),
            Self::BadBound(bound) => {
                write!(f, "the bound on `{name}` must be a finite number, not {bound}")
            }
            Self::PercentOfWhole(share) => write!(
                f,
                "`{name}` is a whole number, and {share} would not be a share of its maximum; \
                 list a stat such as `{name} <= 35%` as readable, and use that"
            ),
            Self::CannotCompound => write!(
                f,
                "only a multiplier or a product can compound, and only with `per`, not as `{name}` scales here"
            ),
        }
    }
}

/// Writes names such as "`a`, `b` and `c`".
fn write_list<'a>(
    names: impl Iterator<Item = &'a str> + Clone,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let count = names.clone().count();
    names.enumerate().try_for_each(|(index, name)| {
        let separator = if index == 0 {
            ""
        } else if index + 1 == count {
            " and "
        } else {
            ", "
        };
        write!(f, "{separator}`{name}`")
    })
}

impl Readable {
    pub(super) fn explain_unlisted(
        name: &str,
        listed: &[Self],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        write!(f, "{name:?} is not readable")?;
        let names = listed.iter().map(|value| value.name);
        if let Some(nearest) = nearest(name, names.clone()) {
            write!(f, " (the nearest is `{nearest}`, of ")?;
            write_list(names, f)?;
            f.write_str(")")?;
        }
        match name.strip_prefix(ASKER) {
            Some(asked) => write!(f, "; to read it, add `asking({asked}: …)` to the group"),
            None => f.write_str(
                "; to read a field or a stat, list it after `readable` in the sheet's `impl`",
            ),
        }
    }

    pub(super) fn explain_forbidden(
        group: GroupName,
        position: u16,
        traits: &Traits,
        listed: &[Self],
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        let name_at =
            |position: &u16| listed.get(usize::from(*position)).map_or("", |value| value.name);
        let (name, blocker) = (name_at(&position), traits.blocker);
        write!(f, "`{group}` cannot read `{name}`: it may read ")?;
        if traits.reads.is_empty() {
            f.write_str("nothing")
        } else {
            write_list(traits.reads.iter().map(name_at), f)
        }?;
        let stem = name.split_once('[').map_or(name, |(stem, _)| stem);
        match name.strip_prefix(ASKER) {
            Some(asked) => write!(f, "; add `asking({asked}: …)` to this group too"),
            None if traits.out_of_reach.contains(&position) => write!(
                f,
                "; `{stem}` takes other sheets, so a rule that reads this group must take them too"
            ),
            None if stem == blocker => write!(
                f,
                "; `{blocker}` depends on this group, so use another group, or list a stat that is `{blocker}` before its modifiers"
            ),
            None => write!(
                f,
                "; `{blocker}` depends on this group, so list `{stem}` before `{blocker}` in `readable`, unless it depends on this group too"
            ),
        }
    }
}
