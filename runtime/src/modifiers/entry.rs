use core::fmt;

use super::amount::Amount;
use super::condition::{Condition, clauses};
use super::definition::{Attributes, Definition};
use super::group::Group;
use super::records::Role;
use super::scaling::Scaling;
use super::wording::Wording;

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
    group: G,
    amount: Amount,
    attributes: Attributes<'a>,
}

impl<'a, G: Group> Entry<'a, G> {
    pub(super) fn of(slot: u32, amount: Amount, attributes: Attributes<'a>) -> Option<Self> {
        Some(Self { group: *G::ALL.get(slot as usize)?, amount, attributes })
    }

    /// Returns the group that the entry adds to.
    #[must_use]
    pub fn group(&self) -> G {
        self.group
    }

    /// Returns the amount of one stack, before any scaling.
    #[must_use]
    pub fn amount(&self) -> Amount {
        self.amount
    }

    /// Returns the entry's type of bonus, such as `morale`.
    #[must_use]
    pub fn bonus_type(&self) -> Option<&'a str> {
        self.attributes.text(Role::Type)
    }

    /// Returns the tags that the entry needs.
    pub fn tags(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a, G> {
        self.attributes.texts(Role::Tag)
    }

    /// Returns how the entry grows with a value of the sheet.
    #[must_use]
    pub fn scaling(&self) -> Option<Scaling> {
        self.attributes
            .scale()
            .map(|scale| Scaling { scale, value: G::SCHEMA.value_at(scale.position) })
    }

    /// Returns the entry's own conditions. Each is one or more alternatives.
    pub fn conditions(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = Condition<G>> + Clone + use<'a, G>> + Clone + use<'a, G>
    {
        conditions(self.attributes)
    }
}

pub(super) fn conditions<G: Group>(
    attributes: Attributes<'_>,
) -> impl Iterator<Item = impl Iterator<Item = Condition<G>> + Clone> + Clone {
    clauses(attributes.tests()).map(|alternatives| alternatives.map(Condition::of))
}

pub(super) fn pulses(
    definition: Definition<'_>,
    level: u32,
) -> impl Iterator<Item = (&str, Amount)> + Clone {
    definition.pulses().filter_map(move |(name, levels)| Some((name, levels.at(level)?)))
}

/// Prints text such as `+2 damage per 10 strength`.
impl<G: Group> fmt::Display for Entry<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Wording(G::SCHEMA).entry(self.group.slot(), self.amount, self.attributes, None, f)
    }
}

impl<G: Group> fmt::Debug for Entry<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.group, self.amount())?;
        self.scaling().map_or(Ok(()), |scaling| write!(f, " {scaling:?}"))?;
        self.bonus_type().map_or(Ok(()), |bonus_type| write!(f, " ({bonus_type})"))?;
        self.tags().try_for_each(|tag| write!(f, " #{tag}"))?;
        self.conditions().try_for_each(|any| {
            f.write_str(" when ")?;
            f.debug_list().entries(any).finish()
        })
    }
}
