use core::fmt::{self, Write};
use core::str::FromStr;

use super::Decimal;

const PLACES: usize = 6;

/// The error for text that is not a [`Decimal`].
///
/// ```
/// let error = "0.1234567".parse::<statblock::Decimal>().unwrap_err();
/// assert_eq!(error.to_string(), "a Decimal has at most six decimal places");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseDecimalError(Reason);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Reason {
    NotANumber,
    TooPrecise,
    OutOfRange,
}

impl fmt::Display for ParseDecimalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.0 {
            Reason::NotANumber => "expected a number such as 5, -1.15 or 15%",
            Reason::TooPrecise => "a Decimal has at most six decimal places",
            Reason::OutOfRange => "a Decimal lies within ±9223372036854.775807",
        })
    }
}

impl core::error::Error for ParseDecimalError {}

/// Reads `5`, `-1.15` or `15%`. A number that cannot be represented exactly is an error.
impl FromStr for Decimal {
    type Err = ParseDecimalError;

    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        parse_millionths(text).map(Self).map_err(ParseDecimalError)
    }
}

fn parse_millionths(text: &str) -> Result<i64, Reason> {
    let (text, places) = match text.strip_suffix('%') {
        Some(percentage) => (percentage, PLACES - 2),
        None => (text, PLACES),
    };
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(magnitude) => (-1, magnitude),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    };
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let all_digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    if !all_digits || whole.len() + fraction.len() == 0 {
        return Err(Reason::NotANumber);
    }
    if fraction.trim_end_matches('0').len() > places {
        return Err(Reason::TooPrecise);
    }
    whole
        .bytes()
        .chain(fraction.bytes().chain(core::iter::repeat(b'0')).take(places))
        .try_fold(0, |total: i64, digit| {
            total.checked_mul(10)?.checked_add(sign * i64::from(digit - b'0'))
        })
        .ok_or(Reason::OutOfRange)
}

/// Prints no more places than it needs. A precision rounds halves away from zero.
impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let magnitude = self.0.unsigned_abs();
        let unit = |places| 10_u64.pow((PLACES - places) as u32);
        let shown = f.precision().unwrap_or_else(|| {
            (0..PLACES).find(|&places| magnitude.is_multiple_of(unit(places))).unwrap_or(PLACES)
        });
        let places = shown.min(PLACES);
        let rounded = (magnitude + unit(places) / 2) / unit(places);
        let one = 10_u64.pow(places as u32);

        let mut digits = Digits { bytes: [0; Digits::CAPACITY], len: 0 };
        write!(digits, "{}", rounded / one)?;
        if shown > 0 {
            let zeros = (shown - places).min(Digits::CAPACITY - 20);
            write!(digits, ".{:0places$}{:0<zeros$}", rounded % one, "")?;
        }
        let text = str::from_utf8(&digits.bytes[..digits.len]).map_err(|_| fmt::Error)?;
        f.pad_integral(self.0 >= 0 || rounded == 0, "", text)
    }
}

impl fmt::Debug for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A buffer for the digits. Padding needs the whole text first, and there may be no allocator.
struct Digits {
    bytes: [u8; Self::CAPACITY],
    len: usize,
}

impl Digits {
    const CAPACITY: usize = 128;
}

impl Write for Digits {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let end = self.len + text.len();
        self.bytes.get_mut(self.len..end).ok_or(fmt::Error)?.copy_from_slice(text.as_bytes());
        self.len = end;
        Ok(())
    }
}
