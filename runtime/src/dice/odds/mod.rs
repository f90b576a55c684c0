//! The chance of each result of a rule that rolls.

mod chances;
mod dice;
pub mod explore;
mod search;

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;

use crate::value::Value;
use chances::{Sum, order};
use explore::{EveryRoll, Found};

/// The chance of each result of some rolls. It is worked out and never sampled, and each figure is within a
/// relative 1e-12.
///
/// A free rule has `attack::odds(…)`, and [`Dice`](crate::Dice) has `odds()`. For a stat, or for several
/// rules together, there is [`Odds::of`].
///
/// ```
/// use statblock::Roller;
///
/// statblock::stat! { fn check(rng: &mut impl Roller, bonus: i32) -> i32 = 2d20kh1 + bonus; }
///
/// let odds = check::odds(3)?;
/// assert_eq!((odds.min(), odds.max()), (4, 23));
/// assert!((odds.at_least(14) - 0.75).abs() < 1e-12);
/// # Ok::<(), statblock::OddsError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Odds<T> {
    ends: [T; 2],
    /// Each possible result, in ascending order.
    outcomes: Vec<(T, f64)>,
}

/// The error for odds that are past the limit of work.
///
/// ```
/// assert!("1000d10000".parse::<statblock::Dice>().unwrap().odds().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OddsError;

impl<T: Copy + PartialOrd + 'static> Odds<T> {
    /// Works out the odds of whatever `rolls` returns, by running it for each way that its rolls can go.
    /// Its result must depend on nothing but the roller.
    ///
    /// ```
    /// use statblock::{Dice, Odds};
    ///
    /// let die: Dice = "d6".parse().unwrap();
    /// let doubles = Odds::of(|rng| die.roll(rng) == die.roll(rng))?;
    /// assert!((doubles.chance(true) - 1.0 / 6.0).abs() < 1e-12);
    /// # Ok::<(), statblock::OddsError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if that is past the limit of work.
    pub fn of(mut rolls: impl FnMut(&mut EveryRoll) -> T) -> Result<Self, OddsError> {
        Self::new(EveryRoll::new().explore(&mut rolls))
    }

    /// The same, and quicker, for a `call` that only returns what one rule does.
    #[doc(hidden)]
    pub fn __of_rule(call: impl FnOnce(&mut EveryRoll) -> T) -> Result<Self, OddsError> {
        Self::new(EveryRoll::new().explore_rule(call))
    }

    fn new(outcomes: Found<T>) -> Result<Self, OddsError> {
        let outcomes = outcomes.ok_or(OddsError)?;
        let ends = outcomes.first().zip(outcomes.last()).ok_or(OddsError)?;
        Ok(Self { ends: [ends.0.0, ends.1.0], outcomes })
    }

    /// Returns the least result that is possible.
    #[must_use]
    pub fn min(&self) -> T {
        self.ends[0]
    }

    /// Returns the greatest result that is possible.
    #[must_use]
    pub fn max(&self) -> T {
        self.ends[1]
    }

    /// Returns each possible result with its chance, from the least up. NaN comes last.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (T, f64)> + ExactSizeIterator + Clone {
        self.outcomes.iter().copied()
    }

    fn chance_where(&self, value: T, holds: fn(Ordering) -> bool) -> f64 {
        let is_nan = |value: T| value.partial_cmp(&value).is_none();
        let counts = |&(own, _): &(T, f64)| match own.partial_cmp(&value) {
            Some(order) => holds(order),
            None => is_nan(own) && is_nan(value) && order(&own, &value).is_eq(),
        };
        Sum::of(self.iter().filter(counts).map(|(_, chance)| chance)).min(1.0)
    }

    /// Returns the chance of exactly this result, from 0 to 1.
    #[must_use]
    pub fn chance(&self, value: T) -> f64 {
        self.chance_where(value, Ordering::is_eq)
    }

    /// Returns the chance of this result or a greater one.
    #[must_use]
    pub fn at_least(&self, value: T) -> f64 {
        self.chance_where(value, Ordering::is_ge)
    }

    /// Returns the chance of this result or a lesser one.
    #[must_use]
    pub fn at_most(&self, value: T) -> f64 {
        self.chance_where(value, Ordering::is_le)
    }

    /// Returns the mean of a number that each result stands for, such as the price of some loot.
    pub fn mean_of(&self, mut number: impl FnMut(T) -> f64) -> f64 {
        let (mut mean, mut size) = (Sum::default(), 0.0);
        for (value, chance) in self.iter() {
            let share = number(value) * chance;
            mean.add(share);
            size += share.abs();
        }
        // What is left where results cancel is only the rounding of their chances.
        if mean.total().abs() < size * 1e-14 { 0.0 } else { mean.total() }
    }
}

impl<T: Copy + PartialOrd + Into<Value> + 'static> Odds<T> {
    /// Returns the mean result. A bool is 0 or 1.
    #[must_use]
    pub fn mean(&self) -> f64 {
        self.mean_of(|value| value.into().to_f64())
    }

    /// Returns the standard deviation.
    #[must_use]
    pub fn deviation(&self) -> f64 {
        // Measured from the likeliest result, a small spread is not lost beside a large mean.
        let likeliest =
            self.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(self.min(), |each| each.0);
        let distance = |value: T| {
            let [value, from] = [value, likeliest].map(Into::<Value>::into);
            match value.exact_millionths().zip(from.exact_millionths()) {
                Some((value, from)) => value.saturating_sub(from) as f64 / 1e6,
                None => value.to_f64() - from.to_f64(),
            }
        };
        let mean = self.mean_of(distance);
        libm::sqrt(self.mean_of(|value| (distance(value) - mean) * (distance(value) - mean)))
    }
}

impl fmt::Display for OddsError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("these rolls can go too many ways for their odds to be worked out")
    }
}

impl core::error::Error for OddsError {}
