//! A naive model of a store: a list, with totals worked out from scratch in big rationals.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fold {
    Sum,
    Product,
    Max,
    Rank,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub group: usize,
    /// In thousandths.
    pub levels: Vec<i64>,
    pub bonus_type: Option<&'static str>,
    pub tags: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub entries: Vec<Entry>,
    pub targets: Vec<&'static str>,
    pub source: u8,
    pub level: u32,
    pub duration: Option<u64>,
    pub remaining: Option<u64>,
    pub stacks: u16,
    pub is_enabled: bool,
}

/// The amounts that count, in ascending order.
pub fn amounts<'a>(
    items: impl Iterator<Item = &'a Item>,
    group: usize,
    fold: Fold,
    tags: &[&str],
) -> Vec<i64> {
    let neutral = if fold == Fold::Product { 1000 } else { 0 };
    let (mut counted, mut best) = (Vec::new(), BTreeMap::new());
    for item in items.filter(|item| item.is_enabled && item.level > 0) {
        if !item.targets.is_empty() && !item.targets.iter().any(|target| tags.contains(target)) {
            continue;
        }
        for entry in item
            .entries
            .iter()
            .filter(|entry| entry.group == group && entry.tags.iter().all(|tag| tags.contains(tag)))
        {
            let amount = entry.levels[(item.level as usize).min(entry.levels.len()) - 1];
            match entry.bonus_type {
                None => counted.extend(vec![amount; item.stacks.into()]),
                Some(bonus_type) => {
                    let known = best.entry((bonus_type, amount >= neutral)).or_insert(amount);
                    *known =
                        if amount >= neutral { amount.max(*known) } else { amount.min(*known) };
                }
            }
        }
    }
    // In `max`, types make no difference, which the strongest of each also shows for a start of 0.
    counted.extend(best.into_values());
    counted.sort();
    counted
}

/// Strongest first, each with its rank among the bonuses or among the penalties.
fn ranked(amounts: &[i64]) -> Vec<(usize, i64)> {
    let bonuses = amounts.iter().copied().rev().filter(|&amount| amount > 0).enumerate();
    bonuses.chain(amounts.iter().copied().filter(|&amount| amount < 0).enumerate()).collect()
}

/// Rank `i` weighs `max(10 - i, 0) / 10`.
pub fn millionths(amounts: &[i64], fold: Fold) -> i64 {
    let ratio = |top: i64, bottom: i64| BigRational::new(top.into(), bottom.into());
    let exact = amounts.iter().map(|&amount| ratio(amount, 1000));
    let total: BigRational = match fold {
        Fold::Sum => exact.sum(),
        Fold::Product => exact.product(),
        Fold::Max => exact.fold(BigRational::zero(), Ord::max),
        Fold::Rank => ranked(amounts)
            .into_iter()
            .map(|(rank, amount)| {
                (BigRational::one() + ratio(amount * (10 - rank as i64).max(0), 10_000))
                    .max(BigRational::zero())
            })
            .product(),
    };
    let rounded = (total * BigInt::from(1_000_000)).round().to_integer();
    rounded.to_i64().unwrap_or(if rounded.is_negative() { i64::MIN } else { i64::MAX })
}

pub fn float(amounts: &[i64], fold: Fold) -> f64 {
    let floats = amounts.iter().map(|&amount| amount as f64 / 1000.0);
    match fold {
        Fold::Sum => floats.fold(0.0, |sum, amount| sum + amount),
        Fold::Product => floats.product(),
        Fold::Max => floats.fold(0.0, f64::max),
        Fold::Rank => ranked(amounts)
            .into_iter()
            .map(|(rank, amount)| {
                (1.0 + amount as f64 / 1000.0 * ((10 - rank as i64).max(0) as f64 / 10.0)).max(0.0)
            })
            .product(),
    }
}
