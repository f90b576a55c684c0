//! Numbers as spreadsheets write them, in any country.

use crate::number::{Int, Ratio};

/// No game's number is longer, and reading a far longer one would be slow.
const LONGEST: usize = 400;
const GREATEST_EXPONENT: i128 = 1000;

/// The decimal mark. The other of the two then parts thousands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Point,
    Comma,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Numeral {
    pub value: Ratio,
    pub is_percentage: bool,
}

impl Mark {
    pub const ALL: [Self; 2] = [Self::Point, Self::Comma];

    pub fn character(self) -> char {
        if self == Self::Point { '.' } else { ',' }
    }

    pub fn name(self) -> &'static str {
        if self == Self::Point { "point" } else { "comma" }
    }

    pub fn other(self) -> Self {
        if self == Self::Point { Self::Comma } else { Self::Point }
    }
}

/// Macros run unoptimised, where a search for a byte is far quicker than one for a pattern.
pub fn has_mark(text: &str) -> bool {
    text.as_bytes().contains(&b'.') || text.as_bytes().contains(&b',')
}

fn parts_thousands(letter: char, mark: Mark) -> bool {
    letter == mark.other().character() || letter.is_whitespace() || "'’".contains(letter)
}

/// Thousands are in threes, or before the last three in twos, as in India.
fn ungrouped(whole: &str, mark: Mark) -> Option<String> {
    let groups = whole.split(|letter| parts_thousands(letter, mark)).collect::<Vec<_>>();
    let is_sound = match groups.as_slice() {
        [first, middle @ .., last] => {
            let is_regular =
                [2, 3].iter().any(|size| middle.iter().all(|group| group.len() == *size));
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && last.len() == 3
                && is_regular
        }
        _ => true,
    };
    is_sound.then(|| groups.concat())
}

impl Numeral {
    pub fn read(text: &str, mark: Mark) -> Option<Self> {
        if let Ok(whole) = text.parse::<i64>() {
            return Some(Self { value: Ratio::whole(whole.into()), is_percentage: false });
        }
        let number = text.strip_suffix('%').map(str::trim_end);
        let (number, is_percentage) = (number.unwrap_or(text), number.is_some());
        let (size, is_negative) = match number.strip_prefix(['-', '−', '–']) {
            Some(size) => (size, true),
            None => (number.strip_prefix('+').unwrap_or(number), false),
        };
        let (mantissa, exponent) = size.split_once(['e', 'E']).unwrap_or((size, "0"));
        let (whole, places) = mantissa.split_once(mark.character()).unwrap_or((mantissa, ""));
        let digits = ungrouped(whole, mark)? + places;
        let exponent: i128 = exponent.parse::<i16>().ok()?.into();
        if !(1..=LONGEST).contains(&digits.len())
            || !digits.bytes().all(|digit| digit.is_ascii_digit())
            || exponent.abs() > GREATEST_EXPONENT
        {
            return None;
        }
        let shift = exponent - places.len() as i128 - 2 * i128::from(is_percentage);
        let size = &Ratio::from(Int::parse(&digits, 10)?)
            * &Ratio::whole(10).pow(&Int::Small(shift), u64::MAX)?;
        Some(Self { value: if is_negative { -&size } else { size }, is_percentage })
    }

    /// A numeral as a formula writes it: with a point, and without its thousands parted.
    pub fn with_point(text: &str, mark: Mark) -> String {
        let letters =
            text.trim_start_matches('+').chars().filter(|&letter| !parts_thousands(letter, mark));
        letters.map(|letter| if letter == mark.character() { '.' } else { letter }).collect()
    }

    /// By its value, since a spreadsheet may show 2 as `2.00`.
    pub fn is_whole(&self) -> bool {
        self.value.is_whole() && !self.is_percentage
    }

    /// The decimal mark that this text must have, if it is a number with one and not with the other.
    pub fn evidence(text: &str) -> Option<Mark> {
        match Mark::ALL.map(|mark| has_mark(text) && Self::read(text, mark).is_some()) {
            [true, false] => Some(Mark::Point),
            [false, true] => Some(Mark::Comma),
            _ => None,
        }
    }
}
