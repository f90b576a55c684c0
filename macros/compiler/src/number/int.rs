use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};
use std::rc::Rc;

use num_bigint::{BigInt, Sign};

/// An integer of any size. `Big` only holds values that do not fit `Small`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i128),
    Big(Rc<BigInt>),
}

use Int::{Big, Small};

impl Int {
    pub const ZERO: Self = Small(0);
    pub const ONE: Self = Small(1);

    pub fn parse(digits: &str, radix: u32) -> Option<Self> {
        match i128::from_str_radix(digits, radix) {
            Ok(small) => Some(Small(small)),
            Err(_) => BigInt::parse_bytes(digits.as_bytes(), radix).map(Self::from),
        }
    }

    pub fn power_of_two(exponent: u64) -> Self {
        if exponent < 127 { Small(1 << exponent) } else { (BigInt::ONE << exponent).into() }
    }

    pub fn to_i128(&self) -> Option<i128> {
        match self {
            Small(small) => Some(*small),
            Big(_) => None,
        }
    }

    pub fn to_usize(&self) -> Option<usize> {
        self.to_i128()?.try_into().ok()
    }

    /// Its bytes, in little-endian two's complement.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.big().to_signed_bytes_le()
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    pub fn is_one(&self) -> bool {
        matches!(self, Small(1))
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Small(small) => *small < 0,
            Big(big) => big.sign() == Sign::Minus,
        }
    }

    pub fn is_positive(&self) -> bool {
        !self.is_negative() && !self.is_zero()
    }

    /// The bits of the magnitude.
    pub fn bits(&self) -> u64 {
        match self {
            Small(small) => u64::from(128 - small.unsigned_abs().leading_zeros()),
            Big(big) => big.bits(),
        }
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// `None` if the result would have more than `max_bits` bits.
    pub fn pow(&self, exponent: &Self, max_bits: u64) -> Option<Self> {
        if exponent.is_zero() {
            return Some(Self::ONE);
        }
        if self.bits() <= 1 {
            return Some(if (exponent % &Small(2)).is_zero() { self.abs() } else { self.clone() });
        }
        let exponent: u32 = exponent.to_i128()?.try_into().ok()?;
        if (self.bits() - 1).saturating_mul(exponent.into()) >= max_bits {
            return None;
        }
        let power = match self.to_i128().and_then(|small| small.checked_pow(exponent)) {
            Some(small) => Small(small),
            None => self.big().pow(exponent).into(),
        };
        (power.bits() <= max_bits).then_some(power)
    }

    /// 0 for a negative number.
    pub fn isqrt(&self) -> Self {
        match self {
            _ if self.is_negative() => Self::ZERO,
            Small(small) => Small(small.isqrt()),
            Big(big) => big.sqrt().into(),
        }
    }

    /// The `degree`th root, rounded toward zero. An even root of a negative number is 0.
    pub fn iroot(&self, degree: &Self) -> Self {
        let is_even = (degree % &Small(2)).is_zero();
        match degree.to_i128().and_then(|degree| u32::try_from(degree).ok()) {
            _ if !degree.is_positive() || self.is_zero() || is_even && self.is_negative() => {
                Self::ZERO
            }
            Some(degree) => self.big().nth_root(degree).into(),
            None => Small(if self.is_negative() { -1 } else { 1 }),
        }
    }

    /// The greatest `n` for which `base ^ n` is at most this, or 0 if there is none.
    pub fn ilog(&self, base: &Self) -> Self {
        let (mut rest, mut count) = (self.clone(), 0);
        while rest >= *base && *base > Self::ONE {
            (rest, count) = (&rest / base, count + 1);
        }
        Small(count)
    }

    pub fn div_floor(&self, divisor: &Self) -> Self {
        let quotient = self / divisor;
        let differ_in_sign = self.is_negative() != divisor.is_negative();
        if differ_in_sign && &quotient * divisor != *self {
            &quotient - &Self::ONE
        } else {
            quotient
        }
    }

    /// The greatest common divisor, at least 1. For huge unrelated numbers it gives up and
    /// returns 1: finding theirs would cost far more than carrying the common factor.
    pub fn common_factor(&self, other: &Self) -> Self {
        const ALWAYS_EXACT_BITS: u64 = 1100;
        const STEPS_ON_HUGE_NUMBERS: u32 = 8;
        if self.is_one() || other.is_one() {
            return Self::ONE;
        }
        let (mut a, mut b) = (self.abs(), other.abs());
        let mut steps = 0;
        while !b.is_zero() {
            if let (Small(small_a), Small(small_b)) = (&a, &b) {
                let (mut a, mut b) = (*small_a, *small_b);
                while b != 0 {
                    (a, b) = (b, a % b);
                }
                return Small(a);
            }
            steps += 1;
            if steps > STEPS_ON_HUGE_NUMBERS && b.bits() > ALWAYS_EXACT_BITS {
                return Self::ONE;
            }
            let rest = &a % &b;
            (a, b) = (b, rest);
        }
        if a.is_zero() { Self::ONE } else { a }
    }

    pub fn common_multiple(&self, other: &Self) -> Self {
        &(self / &self.common_factor(other)) * other
    }

    fn big(&self) -> Cow<'_, BigInt> {
        match self {
            Small(small) => Cow::Owned((*small).into()),
            Big(big) => Cow::Borrowed(big),
        }
    }
}

impl From<BigInt> for Int {
    fn from(big: BigInt) -> Self {
        i128::try_from(&big).map_or_else(|_| Big(Rc::new(big)), Small)
    }
}

impl From<i128> for Int {
    fn from(small: i128) -> Self {
        Small(small)
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $checked:ident $(, $zero_check:ident)?) => {
        impl $trait for &Int {
            type Output = Int;

            fn $method(self, other: Self) -> Int {
                // A zero divisor is reported by analysis, and must not panic before then.
                $(if other.$zero_check() { return Int::ZERO; })?
                if let (Small(a), Small(b)) = (self, other)
                    && let Some(small) = a.$checked(*b)
                {
                    return Small(small);
                }
                (&*self.big()).$method(&*other.big()).into()
            }
        }
    };
}

operator!(Add add checked_add);
operator!(Sub sub checked_sub);
operator!(Mul mul checked_mul);
operator!(Div div checked_div, is_zero);
operator!(Rem rem checked_rem, is_zero);

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Ord for Int {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Small(a), Small(b)) => a.cmp(b),
            _ => self.big().cmp(&other.big()),
        }
    }
}

impl PartialOrd for Int {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Small(small) => small.fmt(f),
            Big(big) => big.fmt(f),
        }
    }
}
