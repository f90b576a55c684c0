//! Compares the lines of a game's explanations with the oracle's.

use std::collections::{BTreeSet, HashMap};

use crate::case::Expected;
use crate::evaluate::Line;
use crate::exact::Exact;
use crate::types::Type;
use crate::value::Value;

/// The explanation of one row in this many is compared.
pub const STRIDE: usize = 5;

/// The kind, key and value of each line, by rule and row.
pub type Printed<'a> = HashMap<(&'a str, usize), Vec<[&'a str; 3]>>;

pub fn parse<'a>(output: impl IntoIterator<Item = &'a str>) -> Printed<'a> {
    let explanation = |text: &'a str| {
        let words = Vec::from_iter(text.split('\t'));
        ((words[1], words[2].parse().unwrap()), words[3..].as_chunks().0.to_vec())
    };
    output.into_iter().map(explanation).collect()
}

/// A value that no `Decimal` can hold may be shown as the nearest float.
fn shows(word: &str, wanted: &Value) -> bool {
    if word == "none" || wanted.is_absent() {
        return word == "none" && wanted.is_absent();
    }
    let is_equal = |found: &Value| found.compare(wanted).is_some_and(|order| order.is_eq());
    let found = match word.split_once('/') {
        Some((top, unit)) => {
            let [top, unit] = [top, unit].map(|part| part.parse::<i128>().unwrap());
            Value::Exact(Exact::ratio(top, unit))
        }
        None if wanted.kind().is_exact() && is_equal(&Type::Decimal.converted(wanted)) => {
            return false;
        }
        None => Value::Double(word.parse().unwrap()),
    };
    is_equal(&found) || found.is_nan() && wanted.is_nan()
}

/// Describes the first line that differs, and adds the kinds that were compared to `met`.
pub fn mismatch(
    expected: &Expected,
    printed: &Printed,
    met: &mut BTreeSet<String>,
) -> Option<String> {
    expected.lines.iter().zip((0..).step_by(STRIDE)).find_map(|(lines, row)| {
        // An explanation that panicked is reported as its value.
        let printed = printed.get(&(expected.rule.as_str(), row))?;
        lines.iter().find_map(|Line { kind, key, value, may_be_missing }| {
            let found = printed.iter().filter(|line| line[..2] == [*kind, key]);
            let found = Vec::from_iter(found.map(|line| line[2]));
            met.extend(found.first().map(|_| format!("{kind}-line")));
            let agrees = (*may_be_missing || !found.is_empty())
                && found.iter().all(|word| shows(word, value));
            (!agrees).then(|| {
                format!(
                    "  inputs:   {}\n  line:     {kind} `{key}`\n  expected: {value:?}\n  found:    {found:?}",
                    expected.inputs_at(row)
                )
            })
        })
    })
}
