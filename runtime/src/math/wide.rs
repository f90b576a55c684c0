//! The wide integer that rules fall back on where 128 bits are too few.

use core::num::NonZero;

/// This leaves room for a magnitude of 512 bits, a sign, and the shift that a conversion to a float
/// needs.
const BYTES: usize = 72;

type Inner = bnum::Int<BYTES>;
type Size = bnum::Uint<BYTES>;

/// A wide signed integer. Its methods mirror those of the primitive integers, and none of them
/// panics.
#[derive(Clone, Copy)]
pub struct Wide(Inner);

impl Wide {
    /// Reads little-endian two's complement, and extends its sign.
    pub const fn from_le_bytes(low: &[u8]) -> Self {
        let negative = matches!(low.last(), Some(0x80..));
        let mut bytes = [if negative { 0xff } else { 0 }; BYTES];
        let mut index = 0;
        while index < low.len() && index < BYTES {
            bytes[index] = low[index];
            index += 1;
        }
        Self(Inner::from_le_bytes(bytes))
    }

    pub const fn from_i128(value: i128) -> Self {
        Self::from_le_bytes(&value.to_le_bytes())
    }

    #[cfg(feature = "__loaded")]
    pub const WORDS: usize = BYTES / 8;

    #[cfg(feature = "__loaded")]
    pub fn from_words(words: [u64; Self::WORDS]) -> Self {
        Self::from_le_bytes(words.map(u64::to_le_bytes).as_flattened())
    }

    #[cfg(feature = "__loaded")]
    pub fn to_words(self) -> [u64; Self::WORDS] {
        let bytes = self.0.to_le_bytes();
        core::array::from_fn(|word| u64::from_le_bytes(bytes.as_chunks().0[word]))
    }

    /// Keeps the low bits, as `as` does.
    pub const fn to_i128(self) -> i128 {
        match self.0.to_le_bytes().first_chunk() {
            Some(low) => i128::from_le_bytes(*low),
            None => 0,
        }
    }

    pub const fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    pub const fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    pub const fn wrapping_mul(self, other: Self) -> Self {
        Self(self.0.wrapping_mul(other.0))
    }

    pub const fn wrapping_pow(self, exponent: u32) -> Self {
        Self(self.0.wrapping_pow(exponent))
    }

    pub const fn checked_div(self, divisor: Self) -> Option<Self> {
        match self.divide(divisor) {
            Some((quotient, _)) => Some(quotient),
            None => None,
        }
    }

    pub const fn checked_div_euclid(self, divisor: Self) -> Option<Self> {
        match self.divide(divisor) {
            Some((quotient, true)) if self.is_negative() => {
                Some(quotient.wrapping_sub(Self(divisor.0.signum())))
            }
            Some((quotient, _)) => Some(quotient),
            None => None,
        }
    }

    /// Returns the quotient, rounded toward zero, and whether there is a remainder.
    const fn divide(self, divisor: Self) -> Option<(Self, bool)> {
        let Some((size, rest)) = long_division(self.0.unsigned_abs(), divisor.0.unsigned_abs())
        else {
            return None;
        };
        let size = size.cast_signed();
        let is_negative = self.is_negative() != divisor.is_negative();
        Some((Self(if is_negative { size.wrapping_neg() } else { size }), !rest.is_zero()))
    }

    pub const fn checked_isqrt(self) -> Option<Self> {
        if self.is_negative() {
            return None;
        }
        // Newton's method starts above the root, so it has converged once it stops falling.
        let square = self.0.cast_unsigned();
        let mut root = widened(1).unbounded_shl(square.bit_width().div_ceil(2));
        while let Some((other, _)) = long_division(square, root) {
            let next = root.wrapping_add(other).unbounded_shr(1);
            if next.ge(&root) {
                break;
            }
            root = next;
        }
        Some(Self(root.cast_signed()))
    }

    /// Returns −1, 0 or 1, as `self` is less than, equal to or greater than `other`.
    pub const fn compare(self, other: Self) -> i8 {
        Inner::cmp(&self.0, &other.0) as i8
    }

    /// Returns the leading 55 or 56 bits of `|self| / divisor`, and the power of two that scales
    /// them. The last bit is set if any later one would be.
    pub(super) const fn leading_quotient(self, divisor: Self) -> (u64, i32) {
        let mut top = self.0.wrapping_abs();
        let mut bottom = divisor.0;
        let shift = 55 + top.leading_zeros() as i32 - bottom.leading_zeros() as i32;
        if shift >= 0 {
            top = top.unbounded_shl(shift.unsigned_abs());
        } else {
            bottom = bottom.unbounded_shl(shift.unsigned_abs());
        }
        match Self(top).divide(Self(bottom)) {
            Some((quotient, is_inexact)) => (quotient.to_i128() as u64 | is_inexact as u64, -shift),
            None => (0, 0),
        }
    }

    pub(super) const fn is_negative(self) -> bool {
        self.0.is_negative()
    }
}

const fn widened(value: u128) -> Size {
    let mut bytes = [0; BYTES];
    if let Some(low) = bytes.first_chunk_mut() {
        *low = value.to_le_bytes();
    }
    Size::from_le_bytes(bytes)
}

/// Returns the 128 bits from bit `lowest` up.
const fn bits_from(value: Size, lowest: u32) -> u128 {
    Wide(value.unbounded_shr(lowest).cast_signed()).to_i128() as u128
}

/// Returns the quotient and the remainder. Each round divides leading bits, and gains 62 bits or
/// more.
///
/// `bnum`'s own division keeps a test for zero that would link a panic into every rule that uses
/// it.
const fn long_division(mut rest: Size, divisor: Size) -> Option<(Size, Size)> {
    let dropped = divisor.bit_width().saturating_sub(64);
    // The divisor is rounded up, so that no estimate is too great.
    let Some(leading) = NonZero::new(bits_from(divisor, dropped) + (dropped > 0) as u128) else {
        return None;
    };
    let mut quotient = widened(0);
    while rest.ge(&divisor) {
        let shift = rest.bit_width().saturating_sub(128 + dropped);
        let estimate = bits_from(rest, shift + dropped) / leading.get();
        let part = widened(if estimate == 0 { 1 } else { estimate }).unbounded_shl(shift);
        quotient = quotient.wrapping_add(part);
        rest = rest.wrapping_sub(part.wrapping_mul(divisor));
    }
    Some((quotient, rest))
}

#[cfg(test)]
mod tests {
    use super::{Inner, Wide};

    #[test]
    fn division_and_roots_agree_with_bnum() {
        let one = Wide::from_i128(1).0;
        let sizes = [0, 1, 2, 31, 63, 64, 65, 127, 128, 129, 191, 192, 300, 512];
        let near = |bits| {
            [
                one << bits,
                (one << bits) - one,
                (one << bits) + one,
                (one << bits) / Wide::from_i128(7).0,
            ]
        };
        let values = || sizes.into_iter().flat_map(near).flat_map(|value: Inner| [value, -value]);
        for a in values() {
            let root = (!a.is_negative()).then(|| a.cast_unsigned().isqrt().cast_signed());
            assert_eq!(Wide(a).checked_isqrt().map(|root| root.0), root);
            for b in values() {
                assert_eq!(Wide(a).checked_div(Wide(b)).map(|q| q.0), a.checked_div(b));
                assert_eq!(
                    Wide(a).checked_div_euclid(Wide(b)).map(|q| q.0),
                    a.checked_div_euclid(b)
                );
            }
        }
    }
}
