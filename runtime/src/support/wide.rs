//! The integer of the cold path.

/// Room for a magnitude of 512 bits, a sign, and the shift that a conversion to a float needs.
const BYTES: usize = 72;

type Inner = bnum::Int<BYTES>;

/// Its methods mirror those of the primitive integers, and none of them panics.
#[derive(Clone, Copy)]
pub struct Wide(Inner);

impl Wide {
    /// From little-endian two's complement, sign-extended.
    pub const fn from_le_bytes(low: &[u8]) -> Self {
        let negative: bool = matches!(low.last(), Some(0x80..));
        let mut bytes: [u8; BYTES] = [if negative { 0xff } else { 0 }; BYTES];
        let mut index: usize = 0;
        while index < low.len() && index < BYTES {
            bytes[index] = low[index];
            index += 1;
        }
        Self(Inner::from_le_bytes(bytes))
    }

    pub const fn from_i128(value: i128) -> Self {
        Self::from_le_bytes(&value.to_le_bytes())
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
        Self::wrap(self.0.checked_div(divisor.0))
    }

    pub const fn checked_div_euclid(self, divisor: Self) -> Option<Self> {
        Self::wrap(self.0.checked_div_euclid(divisor.0))
    }

    pub const fn checked_isqrt(self) -> Option<Self> {
        if self.0.is_negative() {
            None
        } else {
            Some(Self(self.0.cast_unsigned().isqrt().cast_signed()))
        }
    }

    /// −1, 0 or 1, as `self` is less than, equal to or greater than `other`.
    pub const fn compare(self, other: Self) -> i8 {
        Inner::cmp(&self.0, &other.0) as i8
    }

    /// The leading 55 or 56 bits of `|self| / divisor`, and the power of two that scales them.
    /// The last bit is set if any later one would be.
    pub(super) const fn leading_quotient(self, divisor: Self) -> (u64, i32) {
        let mut top: Inner = self.0.wrapping_abs();
        let mut bottom: Inner = divisor.0;
        let shift: i32 = 55 + top.leading_zeros() as i32 - bottom.leading_zeros() as i32;
        if shift >= 0 {
            top = top.unbounded_shl(shift.unsigned_abs());
        } else {
            bottom = bottom.unbounded_shl(shift.unsigned_abs());
        }
        match top.checked_div(bottom) {
            Some(quotient) => {
                let inexact: bool = !top.wrapping_sub(quotient.wrapping_mul(bottom)).is_zero();
                (Self(quotient).to_i128() as u64 | inexact as u64, -shift)
            }
            None => (0, 0),
        }
    }

    pub(super) const fn is_negative(self) -> bool {
        self.0.is_negative()
    }

    const fn wrap(inner: Option<Inner>) -> Option<Self> {
        match inner {
            Some(inner) => Some(Self(inner)),
            None => None,
        }
    }
}
