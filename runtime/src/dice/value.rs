//! Dice as a value, for fields, cells and saves.

use core::fmt;
use core::str::FromStr;

use statblock_signature::dice::{Fault, MOST_TERMS, Notation, Term};

use super::roll::Roll;
use super::roller::{Roller, State};
use crate::name::Name;

/// A sum of dice and a bonus, such as `2d6+3`.
///
/// It is parsed from what rule books print: `d20`, `2D6 + 1d4 − 1`, `1W6`, `d%`, `4dF`, `4d6kh3`,
/// `4d6dl1` or `5`. It has up to 6 terms, each of up to 1,000 dice with up to 10,000 sides, and a bonus of
/// up to 1,000,000 either way. The default is `0`.
///
/// ```
/// use statblock::{Dice, Replay};
///
/// let greatsword: Dice = "2D6 + 3".parse()?;
/// assert_eq!((greatsword.to_string(), greatsword.mean()), ("2d6+3".into(), 10.0));
/// assert_eq!(greatsword.roll(&mut Replay::new([4, 1])), 8);
/// # Ok::<(), statblock::ParseDiceError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dice(Notation);

/// The error for text that is not [`Dice`].
///
/// ```
/// let error = "2d6 fire".parse::<statblock::Dice>().unwrap_err();
/// assert_eq!(error.to_string(), "expected `+` or `-`, found `f`");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseDiceError(Fault);

/// Makes dice that the compiler has read, from the count, sides and kept dice of each term.
pub const fn dice(written: &[(i16, u16, i16)], bonus: i32) -> Dice {
    let (mut terms, mut position) = ([Term { count: 0, sides: 0, kept: 0 }; MOST_TERMS], 0);
    while position < written.len() && position < MOST_TERMS {
        let (count, sides, kept) = written[position];
        terms[position] = Term { count, sides, kept };
        position += 1;
    }
    Dice(Notation { terms, bonus })
}

/// Returns the mean's whole part, and the numerator and the denominator of the rest.
#[inline]
pub fn dice_mean(dice: Dice) -> (i64, u64, u64) {
    let (top, bottom) = dice.0.mean();
    let divisor = i128::from(bottom.max(1));
    (top.div_euclid(divisor) as i64, top.rem_euclid(divisor) as u64, bottom)
}

/// The default of a field whose type is named `Dice`, which may be the user's own and made from text.
pub trait FromDice {
    fn from_dice(dice: Dice, text: &'static str) -> Self;
}

impl FromDice for Dice {
    fn from_dice(dice: Dice, _: &'static str) -> Self {
        dice
    }
}

impl<T: From<&'static str>> FromDice for T {
    fn from_dice(_: Dice, text: &'static str) -> Self {
        text.into()
    }
}

impl Dice {
    /// Stands for dice that a rule does not reach.
    #[doc(hidden)]
    #[must_use]
    pub const fn __statblock_at(_: u32) -> Self {
        dice(&[], 0)
    }

    /// Rolls its terms in the order in which they are written, and returns the total.
    #[inline]
    pub fn roll(self, roller: &mut impl Roller) -> i32 {
        roller.__rule(|roller| {
            let mut total = self.0.bonus;
            for (term, site) in self.0.terms().zip(0..) {
                let [lowest, highest] = term.faces();
                let kept = |is_kept| if is_kept { term.counted().into() } else { u32::MAX };
                roller.__reach(site, Some(State { values: &[total.into()], arguments: 0 }));
                let faces = roller.__dice(Roll {
                    count: term.count.unsigned_abs().into(),
                    sides: (highest - lowest + 1) as u32,
                    keep_highest: kept(term.kept > 0),
                    keep_lowest: kept(term.kept < 0),
                    shown_from: (lowest - 1).into(),
                    ..Roll::PLAIN
                });
                let sum = faces as i32 + (lowest - 1) * i32::from(term.counted());
                total += sum * i32::from(term.count.signum());
            }
            total
        })
    }

    /// Returns the least total.
    #[must_use]
    pub fn min(self) -> i32 {
        self.0.range()[0]
    }

    /// Returns the greatest total.
    #[must_use]
    pub fn max(self) -> i32 {
        self.0.range()[1]
    }

    /// Returns the mean total, as `average` gives it in a formula.
    #[must_use]
    pub fn mean(self) -> f64 {
        let (numerator, denominator) = self.0.mean();
        numerator as f64 / denominator as f64
    }

    /// Works out the chance of each total.
    ///
    /// # Errors
    ///
    /// Fails if that is past the limit of work.
    #[cfg(feature = "alloc")]
    pub fn odds(self) -> Result<crate::Odds<i32>, crate::OddsError> {
        crate::Odds::__of_rule(|roller| self.roll(roller))
    }
}

impl FromStr for Dice {
    type Err = ParseDiceError;

    fn from_str(text: &str) -> Result<Self, ParseDiceError> {
        text.parse().map(Self).map_err(ParseDiceError)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // All but the longest can be padded.
        match Name::new(self.0) {
            Ok(text) => text.fmt(f),
            Err(_) => self.0.fmt(f),
        }
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for ParseDiceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for ParseDiceError {}

#[cfg(feature = "serde")]
mod serde {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Dice, Notation};
    use crate::formats::scalar::{FromScalar, Scalar, read_scalar};

    impl Serialize for Dice {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_str(self)
        }
    }

    impl<'de> Deserialize<'de> for Dice {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            read_scalar(deserializer)
        }
    }

    impl FromScalar for Dice {
        const EXPECTED: &'static str = "dice such as \"2d6+3\", or a whole number";

        fn from_scalar<E: Error>(scalar: Scalar<'_>) -> Result<Self, E> {
            let whole = match scalar {
                Scalar::Text(text) | Scalar::Unparsed(text) => {
                    let refusal =
                        |fault| E::custom(format_args!("cannot read {text:?} as dice: {fault}"));
                    return text.parse().map_err(refusal);
                }
                Scalar::Integer(whole) => whole,
                Scalar::Float(float) if float == (float as i64) as f64 => float as i128,
                _ => return Err(scalar.invalid::<Self, E>()),
            };
            let (mut dice, size) = (Notation::default(), whole.unsigned_abs().try_into());
            dice.add_bonus(size.unwrap_or(u64::MAX), whole < 0).map_err(E::custom)?;
            Ok(Self(dice))
        }
    }
}
