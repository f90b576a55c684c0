//! Computes a group's total from the amounts that count.

use super::amount::Amount;
use super::contents::Run;
use super::product::{SmallProduct, nearest_quotient, product};
use super::query::{Counted, Query};
use super::rows::{Row, Slot, SlotFlag, TypeStatus};
use super::spec::{Fold, Spec, Unit, Weight, float_of_size};
use super::term::MILLION;
use crate::decimal::Decimal;
use crate::number::Number;
use crate::scientific::Scientific;
use crate::value::Value;

const MODEST: i128 = 1 << 58;

/// A group's total, in the form that a store caches.
#[derive(Clone, Copy, Default)]
pub struct Cached<T> {
    pub(super) bits: u64,
    pub(super) number: T,
}

/// A group's total, in the form that a rule reads.
#[derive(Clone, Copy, Default)]
pub struct Total<T> {
    /// The total as an integer, as millionths, or as the bits of an `f32` or an `f64`.
    pub bits: u64,
    /// The total of a group of the user's own number type.
    pub number: T,
    /// Whether any amount counted.
    pub is_set: bool,
}

impl<T: Number> Total<T> {
    pub(super) fn value(&self, unit: Unit) -> Value {
        match unit {
            Unit::Whole(0, _) => self.bits.into(),
            Unit::Whole(..) => (self.bits as i64).into(),
            Unit::Decimal => Decimal::from_millionths(self.bits as i64).into(),
            Unit::F32 => f32::from_bits(self.bits as u32).into(),
            Unit::F64 => f64::from_bits(self.bits).into(),
            Unit::Number => Value::from_number(self.number),
        }
    }
}

impl<T> Cached<T> {
    /// Counts a row's amount `more` times, where exact arithmetic gives what a fold would. Otherwise
    /// it marks the group as stale, and returns false.
    #[inline(always)]
    pub(super) fn move_by(
        &mut self,
        spec: &Spec,
        slot: &mut Slot,
        row: Row,
        amount: Amount,
        more: i32,
    ) -> bool {
        let is_plain = row.is_cached() && !row.is_typed() && !slot.is(SlotFlag::IsStale);
        let size = spec.size(amount).0;
        let total = match (spec.fold, spec.unit) {
            _ if !is_plain => None,
            (Fold::Product, Unit::Decimal) if !slot.is(SlotFlag::IsLossy) => {
                moved_product(self.bits as i64, size, more)
            }
            _ => unsaturated_sum(spec, self.bits)
                .map(|sum| sum + i128::from(size) * i128::from(more)),
        };
        let Some(total) = total else {
            slot.set(SlotFlag::IsStale, true);
            return false;
        };
        self.bits = saturated(spec, total);
        if !is_modest(spec, total) {
            slot.set(SlotFlag::IsLossy, true);
        }
        slot.set(SlotFlag::IsSet, slot.is(SlotFlag::IsSet) || more > 0);
        true
    }
}

/// Returns an exact product with one factor more or one fewer, if that needs no rounding either.
#[inline(always)]
fn moved_product(millionths: i64, factor: i64, more: i32) -> Option<i128> {
    let (top, bottom) = match more {
        1 => (millionths.checked_mul(factor)?, 1_000_000),
        -1 => (millionths.checked_mul(1_000_000)?, factor),
        _ => return None,
    };
    (top.checked_rem(bottom)? == 0).then_some(top.checked_div(bottom)?.into())
}

#[inline(always)]
fn limits(spec: &Spec) -> Option<(i128, i128)> {
    match spec.unit {
        Unit::Whole(min, max) => Some((min.into(), max.into())),
        Unit::Decimal => Some((i64::MIN.into(), i64::MAX.into())),
        _ => None,
    }
}

/// Returns whether an exact total has not saturated, and leaves room to add a few more in 64 bits.
#[inline(always)]
pub(super) fn is_modest(spec: &Spec, total: i128) -> bool {
    limits(spec).is_some_and(|(min, max)| min.max(-MODEST) <= total && total <= max.min(MODEST))
}

#[inline(always)]
pub(super) fn saturated(spec: &Spec, total: i128) -> u64 {
    limits(spec).map_or(0, |(min, max)| total.max(min).min(max) as u64)
}

/// Returns the cached total of an exact sum, unless it may have saturated.
#[inline(always)]
fn unsaturated_sum(spec: &Spec, bits: u64) -> Option<i128> {
    let (min, max) = limits(spec).filter(|_| matches!(spec.fold, Fold::Sum))?;
    let sum = if min == 0 { bits.into() } else { i128::from(bits as i64) };
    (min < sum && sum < max).then_some(sum)
}

/// Folds the rows that need no tag and read nothing, and notes whether there are others.
#[inline]
pub(super) fn cached_total<T: Number>(spec: &Spec, run: Run<'_>, slot: &mut Slot) -> Cached<T> {
    let [mut is_set, mut has_tags, mut reads_sheet, mut is_lossy] = [false; 4];
    for row in run.rows().filter(|&row| run.is_on(row)) {
        is_set |= row.is_cached();
        has_tags |= row.needs_tags;
        is_lossy |= row.is_typed() && row.is_cached();
        reads_sheet |= row.reads_sheet;
    }
    let Total { bits, number, .. } = match spec.fold {
        Fold::Product if spec.unit.is_exact() => {
            let (bits, is_exact) = cached_product(spec, run);
            is_lossy |= !is_exact;
            Total { bits, ..Total::default() }
        }
        _ => Query { spec, runs: [run], tags: &[], reader: None }.total(),
    };
    // A sum at the end of its type may have saturated.
    if let Fold::Sum = spec.fold {
        let sum = if is_set { unsaturated_sum(spec, bits) } else { Some(spec.start) };
        is_lossy |= !sum.is_some_and(|sum| is_modest(spec, sum));
    }
    slot.set(SlotFlag::IsLossy, is_lossy);
    slot.set(SlotFlag::IsSet, is_set);
    slot.set(SlotFlag::HasTags, has_tags);
    slot.set(SlotFlag::ReadsSheet, reads_sheet);
    slot.set(SlotFlag::IsStale, false);
    Cached { bits, number }
}

/// Multipliers change often, and this is the part of a [`Query`] that they need. It also returns
/// whether the total is known to be exact.
#[inline]
fn cached_product(spec: &Spec, run: Run<'_>) -> (u64, bool) {
    let factor = |row: Row| {
        let ((size, _), copies) = run.size(row, spec)?;
        let most = match row.type_status {
            TypeStatus::Untyped => u16::MAX,
            status => (status != TypeStatus::Beaten).into(),
        };
        Some((size, if row.is_cached() { copies.min(most) } else { 0 }))
    };
    let (is_whole, mut small) = (spec.unit != Unit::Decimal, SmallProduct::of(spec.start));
    for index in 0..run.len() {
        small = small.and_then(|small| small.times(factor(run.row(index)?)?));
    }
    let (total, is_exact) =
        small.filter(|_| !is_whole).and_then(SmallProduct::total).unwrap_or_else(|| {
            let factors = run.rows().filter_map(factor).filter(|&(_, copies)| copies > 0);
            let factors = factors.map(|(size, copies)| (size.into(), copies.into()));
            (product(spec.start, factors, if is_whole { 0 } else { 6 }, is_whole), false)
        });
    (saturated(spec, total), is_exact && is_modest(spec, total))
}

/// The arithmetic of a group that is not exact.
struct FloatOps<T> {
    of: fn(f64) -> T,
    large: fn(Scientific) -> T,
    plus: fn(T, T) -> T,
    times: fn(T, T) -> T,
}

impl Weight {
    fn millionths(self, rank: u32) -> i128 {
        match self {
            Self::Exact(weight) => weight(rank),
            Self::Float(weight) => Decimal::from_f64(weight(rank)).unwrap_or_default(),
        }
        .millionths()
        .into()
    }

    pub(super) fn float(self, rank: u32) -> f64 {
        match self {
            Self::Exact(weight) => weight(rank).to_f64(),
            Self::Float(weight) => weight(rank),
        }
    }
}

macro_rules! machine_floats {
    ($float:ty) => {
        FloatOps::<$float> {
            of: |float| float as $float,
            large: |large| large.to_f64() as $float,
            plus: |a, b| a + b,
            times: |a, b| a * b,
        }
    };
}

impl<const K: usize> Query<'_, K> {
    pub fn total<T: Number>(&self) -> Total<T> {
        let mut total = Total::default();
        if let (Fold::Sum, true) = (self.spec.fold, self.spec.unit.is_exact()) {
            let start = self.spec.start * i128::from(self.unit());
            return self.sum(start, self.unsorted());
        }
        total.is_set = self.unsorted().next().is_some();
        match self.spec.unit {
            Unit::Whole(..) | Unit::Decimal => total.bits = saturated(self.spec, self.exact()),
            Unit::F32 => total.bits = self.inexact(machine_floats!(f32)).to_bits().into(),
            Unit::F64 => total.bits = self.inexact(machine_floats!(f64)).to_bits(),
            Unit::Number => {
                let large = Scientific::to_number;
                total.number = self.inexact(FloatOps {
                    of: T::from_f64,
                    large,
                    plus: T::plus,
                    times: T::times,
                });
            }
        }
        total
    }

    /// Adds the rows that read the sheet to the cached sum of the others, where that gives the total.
    #[inline]
    pub fn total_from<T: Number>(&self, cached: Total<T>) -> Option<Total<T>> {
        let ([run], start) = (self.runs.as_slice(), unsaturated_sum(self.spec, cached.bits)?)
        else {
            return None;
        };
        let reading = run.fixed()..run.len();
        if run.part(reading.clone()).rows().any(|row| row.is_typed()) {
            return None;
        }
        let total = self.sum(
            start * i128::from(self.unit()),
            reading.filter_map(|index| self.counted((0, index))),
        );
        Some(Total { is_set: total.is_set || cached.is_set, ..total })
    }

    #[inline(always)]
    fn sum<T: Number>(&self, start: i128, amounts: impl Iterator<Item = Counted>) -> Total<T> {
        let (sum, is_set) =
            amounts.fold((start, false), |(sum, _), Counted { term, copies, .. }| {
                (sum.saturating_add(term.size * i128::from(copies)), true)
            });
        Total {
            bits: saturated(self.spec, self.rounded(sum, self.unit().into())),
            number: T::default(),
            is_set,
        }
    }

    /// Divides a total that has extra places. A whole group truncates, and a `Decimal` takes the nearest.
    #[inline(always)]
    fn rounded(&self, total: i128, unit: i128) -> i128 {
        match self.spec.unit {
            _ if unit == 1 => total,
            Unit::Decimal => nearest_quotient(total, unit.unsigned_abs()),
            _ => total.checked_div(unit).unwrap_or(0),
        }
    }

    fn exact(&self) -> i128 {
        let (start, places, unit) = (self.spec.start, self.places(), i128::from(self.unit()));
        let is_whole = self.spec.unit != Unit::Decimal;
        match self.spec.fold {
            Fold::Sum | Fold::Product => {
                let factor = |each: Counted| {
                    (each.term.size, u64::from(each.term.power) * u64::from(each.copies))
                };
                product(start, self.unsorted().map(factor), places, is_whole)
            }
            Fold::Max | Fold::Min | Fold::Override => {
                self.winner().map_or(start, |winner| self.rounded(winner.term.size, unit))
            }
            Fold::Rank(weight) => {
                let factor = move |(each, rank): (Counted, u32)| {
                    let share = each.term.size.saturating_mul(weight.millionths(rank));
                    (share.saturating_add(MILLION * MILLION * unit).max(0), 1)
                };
                product(start, self.ranked().map(factor), places + 6, is_whole)
            }
            Fold::RankSum(weight) => {
                let sum = self.ranked().fold(start * MILLION * unit, |sum, (each, rank)| {
                    sum.saturating_add(each.term.size.saturating_mul(weight.millionths(rank)))
                });
                self.rounded(sum, MILLION * unit)
            }
        }
    }

    #[inline(always)]
    fn inexact<T: Copy + PartialOrd>(&self, FloatOps { of, large, plus, times }: FloatOps<T>) -> T {
        let start = of(f64::from_bits(self.spec.start as u64));
        let amount = |Counted { term, .. }| match (float_of_size(term.size as i64), term.exponent) {
            (float, 0) => of(float),
            (mantissa, exponent) => large(Scientific { mantissa, exponent }),
        };
        let amounts = || {
            self.sorted(false)
                .flat_map(|each| core::iter::repeat_n(amount(each), each.copies.into()))
        };
        let weighted = |weight: Weight| {
            self.ranked().map(move |(each, rank)| times(amount(each), of(weight.float(rank))))
        };
        match self.spec.fold {
            Fold::Sum => amounts().fold(start, plus),
            Fold::Product => amounts().fold(start, times),
            Fold::Max | Fold::Min | Fold::Override => self.winner().map_or(start, amount),
            Fold::Rank(weight) => weighted(weight)
                .map(|share| plus(of(1.0), share))
                .map(|factor| if factor > of(0.0) { factor } else { of(0.0) })
                .fold(start, times),
            Fold::RankSum(weight) => weighted(weight).fold(start, plus),
        }
    }
}
