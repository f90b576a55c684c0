//! Roots and logarithms that are exact.

use super::float::{even_f64, pow_f64};
use super::wide::Wide;

macro_rules! whole_functions {
    ($signed:ty, $unsigned:ty: $iroot:ident $ilog:ident) => {
        /// Rounds toward zero. An even root of a negative number is 0.
        #[inline]
        pub const fn $iroot(x: $signed, degree: $signed) -> $signed {
            if degree < 1 || x == 0 || x < 0 && degree % 2 == 0 {
                return 0;
            }
            let size = x.unsigned_abs();
            let degree = if degree > 200 { 200 } else { degree as u32 };
            let (mut root, mut bit): ($unsigned, $unsigned) = (0, 1 << (size.ilog2() / degree));
            while bit > 0 {
                if matches!((root | bit).checked_pow(degree), Some(power) if power <= size) {
                    root |= bit;
                }
                bit >>= 1;
            }
            (root as $signed).wrapping_mul(x.signum())
        }

        #[inline]
        pub const fn $ilog(x: $signed, base: $signed) -> $signed {
            match x.checked_ilog(base) {
                Some(count) => count as $signed,
                None => 0,
            }
        }
    };
}

whole_functions!(i64, u64: iroot_i64 ilog_i64);
whole_functions!(i128, u128: iroot_i128 ilog_i128);

const ZERO: Wide = Wide::from_i128(0);
const ONE: Wide = Wide::from_i128(1);
const TWO: Wide = Wide::from_i128(2);

/// It divides, because a power could overflow.
pub const fn ilog_wide(mut x: Wide, base: Wide) -> Wide {
    let mut count = 0;
    while base.compare(ONE) > 0
        && x.compare(base) >= 0
        && let Some(quotient) = x.checked_div(base)
    {
        (x, count) = (quotient, count + 1);
    }
    Wide::from_i128(count)
}

pub const fn iroot_wide(x: Wide, degree: Wide) -> Wide {
    let sign = Wide::from_i128(x.compare(ZERO) as i128);
    if degree.compare(ONE) < 0 || x.is_negative() && degree.to_i128() % 2 == 0 {
        return ZERO;
    }
    let size = x.wrapping_mul(sign);
    let Some(top_bit) = ilog_wide(size, TWO).checked_div(degree) else { return ZERO };
    let (mut root, mut place) = (ZERO, top_bit.to_i128() as u32 + 1);
    while place > 0 {
        place -= 1;
        let candidate = root.wrapping_add(TWO.wrapping_pow(place));
        if candidate.compare(ONE) == 0 || ilog_wide(size, candidate).compare(degree) >= 0 {
            root = candidate;
        }
    }
    root.wrapping_mul(sign)
}

/// `base ^ (top / bottom)` from the whole root of `base`, if it has one. `stored` rounds to the
/// precision of `base`, and `leeway` is far more than the error that `power` can have there.
#[inline]
fn from_whole_root(
    [power, base, top, bottom]: [f64; 4],
    leeway: f64,
    stored: fn(f64) -> f64,
) -> f64 {
    if (power - even_f64(power)).abs() <= power * leeway
        && let root = even_f64(pow_f64(base, top.signum() / bottom))
        && let Some(raised) = (root as u128).checked_pow(bottom as u32)
        && base == stored(if top < 0.0 { 1.0 / raised as f64 } else { raised as f64 })
    {
        return pow_f64(root, top.abs());
    }
    power
}

#[inline]
pub fn whole_power_f64(power: f64, base: f64, top: f64, bottom: f64) -> f64 {
    from_whole_root([power, base, top, bottom], 1e-12, |double| double)
}

#[inline]
pub fn whole_power_f32(power: f32, base: f32, top: f32, bottom: f32) -> f32 {
    from_whole_root([power, base, top, bottom].map(f64::from), 1e-4, |double| {
        (double as f32).into()
    }) as f32
}
