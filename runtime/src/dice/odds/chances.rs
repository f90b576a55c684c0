//! Arithmetic on chances that keeps their relative error small, and the budget that it is done within.

use alloc::vec::Vec;
use core::any::Any;
use core::cmp::Ordering;

/// A step is about one visit to one roll, which takes a few nanoseconds.
const MOST_STEPS: u64 = 60_000_000;
/// Multiplying and adding is quicker than that.
const PRODUCTS_IN_A_STEP: u64 = 8;
/// Charging for each number that is kept bounds the memory too.
const STEPS_FOR_A_NUMBER: u64 = 24;
/// What is possible keeps at least this chance, so that it stays among the results.
const LEAST: f64 = 1e-300;

/// The steps that are left, or `None` once more were wanted.
pub struct Budget(Option<u64>);

impl Budget {
    pub const FULL: Self = Self(Some(MOST_STEPS));

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Option<()> {
        self.0 = self.0.and_then(|left| left.checked_sub(steps));
        self.0.map(drop)
    }

    pub fn spend_on_products(&mut self, factors: &[u64]) -> Option<()> {
        self.spend(factors.iter().copied().fold(1, u64::saturating_mul) / PRODUCTS_IN_A_STEP)
    }

    /// Returns this many chances of 0.
    pub fn zeros(&mut self, count: u64) -> Option<Vec<f64>> {
        self.spend(count.saturating_mul(STEPS_FOR_A_NUMBER))?;
        Some(alloc::vec![0.0; count as usize])
    }
}

/// Returns the chance of two things together, the second of which is possible.
#[inline(always)]
pub fn both(first: f64, second: f64) -> f64 {
    let product = first * second;
    if first > 0.0 && product < LEAST { LEAST } else { product }
}

/// A sum that also keeps what rounding has lost, by Neumaier's method.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    rounded: f64,
    lost: f64,
}

impl Sum {
    pub fn of(terms: impl IntoIterator<Item = f64>) -> f64 {
        let mut sum = Self::default();
        terms.into_iter().for_each(|term| sum.add(term));
        sum.total()
    }

    #[inline]
    pub fn add(&mut self, term: f64) {
        let (old, new) = (self.rounded, self.rounded + term);
        self.lost += if old.abs() >= term.abs() { old - new + term } else { term - new + old };
        self.rounded = new;
    }

    #[inline]
    pub fn total(self) -> f64 {
        if self.rounded.is_finite() { self.rounded + self.lost } else { self.rounded }
    }
}

/// Orders any results. NaN comes last, and -0.0 is not 0.0, since a rule that calls another can tell them apart.
#[inline]
pub fn order<T: PartialOrd + 'static>(a: &T, b: &T) -> Ordering {
    let is_nan = |value: &T| value.partial_cmp(value).is_none();
    let is_positive = |value: &dyn Any| {
        let single = || Some(value.downcast_ref::<f32>()?.is_sign_positive());
        value.downcast_ref::<f64>().map(|float| float.is_sign_positive()).or_else(single)
    };
    match a.partial_cmp(b) {
        Some(order) => order.then_with(|| is_positive(a).cmp(&is_positive(b))),
        None => is_nan(a).cmp(&is_nan(b)),
    }
}

/// Sorts results, and leaves one of each with all its chance.
pub fn merge<T: Copy + PartialOrd + 'static>(outcomes: &mut Vec<(T, f64)>) {
    outcomes.sort_by(|a, b| order(&a.0, &b.0));
    let mut sum = None;
    outcomes.dedup_by(|later, first| {
        let is_same = order(&later.0, &first.0).is_eq();
        sum = is_same.then(|| {
            let mut sum = sum.unwrap_or(Sum { rounded: first.1, lost: 0.0 });
            sum.add(later.1);
            first.1 = sum.total();
            sum
        });
        is_same
    });
}

/// Returns the odds of the wrapping sum of two independent numbers. All three are in ascending order.
pub fn convolve(
    first: &[(i64, f64)],
    second: &[(i64, f64)],
    budget: &mut Budget,
) -> Option<Vec<(i64, f64)>> {
    const MOST_DENSE: u64 = 1 << 20;
    let products = first.len() as u64 * second.len() as u64;
    let pairs = second.iter().flat_map(|&(b, of_b)| {
        first.iter().map(move |&(a, of_a)| (a.wrapping_add(b), both(of_a, of_b)))
    });
    let ends = first
        .first()?
        .0
        .checked_add(second.first()?.0)
        .zip(first.last()?.0.checked_add(second.last()?.0));
    let Some((least, most)) =
        ends.filter(|(least, most)| most.abs_diff(*least) < MOST_DENSE.min(8 * products))
    else {
        budget.spend(products.saturating_mul(STEPS_FOR_A_NUMBER))?;
        let mut sums = pairs.collect();
        merge(&mut sums);
        return Some(sums);
    };
    budget.spend(most.abs_diff(least) + products / 2)?;
    let mut chances = alloc::vec![0.0; most.abs_diff(least) as usize + 1];
    pairs.for_each(|(sum, chance)| chances[sum.abs_diff(least) as usize] += chance);
    Some((least..=most).zip(chances).filter(|(_, chance)| *chance > 0.0).collect())
}
