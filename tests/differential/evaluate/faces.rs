//! The oracle's roller. It makes up each face, and keeps it for the game to be given.

use fastrand::Rng;

/// A die that was asked for, and the roller's answer, which may be no face of it.
#[derive(Clone, Copy)]
pub struct Draw {
    pub sides: u32,
    pub answer: u32,
}

pub struct Faces {
    rng: Rng,
    /// The percentage of answers that are not fair.
    loading: u8,
    pub draws: Vec<Draw>,
}

impl Default for Faces {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Faces {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        Self { loading: rng.choice([0, 20, 50, 100]).unwrap(), rng, draws: Vec::new() }
    }

    /// The outcome changes just after each of `edges`, where a fair face of a large die seldom falls.
    pub fn draw(&mut self, sides: i128, edges: &[i128]) -> i128 {
        assert!(sides >= 1, "the generator made a die with no sides");
        let rng = &mut self.rng;
        let answer = match rng.choice(edges) {
            _ if rng.u8(..100) >= self.loading => rng.i128(1..=sides),
            Some(edge) if rng.u8(..4) > 0 => edge + rng.i128(0..=1),
            _ => rng.choice([0, 1, 1, sides, sides, sides + 1, u32::MAX.into()]).unwrap(),
        };
        self.draws.push(Draw {
            sides: sides.try_into().unwrap(),
            answer: answer.try_into().unwrap_or(u32::MAX),
        });
        answer.clamp(1, sides)
    }
}
