//! Dice as rule books print them. The compiler reads cells and literals with this, and the runtime reads text.

mod mean;
mod parse;

use core::fmt;

pub use parse::{Fault, Written};

pub const MOST_TERMS: usize = 6;
pub const MOST_DICE: u16 = 1000;
pub const MOST_SIDES: u16 = 10_000;
pub const MOST_BONUS: i32 = 1_000_000;
/// No total is further from zero than this.
pub const MOST_TOTAL: i32 = MOST_TERMS as i32 * MOST_DICE as i32 * MOST_SIDES as i32 + MOST_BONUS;

/// Some dice of one kind.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Term {
    /// It is negative if the dice are subtracted, and 0 where there is no term.
    pub count: i16,
    /// Fudge dice have 0.
    pub sides: u16,
    /// How many of the highest count, or if negative, of the lowest. With 0 they all do.
    pub kept: i16,
}

/// A sum of dice and a bonus.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Notation {
    pub terms: [Term; MOST_TERMS],
    pub bonus: i32,
}

impl Term {
    /// Returns how many of its dice count.
    pub const fn counted(self) -> u16 {
        if self.kept == 0 { self.count } else { self.kept }.unsigned_abs()
    }

    /// Returns the least and greatest faces.
    pub const fn faces(self) -> [i32; 2] {
        if self.sides == 0 { [-1, 1] } else { [1, self.sides as i32] }
    }
}

impl Notation {
    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.terms.into_iter().take_while(|term| term.count != 0)
    }

    /// Returns the least and greatest totals.
    pub fn range(&self) -> [i32; 2] {
        self.terms().fold([self.bonus; 2], |[least, most], term| {
            let [lo, hi] = term.faces().map(|face| face * i32::from(term.counted()));
            if term.count < 0 { [least - hi, most - lo] } else { [least + lo, most + hi] }
        })
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut plus = "";
        for Term { count, sides, kept } in self.terms() {
            write!(f, "{}{count}d", if count < 0 { "" } else { plus })?;
            if sides == 0 { f.write_str("F") } else { write!(f, "{sides}") }?;
            if kept != 0 {
                write!(f, "k{}{}", if kept < 0 { 'l' } else { 'h' }, kept.unsigned_abs())?;
            }
            plus = "+";
        }
        match self.bonus {
            0 if !plus.is_empty() => Ok(()),
            bonus => write!(f, "{}{bonus}", if bonus < 0 { "" } else { plus }),
        }
    }
}
