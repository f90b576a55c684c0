//! The exact product of any number of decimals, rounded once, without an allocator.

/// Returns `start × factor / 10 ^ places × …`, to the nearest integer with halves away from zero.
/// It saturates far outside 64 bits.
pub(super) fn product(
    start: i128,
    factors: impl Iterator<Item = i128> + Clone,
    places: u32,
) -> i128 {
    let mut sign = start.signum() as i8;
    let (first, mut exponent) = without_zeros(start);
    let mut digits = Some(first);
    factors.clone().for_each(|factor| {
        let (size, zeros) = without_zeros(factor);
        sign *= factor.signum() as i8;
        exponent += zeros - i64::from(places);
        digits = digits.and_then(|digits| digits.checked_mul(size));
    });
    let size = match digits {
        _ if sign == 0 => 0,
        Some(digits) => shifted(digits, exponent),
        None => big_product(first, factors.map(|factor| without_zeros(factor).0), exponent),
    };
    i128::from(sign) * size.min(1 << 100) as i128
}

/// Returns the magnitude without its trailing zeros, and the number of those zeros.
#[inline]
fn without_zeros(value: i128) -> (u128, i64) {
    let Ok(mut size @ 1..) = u64::try_from(value.unsigned_abs()) else {
        return (value.unsigned_abs(), 0);
    };
    let mut zeros = 0;
    while size.is_multiple_of(10_000) {
        (size, zeros) = (size / 10_000, zeros + 4);
    }
    for (power, digits) in [(100, 2), (10, 1)] {
        if size.is_multiple_of(power) {
            (size, zeros) = (size / power, zeros + digits);
        }
    }
    (size.into(), zeros)
}

/// Every power of ten that fits in a `u128`.
static POWERS_OF_TEN: [u128; 39] = {
    let (mut powers, mut next) = ([1; 39], 1);
    while next < powers.len() {
        powers[next] = powers[next - 1] * 10;
        next += 1;
    }
    powers
};

/// Returns `digits × 10 ^ exponent`, rounded to nearest and saturated.
#[inline]
fn shifted(digits: u128, exponent: i64) -> u128 {
    let power = usize::try_from(exponent.unsigned_abs())
        .ok()
        .and_then(|size| POWERS_OF_TEN.get(size).copied());
    match power {
        Some(power) if exponent < 0 => nearest(digits, power),
        None if exponent < 0 || digits == 0 => 0,
        power => digits.saturating_mul(power.unwrap_or(u128::MAX)),
    }
}

#[inline]
fn nearest(top: u128, bottom: u128) -> u128 {
    let quotient = match (u64::try_from(top), u64::try_from(bottom)) {
        (Ok(top), Ok(bottom)) => top.checked_div(bottom).unwrap_or(0).into(),
        _ => top.checked_div(bottom).unwrap_or(0),
    };
    let rest = top - quotient * bottom;
    quotient + u128::from(rest >= bottom.saturating_sub(rest))
}

pub(super) fn nearest_quotient(top: i128, bottom: u128) -> i128 {
    top.signum() * nearest(top.unsigned_abs(), bottom) as i128
}

const LIMB: u64 = 1_000_000_000;
const LIMB_DIGITS: i64 = 9;
/// The number of limbs in a `u128`.
const FACTOR_LIMBS: usize = 5;
/// Digits past the first 1,100 or so are dropped. They could only matter to a product that is
/// within that many digits of a tie.
const LIMBS: usize = 128;

/// A long decimal number, with its least significant limb first.
struct BigDecimal {
    limbs: [u32; LIMBS],
    len: usize,
    exponent: i64,
}

impl BigDecimal {
    fn multiply(&mut self, mut factor: u128) {
        let dropped = self.len.saturating_sub(LIMBS - FACTOR_LIMBS);
        let mut result = [0; LIMBS];
        for shift in 0..FACTOR_LIMBS {
            let part = (factor % u128::from(LIMB)) as u64;
            factor /= u128::from(LIMB);
            let own = self.limbs.iter().take(self.len).skip(dropped).chain(&[0]);
            let mut carry = 0;
            for (slot, &limb) in result.iter_mut().skip(shift).zip(own) {
                let sum = u64::from(*slot) + u64::from(limb) * part + carry;
                (*slot, carry) = ((sum % LIMB) as u32, sum / LIMB);
            }
            if factor == 0 {
                break;
            }
        }
        self.exponent += dropped as i64 * LIMB_DIGITS;
        self.len = result.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1);
        self.limbs = result;
    }
}

#[cold]
fn big_product(first: u128, factors: impl Iterator<Item = u128>, exponent: i64) -> u128 {
    let mut big = BigDecimal { limbs: [0; LIMBS], len: 1, exponent };
    big.limbs[0] = 1;
    [first].into_iter().chain(factors).for_each(|factor| big.multiply(factor));
    // Scaling by the spare digits puts the decimal point between two limbs.
    let spare = big.exponent.rem_euclid(LIMB_DIGITS);
    big.multiply(10_u128.pow(spare as u32));
    let exponent = big.exponent - spare;
    let fraction = (-exponent / LIMB_DIGITS).try_into().unwrap_or(0);
    let whole = big.limbs.iter().take(big.len).skip(fraction).rfold(0, |whole: u128, &limb| {
        whole.saturating_mul(LIMB.into()).saturating_add(limb.into())
    });
    let next = fraction.checked_sub(1).and_then(|at| big.limbs.get(at));
    let rounds_up = next.is_some_and(|&limb| u64::from(limb) >= LIMB / 2);
    shifted(whole.saturating_add(rounds_up.into()), exponent.max(0))
}
