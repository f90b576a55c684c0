//! Chooses the rows whose odds a game enumerates, and compares the two.

use std::cmp::Reverse;

use crate::case::Expected;
use crate::evaluate::Draw;
use crate::types::{Cell, Type};

/// How many rows of a rule are tried.
const ROWS: usize = 6;

/// A row is not tried if its own faces are less likely than one in this many.
const MOST_WAYS: f64 = 3_000.0;

#[derive(Default)]
pub struct OddsCounts {
    pub compared: usize,
    /// Those with more than one result.
    pub uncertain: usize,
}

/// Prefers rows that draw more, and then the last ones, which are the least likely to saturate.
pub fn rows_to_enumerate(expected: &Expected) -> Vec<usize> {
    let ways = |draw: &Draw| if draw.sides == 1_000_000 { 4.0 } else { f64::from(draw.sides) };
    let mut candidates = Vec::from_iter(expected.draws.iter().enumerate().rev());
    candidates.sort_by_key(|(_, draws)| Reverse(draws.len()));
    let mut rows = Vec::<usize>::new();
    for (row, draws) in candidates {
        if rows.len() == ROWS {
            break;
        }
        let is_alike = |known: &&usize| expected.cells[**known] == expected.cells[row];
        let is_new = rows.iter().filter(is_alike).count() < 2;
        if is_new && draws.iter().map(ways).product::<f64>() <= MOST_WAYS {
            rows.push(row);
        }
    }
    rows
}

/// Each result, from the least up, with its chance.
fn chances(cells: &[Cell]) -> Vec<(Cell, f64)> {
    cells.chunks(2).map(|pair| (pair[0], Type::F64.value(pair[1]).to_f64())).collect()
}

impl OddsCounts {
    /// The entries come in pairs: an enumeration, and then the odds of the same row.
    pub fn mismatch(
        &mut self,
        expected: &Expected,
        entries: &[(&str, Vec<Cell>)],
    ) -> Option<String> {
        entries.chunks(2).find_map(|pair| {
            let [counted, odds] = [0, 1].map(|index| chances(&pair[index].1));
            self.compared += 1;
            self.uncertain += usize::from(counted.len() > 1);
            let is_near = |(exact, found): (&(Cell, f64), &(Cell, f64))| {
                exact.0 == found.0 && (exact.1 - found.1).abs() <= 1e-12 * exact.1
            };
            if counted.len() == odds.len() && counted.iter().zip(&odds).all(is_near) {
                return None;
            }
            let row = pair[0].0.split_once('/').unwrap().1.parse().unwrap();
            Some(format!(
                "  inputs:   {}\n  expected: {counted:?}\n  found:    {odds:?}",
                expected.inputs_at(row)
            ))
        })
    }
}
