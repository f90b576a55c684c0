//! The mean of some dice, as a fraction. It needs no allocator, and never panics.

use super::{Notation, Term};

const MILLION: u64 = 1_000_000;

impl Term {
    fn side_count(self) -> u64 {
        if self.sides == 0 { 3 } else { self.sides.into() }
    }

    /// Whether it matters which of its dice are kept.
    fn chooses(self) -> bool {
        self.counted() < self.count.unsigned_abs() && self.sides != 1
    }

    /// Returns a denominator of its mean, if one fits.
    fn denominator(self) -> Option<u64> {
        if self.chooses() {
            self.side_count().checked_pow(self.count.unsigned_abs().into())
        } else {
            Some(2)
        }
    }

    /// Returns how far its mean is from that of the same number of plain dice, times its denominator.
    /// For each face, the highest dice gain one for each kept die that reaches that face.
    fn exact_gain(self, outcomes: u64) -> i128 {
        let (count, kept) = (u32::from(self.count.unsigned_abs()), u32::from(self.counted()));
        let (sides, mut total) = (u128::from(self.side_count()), 0);
        for below in 0..sides {
            let mut ways = 1_u128;
            for reaching in 1..=count {
                ways = (ways * u128::from(count - reaching + 1))
                    .checked_div(reaching.into())
                    .unwrap_or(0);
                let orders = (sides - below).pow(reaching) * below.pow(count - reaching);
                total += ways * orders * u128::from(reaching.min(kept));
            }
        }
        total as i128 - (u128::from(kept) * (sides + 1) * u128::from(outcomes) / 2) as i128
    }

    /// The same as a float, with no denominator.
    fn near_gain(self) -> f64 {
        let (count, kept) = (u32::from(self.count.unsigned_abs()), u32::from(self.counted()));
        let sides = self.side_count() as f64;
        let reaching = |below: u64| {
            let odds = (sides - below as f64) / below as f64;
            let rise = |from: u32| odds * f64::from(count - from) / f64::from(from + 1);
            // Weights are taken from the likeliest number outward, so that none overflows.
            let likeliest = count.min((f64::from(count + 1) * (1.0 - below as f64 / sides)) as u32);
            let up = (likeliest..count).scan(1.0, |weight, from| {
                *weight *= rise(from);
                Some((from + 1, *weight))
            });
            let down = (0..likeliest).rev().scan(1.0, |weight, to| {
                *weight /= rise(to);
                Some((to, *weight))
            });
            let matters = |&(_, weight): &(u32, f64)| weight > 1e-30;
            let all = up.take_while(matters).chain(down.take_while(matters));
            let (sum, weights) = all.fold(
                (f64::from(likeliest.min(kept)), 1.0),
                |(sum, weights), (dice, weight)| {
                    (sum + weight * f64::from(dice.min(kept)), weights + weight)
                },
            );
            sum / weights - f64::from(kept) / 2.0
        };
        (1..self.side_count()).map(reaching).sum()
    }

    /// Whether choosing raises the total, lowers it, or does neither.
    fn direction(self) -> i16 {
        self.count.signum() * self.kept.signum() * i16::from(self.chooses())
    }
}

fn common_multiple(a: u64, b: u64) -> Option<u64> {
    let (mut factor, mut rest) = (a, b);
    while let Some(next) = factor.checked_rem(rest) {
        (factor, rest) = (rest, next);
    }
    a.checked_div(factor)?.checked_mul(b)
}

impl Notation {
    /// Returns about how many small operations its [mean](Self::mean) takes at most.
    pub fn steps_of_mean(&self) -> u64 {
        let choosing = self.terms().filter(|term| term.chooses());
        choosing.map(|term| 4 * term.side_count() * u64::from(term.count.unsigned_abs())).sum()
    }

    /// Returns the numerator and the denominator of the mean. If no `u64` is a denominator, it is the
    /// nearest millionth.
    pub fn mean(&self) -> (i128, u64) {
        let [least, most] = self.range();
        let halves = i128::from(least) + i128::from(most);
        let choosing = || self.terms().filter(|term| term.chooses());
        let common =
            choosing().try_fold(2, |common, term| common_multiple(common, term.denominator()?));
        let Some(common) = common else {
            let gain: f64 =
                choosing().map(|term| term.near_gain() * f64::from(term.direction())).sum();
            let millionths = (gain * 1e6 + 0.5_f64.copysign(gain)) as i128;
            return (halves * i128::from(MILLION / 2) + millionths, MILLION);
        };
        let gain = |term: Term| {
            let outcomes = term.denominator()?;
            let scale = i128::from(common.checked_div(outcomes)?) * i128::from(term.direction());
            Some(term.exact_gain(outcomes) * scale)
        };
        (halves * i128::from(common / 2) + choosing().filter_map(gain).sum::<i128>(), common)
    }
}
