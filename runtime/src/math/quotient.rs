//! Conversions between exact values and floats, each rounded once. Denominators are positive.

use super::wide::Wide;

/// Every integer up to this is an `f64`.
const EXACT_IN_F64: u128 = 1 << 53;

#[derive(Clone, Copy)]
pub enum Rounding {
    Trunc,
    Floor,
    Ceil,
    Nearest,
    HalfDown,
    Even,
}

#[inline]
pub const fn ratio_to_f64(numerator: i128, denominator: i128) -> f64 {
    if numerator.unsigned_abs() <= EXACT_IN_F64 && denominator.unsigned_abs() <= EXACT_IN_F64 {
        numerator as i64 as f64 / denominator as i64 as f64
    } else {
        let (bits, exponent) = leading_quotient(numerator, denominator);
        scaled(bits, exponent, numerator < 0)
    }
}

pub const fn ratio_to_f32(numerator: i128, denominator: i128) -> f32 {
    let (bits, exponent) = leading_quotient(numerator, denominator);
    scaled_f32(bits, exponent, numerator < 0)
}

pub const fn wide_ratio_to_f64(numerator: Wide, denominator: Wide) -> f64 {
    let (bits, exponent) = numerator.leading_quotient(denominator);
    scaled(bits, exponent, numerator.is_negative())
}

pub const fn wide_ratio_to_f32(numerator: Wide, denominator: Wide) -> f32 {
    let (bits, exponent) = numerator.leading_quotient(denominator);
    scaled_f32(bits, exponent, numerator.is_negative())
}

/// Computes [`Wide::leading_quotient`], without the wide division where 128 bits are enough.
const fn leading_quotient(numerator: i128, denominator: i128) -> (u64, i32) {
    let (top, bottom) = (numerator.unsigned_abs(), denominator.unsigned_abs());
    if top == 0 || bottom == 0 {
        return (0, 0);
    }
    if bottom.leading_zeros() < 55 {
        return Wide::from_i128(numerator).leading_quotient(Wide::from_i128(denominator));
    }
    let shift = 55 + top.leading_zeros() as i32 - bottom.leading_zeros() as i32;
    let (top, bottom) = if shift >= 0 { (top << shift, bottom) } else { (top, bottom << -shift) };
    match top.checked_div(bottom) {
        Some(quotient) => (quotient as u64 | (quotient * bottom != top) as u64, -shift),
        None => (0, 0),
    }
}

/// Returns `±bits × 2^exponent`. Quotients of wide integers stay far inside the normal range of
/// `f64`.
const fn scaled(bits: u64, exponent: i32, negative: bool) -> f64 {
    let magnitude = bits as f64 * f64::from_bits(((exponent + 1023) as u64) << 52);
    if negative { -magnitude } else { magnitude }
}

const fn scaled_f32(bits: u64, exponent: i32, negative: bool) -> f32 {
    // Folding the low bits into one makes the step through `f64` exact, so it rounds only once.
    scaled(bits >> 3 | (bits & 7 != 0) as u64, exponent + 3, negative) as f32
}

/// Returns `value × 1,000,000`, computed exactly and then rounded. It saturates, and NaN gives 0.
pub const fn float_to_millionths(value: f64, rounding: Rounding) -> i64 {
    if value.is_nan() {
        return 0;
    }
    let negative = value.is_sign_negative();
    let bits = value.abs().to_bits();
    let biased_exponent = (bits >> 52) as u32;
    if biased_exponent >= 1075 {
        return if negative { i64::MIN } else { i64::MAX };
    }
    let mantissa = bits & ((1 << 52) - 1) | ((biased_exponent != 0) as u64) << 52;
    let product = mantissa as u128 * 1_000_000;
    // The product has at most 73 bits, so every longer shift rounds alike.
    let shift = if biased_exponent < 975 { 100 } else { 1075 - biased_exponent };
    let (whole, rest) = (product >> shift, product & ((1 << shift) - 1));
    let half = 1 << (shift - 1);
    let away = match rounding {
        Rounding::Trunc => false,
        Rounding::Floor => negative && rest != 0,
        Rounding::Ceil => !negative && rest != 0,
        Rounding::Nearest => rest >= half,
        Rounding::HalfDown => rest > half,
        Rounding::Even => rest > half || rest == half && whole % 2 == 1,
    };
    let magnitude = whole + away as u128;
    match (negative, magnitude > i64::MAX as u128) {
        (false, false) => magnitude as i64,
        (true, false) => -(magnitude as i64),
        (false, true) => i64::MAX,
        (true, true) => i64::MIN,
    }
}
