//! Asking about rules: explanations, ids, reflection and the queries of progressions.

#![deny(warnings)]

mod agreement;
#[path = "../support/counting.rs"]
mod counting;
mod explanations;
mod game;
mod ids;
mod modifiers;
mod queries;
mod reflection;
mod searches;
mod tooltips;

use statblock::{Explanation, LineKind, Status};

/// The key, status and value of each line of one kind.
fn lines(explanation: &Explanation, kind: LineKind) -> Vec<(String, Status, f64)> {
    let of_kind = explanation.lines().filter(|line| line.kind() == kind);
    of_kind
        .map(|line| {
            (
                line.key().into(),
                line.status(),
                line.value().map_or(line.times().into(), |value| value.to_f64()),
            )
        })
        .collect()
}

fn expect(explanation: &Explanation, kind: LineKind, expected: &[(&str, Status, f64)]) {
    let expected: Vec<_> =
        expected.iter().map(|&(key, status, value)| (key.to_owned(), status, value)).collect();
    assert_eq!(lines(explanation, kind), expected, "\n{explanation}");
}

fn text(explanation: &Explanation, kind: LineKind) -> Option<String> {
    explanation.lines().find(|line| line.kind() == kind).map(|line| line.text().to_string())
}
