//! The inverse queries on a progression.

use core::ops::{Bound, RangeBounds};

use crate::decimal::Decimal;
use crate::math::number::NoNumber;
use crate::number::Number;
use crate::value::Value;

/// The direction that the compiler has proved the results to take as the input grows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trend {
    NeverFalls,
    NeverRises,
    Unknown,
}

/// A progression over its domain, with its further parameters fixed. Every input fits its type.
pub struct Curve<F> {
    pub lo: i128,
    pub hi: i128,
    pub trend: Trend,
    /// Whether it has a [`Carry`], and so is cheap to go up and costly to go down.
    pub is_carried: bool,
    pub at: F,
}

/// The totals of a loop after some of its turns, from which the next call can go on. Each turn is
/// done as it would be from the start, so the bits are the same.
#[derive(Clone, Copy)]
pub struct Carry<T> {
    /// A bisection goes back, but never behind the last input from which it went on.
    settled: Option<(u64, T)>,
    latest: Option<(u64, T)>,
}

impl<T: Copy> Carry<T> {
    pub const EMPTY: Self = Self { settled: None, latest: None };

    /// Returns how many of `count` turns are done, and the totals after them.
    #[inline]
    pub fn resume(&mut self, count: u64, first: T) -> (u64, T) {
        let is_behind = |&(done, _): &(u64, T)| done <= count;
        self.settled = self.latest.filter(is_behind).or(self.settled.filter(is_behind));
        self.settled.unwrap_or((0, first))
    }

    #[inline]
    pub fn keep(&mut self, done: u64, totals: T) {
        self.latest = Some((done, totals));
    }
}

/// Returns the least input from `lo` to `hi` that passes, where all those above it pass too.
fn bisect(mut lo: i128, hi: i128, mut passes: impl FnMut(i128) -> bool) -> Option<i128> {
    let mut past = hi + 1;
    while lo < past {
        let middle = lo + (past - lo) / 2;
        if passes(middle) { past = middle } else { lo = middle + 1 }
    }
    (past <= hi).then_some(past)
}

impl<R: Copy + PartialOrd, F: FnMut(i128) -> R> Curve<F> {
    pub fn first_reaching(mut self, value: R) -> Option<i128> {
        let mut reaches = |input| (self.at)(input) >= value;
        match self.trend {
            Trend::NeverFalls => bisect(self.lo, self.hi, reaches),
            Trend::NeverRises => reaches(self.lo).then_some(self.lo),
            Trend::Unknown => (self.lo..=self.hi).find(|&input| reaches(input)),
        }
    }

    pub fn last_within(mut self, value: R) -> Option<i128> {
        let mut is_within = |input| (self.at)(input) <= value;
        match self.trend {
            Trend::NeverFalls => {
                bisect(-self.hi, -self.lo, |negated| is_within(-negated)).map(|negated| -negated)
            }
            Trend::NeverRises => is_within(self.hi).then_some(self.hi),
            Trend::Unknown if self.is_carried => (self.lo..=self.hi)
                .fold(None, |last, input| is_within(input).then_some(input).or(last)),
            Trend::Unknown => (self.lo..=self.hi).rfind(|&input| is_within(input)),
        }
    }

    pub fn next_change(mut self, input: i128) -> Option<i128> {
        let (start, now) = ((input + 1).max(self.lo), (self.at)(input));
        let is_nan = |result: R| result.partial_cmp(&result).is_none();
        let mut differs = |input| {
            let result = (self.at)(input);
            result != now && !(is_nan(result) && is_nan(now))
        };
        match self.trend {
            Trend::Unknown => (start..=self.hi).find(|&input| differs(input)),
            _ => bisect(start, self.hi, differs),
        }
    }

    /// Sums the results over `inputs`. An input outside the domain counts as the nearer end, as in
    /// a call. An open end is the domain's.
    pub fn total<X: Copy + Into<i128>, Marker>(mut self, inputs: impl RangeBounds<X>) -> R::Total
    where
        R: Summed<Marker>,
    {
        let end = |bound: Bound<&X>, inward, open| match bound {
            Bound::Included(&end) => end.into(),
            Bound::Excluded(&end) => end.into() + inward,
            Bound::Unbounded => open,
        };
        let first = end(inputs.start_bound(), 1, self.lo);
        let last = end(inputs.end_bound(), -1, self.hi);
        let below = (self.lo, last.min(self.lo - 1) - first + 1);
        let above = (self.hi, last - first.max(self.hi + 1) + 1);
        let inside = (first.max(self.lo)..=last.min(self.hi)).map(|input| (input, 1));
        let runs = [below].into_iter().chain(inside).chain([above]).filter(|(_, count)| *count > 0);
        R::sum(runs.map(|(input, count)| ((self.at)(input), count)))
    }
}

/// A result that can be totalled, from terms that each count some number of times.
///
/// `Marker` keeps the impl for every [`Number`] from overlapping with the others.
pub trait Summed<Marker = NoNumber>: Sized {
    type Total;

    fn sum(terms: impl Iterator<Item = (Self, i128)>) -> Self::Total;
}

macro_rules! summed {
    ($($($ty:ty)+ => $total:ty, |$terms:ident| $sum:expr;)*) => {$($(
        impl Summed for $ty {
            type Total = $total;

            fn sum($terms: impl Iterator<Item = (Self, i128)>) -> $total {
                $sum
            }
        }
    )+)*};
}

summed! {
    i8 i16 i32 i64 u8 u16 u32 u64 bool => i128, |terms| terms
        .fold(0, |total: i128, (term, count)| total.saturating_add(count.saturating_mul(term.into())));
    f32 f64 => f64, |terms| terms.fold(0.0, |total, (term, count)| total + Value::from(term).to_f64() * count as f64);
    Decimal => Decimal, |terms| Decimal::saturating(Summed::sum(terms.map(|(term, count)| (term.millionths(), count))));
}

impl<T: Number> Summed<()> for T {
    type Total = T;

    fn sum(terms: impl Iterator<Item = (T, i128)>) -> T {
        terms.fold(T::default(), |total, (term, count)| {
            total.plus(term.times(T::from_f64(count as f64)))
        })
    }
}
