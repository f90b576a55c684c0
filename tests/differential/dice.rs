//! Dice as rule books write them, and the values of the type `Dice`.

use std::fmt;

use fastrand::Rng;

use crate::types::Cell;

/// The cell of a `Dice` is the seed from which it is made, and is less than this.
pub const NOTATIONS: Cell = 400;

/// A literal such as `4d6kh3`.
#[derive(Clone, Copy)]
pub struct Pool {
    pub count: i128,
    /// A Fudge die has none.
    pub sides: Option<i128>,
    /// `kh`, `kl`, `dh` or `dl`, and a number of dice.
    pub choice: Option<(&'static str, i128)>,
}

impl Pool {
    pub fn random(rng: &mut Rng, count: i128, sides: i128) -> Self {
        if rng.u8(..8) == 0 {
            return Self { count, sides: None, choice: None };
        }
        let choice = (count > 1 && rng.bool())
            .then(|| (rng.choice(["kh", "kl", "dh", "dl"]).unwrap(), rng.i128(1..count)));
        Self { count, sides: Some(sides), choice }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sides = self.sides.map_or("F".into(), |sides| sides.to_string());
        write!(f, "{}d{sides}", self.count)?;
        self.choice.map_or(Ok(()), |(how, count)| write!(f, "{how}{count}"))
    }
}

/// A value of the type `Dice`.
pub struct Notation {
    /// Each has a sign of 1 or −1.
    pub terms: Vec<(i128, Pool)>,
    pub bonus: i128,
}

impl Notation {
    /// Most are small, so that their odds can be enumerated.
    pub fn of(cell: Cell) -> Self {
        let rng = &mut Rng::with_seed(cell as u64);
        let is_large = rng.u8(..5) == 0;
        let count = rng.choice(if is_large { [1, 2, 3, 6] } else { [0, 1, 1, 2] }).unwrap();
        let term = |index| {
            let sides = rng.choice(if is_large { [6, 20, 100, 10_000] } else { [1, 2, 3, 4] });
            let (count, sides) = (rng.i128(1..=if is_large { 4 } else { 3 }), sides.unwrap());
            let mut pool = Pool::random(rng, count, sides);
            // The mean of kept dice is found by going through every face.
            pool.choice.take_if(|_| sides > 6);
            (if index > 0 && rng.u8(..4) == 0 { -1 } else { 1 }, pool)
        };
        let terms = (0..count).map(term).collect();
        let most = if is_large && rng.bool() { 1_000_000 } else { 4 };
        Self { terms, bonus: rng.i128(-most..=most) }
    }

    /// As a file or a game may spell it, but a formula may not.
    pub fn loosely(&self, rng: &mut Rng) -> String {
        let mut text = self.to_string();
        if text.starts_with("1d") && rng.bool() {
            text.remove(0);
        }
        for (plain, loose) in [("d100 ", "d% "), ("d6", "W6"), ("d4", "D4"), ("-", "−"), (" ", "")]
        {
            if rng.bool() {
                text = text.replace(plain, loose);
            }
        }
        text
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((_, first)) = self.terms.first() else { return write!(f, "{}", self.bonus) };
        let sign = |number| if number < 0 { '-' } else { '+' };
        write!(f, "{first}")?;
        for (factor, pool) in &self.terms[1..] {
            write!(f, " {} {pool}", sign(*factor))?;
        }
        if self.bonus != 0 {
            write!(f, " {} {}", sign(self.bonus), self.bonus.abs())?;
        }
        Ok(())
    }
}
