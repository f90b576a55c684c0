//! The figures that stand in for the value of a stat that rolls.

use serde::Serialize;
use statblock::__private::{Form, KeyTable};
use statblock::Value;

use crate::input::NO_CHOICE;

/// A possible result, and its chance.
pub type Outcome = (Value, f64);

/// The name for every result of an optional number but `None`.
const ANY_NUMBER: &str = "(some)";

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Measure {
    Mean,
    /// The chance that a bool holds.
    Chance,
    /// The chance of each of these results, which have no mean.
    Chances {
        results: Vec<&'static str>,
        #[serde(skip)]
        keys: Option<&'static KeyTable>,
    },
}

impl Measure {
    pub fn of(result: Form) -> Self {
        let mut results = match (result.keys, result.scalar, result.is_optional) {
            (Some(keys), ..) => keys.all().collect(),
            (None, "bool", true) => vec!["false", "true"],
            (None, _, true) => vec![ANY_NUMBER],
            (None, "bool", false) => return Self::Chance,
            (None, _, false) => return Self::Mean,
        };
        results.extend(result.is_optional.then_some(NO_CHOICE));
        Self::Chances { results, keys: result.keys }
    }

    /// Returns what each figure is, for the head of a column.
    pub fn titles(&self, stat: &str) -> Vec<String> {
        match self {
            Self::Mean => vec![format!("mean {stat}")],
            Self::Chance => vec![format!("chance of {stat}")],
            Self::Chances { results, .. } => {
                results.iter().map(|result| format!("chance that {stat} is {result}")).collect()
            }
        }
    }

    /// Returns the mean, or one chance, or the chance of each result.
    pub fn figures(&self, outcomes: &[Outcome]) -> Vec<f64> {
        let Self::Chances { results, keys } = self else { return vec![mean(outcomes)] };
        let mut chances = vec![0.0; results.len()];
        for (value, chance) in outcomes {
            let position = match keys.zip(value.as_text()) {
                _ if value.is_none() => Some(results.len() - 1),
                Some((keys, key)) => keys.position(key),
                None => Some((value.as_bool() == Some(true)).into()),
            };
            position.into_iter().for_each(|position| chances[position] += chance);
        }
        chances
    }
}

fn mean_of(outcomes: &[Outcome], number: impl Fn(Value) -> f64) -> f64 {
    let shares = || outcomes.iter().map(|&(value, chance)| number(value) * chance);
    let (mean, size) = (shares().sum::<f64>(), shares().map(f64::abs).sum::<f64>());
    // What is left where results cancel is only the rounding of their chances.
    if mean.abs() < size * 1e-12 { 0.0 } else { mean }
}

pub fn mean(outcomes: &[Outcome]) -> f64 {
    mean_of(outcomes, Value::to_f64)
}

pub fn deviation(outcomes: &[Outcome]) -> f64 {
    // Measured from the likeliest result, a small spread is not lost beside a large mean.
    let Some(&(from, _)) = outcomes.iter().max_by(|a, b| a.1.total_cmp(&b.1)) else { return 0.0 };
    let distance = |value: Value| match value.as_integer().zip(from.as_integer()) {
        Some((value, from)) => value.saturating_sub(from) as f64,
        None => value.to_f64() - from.to_f64(),
    };
    let mean = mean_of(outcomes, distance);
    mean_of(outcomes, |value| (distance(value) - mean).powi(2)).sqrt()
}

/// Returns a figure to 11 digits, since those beyond are the noise of rounding.
pub fn figure_text(figure: f64) -> String {
    let rounded = format!("{figure:.10e}").parse().unwrap_or(figure);
    // In its plain form, a larger one would be padded with zeros.
    if rounded.abs() >= 1e11 { format!("{rounded:e}") } else { Value::from(rounded).to_string() }
}
