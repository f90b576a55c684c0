//! The odds of one roll: by convolution for a sum, and face by face for kept dice.

use alloc::vec;
use alloc::vec::Vec;

use super::chances::{Budget, Sum, both};
use crate::dice::roll::Roll;

/// The best of up to this many dice has a short formula, whose error grows with their number.
const FEW_TO_BEAT: u32 = 8;

/// The chance of each whole number from `first` up.
pub struct Spread {
    pub first: i64,
    pub chances: Vec<f64>,
}

impl Spread {
    /// Returns how far each possible value is above the first, with its chance.
    pub fn possible(&self) -> impl DoubleEndedIterator<Item = (usize, f64)> + Clone {
        self.chances.iter().copied().enumerate().filter(|(_, chance)| *chance > 0.0)
    }

    fn width(&self) -> u64 {
        self.chances.len() as u64 - 1
    }
}

/// Adds `from`, shifted up and made less likely, to `to`.
#[inline]
fn add_shifted(to: &mut [f64], from: &[f64], shift: usize, chance: f64) {
    let to = to.get_mut(shift..).unwrap_or_default();
    to.iter_mut().zip(from).for_each(|(to, &from)| *to += both(from, chance));
}

/// Sets `chances` to those of each number of successes in `tries`, where one is `odds` to 1.
fn binomial(chances: &mut Vec<f64>, tries: usize, odds: f64) {
    let rise = |from: usize| odds * (tries - from) as f64 / (from + 1) as f64;
    // Weights are taken from the likeliest number outward, so that none overflows.
    let likeliest = tries.min(((tries + 1) as f64 / (1.0 + 1.0 / odds)) as usize);
    chances.clear();
    chances.resize(tries + 1, 1.0);
    (likeliest..tries).for_each(|from| chances[from + 1] = both(chances[from], rise(from)));
    (0..likeliest).rev().for_each(|to| chances[to] = both(chances[to + 1], 1.0 / rise(to)));
    let scale = 1.0 / chances.iter().sum::<f64>();
    chances.iter_mut().for_each(|chance| *chance = both(*chance, scale));
}

impl Roll {
    /// Returns the chance that one face, after any reroll, is from `lo` to `hi`.
    fn chance_of_faces(self, lo: i64, hi: i64) -> f64 {
        let sides = i64::from(self.sides);
        let above = |least: u32| (hi.min(sides) - lo.max(i64::from(least) + 1) + 1).max(0) as f64;
        let (left, again) = (sides - i64::from(self.reroll), self.reroll_once.min(self.sides));
        (above(self.reroll.max(again)) + above(0) * f64::from(again) / sides as f64) / left as f64
    }

    /// Returns the odds of one die's value.
    fn die_odds(self, budget: &mut Budget) -> Option<Spread> {
        let [first, top] =
            [self.reroll + 1, self.sides].map(|face| i64::from(face.max(self.at_least)));
        let width = top * i64::from(self.explode) + top - first;
        let mut chances = budget.zeros(width as u64 + 1)?;
        let (sides, mut reached) = (i64::from(self.sides), 1.0);
        for extras in 0..=self.explode {
            let last = if extras == self.explode { sides } else { sides - 1 };
            let from_here = chances.iter_mut().skip((top * i64::from(extras)) as usize);
            for (chance, value) in from_here.zip(first..=top) {
                let lowest = if value == first { 1 } else { value };
                *chance += both(self.chance_of_faces(lowest, value.min(last)), reached);
            }
            reached = both(reached, self.chance_of_faces(sides, sides));
        }
        Some(Spread { first, chances })
    }

    /// Returns the odds of what one die adds to the total.
    fn score_odds(self, budget: &mut Budget) -> Option<Spread> {
        let chances = match self.count_from {
            None => return self.die_odds(budget),
            Some(least) if least <= self.at_least.into() => [0.0, 1.0],
            // This is how `chance` rolls, whose die is too large to list.
            Some(least) if self.explode == 0 => {
                [self.chance_of_faces(1, least - 1), self.chance_of_faces(least, i64::MAX)]
            }
            Some(least) => {
                let die = self.die_odds(budget)?;
                let failures = (least - die.first).clamp(0, die.chances.len() as i64);
                <[_; 2]>::from(die.chances.split_at(failures as usize))
                    .map(|part| Sum::of(part.iter().copied()))
            }
        };
        Some(Spread { first: 0, chances: chances.to_vec() })
    }

    pub(super) fn odds(self, budget: &mut Budget) -> Option<Spread> {
        if self.kept() == 0 {
            return Some(Spread { first: 0, chances: vec![1.0] });
        }
        let die = self.score_odds(budget)?;
        let first = die.first * i64::from(self.kept());
        let chances = match self.count {
            1 => die.chances,
            count if count == self.kept() => sum(&die, count.into(), budget)?,
            ..=FEW_TO_BEAT if self.kept() == 1 => self.best(die.chances),
            _ => self.kept_sum(&die, budget)?,
        };
        Some(Spread { first, chances })
    }

    /// Turns the odds of a die into those of the one that is kept. The chance of a face is
    /// `(worse + own)^n − worse^n`, which is expanded so that nothing cancels.
    fn best(self, mut chances: Vec<f64>) -> Vec<f64> {
        let mut sum = Sum::default();
        let keep = |own: &mut f64| {
            let worse = sum.total();
            sum.add(*own);
            let step =
                |(series, power): (f64, f64), _| (series * sum.total() + power, power * worse);
            *own = both(*own, (0..self.count).fold((0.0, 1.0), step).0);
        };
        if self.keeps_highest() {
            chances.iter_mut().for_each(keep)
        } else {
            chances.iter_mut().rev().for_each(keep)
        }
        chances
    }

    /// Goes from the best face to the worst, and keeps the odds of the sum so far for each number of dice
    /// that have shown a better face.
    fn kept_sum(self, die: &Spread, budget: &mut Budget) -> Option<Vec<f64>> {
        let (count, kept, width) =
            (self.count as usize, self.kept() as usize, die.width() as usize);
        let length = kept as u64 * die.width() + 1;
        let mut faces = die.possible().collect::<Vec<_>>();
        budget.spend_on_products(&[
            faces.len() as u64,
            kept as u64,
            kept as u64,
            length / 6 + 1,
        ])?;
        budget.spend((faces.len() * kept) as u64 * (2 * count as u64 + length / 8))?;
        let (mut totals, mut sums) = (budget.zeros(length)?, budget.zeros(kept as u64 * length)?);
        sums[0] = 1.0;
        if !self.keeps_highest() {
            faces.reverse();
        }
        let mut worse = Sum::default();
        for (_, chance) in &mut faces {
            let own = *chance;
            *chance /= worse.total();
            worse.add(own);
        }
        let mut showing = Vec::with_capacity(count + 1);
        for &(face, odds) in faces.iter().rev() {
            for better in (0..kept).rev() {
                let (own, later) = sums[better * length as usize..].split_at_mut(length as usize);
                let (own, wanted) = (&mut own[..=better * width], kept - better);
                // Every die that is left shows the worst face.
                if odds.is_infinite() {
                    add_shifted(&mut totals, own, face * wanted, 1.0);
                    continue;
                }
                binomial(&mut showing, count - better, odds);
                add_shifted(&mut totals, own, face * wanted, showing[wanted..].iter().sum());
                for (sums, dice) in later.chunks_mut(length as usize).zip(1..) {
                    add_shifted(sums, own, face * dice, showing[dice]);
                }
                own.iter_mut().for_each(|chance| *chance = both(*chance, showing[0]));
            }
        }
        Some(totals)
    }
}

fn sum(die: &Spread, count: u64, budget: &mut Budget) -> Option<Vec<f64>> {
    let length = count * die.width() + 1;
    budget.spend_on_products(&[count - 1, length / 2 + 8, die.possible().count() as u64])?;
    let (mut totals, mut next) = (budget.zeros(length)?, budget.zeros(length)?);
    totals[..die.chances.len()].copy_from_slice(&die.chances);
    for rolled in 1..count {
        let so_far = &totals[..=(rolled * die.width()) as usize];
        next[..so_far.len()].fill(0.0);
        die.possible().for_each(|(face, chance)| add_shifted(&mut next, so_far, face, chance));
        core::mem::swap(&mut totals, &mut next);
    }
    Some(totals)
}
