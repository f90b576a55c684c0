use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::amount::Amount;
use super::entry::Entry;
use super::error::{ErrorKind, ModifierError};
use super::group::Group;
use super::limits::{INLINE_AMOUNTS, INLINE_LABELS};
use super::list::{List, Placeholder};
use super::records::{AmountRow, Label, Options, Reapply, Role, checked_name, names};
use super::spec::Spec;
use crate::name::Name;

/// An item, a buff or an upgrade: one or more *entries*, each of which adds an amount to a group.
///
/// A mistake in building one is reported when it is added, or by [`check`](Self::check). Names are
/// anything that can be displayed, in up to 36 bytes.
///
/// It holds 16 amounts and 8 names without allocating. More need the `alloc` feature.
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     #[derive(Clone, Default)]
/// #     struct Hero { modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let ward = Modifier::new(HeroGroup::Armor, 2).with_name("ward").stacking(3);
/// let mut hero = Hero::default();
/// for _ in 0..5 {
///     hero.modifiers.add(&ward)?;
/// }
/// assert_eq!(hero.modifiers.total(HeroGroup::Armor), 6);
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Modifier<G> {
    /// The amounts, sorted by entry and level.
    pub(super) rows: List<AmountRow, INLINE_AMOUNTS>,
    pub(super) labels: List<Label, INLINE_LABELS>,
    pub(super) options: Options,
    /// The first mistake made in building the modifier.
    pub(super) error: Option<ModifierError>,
    groups: PhantomData<G>,
}

impl<G: Group> Modifier<G> {
    pub(super) const fn empty() -> Self {
        Self {
            rows: List::new(),
            labels: List::new(),
            options: Options::DEFAULT,
            error: None,
            groups: PhantomData,
        }
    }

    /// Creates a modifier with one entry.
    pub fn new(group: G, amount: impl Into<Amount>) -> Self {
        Self::empty().and(group, amount)
    }

    /// Creates a modifier with one entry that has an amount for each level, from level 1.
    pub fn by_level(group: G, amounts: impl IntoIterator<Item: Into<Amount>>) -> Self {
        Self::empty().and_by_level(group, amounts)
    }

    /// Adds an entry.
    pub fn and(self, group: G, amount: impl Into<Amount>) -> Self {
        self.and_by_level(group, [amount])
    }

    /// Adds an entry with an amount for each level. A level past the end takes the last.
    pub fn and_by_level(
        mut self,
        group: G,
        amounts: impl IntoIterator<Item: Into<Amount>>,
    ) -> Self {
        let (entry, start) = (self.next_entry(), self.rows.len());
        let row = |amount| AmountRow { amount, ..AmountRow::PLACEHOLDER };
        let pushed =
            amounts.into_iter().try_for_each(|each| self.push_row(entry, row(each.into())));
        let outcome = pushed.and_then(|()| self.finish_entry(start, group));
        self.with_outcome(outcome)
    }

    /// Gives the last entry a type. In a group, only the best bonus and the worst penalty of each
    /// type count.
    pub fn with_type(self, bonus_type: impl Display) -> Self {
        let entry = self.last_entry();
        self.with_label(Role::Type(entry), bonus_type)
    }

    /// Makes the last entry count only where a formula passes this tag, and its other ones.
    pub fn with_tag(self, tag: impl Display) -> Self {
        let entry = self.last_entry();
        self.with_label(Role::Tag(entry), tag)
    }

    /// Makes the modifier count only where a formula passes this target, or another of its own.
    pub fn with_target(self, target: impl Display) -> Self {
        self.with_label(Role::Target, target)
    }

    /// Gives the modifier a name, such as `poison`.
    pub fn with_name(self, name: impl Display) -> Self {
        self.with_label(Role::Name, name)
    }

    /// Records where the modifier comes from, for
    /// [`remove_source`](crate::Modifiers::remove_source).
    pub fn with_source(self, source: impl Display) -> Self {
        self.with_label(Role::Source, source)
    }

    /// Starts the modifier at this level, not at 1. At level 0 it does nothing.
    pub fn with_level(mut self, level: u32) -> Self {
        self.options.level = level;
        self
    }

    /// Makes the modifier expire after this many ticks.
    pub fn with_duration(mut self, ticks: u64) -> Self {
        self.options.duration = Some(ticks);
        self
    }

    /// Where the store has a modifier of this name that refreshes or stacks, adding this one only
    /// restarts that one's duration.
    pub fn refreshing(self) -> Self {
        self.stacking(1)
    }

    /// Works like [`refreshing`](Self::refreshing), and that one also gains a stack, up to its
    /// `limit`.
    pub fn stacking(mut self, limit: u16) -> Self {
        self.options.reapply = Reapply::Refresh(limit);
        self
    }

    /// Makes the modifier replace any of the same name when it is added.
    pub fn replacing(mut self) -> Self {
        self.options.reapply = Reapply::Replace;
        self
    }

    /// Returns the modifier's name.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.label(Role::Name).map(Name::as_str)
    }

    /// Returns the modifier's source.
    #[must_use]
    pub fn source(&self) -> Option<&str> {
        self.label(Role::Source).map(Name::as_str)
    }

    /// Returns the level that the modifier starts at.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.options.level
    }

    /// Returns the ticks that the modifier lasts in all, if it has a duration.
    #[must_use]
    pub fn duration(&self) -> Option<u64> {
        self.options.duration
    }

    /// Returns the modifier's limit on stacks, which is 1 if it does not stack.
    #[must_use]
    pub fn max_stacks(&self) -> u16 {
        self.options.max_stacks()
    }

    /// Returns the modifier's targets. With none, it reaches everything.
    pub fn targets(&self) -> impl Iterator<Item = &str> + Clone {
        names(&self.labels, Role::Target).map(Name::as_str)
    }

    /// Returns the modifier's entries at its level.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_, G>> + Clone {
        let rows = self.rows.iter().filter(|row| row.is_at(self.options.level));
        rows.filter_map(|row| Entry::of(row, &self.labels))
    }

    /// Checks that a store with room would take the modifier.
    ///
    /// # Errors
    ///
    /// Names the first mistake, such as an amount that is not finite.
    #[inline]
    pub fn check(&self) -> Result<(), ModifierError> {
        if let Some(error) = &self.error {
            return Err(*error);
        }
        Err(ModifierError(match self.options {
            Options { duration: Some(0), .. } => ErrorKind::NoTicks,
            Options { reapply: Reapply::Refresh(0), .. } => ErrorKind::NoStacks,
            Options { reapply: Reapply::Refresh(_) | Reapply::Replace, .. }
                if self.label(Role::Name).is_none() =>
            {
                ErrorKind::Unnamed
            }
            _ => return Ok(()),
        }))
    }

    pub(super) fn label(&self, role: Role) -> Option<&Name> {
        names(&self.labels, role).next()
    }

    fn last_entry(&self) -> u16 {
        self.rows.last().map_or(0, |row| row.entry)
    }

    pub(super) fn next_entry(&self) -> u16 {
        self.rows.last().map_or(0, |row| row.entry.saturating_add(1))
    }

    fn with_outcome(mut self, outcome: Result<(), ModifierError>) -> Self {
        self.error = self.error.or(outcome.err());
        self
    }

    fn with_label(mut self, role: Role, name: impl Display) -> Self {
        let outcome = checked_name(name).and_then(|name| self.push_label(role, name));
        self.with_outcome(outcome)
    }

    /// A second name, source or type replaces the first.
    pub(super) fn push_label(&mut self, role: Role, name: Name) -> Result<(), ModifierError> {
        let has_many = matches!(role, Role::Tag(_) | Role::Target);
        self.labels.retain(|label| label.role != role || has_many && label.name != name);
        // All labels have one order, so that equal modifiers are equal after a save.
        let at = self.labels.partition_point(|label| label.role <= role);
        let fits = self.labels.insert(at, Label { role, name, ..Label::PLACEHOLDER });
        if fits { Ok(()) } else { Err(ModifierError(ErrorKind::TooLarge)) }
    }

    pub(super) fn push_row(&mut self, entry: u16, row: AmountRow) -> Result<(), ModifierError> {
        let fits = self.rows.len() < u16::MAX.into() && self.rows.push(AmountRow { entry, ..row });
        if fits { Ok(()) } else { Err(ModifierError(ErrorKind::TooLarge)) }
    }

    /// Gives the rows from `start` on their group and their levels.
    fn finish_entry(&mut self, start: usize, group: G) -> Result<(), ModifierError> {
        let Some(spec) = G::SPECS.get(group.slot()) else { return Ok(()) };
        let rows = self.rows.get_mut(start..).unwrap_or_default();
        let last =
            rows.last_mut().ok_or(ModifierError(ErrorKind::NoAmounts(Spec::full_name(spec))))?;
        last.is_last_level = true;
        for (row, level) in rows.iter_mut().zip(1..=u16::MAX) {
            (row.slot, row.level) = (group.slot() as u32, level);
            (row.amount, row.size) = spec.accept(row.amount)?;
        }
        Ok(())
    }
}

impl<G> PartialEq for Modifier<G> {
    fn eq(&self, other: &Self) -> bool {
        (self.options, self.error, &*self.rows, &*self.labels)
            == (other.options, other.error, &*other.rows, &*other.labels)
    }
}

impl<G: Group> fmt::Debug for Modifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Modifier")
            .field("name", &self.name())
            .field("source", &self.source())
            .field("level", &self.options.level)
            .field("entries", &fmt::from_fn(|f| f.debug_list().entries(self.entries()).finish()))
            .finish_non_exhaustive()
    }
}
