//! Lays the odds of the builds side by side, in few enough rows to draw.

use std::cmp::Ordering;

use serde::Serialize;
use statblock::__private::KeyTable;
use statblock::Value;

use crate::measure::{Measure, Outcome, deviation, figure_text, mean};
use crate::odds::Worked;
use crate::scene::shown;
use crate::subject::Output;

/// More numbers than this are grouped into ranges.
const MOST_ROWS: usize = 200;
const MOST_RANGES: f64 = 80.0;
/// Each end with less than this chance is one range, which leaves the others for what is likely.
const TAIL: f64 = 1e-5;

#[derive(Serialize)]
pub struct Distribution {
    builds: Vec<Overview>,
    rows: Vec<Row>,
    /// The width of a range, if the results are grouped.
    width: Option<f64>,
}

#[derive(Default, Serialize)]
struct Overview {
    /// The reason why the build has no odds, if there is one.
    problem: Option<String>,
    count: usize,
    mean: Option<String>,
    deviation: Option<String>,
    min: Option<String>,
    max: Option<String>,
}

/// One result, or a range of them. It has a chance for each build.
#[derive(Serialize)]
struct Row {
    from: String,
    to: String,
    /// Its place on an axis, if it is a finite number.
    x: Option<f64>,
    chance: Vec<f64>,
    /// The chance of `from` or more.
    at_least: Vec<f64>,
}

fn number(value: Value) -> Option<f64> {
    Some(value.to_f64()).filter(|number| number.is_finite() && value.as_bool().is_none())
}

/// `None` comes first and NaN last, and variants are in their declared order.
fn order(a: Value, b: Value, keys: Option<&KeyTable>) -> Ordering {
    let rank = |value: Value| match keys.zip(value.as_text()) {
        _ if value.is_none() => (0, 0.0),
        Some((keys, key)) => (1, keys.position(key).unwrap_or_default() as f64),
        None if value.to_f64().is_nan() => (2, 0.0),
        None => (1, value.to_f64()),
    };
    // A float cannot tell large exact numbers apart.
    let exactly = || match a.as_integer().zip(b.as_integer()) {
        Some((a, b)) => a.cmp(&b),
        None => a.as_decimal().cmp(&b.as_decimal()),
    };
    rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal).then_with(exactly)
}

impl Overview {
    fn new(outcomes: &Worked<Outcome>, output: &Output) -> Self {
        let outcomes = match outcomes {
            Ok(outcomes) => outcomes,
            Err(reason) => return Self { problem: Some(reason.clone()), ..Self::default() },
        };
        let has_mean = matches!(output.measure, Some(Measure::Mean));
        let values = outcomes.iter().map(|&(value, _)| value);
        let mut numbers =
            values.filter(|value| value.as_bool().is_none() && !value.to_f64().is_nan());
        let min = numbers.next();
        Self {
            problem: None,
            count: outcomes.len(),
            mean: has_mean.then(|| figure_text(mean(outcomes))),
            deviation: has_mean.then(|| figure_text(deviation(outcomes))),
            min: min.map(shown),
            max: numbers.next_back().or(min).map(shown),
        }
    }
}

/// Ranges of one round width, which cover what is likely in any build.
struct Ranges {
    width: f64,
    ends: [f64; 2],
    is_whole: bool,
}

impl Ranges {
    fn new(builds: &[&[Outcome]]) -> Option<Self> {
        fn past_tail<'a>(outcomes: impl Iterator<Item = &'a Outcome>) -> Option<f64> {
            let mut passed = 0.0;
            let mut numbers =
                outcomes.filter_map(|&(value, chance)| Some((number(value)?, chance)));
            let found = numbers.find(|(_, chance)| {
                passed += chance;
                passed >= TAIL
            });
            found.map(|(number, _)| number)
        }
        let all = || builds.iter().copied().flatten().filter_map(|&(value, _)| number(value));
        let lo = builds.iter().filter_map(|own| past_tail(own.iter())).reduce(f64::min);
        let hi = builds.iter().filter_map(|own| past_tail(own.iter().rev())).reduce(f64::max);
        let [lo, hi] = match lo.zip(hi) {
            Some((lo, hi)) if lo < hi => [lo, hi],
            _ => [all().reduce(f64::min)?, all().reduce(f64::max)?],
        };
        let is_whole = all().all(|number| number.fract() == 0.0);
        let least = if is_whole { 1.0 } else { f64::MIN_POSITIVE };
        let rough = (hi / MOST_RANGES - lo / MOST_RANGES).max(least);
        let power = 10_f64.powf(rough.log10().floor());
        let mut widths = [1.0, 2.0, 5.0, 10.0].into_iter().map(|digit| digit * power);
        let width = widths.find(|width| *width >= rough)?;
        Some(Self { width, ends: [lo, hi], is_whole })
    }

    /// Returns the middle of a number's range.
    fn middle(&self, number: f64) -> f64 {
        // Without the nudge, 0.3 would fall just short of the range that starts there.
        let index = |number: f64| (number / self.width + 1e-9).floor();
        let index = index(number).clamp(index(self.ends[0]) - 1.0, index(self.ends[1]) + 1.0);
        (index + 0.5) * self.width - if self.is_whole { 0.5 } else { 0.0 }
    }
}

impl Distribution {
    pub fn new(builds: &[Worked<Outcome>], output: &Output) -> Self {
        let keys = output.callable.result.keys;
        let known = Vec::from_iter(builds.iter().map(|own| own.as_deref().unwrap_or_default()));
        let mut all = Vec::from_iter(known.iter().enumerate().flat_map(|(build, outcomes)| {
            outcomes.iter().map(move |&(value, chance)| (value, build, chance))
        }));
        all.sort_by(|a, b| order(a.0, b.0, keys));
        let is_same = |a: Value, b: Value| order(a, b, keys).is_eq();
        let has_many = all.chunk_by(|a, b| is_same(a.0, b.0)).nth(MOST_ROWS).is_some();
        let ranges = has_many.then(|| Ranges::new(&known)).flatten();
        let middle = |value| Some(ranges.as_ref()?.middle(number(value)?));
        let groups = all.chunk_by(|a, b| match middle(a.0).zip(middle(b.0)) {
            Some((a, b)) => a == b,
            None => is_same(a.0, b.0),
        });

        // Summing from the top keeps the digits of a small chance.
        let mut above = vec![0.0; builds.len()];
        let mut rows = Vec::from_iter(groups.rev().map(|group| {
            let (from, to) = (group[0].0, group[group.len() - 1].0);
            let mut chance = vec![0.0; builds.len()];
            group.iter().for_each(|&(_, build, own)| chance[build] += own);
            let at_least = above.iter().zip(&chance).map(|(above, own)| (above + own).min(1.0));
            let at_least = Vec::from_iter(at_least);
            // NaN is not more than any number.
            if !from.to_f64().is_nan() || from.is_none() || from.as_text().is_some() {
                above.clone_from(&at_least);
            }
            let x = middle(from).or(number(from));
            Row { from: shown(from), to: shown(to), x, chance, at_least }
        }));
        rows.reverse();
        let builds = builds.iter().map(|outcomes| Overview::new(outcomes, output)).collect();
        Self { builds, rows, width: ranges.map(|ranges| ranges.width) }
    }
}
