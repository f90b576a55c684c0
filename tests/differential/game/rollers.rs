//! Copied into each generated game. It gives rules the oracle's faces, prints the dice that they
//! ask for, and prints their odds beside an enumeration.

use std::cell::RefCell;

use statblock::{BatchError, Explanation, Roller, Value};

use crate::driver::{Answer, Rows, print};
use crate::faces::enumerated;

/// Follows the sides that one row asked for.
const END_OF_ROW: i128 = -1;

/// An enumeration gives up after this many sequences of faces.
const MOST_SEQUENCES: usize = 5_000;

/// Every roller has this type, so that each rule is compiled once.
pub struct Hand<'a>(&'a mut dyn FnMut(u32) -> u32);

impl Roller for Hand<'_> {
    fn roll(&mut self, sides: u32) -> u32 {
        self.0(sides)
    }
}

type Call<'a> = &'a dyn Fn(usize, &mut Hand) -> i128;

/// Returns the sides of each die that `work` asks for.
fn asked(faces: &[i128], work: &mut dyn FnMut(&mut Hand)) -> Vec<i128> {
    let mut asked = Vec::new();
    work(&mut Hand(&mut |sides| {
        asked.push(sides.into());
        faces.get(asked.len() - 1).map_or(1, |face| *face as u32)
    }));
    asked
}

/// Returns its value, once each call that rolled has opened to the value that it had.
#[inline(never)]
pub fn opened(explanation: &Explanation) -> Value {
    for line in explanation.lines().filter(|line| line.faces().next().is_some()) {
        if let Some((inner, outer)) = line.open(opened).zip(line.value()) {
            let is_nan = |value: Value| value.to_f64().is_nan();
            assert!(
                inner == outer || is_nan(inner) && is_nan(outer),
                "`{}` opens as {inner} in\n{explanation}",
                line.key()
            );
        }
    }
    explanation.value()
}

fn print_chances(heading: &str, chances: &dyn Fn() -> Vec<(i128, f64)>) {
    print(heading, &|| {
        chances().into_iter().flat_map(|(cell, chance)| [cell, chance.cell()]).collect()
    });
}

impl Rows {
    /// Each of `faces` holds the roller's answers for one row.
    #[inline(never)]
    pub fn rolling(&self, faces: &Rows, rule: &str, entry: &str, call: Call) {
        let all = RefCell::new(Vec::new());
        self.each(&format!("{rule} result {entry}"), &|row| {
            let mut cell = 0;
            let sides = asked(&faces.rows[row], &mut |hand| cell = call(row, hand));
            all.borrow_mut().extend(sides.into_iter().chain([END_OF_ROW]));
            cell
        });
        print(&format!("{rule} dice {entry}"), &|| all.take());
    }

    #[inline(never)]
    pub fn rolling_batch<T: Answer>(
        &self,
        faces: &Rows,
        rule: &str,
        work: &dyn Fn(usize, usize, &mut Hand, &mut [T]) -> Result<(), BatchError>,
    ) {
        self.on_each_path(&|path| {
            let out = self.blank::<T>();
            let sides = asked(&faces.rows.concat(), &mut |hand| {
                self.each_run(&mut |from, to| work(from, to, hand, &mut out[from..to]))
            });
            self.report_column(&format!("{rule} result rolling-batch"), path, out);
            print(&format!("{rule} dice rolling-batch/{path:?}"), &|| in_rows(&sides, faces));
        });
    }
}

/// A batch's rows cannot be told apart, so each takes as many dice as it was given faces.
fn in_rows(sides: &[i128], faces: &Rows) -> Vec<i128> {
    let (mut sides, mut cells) = (sides.iter(), Vec::new());
    for row in &faces.rows {
        cells.extend(sides.by_ref().take(row.len()).chain([&END_OF_ROW]));
    }
    cells.splice(cells.len() - 1..cells.len() - 1, sides.copied());
    cells
}

#[inline(never)]
pub fn compare_odds(
    rule: &str,
    rows: &[usize],
    call: Call,
    odds: &dyn Fn(usize) -> Vec<(i128, f64)>,
) {
    for &row in rows {
        let found = enumerated(MOST_SEQUENCES, |odometer| {
            // These rules take chances only in quarters, so four faces stand for the million.
            let mut face = |sides| match sides {
                1_000_000 => odometer.roll(4) * 250_000,
                _ => odometer.roll(sides),
            };
            call(row, &mut Hand(&mut face))
        });
        let Some(mut found) = found else { continue };
        found.sort_by_key(|result| result.0);
        print_chances(&format!("{rule} odds enumeration/{row}"), &|| found.clone());
        print_chances(&format!("{rule} odds odds/{row}"), &|| odds(row));
    }
}
