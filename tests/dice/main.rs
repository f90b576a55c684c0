//! Rules that roll, their odds, and dice as a value.

#![deny(warnings)]

mod cases;
mod corners;
#[path = "../support/counting.rs"]
mod counting;
mod draws;
mod explanations;
#[path = "../support/faces.rs"]
mod faces;
mod odds;
mod rollers;
mod sheets;
mod values;

use statblock::Roller;

/// Gives the listed faces, and notes the sides of each die that is asked for.
struct Table {
    faces: std::vec::IntoIter<u32>,
    asked: Vec<u32>,
}

impl Roller for Table {
    fn roll(&mut self, sides: u32) -> u32 {
        self.asked.push(sides);
        self.faces.next().expect("more dice were asked for than the test gave")
    }
}

/// Returns what `rolls` makes of exactly these faces, and the dice that it asked for.
#[track_caller]
fn with<T>(faces: &[u32], rolls: impl FnOnce(&mut Table) -> T) -> (T, Vec<u32>) {
    let mut table = Table { faces: Vec::from(faces).into_iter(), asked: Vec::new() };
    let result = rolls(&mut table);
    assert_eq!(table.faces.len(), 0, "faces were left over, after {:?}", table.asked);
    (result, table.asked)
}

#[track_caller]
fn near(actual: f64, expected: f64) {
    assert!((actual - expected).abs() <= 1e-12 * expected.abs(), "{actual} is not {expected}");
}
