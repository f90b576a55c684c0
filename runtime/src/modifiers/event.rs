//! The passing of time in a store: pulses and expiries.

use core::fmt;

use super::group::Group;
use super::handle::Handle;
use super::header::{Flag, Header};
use super::held::Held;
use super::records::Timer;
use super::store::Modifiers;
use crate::decimal::Decimal;
use crate::value::{Repr, Value};

/// What happened to one modifier in a call of [`advance`](Modifiers::advance).
///
/// ```
/// # use statblock::prelude::*;
/// # stat! {
/// #     struct Hero { health: i64 = 100, modifiers: Modifiers<HeroGroup, 4> }
/// #     impl Hero { group armor: i32 = sum; }
/// # }
/// let mut hero = Hero::default();
/// hero.modifiers.add(Modifier::empty().with_period(15).with_duration(90).with_pulse("damage", 4))?;
/// hero.modifiers.advance(1_000, |event| {
///     assert_eq!((event.pulses(), event.expired()), (6, true));
///     hero.health -= event.total("damage").to_i64();
/// });
/// assert_eq!(hero.health, 76);
/// # Ok::<(), statblock::ModifierError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Event<'a, G> {
    held: Held<'a, G>,
    pulses: u64,
}

impl<'a, G: Group> Event<'a, G> {
    /// Returns the modifier's handle, which is stale after this call if it expired.
    #[must_use]
    pub fn handle(&self) -> Handle<G> {
        self.held.handle()
    }

    /// Returns the modifier, as it is after the time has passed.
    #[must_use]
    pub fn modifier(&self) -> Held<'a, G> {
        self.held
    }

    /// Returns how many times the modifier pulsed.
    #[must_use]
    pub fn pulses(&self) -> u64 {
        self.pulses
    }

    /// Returns whether the modifier's time ran out.
    #[must_use]
    pub fn expired(&self) -> bool {
        self.held.remaining() == Some(0)
    }

    /// Returns the amount of this name that one pulse carries, at the modifier's level and times its
    /// stacks. It is 0 if there is none.
    #[must_use]
    pub fn amount(&self, name: &str) -> Value {
        self.carried(name, 1)
    }

    /// Returns the [`amount`](Self::amount) of all these pulses together.
    #[must_use]
    pub fn total(&self, name: &str) -> Value {
        self.carried(name, self.pulses)
    }

    fn carried(&self, name: &str, pulses: u64) -> Value {
        let times = i128::from(pulses) * i128::from(self.held.stacks());
        let found = self.held.pulse_amounts().find(|(own, _)| *own == name && times > 0);
        let Some(amount) = found.map(|(_, amount)| amount.value()) else { return 0.into() };
        match amount.0 {
            Repr::Whole(whole) => whole.saturating_mul(times).into(),
            Repr::Decimal(exact) => {
                let millionths = i128::from(exact.millionths()).saturating_mul(times);
                let fitted = millionths.try_into().map(Decimal::from_millionths);
                fitted.map_or((millionths as f64 / 1e6).into(), Value::from)
            }
            Repr::Scientific(large) => {
                Value::from(times).to_scientific().map_or(amount, |times| large.times(times))
            }
            _ => (amount.to_f64() * times as f64).into(),
        }
    }
}

impl<G: Group> fmt::Debug for Event<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event")
            .field("handle", &self.handle())
            .field("pulses", &self.pulses)
            .field("expired", &self.expired())
            .finish_non_exhaustive()
    }
}

impl Header {
    /// One that is off, or at level 0, passes its pulses by.
    fn can_pulse(&self) -> bool {
        self.is(Flag::Enabled) && self.level > 0
    }
}

impl<G: Group, const N: usize> Modifiers<G, N> {
    /// Lets time pass, and returns how many modifiers expired.
    pub fn tick(&mut self, ticks: u64) -> usize {
        self.advance(ticks, |_| {})
    }

    /// Works like [`tick`](Self::tick), and reports each modifier that pulsed or expired, once, oldest
    /// first. It takes no longer for a year of ticks than for one.
    pub fn advance(&mut self, ticks: u64, report: impl FnMut(Event<'_, G>)) -> usize {
        let any_expired = self.pass_time(ticks, report);
        if any_expired { self.retain(|held| held.remaining() != Some(0)) } else { 0 }
    }

    /// Returns whether any modifier has run out. Those are still held, with no time left.
    pub(super) fn pass_time(&mut self, ticks: u64, mut report: impl FnMut(Event<'_, G>)) -> bool {
        let mut any_expired = false;
        for owner in 0..self.len() {
            let Some(header) = self.index.owners.headers.get_mut(owner) else { break };
            let lived = header.time_left().map_or(ticks, |left| left.min(ticks));
            header.remaining = header.remaining.saturating_sub(ticks);
            let (has_expired, can_pulse) = (header.time_left() == Some(0), header.can_pulse());
            let passed = if header.is(Flag::Pulses) { self.pass_pulses(owner, lived) } else { 0 };
            let pulses = if can_pulse { passed } else { 0 };
            if has_expired || pulses > 0 {
                self.held(owner).into_iter().for_each(|held| report(Event { held, pulses }));
            }
            any_expired |= has_expired;
        }
        any_expired
    }

    /// Moves a modifier's phase on, and returns how many times its period came round.
    fn pass_pulses(&mut self, owner: usize, ticks: u64) -> u64 {
        let owners = self.index.owners.as_ref();
        let Some(phase) = owners.phase(owner) else { return 0 };
        let period =
            || owners.get(owner)?.1.head().ticks(Timer::Period).and_then(core::num::NonZero::new);
        let (pulses, phase) =
            match ticks.checked_sub(phase).and_then(|after| Some((after, period()?))) {
                Some((after, period)) => (after / period + 1, period.get() - after % period),
                None => (0, phase.saturating_sub(ticks)),
            };
        self.index.owners.set_phase(owner, phase);
        pulses
    }

    /// Returns the ticks until a modifier expires. No total changes by itself before then.
    #[must_use]
    pub fn next_expiry(&self) -> Option<u64> {
        self.index.owners.headers.iter().filter_map(Header::time_left).min()
    }

    /// Returns the ticks until a modifier pulses or expires.
    #[must_use]
    pub fn next_event(&self) -> Option<u64> {
        let owners = self.index.owners.as_ref();
        let pulsing = owners.headers.iter().enumerate().filter(|(_, header)| header.can_pulse());
        pulsing.filter_map(|(owner, _)| owners.phase(owner)).chain(self.next_expiry()).min()
    }
}
