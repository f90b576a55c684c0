use core::fmt;
use core::marker::PhantomData;

use super::entry::Entry;
use super::group::Group;
use super::handle::Handle;
use super::list::Placeholder;
use super::modifier::Modifier;
use super::records::{AmountRow, Header, Label, Role, names};
use crate::name::Name;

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
    /// The rows of the whole store.
    pub(super) rows: &'a [AmountRow],
    pub(super) labels: &'a [Label],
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
        names(self.labels, Role::Name).next().map(Name::as_str)
    }

    /// Returns the modifier's source.
    #[must_use]
    pub fn source(&self) -> Option<&'a str> {
        names(self.labels, Role::Source).next().map(Name::as_str)
    }

    /// Returns the modifier's level, which may be past its last amount.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.header.options.level
    }

    /// Returns the number of stacks, which is at least 1.
    #[must_use]
    pub fn stacks(&self) -> u16 {
        self.header.stacks
    }

    /// Returns the ticks until the modifier expires, if it has a duration.
    #[must_use]
    pub fn remaining(&self) -> Option<u64> {
        self.header.options.duration.map(|_| self.header.remaining)
    }

    /// Returns the ticks that the modifier lasts in all, if it has a duration.
    #[must_use]
    pub fn duration(&self) -> Option<u64> {
        self.header.options.duration
    }

    /// Returns the modifier's limit on stacks, which is 1 if it does not stack.
    #[must_use]
    pub fn max_stacks(&self) -> u16 {
        self.header.options.max_stacks()
    }

    /// Returns the modifier's targets. With none, it reaches everything.
    pub fn targets(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a, G> {
        names(self.labels, Role::Target).map(Name::as_str)
    }

    /// Returns whether the modifier is switched on.
    #[must_use]
    pub fn is_enabled(&self) -> bool {
        self.header.is_enabled
    }

    /// Returns the modifier's entries at its level, in the order of the groups.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a, G>> + Clone + use<'a, G> {
        let Self { header, rows, labels, .. } = *self;
        let is_current =
            |row: &&AmountRow| row.handle == header.handle && row.is_at(header.options.level);
        rows.iter().filter(is_current).filter_map(move |row| Entry::of(row, labels))
    }

    /// Returns the modifier that was added, at its present level.
    pub fn to_modifier(&self) -> Modifier<G> {
        let mut modifier = Modifier::empty();
        modifier.options = self.header.options;
        // Everything fits, because it came from a modifier.
        for row in self.rows.iter().filter(|row| row.handle == self.header.handle) {
            modifier.rows.push(AmountRow {
                handle: AmountRow::PLACEHOLDER.handle,
                copies: 0,
                ..*row
            });
        }
        modifier.rows.sort_unstable_by_key(|row| (row.entry, row.level));
        for label in self.labels {
            modifier.labels.push(Label { handle: Label::PLACEHOLDER.handle, ..*label });
        }
        modifier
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
