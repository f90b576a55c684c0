//! Reads dice from text.

use core::fmt;
use core::str::FromStr;

use super::{MOST_BONUS, MOST_DICE, MOST_SIDES, MOST_TERMS, Notation, Term};

/// `W` is how German books write it.
const DIE_LETTERS: [char; 4] = ['d', 'D', 'w', 'W'];
const MINUS_SIGNS: [char; 3] = ['-', '−', '–'];

/// What is wrong with some dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Empty,
    /// It has what was expected, and what stood there unless the text had ended.
    Expected(&'static str, Option<char>),
    NoDice,
    NoSides,
    KeepsNone,
    KeepsTooMany,
    TooManyTerms,
    TooManyDice,
    TooManySides,
    BonusTooLarge,
}

/// One term, before any limit is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    pub count: u64,
    /// Fudge dice have `None`.
    pub sides: Option<u64>,
    /// How many are kept, and whether those are the lowest.
    pub kept: Option<(u64, bool)>,
}

fn digits(text: &mut &str) -> Option<u64> {
    let rest = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let number = text.strip_suffix(rest).filter(|number| !number.is_empty())?;
    *text = rest;
    Some(number.parse().unwrap_or(u64::MAX))
}

fn eat(text: &mut &str, word: &str) -> bool {
    let rest = text.split_at_checked(word.len()).filter(|(own, _)| own.eq_ignore_ascii_case(word));
    rest.inspect(|(_, rest)| *text = rest).is_some()
}

fn expected(what: &'static str, text: &str) -> Fault {
    Fault::Expected(what, text.chars().next())
}

impl Written {
    /// Takes the term that starts `text`, such as `4d6kh3`. Gives `None` if it does not start with dice.
    pub fn take(text: &mut &str) -> Option<Result<Self, Fault>> {
        let mut rest = *text;
        let count = digits(&mut rest).unwrap_or(1);
        *text = rest.strip_prefix(DIE_LETTERS)?;
        Some(Self::after_letter(count, text))
    }

    fn after_letter(count: u64, text: &mut &str) -> Result<Self, Fault> {
        let sides = match digits(text) {
            None if eat(text, "%") => Some(100),
            None if eat(text, "f") => None,
            sides => Some(sides.ok_or(expected("the number of sides", text))?),
        };
        let choices = [("kh", false), ("kl", true), ("k", false), ("dl", false), ("dh", true)];
        let kept = choices.into_iter().find(|(word, _)| eat(text, word)).map(|(word, lowest)| {
            let named = digits(text).unwrap_or(1);
            (if word.starts_with('d') { count.saturating_sub(named) } else { named }, lowest)
        });
        match (count, sides, kept) {
            (0, ..) => Err(Fault::NoDice),
            (_, Some(0), _) => Err(Fault::NoSides),
            (.., Some((0, _))) => Err(Fault::KeepsNone),
            (.., Some((kept, _))) if kept > count => Err(Fault::KeepsTooMany),
            _ => Ok(Self { count, sides, kept }),
        }
    }
}

impl Notation {
    pub fn add_dice(&mut self, dice: Written, subtracts: bool) -> Result<(), Fault> {
        let signed =
            |size: u64, is_negative| if is_negative { -(size as i16) } else { size as i16 };
        let sides = dice.sides.unwrap_or(0);
        let free = self.terms.iter_mut().find(|term| term.count == 0);
        *free.ok_or(Fault::TooManyTerms)? = match dice {
            _ if dice.count > MOST_DICE.into() => return Err(Fault::TooManyDice),
            _ if sides > MOST_SIDES.into() => return Err(Fault::TooManySides),
            Written { count, kept, .. } => Term {
                count: signed(count, subtracts),
                sides: sides as u16,
                kept: kept.map_or(0, |(kept, lowest)| signed(kept, lowest)),
            },
        };
        Ok(())
    }

    pub fn add_bonus(&mut self, size: u64, subtracts: bool) -> Result<(), Fault> {
        let sum = i128::from(self.bonus) + i128::from(size) * if subtracts { -1 } else { 1 };
        self.bonus =
            if sum.abs() > MOST_BONUS.into() { Err(Fault::BonusTooLarge)? } else { sum as i32 };
        Ok(())
    }
}

impl FromStr for Notation {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Self, Fault> {
        let (mut notation, mut text, mut is_first) = (Self::default(), text.trim(), true);
        if text.is_empty() {
            return Err(Fault::Empty);
        }
        while !text.is_empty() {
            let subtracts = text.starts_with(MINUS_SIGNS);
            text = match text.strip_prefix(MINUS_SIGNS).or(text.strip_prefix('+')) {
                Some(rest) => rest.trim_start(),
                None if is_first => text,
                None => return Err(expected("`+` or `-`", text)),
            };
            match Written::take(&mut text) {
                Some(dice) => notation.add_dice(dice?, subtracts)?,
                None => {
                    let size = digits(&mut text).ok_or(expected("dice or a whole number", text))?;
                    notation.add_bonus(size, subtracts)?;
                }
            }
            (text, is_first) = (text.trim_start(), false);
        }
        Ok(notation)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => f.write_str("expected dice such as `2d6+3`, found nothing"),
            Self::Expected(what, None) => write!(f, "expected {what} at the end"),
            Self::Expected(what, Some(found @ ('\'' | '"' | '\\'))) => {
                write!(f, "expected {what}, found `{found}`")
            }
            Self::Expected(what, Some(found)) => {
                write!(f, "expected {what}, found `{}`", found.escape_debug())
            }
            Self::NoDice => f.write_str("a roll needs at least one die"),
            Self::NoSides => f.write_str("a die needs at least one side"),
            Self::KeepsNone => f.write_str("this keeps none of its dice"),
            Self::KeepsTooMany => f.write_str("this keeps more dice than it rolls"),
            Self::TooManyTerms => {
                write!(f, "this is past the limit of {MOST_TERMS} terms with dice")
            }
            Self::TooManyDice => write!(f, "this is past the limit of {MOST_DICE} dice in a term"),
            Self::TooManySides => write!(f, "this is past the limit of {MOST_SIDES} sides"),
            Self::BonusTooLarge => write!(f, "the bonus is past the limit of {MOST_BONUS}"),
        }
    }
}
