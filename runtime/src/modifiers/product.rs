//! The exact product of any number of decimals, rounded once, without an allocator.

/// Returns `start × (factor / 10 ^ places) ^ power × …` as an integer: the nearest, with halves away
/// from zero, or with `truncates` the next toward zero. It saturates far outside 64 bits.
pub(super) fn product(
    start: i128,
    factors: impl Iterator<Item = (i128, u64)> + Clone,
    places: u32,
    truncates: bool,
) -> i128 {
    let mut sign = start.signum() as i8;
    let (first, mut exponent) = without_zeros(start);
    let mut digits = Some(first);
    factors.clone().for_each(|(factor, power)| {
        let (size, zeros) = without_zeros(factor);
        sign *= if factor < 0 && power % 2 == 0 { 1 } else { factor.signum() as i8 };
        exponent =
            exponent.saturating_add((zeros - i64::from(places)).saturating_mul(power as i64));
        let raised = if power == 1 {
            Some(size)
        } else {
            u32::try_from(power).ok().and_then(|power| size.checked_pow(power))
        };
        digits = digits.and_then(|digits| digits.checked_mul(raised?));
    });
    let size = match digits {
        _ if sign == 0 => 0,
        Some(digits) => shifted(digits, exponent, truncates),
        None => {
            let factors = factors.map(|(factor, power)| (without_zeros(factor).0, power));
            big_product(first, factors, exponent, truncates)
        }
    };
    i128::from(sign) * size.min(FAR) as i128
}

/// A product of positive `Decimal`s whose digits fit in a machine word, as those of most multipliers do.
#[derive(Clone, Copy)]
pub(super) struct SmallProduct {
    digits: u64,
    /// The power of ten that makes them millionths.
    exponent: i64,
}

impl SmallProduct {
    #[inline(always)]
    pub fn of(millionths: i128) -> Option<Self> {
        Self { digits: 1, exponent: 6 }.times((millionths.try_into().ok()?, 1))
    }

    #[inline(always)]
    pub fn times(self, (millionths, copies): (i64, u16)) -> Option<Self> {
        let size = u64::try_from(millionths).ok().filter(|_| copies <= 1)?;
        let (size, places) = match copies {
            0 => (1, 0),
            _ if size == 1_000_000 => (1, 0),
            _ if size.is_multiple_of(10_000) => (size / 10_000, 2),
            _ if size.is_multiple_of(100) => (size / 100, 4),
            _ => (size, 6),
        };
        Some(Self { digits: self.digits.checked_mul(size)?, exponent: self.exponent - places })
    }

    /// Returns the nearest millionths, and whether they are exact.
    #[inline(always)]
    pub fn total(self) -> Option<(i128, bool)> {
        let power = *POWERS_OF_TEN.get(self.exponent.unsigned_abs() as usize)?;
        let power = core::num::NonZero::new(u64::try_from(power).ok()?)?;
        if self.exponent >= 0 {
            return Some((
                (u128::from(self.digits) * u128::from(power.get())).try_into().ok()?,
                true,
            ));
        }
        let (quotient, rest) = (self.digits / power, self.digits % power);
        Some((i128::from(quotient) + i128::from(rest >= power.get() - rest), rest == 0))
    }
}

/// It is past every total, even at twelve places.
pub(super) const FAR: u128 = 1 << 104;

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

/// Returns `digits × 10 ^ exponent`, rounded and saturated.
#[inline]
fn shifted(digits: u128, exponent: i64, truncates: bool) -> u128 {
    let power = usize::try_from(exponent.unsigned_abs())
        .ok()
        .and_then(|size| POWERS_OF_TEN.get(size).copied());
    match power {
        Some(power) if exponent < 0 && truncates => digits.checked_div(power).unwrap_or(0),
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
#[derive(Clone)]
struct BigDecimal {
    limbs: [u32; LIMBS],
    len: usize,
    exponent: i64,
}

impl BigDecimal {
    const ONE: Self = {
        let mut limbs = [0; LIMBS];
        limbs[0] = 1;
        Self { limbs, len: 1, exponent: 0 }
    };

    fn multiply(&mut self, mut factor: u128) {
        let limbs = [(); FACTOR_LIMBS].map(|()| {
            let limb = (factor % u128::from(LIMB)) as u32;
            factor /= u128::from(LIMB);
            limb
        });
        self.multiply_by_limbs(limbs.get(..used(&limbs)).unwrap_or_default());
    }

    fn multiply_by(&mut self, other: &Self) {
        self.exponent = self.exponent.saturating_add(other.exponent);
        self.multiply_by_limbs(other.limbs.get(..other.len).unwrap_or_default());
    }

    fn multiply_by_limbs(&mut self, factor: &[u32]) {
        let mut result = [0; 2 * LIMBS];
        for (shift, &part) in factor.iter().enumerate() {
            let own = self.limbs.iter().take(self.len).chain(&[0]);
            let mut carry = 0;
            for (slot, &limb) in result.iter_mut().skip(shift).zip(own) {
                let sum = u64::from(*slot) + u64::from(limb) * u64::from(part) + carry;
                (*slot, carry) = ((sum % LIMB) as u32, sum / LIMB);
            }
        }
        let result = result.get(..self.len + factor.len()).unwrap_or_default();
        let dropped = used(result).saturating_sub(LIMBS);
        self.exponent = self.exponent.saturating_add(dropped as i64 * LIMB_DIGITS);
        self.len = used(result) - dropped;
        self.limbs.iter_mut().zip(result.iter().skip(dropped)).for_each(|(own, limb)| *own = *limb);
    }

    /// Multiplies by `factor ^ power`, in a time that grows with the logarithm of the power.
    fn multiply_by_power(&mut self, factor: u128, power: u64) {
        if power == 1 {
            return self.multiply(factor);
        }
        let mut raised = Self::ONE;
        for bit in (0..u64::BITS - power.leading_zeros()).rev() {
            raised.multiply_by(&raised.clone());
            if power >> bit & 1 == 1 {
                raised.multiply(factor);
            }
        }
        self.multiply_by(&raised);
    }
}

fn used(limbs: &[u32]) -> usize {
    limbs.iter().rposition(|&limb| limb != 0).map_or(0, |last| last + 1)
}

#[cold]
fn big_product(
    first: u128,
    factors: impl Iterator<Item = (u128, u64)>,
    exponent: i64,
    truncates: bool,
) -> u128 {
    let mut big = BigDecimal { exponent, ..BigDecimal::ONE };
    big.multiply(first);
    factors.for_each(|(factor, power)| big.multiply_by_power(factor, power));
    // Scaling by the spare digits puts the decimal point between two limbs.
    let spare = big.exponent.rem_euclid(LIMB_DIGITS);
    big.multiply(10_u128.pow(spare as u32));
    let exponent = big.exponent.saturating_sub(spare);
    let fraction = (-(exponent / LIMB_DIGITS)).clamp(0, LIMBS as i64 + 1) as usize;
    let limbs = big.limbs.get(..big.len).unwrap_or_default();
    let whole = limbs.iter().skip(fraction).rfold(0, |whole: u128, &limb| {
        whole.saturating_mul(LIMB.into()).saturating_add(limb.into())
    });
    let next = fraction.checked_sub(1).and_then(|at| limbs.get(at));
    let rounds_up = !truncates && next.is_some_and(|&limb| u64::from(limb) >= LIMB / 2);
    shifted(whole.saturating_add(rounds_up.into()), exponent.max(0), truncates)
}
