use core::fmt;

use super::amount::Amount;
use super::group::Group;
use super::records::{AmountRow, Label, Role, names};
use crate::name::Name;

/// The part of a modifier that goes to one group at its level, for tooltips.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Clone, Default)]
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let shield = Modifier::new(HeroGroup::Armor, 2).with_type("shield");
/// let entry = shield.entries().next().unwrap();
/// assert_eq!((entry.group(), entry.bonus_type()), (HeroGroup::Armor, Some("shield")));
/// assert_eq!(entry.amount().value(), 2);
/// ```
#[derive(Clone, Copy)]
pub struct Entry<'a, G> {
    pub(super) group: G,
    pub(super) row: &'a AmountRow,
    /// The labels of the entry's modifier.
    pub(super) labels: &'a [Label],
}

impl<'a, G: Group> Entry<'a, G> {
    pub(super) fn of(row: &'a AmountRow, labels: &'a [Label]) -> Option<Self> {
        Some(Self { group: *G::ALL.get(row.slot as usize)?, row, labels })
    }

    /// Returns the group that the entry adds to.
    #[must_use]
    pub fn group(&self) -> G {
        self.group
    }

    /// Returns the amount of one stack.
    #[must_use]
    pub fn amount(&self) -> Amount {
        self.row.amount
    }

    /// Returns the entry's type of bonus, such as `morale`.
    #[must_use]
    pub fn bonus_type(&self) -> Option<&'a str> {
        names(self.labels, Role::Type(self.row.entry)).next().map(Name::as_str)
    }

    /// Returns the tags that the entry needs.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a, G> {
        names(self.labels, Role::Tag(self.row.entry)).map(Name::as_str)
    }
}

impl<G: Group> fmt::Debug for Entry<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.group, self.amount())?;
        self.bonus_type().map_or(Ok(()), |bonus_type| write!(f, " ({bonus_type})"))?;
        self.tags().try_for_each(|tag| write!(f, " #{tag}"))
    }
}
