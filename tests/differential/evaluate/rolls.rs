//! What each roll gives: docs/dice.md.

use super::Frame;
use crate::dice::{Notation, Pool};
use crate::exact::{Exact, Rounding};
use crate::tree::{Roll, Term};
use crate::types::{Enum, Type};
use crate::value::Value;

const MILLION: i128 = 1_000_000;

/// The values that are left after `kh`, `kl`, `dh` or `dl`.
fn chosen(mut values: Vec<i128>, choice: Option<(&str, i128)>) -> Vec<i128> {
    let Some((how, count)) = choice else { return values };
    values.sort_unstable();
    if how.ends_with('h') {
        values.reverse();
    }
    let rest = values.split_off(count.min(values.len() as i128) as usize);
    if how.starts_with('k') { values } else { rest }
}

fn total(pool: Pool, mut face: impl FnMut(i128) -> i128) -> i128 {
    let die = |_| match pool.sides {
        Some(sides) => face(sides),
        None => face(3) - 2,
    };
    chosen((0..pool.count).map(die).collect(), pool.choice).iter().sum()
}

fn mean(pool: Pool) -> Exact {
    match (pool.sides, pool.choice) {
        (None, _) => Exact::whole(0),
        (Some(sides), None) => Exact::ratio(pool.count * (sides + 1), 2),
        (Some(sides), Some(_)) => {
            let ways = sides.pow(pool.count as u32);
            let of_way = |mut digits: i128| {
                total(pool, |_| {
                    let face = digits % sides + 1;
                    digits /= sides;
                    face
                })
            };
            Exact::ratio((0..ways).map(of_way).sum::<i128>(), ways)
        }
    }
}

impl Frame<'_> {
    pub(super) fn average(&mut self, dice: &Term) -> Value {
        let Notation { terms, bonus } = Notation::of(self.value(dice).to_i128());
        let means = terms.into_iter().map(|(sign, pool)| Exact::whole(sign) * mean(pool));
        Value::Exact(means.fold(Exact::whole(bonus), |sum, mean| sum + mean))
    }

    /// Its arguments have drawn already.
    pub(super) fn roll(&mut self, roll: &Roll) -> Value {
        match roll {
            Roll::Literal(pool) => Value::whole(self.pool(*pool)),
            Roll::Dice(count, sides, options) => {
                let [count, sides] = [count, sides].map(|part| self.value(part).to_i128());
                let options: Vec<_> = options
                    .iter()
                    .map(|(name, option)| (*name, self.value(option).to_i128().max(0)))
                    .collect();
                Value::whole(self.dice(count, sides, &options))
            }
            Roll::Between(low, high) => {
                let [low, high] = [low, high].map(|end| self.value(end).to_i128());
                Value::whole(low + self.faces.draw(high - low + 1, &[]) - 1)
            }
            Roll::Chance(share) => {
                let millionths = Type::Decimal.cell(&self.value(share), Some(Rounding::Nearest));
                let holding = millionths.clamp(0, MILLION);
                Value::whole(self.faces.draw(MILLION, &[holding]) <= holding)
            }
            Roll::Pick(keys, depth, weight) => self.pick(keys, *depth, weight),
            Roll::Value(dice) => {
                let Notation { terms, bonus } = Notation::of(self.value(dice).to_i128());
                let totals = terms.into_iter().map(|(sign, pool)| sign * self.pool(pool));
                Value::whole(totals.sum::<i128>() + bonus)
            }
        }
    }

    fn pool(&mut self, pool: Pool) -> i128 {
        total(pool, |sides| self.faces.draw(sides, &[]))
    }

    fn dice(&mut self, count: i128, sides: i128, options: &[(&str, i128)]) -> i128 {
        let option = |name| options.iter().find(|given| given.0 == name).map(|given| given.1);
        let or_zero = |name| option(name).unwrap_or(0);
        let (skipped, poor) = (or_zero("reroll"), or_zero("reroll_once"));
        let die = |_| {
            let mut value = 0;
            for _ in 0..=or_zero("explode") {
                let mut face = skipped + self.faces.draw(sides - skipped, &[]);
                if face <= poor {
                    face = self.faces.draw(sides, &[]);
                }
                value += face.max(or_zero("at_least"));
                if face < sides {
                    break;
                }
            }
            value
        };
        let choice = [("kh", "keep_highest"), ("kl", "keep_lowest")]
            .into_iter()
            .find_map(|(how, name)| Some((how, option(name)?)));
        let kept = chosen((0..count).map(die).collect(), choice).into_iter();
        match option("count_from") {
            Some(least) => kept.filter(|value| *value >= least).count() as i128,
            None => kept.sum(),
        }
    }

    fn pick(&mut self, keys: &Enum, depth: usize, weight: &Term) -> Value {
        let mut variants = Vec::from_iter(0..keys.variants.len());
        variants.sort_by_key(|variant| &keys.spellings[*variant]);
        let mut total = 0;
        let running = |variant: &usize| {
            total += self.with_item(depth, Value::whole(*variant), weight).to_i128();
            total
        };
        let edges: Vec<_> = variants.iter().map(running).collect();
        let face = self.faces.draw(total, &edges);
        Value::whole(variants[edges.partition_point(|edge| *edge < face)])
    }
}
