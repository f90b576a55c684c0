use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Add, Div, Mul, Neg, Sub};

use super::{Int, Precision};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    Trunc,
    Floor,
    Ceil,
    /// Halves away from zero.
    Nearest,
    /// Halves toward zero.
    HalfDown,
    /// Halves to the even neighbour.
    Even,
}

/// A fraction with a positive denominator, in lowest terms unless both parts are huge.
#[derive(Clone, Debug)]
pub struct Ratio {
    numerator: Int,
    denominator: Int,
}

impl Ratio {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(value: i128) -> Self {
        Self { numerator: Int::Small(value), denominator: Int::ONE }
    }

    /// A zero denominator gives zero.
    pub fn new(numerator: &Int, denominator: &Int) -> Self {
        if denominator.is_zero() {
            return Self::ZERO;
        }
        let factor = numerator.common_factor(denominator);
        let factor = if denominator.is_negative() { -&factor } else { factor };
        Self { numerator: numerator / &factor, denominator: denominator / &factor }
    }

    /// The exact value of a finite float.
    pub fn from_float(float: f64) -> Option<Self> {
        if !float.is_finite() {
            return None;
        }
        let bits = float.abs().to_bits();
        let biased: u64 = bits >> 52;
        let mantissa: i128 = (bits & ((1 << 52) - 1) | u64::from(biased != 0) << 52).into();
        let signed = Self::whole(if float < 0.0 { -mantissa } else { mantissa });
        Some(&signed * &Self::power_of_two(biased.max(1) as i64 - 1075))
    }

    fn power_of_two(exponent: i64) -> Self {
        let power: Self = Int::power_of_two(exponent.unsigned_abs()).into();
        if exponent < 0 { power.reciprocal() } else { power }
    }

    pub fn numerator(&self) -> &Int {
        &self.numerator
    }

    pub fn denominator(&self) -> &Int {
        &self.denominator
    }

    pub fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    pub fn is_one(&self) -> bool {
        self.numerator == self.denominator
    }

    pub fn is_negative(&self) -> bool {
        self.numerator.is_negative()
    }

    pub fn is_positive(&self) -> bool {
        self.numerator.is_positive()
    }

    pub fn is_whole(&self) -> bool {
        self.denominator.is_one() || (&self.numerator % &self.denominator).is_zero()
    }

    /// The size of the larger part.
    pub fn bits(&self) -> u64 {
        self.numerator.bits().max(self.denominator.bits())
    }

    pub fn abs(&self) -> Self {
        Self { numerator: self.numerator.abs(), denominator: self.denominator.clone() }
    }

    /// The reciprocal of zero is taken to be zero.
    pub fn reciprocal(&self) -> Self {
        match self {
            _ if self.is_zero() => Self::ZERO,
            _ if self.is_negative() => -&self.abs().reciprocal(),
            _ => Self { numerator: self.denominator.clone(), denominator: self.numerator.clone() },
        }
    }

    /// `None` if a part would have more than `max_bits` bits.
    pub fn pow(&self, exponent: &Int, max_bits: u64) -> Option<Self> {
        let base = if exponent.is_negative() { self.reciprocal() } else { self.clone() };
        Some(Self {
            numerator: base.numerator.pow(&exponent.abs(), max_bits)?,
            denominator: base.denominator.pow(&exponent.abs(), max_bits)?,
        })
    }

    /// The greatest fraction of which both are whole multiples. Positive.
    pub fn common_unit(&self, other: &Self) -> Self {
        Self {
            numerator: self.numerator.common_factor(&other.numerator),
            denominator: self.denominator.common_multiple(&other.denominator),
        }
    }

    pub fn round(&self, rounding: Rounding) -> Int {
        if self.denominator.is_one() {
            return self.numerator.clone();
        }
        let floor = self.numerator.div_floor(&self.denominator);
        let rest = &self.numerator - &(&floor * &self.denominator);
        let half = (&rest + &rest).cmp(&self.denominator);
        let up = match rounding {
            _ if rest.is_zero() => false,
            Rounding::Floor => false,
            Rounding::Ceil => true,
            Rounding::Trunc => self.is_negative(),
            _ if half.is_ne() => half.is_gt(),
            Rounding::Nearest => !self.is_negative(),
            Rounding::HalfDown => self.is_negative(),
            Rounding::Even => !(&floor % &Int::Small(2)).is_zero(),
        };
        if up { &floor + &Int::ONE } else { floor }
    }

    /// A mantissa and a power of ten, if it is too large or too small for an `f64`.
    pub fn beyond_floats(&self) -> Option<(f64, f64)> {
        if self.is_zero() || self.to_float(Precision::Double).is_normal() {
            return None;
        }
        let digits = |part: &Int| part.abs().to_string().len() as i128;
        let exponent = digits(&self.numerator) - digits(&self.denominator);
        let scale = Self::whole(10).pow(&Int::Small(exponent), u64::MAX)?;
        Some(((self / &scale).to_float(Precision::Double), exponent as f64))
    }

    /// The nearest float of that precision, with ties to even.
    pub fn to_float(&self, precision: Precision) -> f64 {
        let (digits, least_exponent) = match precision {
            Precision::Single => (24, -149),
            Precision::Double | Precision::Custom => (53, -1074),
        };
        if let (Int::Small(top), Int::Small(bottom)) = (&self.numerator, &self.denominator)
            && self.bits() as i64 <= digits
        {
            return precision.round(*top as f64 / *bottom as f64);
        }
        let magnitude = self.abs();
        let estimate = self.numerator.bits() as i64 - self.denominator.bits() as i64;
        let leading = estimate - i64::from(magnitude < Self::power_of_two(estimate));
        let exponent = (leading + 1 - digits).max(least_exponent);
        let mantissa = (&magnitude * &Self::power_of_two(-exponent)).round(Rounding::Even);
        let mantissa = mantissa.to_i128().unwrap_or(0) as f64;
        let float = precision.round(libm::scalbn(mantissa, exponent.min(2000) as i32));
        if self.is_negative() { -float } else { float }
    }
}

impl From<Int> for Ratio {
    fn from(numerator: Int) -> Self {
        Self { numerator, denominator: Int::ONE }
    }
}

impl Add for &Ratio {
    type Output = Ratio;

    fn add(self, other: Self) -> Ratio {
        if self.denominator.is_one() && other.denominator.is_one() {
            return (&self.numerator + &other.numerator).into();
        }
        let shared = self.denominator.common_factor(&other.denominator);
        let own_part = &self.denominator / &shared;
        let other_part = &other.denominator / &shared;
        let total = &(&self.numerator * &other_part) + &(&other.numerator * &own_part);
        if total.is_zero() {
            return Ratio::ZERO;
        }
        let factor = total.common_factor(&shared);
        Ratio {
            numerator: &total / &factor,
            denominator: &own_part * &(&other.denominator / &factor),
        }
    }
}

impl Sub for &Ratio {
    type Output = Ratio;

    fn sub(self, other: Self) -> Ratio {
        self + &-other
    }
}

impl Mul for &Ratio {
    type Output = Ratio;

    fn mul(self, other: Self) -> Ratio {
        if self.denominator.is_one() && other.denominator.is_one() {
            return (&self.numerator * &other.numerator).into();
        }
        let first = self.numerator.common_factor(&other.denominator);
        let second = other.numerator.common_factor(&self.denominator);
        Ratio {
            numerator: &(&self.numerator / &first) * &(&other.numerator / &second),
            denominator: &(&self.denominator / &second) * &(&other.denominator / &first),
        }
    }
}

impl Div for &Ratio {
    type Output = Ratio;

    fn div(self, divisor: Self) -> Ratio {
        self.mul(&divisor.reciprocal())
    }
}

impl Neg for &Ratio {
    type Output = Ratio;

    fn neg(self) -> Ratio {
        Ratio { numerator: -&self.numerator, denominator: self.denominator.clone() }
    }
}

impl Ord for Ratio {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.denominator == other.denominator {
            return self.numerator.cmp(&other.numerator);
        }
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Ratio {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Ratio {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Ratio {}

/// By whole part, which is the same however far a huge fraction was reduced.
impl Hash for Ratio {
    fn hash<H: Hasher>(&self, state: &mut H) {
        const SPREAD: Int = Int::Small(1 << 20);
        (&(&self.numerator * &SPREAD) / &self.denominator).hash(state);
    }
}

/// As a user would write it: `3`, `0.75` or `1/3`. Huge numbers are abridged.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_PLACES: usize = 12;
        if self.bits() > 128 {
            return write!(f, "about {:.3e}", self.to_float(Precision::Double));
        }
        let mut shifted = self.abs();
        for places in 0..=MOST_PLACES {
            if shifted.denominator.is_one() {
                let digits = format!("{:01$}", shifted.numerator, places + 1);
                let (whole, fraction) = digits.split_at(digits.len() - places);
                let sign = if self.is_negative() { "-" } else { "" };
                return write!(f, "{sign}{whole}{}{fraction}", if places > 0 { "." } else { "" });
            }
            shifted = &shifted * &Self::whole(10);
        }
        write!(f, "{}/{}", self.numerator, self.denominator)
    }
}
