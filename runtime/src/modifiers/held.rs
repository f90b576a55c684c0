use core::fmt;
use core::marker::PhantomData;

use super::entry::Entry;
use super::group::Group;
use super::handle::Handle;
use super::list::Blank;
use super::modifier::Modifier;
use super::parts::{Head, Label, Role, Row, names};
use crate::name::Name;

/// A modifier as it stands in a store.
#[derive(Clone, Copy)]
pub struct Held<'a, G> {
    pub(super) head: &'a Head,
    /// Those of the whole store.
    pub(super) rows: &'a [Row],
    pub(super) labels: &'a [Label],
    pub(super) groups: PhantomData<G>,
}

impl<'a, G: Group> Held<'a, G> {
    /// What the store knows it by.
    #[must_use]
    pub fn handle(&self) -> Handle<G> {
        Handle::new(self.head.handle)
    }

    /// Its name.
    #[must_use]
    pub fn name(&self) -> Option<&'a str> {
        names(self.labels, Role::Name).next().map(Name::as_str)
    }

    /// Its source.
    #[must_use]
    pub fn source(&self) -> Option<&'a str> {
        names(self.labels, Role::Source).next().map(Name::as_str)
    }

    /// Its level, which may be past its last amount.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.head.terms.level
    }

    /// How many stacks it has: at least 1.
    #[must_use]
    pub fn stacks(&self) -> u16 {
        self.head.stacks
    }

    /// The ticks until it expires, if it has a duration.
    #[must_use]
    pub fn remaining(&self) -> Option<u64> {
        self.head.terms.duration.map(|_| self.head.remaining)
    }

    /// The ticks that it lasts in all, if it has a duration.
    #[must_use]
    pub fn duration(&self) -> Option<u64> {
        self.head.terms.duration
    }

    /// Its limit on stacks, which is 1 if it does not stack.
    #[must_use]
    pub fn max_stacks(&self) -> u16 {
        self.head.terms.max_stacks()
    }

    /// Its targets. With none, it reaches everything.
    pub fn targets(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a, G> {
        names(self.labels, Role::Target).map(Name::as_str)
    }

    /// Whether it is switched on.
    #[must_use]
    pub fn is_enabled(&self) -> bool {
        self.head.is_enabled
    }

    /// What it gives at its level, in the order of the groups.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'a, G>> + Clone + use<'a, G> {
        let Self { head, rows, labels, .. } = *self;
        let is_current = |row: &&Row| row.handle == head.handle && row.is_at(head.terms.level);
        rows.iter().filter(is_current).filter_map(move |row| Entry::of(row, labels))
    }

    /// The modifier that was added, at its present level.
    pub fn to_modifier(&self) -> Modifier<G> {
        let mut modifier = Modifier::empty();
        modifier.terms = self.head.terms;
        // Everything fits, because it came from a modifier.
        for row in self.rows.iter().filter(|row| row.handle == self.head.handle) {
            modifier.rows.push(Row { handle: Row::BLANK.handle, copies: 0, ..*row });
        }
        modifier.rows.sort_unstable_by_key(|row| (row.entry, row.level));
        for label in self.labels {
            modifier.labels.push(Label { handle: Label::BLANK.handle, ..*label });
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
