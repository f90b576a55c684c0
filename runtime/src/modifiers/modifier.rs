use core::fmt::{self, Display};
use core::marker::PhantomData;

use super::amount::Amount;
use super::condition::Condition;
use super::doubt::{Doubt, doubts};
use super::draft::{Draft, Outcome, Part};
use super::entry::{Entry, conditions, pulses};
use super::error::ModifierError;
use super::group::Group;
use super::header::Reapply;
use super::readable::Subject;
use super::records::{Role, Text, Timer};
use super::scaling::Scale;
use super::wording::Wording;
use crate::key::Key;

/// An item, a buff or an upgrade: one or more *entries*, each of which adds an amount to a group.
///
/// A mistake in building one is reported when it is added, or by [`check`](Self::check). Names are
/// anything that can be displayed. It prints as a player would read it.
///
/// It holds 16 amounts and 8 names of 36 bytes without allocating. More need the `alloc` feature.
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
pub struct Modifier<G>(pub(super) Draft, PhantomData<G>);

impl<G: Group> Modifier<G> {
    pub(super) const fn of(draft: Draft) -> Self {
        Self(draft, PhantomData)
    }

    fn changed(mut self, change: impl FnOnce(&mut Draft) -> Outcome) -> Self {
        self.0.attempt(change);
        self
    }

    /// Creates a modifier with no entries, such as a poison that only [pulses](Self::with_period).
    pub const fn empty() -> Self {
        Self::of(Draft::new(G::SCHEMA))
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
    pub fn and_by_level(self, group: G, amounts: impl IntoIterator<Item: Into<Amount>>) -> Self {
        self.changed(|draft| {
            draft.push_entry(group.slot() as u32, &mut amounts.into_iter().map(Into::into))
        })
    }

    /// Gives the last entry a type. In a group, only the best bonus and the worst penalty of each
    /// type count, unless the sheet says that the type adds up.
    pub fn with_type(self, bonus_type: impl Display) -> Self {
        self.with_label(Role::Type, bonus_type)
    }

    /// Makes the last entry count only where a formula passes this tag, and its other ones.
    pub fn with_tag(self, tag: impl Display) -> Self {
        self.with_label(Role::Tag, tag)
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

    /// Gives the modifier the words that a player knows it by. Explanations show them.
    pub fn with_title(self, title: impl Display) -> Self {
        self.with_label(Role::Title, title)
    }

    fn with_label(self, role: Role, label: impl Display) -> Self {
        self.changed(|draft| draft.put_label(role, Text::new(label)?.as_bytes()))
    }

    /// Makes the last entry count once for each full `each` of a readable value.
    pub fn per(self, subject: impl Subject<G>, each: impl Into<Amount>) -> Self {
        self.scaled("per", subject, Some(each.into()))
    }

    /// Multiplies the last entry by a readable value. The amount may then be a fraction in any group.
    pub fn times(self, subject: impl Subject<G>) -> Self {
        self.scaled("times", subject, None)
    }

    fn scaled(self, what: &'static str, subject: impl Subject<G>, each: Option<Amount>) -> Self {
        self.changed(|draft| draft.start_scaling(what, subject.position(), each))
    }

    /// Limits how many times the last entry counts, after [`per`](Self::per) or [`times`](Self::times).
    pub fn up_to(self, limit: impl Into<Amount>) -> Self {
        let up_to = Some(limit.into());
        self.changed(|draft| draft.change_scaling("up_to", |scale| Scale { up_to, ..scale }))
    }

    /// Raises the last entry, which is a factor, to the number of steps that [`per`](Self::per) counts.
    pub fn compounding(self) -> Self {
        self.changed(|draft| {
            draft.change_scaling("compounding", |scale| Scale { compounds: true, ..scale })
        })
    }

    /// Makes the modifier count only while a readable bool is true.
    pub fn when(self, subject: impl Subject<G>) -> Self {
        self.when_any([Condition::holds(subject)])
    }

    /// Makes the modifier count only while a readable bool is false.
    pub fn unless(self, subject: impl Subject<G>) -> Self {
        self.when_any([Condition::fails(subject)])
    }

    /// Makes the modifier count only while a readable number is `bound` or more.
    pub fn when_at_least(self, subject: impl Subject<G>, bound: impl Into<Amount>) -> Self {
        self.when_any([Condition::at_least(subject, bound)])
    }

    /// Makes the modifier count only while a readable number is `bound` or less.
    pub fn when_at_most(self, subject: impl Subject<G>, bound: impl Into<Amount>) -> Self {
        self.when_any([Condition::at_most(subject, bound)])
    }

    /// Makes the modifier count only while a readable enum is this variant.
    pub fn when_is(self, subject: impl Subject<G>, variant: impl Key) -> Self {
        self.when_any([Condition::is(subject, variant)])
    }

    /// Makes the modifier count only while at least one of these holds.
    pub fn when_any(self, conditions: impl IntoIterator<Item = Condition<G>>) -> Self {
        self.conditional(Part::Whole, conditions)
    }

    /// Makes the last entry count only while this holds.
    pub fn entry_when(self, condition: Condition<G>) -> Self {
        self.entry_when_any([condition])
    }

    /// Makes the last entry count only while at least one of these holds.
    pub fn entry_when_any(self, conditions: impl IntoIterator<Item = Condition<G>>) -> Self {
        self.conditional(Part::LastEntry, conditions)
    }

    fn conditional(self, part: Part, conditions: impl IntoIterator<Item = Condition<G>>) -> Self {
        self.changed(|draft| {
            draft.push_condition(part, &mut conditions.into_iter().map(|each| each.0))
        })
    }

    /// Starts the modifier at this level, not at 1. At level 0 it does nothing.
    pub fn with_level(mut self, level: u32) -> Self {
        self.0.options.level = level;
        self
    }

    /// Makes the modifier expire after this many ticks.
    pub fn with_duration(self, ticks: u64) -> Self {
        self.changed(|draft| draft.set_ticks(Timer::Duration, Some(ticks)))
    }

    /// Makes the modifier pulse each time that this many ticks have passed since it was added.
    /// [`advance`](crate::Modifiers::advance) reports the pulses.
    pub fn with_period(self, ticks: u64) -> Self {
        self.changed(|draft| draft.set_ticks(Timer::Period, Some(ticks)))
    }

    /// Gives each pulse a named amount, such as a poison's damage.
    pub fn with_pulse(self, name: impl Display, amount: impl Into<Amount>) -> Self {
        self.with_pulse_by_level(name, [amount])
    }

    /// Gives each pulse a named amount for each level. A level past the end takes the last.
    pub fn with_pulse_by_level(
        self,
        name: impl Display,
        amounts: impl IntoIterator<Item: Into<Amount>>,
    ) -> Self {
        self.changed(|draft| {
            draft.push_pulse(&Text::new(name)?, &mut amounts.into_iter().map(Into::into))
        })
    }

    /// Where the store has a modifier of this name that refreshes or stacks, adding this one only
    /// restarts that one's duration.
    pub fn refreshing(self) -> Self {
        self.stacking(1)
    }

    /// Works like [`refreshing`](Self::refreshing), and that one also gains a stack, up to its
    /// `limit`.
    pub fn stacking(self, limit: u16) -> Self {
        self.changed(|draft| draft.set_reapply(Reapply::Refresh, limit, None))
    }

    /// Makes the modifier replace any of the same name when it is added.
    pub fn replacing(self) -> Self {
        self.changed(|draft| draft.set_reapply(Reapply::Replace, 1, None))
    }

    /// Where the store has a modifier of this name that keeps the best, adding this one only gives
    /// that one the higher of their levels and the longer of their times left.
    pub fn keeping_best(self) -> Self {
        self.changed(|draft| draft.set_reapply(Reapply::Best, 1, None))
    }

    /// Where the store has a modifier of this name that extends, adding this one only adds its
    /// duration to that one's time left, up to that one's `limit`.
    pub fn extending(self, limit: u64) -> Self {
        self.changed(|draft| draft.set_reapply(Reapply::Extend, 1, Some(limit)))
    }

    /// Returns the modifier's name.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.0.definition().head().text(Role::Name)
    }

    /// Returns the modifier's source.
    #[must_use]
    pub fn source(&self) -> Option<&str> {
        self.0.definition().head().text(Role::Source)
    }

    /// Returns the modifier's title.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.0.definition().head().text(Role::Title)
    }

    /// Returns the level that the modifier starts at.
    #[must_use]
    pub fn level(&self) -> u32 {
        self.0.options.level
    }

    /// Returns the ticks that the modifier lasts in all, if it has a duration.
    #[must_use]
    pub fn duration(&self) -> Option<u64> {
        self.0.definition().head().ticks(Timer::Duration)
    }

    /// Returns the ticks between the modifier's pulses, if it has any.
    #[must_use]
    pub fn period(&self) -> Option<u64> {
        self.0.definition().head().ticks(Timer::Period)
    }

    /// Returns the modifier's limit on stacks, which is 1 if it does not stack.
    #[must_use]
    pub fn max_stacks(&self) -> u16 {
        self.0.options.max_stacks
    }

    /// Returns the modifier's targets. With none, it reaches everything.
    pub fn targets(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.definition().head().texts(Role::Target)
    }

    /// Returns the conditions of the whole modifier. Each is one or more alternatives.
    pub fn conditions(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = Condition<G>> + Clone> + Clone {
        conditions(self.0.definition().head())
    }

    /// Returns the modifier's entries at its level.
    pub fn entries(&self) -> impl Iterator<Item = Entry<'_, G>> + Clone {
        let entries = self.0.definition().entries();
        entries.filter_map(|entry| {
            Entry::of(entry.slot, entry.levels.at(self.level())?, entry.attributes)
        })
    }

    /// Returns the name and the amount of what each pulse carries at the modifier's level.
    pub fn pulse_amounts(&self) -> impl Iterator<Item = (&str, Amount)> + Clone {
        pulses(self.0.definition(), self.level())
    }

    /// Checks that a store with room would take the modifier.
    ///
    /// # Errors
    ///
    /// Names the first mistake, such as an amount that is not finite.
    #[inline]
    pub fn check(&self) -> Result<(), ModifierError> {
        self.0.check().map(drop)
    }

    /// Returns what is allowed but probably not meant, such as a bare `15.0` on a percent step.
    pub fn doubts(&self) -> impl Iterator<Item = Doubt<'_>> + Clone {
        doubts(G::SCHEMA, self.0.definition(), self.0.options)
    }
}

impl<G> PartialEq for Modifier<G> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// Prints text such as `+2 damage per 10 strength`. With `{:#}`, each entry has a line.
impl<G: Group> Display for Modifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Wording(G::SCHEMA).modifier(self.0.definition(), self.level(), f)
    }
}

impl<G: Group> fmt::Debug for Modifier<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Modifier")
            .field("name", &self.name())
            .field("source", &self.source())
            .field("level", &self.level())
            .field("entries", &fmt::from_fn(|f| f.debug_list().entries(self.entries()).finish()))
            .finish_non_exhaustive()
    }
}
