use core::fmt;
use core::marker::PhantomData;

use super::amount::Amount;
use super::condition::Condition;
use super::contents::HasRows;
use super::definition::Definition;
use super::draft::Draft;
use super::entry::{Entry, conditions, pulses};
use super::group::Group;
use super::handle::Handle;
use super::header::{Flag, Header};
use super::modifier::Modifier;
use super::records::{Role, Timer};
use super::wording::Wording;

/// A modifier as it stands in a store.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Clone, Default)]
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let mut hero = Hero::default();
/// let ward = hero.modifiers.add(Modifier::new(HeroGroup::Armor, 2).with_duration(10))?;
/// hero.modifiers.tick(3);
/// assert_eq!(hero.modifiers.get(ward).unwrap().remaining(), Some(7));
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Held<'a, G> {
    pub(super) header: &'a Header,
    pub(super) definition: Definition<'a>,
    pub(super) store: &'a dyn HasRows,
    pub(super) owner: usize,
    pub(super) groups: PhantomData<G>,
}

impl<'a, G: Group> Held<'a, G> {
    /// Returns the handle that the store knows the modifier by.
    #[must_use]
    pub fn handle(&self) -> Handle<G> {
        Handle::new(self.header.handle)
    }

    /// Returns the modifier's name.
    #[must_use]
    pub fn name(&self) -> Option<&'a str> {
        self.definition.head().text(Role::Name)
    }

    /// Returns the modifier's source.
    #[must_use]
    pub fn source(&self) -> Option<&'a str> {
        self.definition.head().text(Role::Source)
    }

    /// Returns the modifier's title.
    #[must_use]
    pub fn title(&self) -> Option<&'a str> {
        self.definition.head().text(Role::Title)
    }

    /// Returns the modifier's level, which may be past its last amount.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.header.level
    }

    /// Returns the number of stacks, which is at least 1.
    #[must_use]
    pub fn stacks(&self) -> u16 {
        self.header.stacks
    }

    /// Returns the ticks until the modifier expires, if it has a duration.
    #[must_use]
    pub fn remaining(&self) -> Option<u64> {
        self.header.time_left()
    }

    /// Returns the ticks that the modifier lasts in all, if it has a duration.
    #[must_use]
    pub fn duration(&self) -> Option<u64> {
        self.remaining().and_then(|_| self.definition.head().ticks(Timer::Duration))
    }

    /// Returns the ticks between the modifier's pulses, if it has any.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        self.definition.head().ticks(Timer::Period)
    }

    /// Returns the ticks until its period next comes round, even if it is off or expires first.
    #[must_use]
    pub fn next_pulse(&self) -> Option<u64> {
        self.store.run(None).owners.phase(self.owner)
    }

    /// Returns the modifier's limit on stacks, which is 1 if it does not stack.
    #[must_use]
    pub fn max_stacks(&self) -> u16 {
        self.header.max_stacks
    }

    /// Returns the modifier's targets. With none, it reaches everything.
    pub fn targets(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a, G> {
        self.definition.head().texts(Role::Target)
    }

    /// Returns the conditions of the whole modifier. Each is one or more alternatives.
    pub fn conditions(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = Condition<G>> + Clone + use<'a, G>> + Clone + use<'a, G>
    {
        conditions(self.definition.head())
    }

    /// Returns whether the modifier is switched on.
    #[must_use]
    pub fn is_enabled(&self) -> bool {
        self.header.is(Flag::Enabled)
    }

    /// Returns the modifier's entries at its level, in the order of the groups.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a, G>> + Clone + use<'a, G> {
        let (run, owner) = (self.store.run(None), self.owner);
        let items = run
            .rows()
            .filter(move |row| row.owner as usize == owner)
            .filter_map(move |row| run.follow(row));
        items.filter_map(|item| Entry::of(item.slot, item.amount, item.attributes))
    }

    /// Returns the name and the amount of what each pulse of one stack carries at its level.
    pub fn pulse_amounts(&self) -> impl Iterator<Item = (&'a str, Amount)> + Clone + use<'a, G> {
        pulses(self.definition, self.level())
    }

    /// Returns the modifier that was added, at its present level.
    pub fn to_modifier(&self) -> Modifier<G> {
        let mut draft = Draft::copy_of(G::SCHEMA, self.definition, self.header.options());
        draft.attempt(|draft| draft.set_ticks(Timer::Duration, self.duration()));
        Modifier::of(draft)
    }
}

/// Prints one stack as a [`Modifier`] does.
impl<G: Group> fmt::Display for Held<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Wording(G::SCHEMA).modifier(self.definition, self.level(), f)
    }
}

impl<G: Group> fmt::Debug for Held<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Held")
            .field("handle", &self.handle())
            .field("stacks", &self.stacks())
            .field("remaining", &self.remaining())
            .field("is_enabled", &self.is_enabled())
            .field("modifier", &self.to_modifier())
            .finish()
    }
}
