//! A tunable's value, from its text.

use std::str::FromStr;

/// The type of a tunable, as far as reading its value goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A `bool`.
    Flag,
    /// An integer.
    Whole,
    /// A `Decimal`.
    Millionths,
    /// An `f32`.
    Single,
    /// An `f64`.
    Double,
}

/// A value that is yet to be checked against its tunable's range.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// An integer, millionths, or 1 for true. One that is too large for any range saturates.
    Count(i128),
    /// The nearest float of the tunable's precision.
    Float(f64),
}

impl Kind {
    /// Reads a value for the tunable `name`.
    ///
    /// # Errors
    ///
    /// Gives a message if the text is not a value of this kind.
    pub fn read(self, name: &str, text: &str) -> Result<Number, String> {
        let text = text.trim();
        let numeral = Numeral::read(text);
        // Adding zero turns −0 into 0, which is what a declared value would be.
        let float = |float| Number::Float(float + 0.0);
        let (number, wanted) = match self {
            Self::Flag => {
                (text.parse().ok().map(|flag: bool| Number::Count(flag.into())), "true or false")
            }
            Self::Whole => (numeral.and_then(|n| n.count(0)).map(Number::Count), "a whole number"),
            Self::Millionths => (
                numeral.and_then(|n| n.count(6)).map(Number::Count),
                "a number with at most six decimal places",
            ),
            Self::Single => {
                (numeral.and_then(|n| n.nearest::<f32>()).map(f64::from).map(float), "a number")
            }
            Self::Double => (numeral.and_then(|n| n.nearest()).map(float), "a number"),
        };
        number.ok_or_else(|| format!("`{name}` takes {wanted}, not {text}"))
    }
}

/// A number or a percentage: `±digits × 10 ^ exponent`.
struct Numeral {
    is_negative: bool,
    digits: String,
    exponent: i64,
}

impl Numeral {
    fn read(text: &str) -> Option<Self> {
        let (number, shift) = text.strip_suffix('%').map_or((text, 0), |rest| (rest.trim_end(), 2));
        let (size, is_negative) = match number.strip_prefix(['-', '−']) {
            Some(size) => (size, true),
            None => (number.strip_prefix('+').unwrap_or(number), false),
        };
        let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
        let (whole, places) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = i64::from(exponent.parse::<i16>().ok()?) - shift - places.len() as i64;
        let digits = format!("{whole}{places}");
        let is_number = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
        is_number.then_some(Self { is_negative, digits, exponent })
    }

    /// How many units of the last of these decimal places it is, if that is a whole number.
    fn count(&self, places: i64) -> Option<i128> {
        let significant = self.digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some(0);
        }
        let zeros = self.exponent + places + (self.digits.len() - significant.len()) as i64;
        let scale = 10_i128.saturating_pow(zeros.try_into().ok()?);
        let size = significant.parse().unwrap_or(i128::MAX).saturating_mul(scale);
        Some(if self.is_negative { -size } else { size })
    }

    fn nearest<Float: FromStr>(&self) -> Option<Float> {
        let sign = if self.is_negative { "-" } else { "" };
        format!("{sign}{}e{}", self.digits, self.exponent).parse().ok()
    }
}
