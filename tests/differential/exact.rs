//! Rational numbers of any size.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use num_bigint::BigInt;
use num_rational::Ratio;
use num_traits::{One, Signed, ToPrimitive, Zero};

/// Never reduced, as common divisors would take most of the test's time. `bottom` is positive.
#[derive(Clone, Debug)]
pub struct Exact {
    top: BigInt,
    bottom: BigInt,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounding {
    TowardZero,
    Floor,
    Ceil,
    Nearest,
    Even,
    HalfDown,
}

impl Exact {
    pub fn whole(top: impl Into<BigInt>) -> Self {
        Self { top: top.into(), bottom: BigInt::one() }
    }

    pub fn ratio(top: impl Into<BigInt>, bottom: impl Into<BigInt>) -> Self {
        let (top, bottom): (BigInt, BigInt) = (top.into(), bottom.into());
        assert!(!bottom.is_zero(), "the generator made a divisor that can be zero");
        if bottom.is_negative() {
            Self { top: -top, bottom: -bottom }
        } else {
            Self { top, bottom }
        }
    }

    pub fn of_finite(float: f64) -> Self {
        let (fraction, exponent) = libm::frexp(float);
        Self::whole(libm::scalbn(fraction, 53) as i64) * Self::whole(2).pow(exponent - 53)
    }

    pub fn pow(&self, exponent: i32) -> Self {
        let [top, bottom] = [&self.top, &self.bottom].map(|part| part.pow(exponent.unsigned_abs()));
        if exponent < 0 { Self::ratio(bottom, top) } else { Self::ratio(top, bottom) }
    }

    pub fn rounded(&self, rounding: Rounding) -> BigInt {
        let (inward, left) = (&self.top / &self.bottom, &self.top % &self.bottom);
        let against_half = || (left.abs() * 2_u8).cmp(&self.bottom);
        let goes_outward = match rounding {
            Rounding::TowardZero => false,
            Rounding::Floor => left.is_negative(),
            Rounding::Ceil => left.is_positive(),
            Rounding::Nearest => against_half().is_ge(),
            Rounding::HalfDown => against_half().is_gt(),
            Rounding::Even => against_half().is_gt() || against_half().is_eq() && inward.bit(0),
        };
        if goes_outward { inward + left.signum() } else { inward }
    }

    /// This to a fractional power, if it is positive and the true result is whole.
    pub fn whole_power(&self, exponent: &Self) -> Option<Self> {
        let exponent = Ratio::new(exponent.top.to_i32()?, exponent.bottom.to_i32()?);
        let (power, degree) =
            (self.top.is_positive().then(|| self.pow(*exponent.numer()))?, *exponent.denom());
        let root = Self::whole(power.rounded(Rounding::Floor).nth_root(degree as u32));
        root.pow(degree).compare(&power).is_eq().then_some(root)
    }

    pub fn to_f64(&self) -> f64 {
        self.rounded_to_odd(64)
    }

    pub fn to_f32(&self) -> f32 {
        self.rounded_to_odd(40) as f32
    }

    /// Keeps about `bits` bits, and sets the last if any were lost, so one more rounding is correct.
    fn rounded_to_odd(&self, bits: i32) -> f64 {
        let shift = bits + self.bottom.bits() as i32 - self.top.bits() as i32;
        let (top, bottom) = (self.top.abs() << shift.max(0), &self.bottom << (-shift).max(0));
        let kept = (&top / &bottom).to_u128().unwrap() | u128::from(!(top % bottom).is_zero());
        let size = libm::scalbn(kept as f64, -shift);
        if self.top.is_negative() { -size } else { size }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        (&self.top * &other.bottom).cmp(&(&other.top * &self.bottom))
    }

    pub fn parts(&self) -> [&BigInt; 2] {
        [&self.top, &self.bottom]
    }
}

impl Add for Exact {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        if self.bottom == other.bottom {
            return Self { top: self.top + other.top, bottom: self.bottom };
        }
        let top = self.top * &other.bottom + other.top * &self.bottom;
        Self { top, bottom: self.bottom * other.bottom }
    }
}

impl Neg for Exact {
    type Output = Self;

    fn neg(self) -> Self {
        Self { top: -self.top, bottom: self.bottom }
    }
}

impl Sub for Exact {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Exact {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self { top: self.top * other.top, bottom: self.bottom * other.bottom }
    }
}

impl Div for Exact {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::ratio(self.top * other.bottom, self.bottom * other.top)
    }
}
