//! The odds of some rolls by brute force: every sequence of faces, one at a time.

use statblock::Roller;

/// Counts through the sequences of faces like an odometer, whose wheels are found as they are asked for.
#[derive(Default)]
pub struct Odometer {
    /// Each face, with the sides of its die.
    wheels: Vec<(u32, u32)>,
    next: usize,
}

impl Roller for Odometer {
    fn roll(&mut self, sides: u32) -> u32 {
        if self.next == self.wheels.len() {
            self.wheels.push((1, sides));
        }
        self.next += 1;
        self.wheels[self.next - 1].0
    }
}

/// Returns each result with its chance, or `None` if there are more than `most` sequences.
pub fn enumerated<T: PartialEq>(
    most: usize,
    mut rolls: impl FnMut(&mut Odometer) -> T,
) -> Option<Vec<(T, f64)>> {
    // Sequences are counted by how likely they are, so that a million of them add no error.
    let mut results = Vec::<(T, Vec<(f64, u64)>)>::new();
    let mut odometer = Odometer::default();
    for _ in 0..most {
        let result = rolls(&mut odometer);
        let ways = odometer.wheels.iter().map(|&(_, sides)| f64::from(sides)).product();
        let known = results.iter().position(|(known, _)| *known == result).unwrap_or(results.len());
        results.extend((known == results.len()).then(|| (result, Vec::new())));
        match results[known].1.iter_mut().find(|(known, _)| *known == ways) {
            Some((_, count)) => *count += 1,
            None => results[known].1.push((ways, 1)),
        }
        while odometer.wheels.pop_if(|(face, sides)| face == sides).is_some() {}
        let Some((face, _)) = odometer.wheels.last_mut() else {
            let chance = |counts: Vec<(f64, u64)>| {
                counts.iter().map(|&(ways, count)| count as f64 / ways).sum()
            };
            return Some(
                results.into_iter().map(|(result, counts)| (result, chance(counts))).collect(),
            );
        };
        (*face, odometer.next) = (*face + 1, 0);
    }
    None
}
