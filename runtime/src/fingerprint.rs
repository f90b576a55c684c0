//! Fingerprints of rules. Replays keep them, so how they are computed must never change.

use core::fmt::{self, Write};

use crate::math::float;
use crate::value::{Repr, Value};

/// A hash of some rules, their tables and their current tunables, so that lockstep peers and
/// replays can tell whether they play the same game.
///
/// It is the same on every platform, and ignores comments and layout. It guards against accidents,
/// not against cheats.
///
/// ```
/// mod old { statblock::stat! { pub fn xp(level: i32) -> i32 = level * 1000; } }
/// mod same { statblock::stat! { pub fn xp(level: i32) -> i32 = "level × 1_000"; } }
/// mod new { statblock::stat! { pub fn xp(level: i32) -> i32 = level * 1001; } }
///
/// fn main() {
///     assert_eq!(old::xp::fingerprint(), same::xp::fingerprint());
///     assert_ne!(old::xp::fingerprint(), new::xp::fingerprint());
/// }
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(u64);

/// An FNV-1a hasher.
struct Hasher(u64);

impl Hasher {
    const START: u64 = 0xcbf2_9ce4_8422_2325;

    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes
            .iter()
            .fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    }
}

impl Write for Hasher {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.bytes(text.as_bytes());
        Ok(())
    }
}

impl Fingerprint {
    /// Returns a fingerprint of this build's `^`, `exp`, `cbrt` and logarithms of floats.
    ///
    /// They come from the `libm` crate, whose results may change in the last bit from one of its
    /// versions to the next. Peers that may have been built with different versions should compare
    /// this too. It hashes some thousands of results, so keep it rather than calling it often.
    ///
    /// ```
    /// use statblock::Fingerprint;
    ///
    /// statblock::stat! { fn cost(owned: f64) -> f64 = 10 * 1.07 ^ owned; }
    ///
    /// let ours = cost::fingerprint().and(Fingerprint::of_float_functions());
    /// assert_ne!(ours, cost::fingerprint());
    /// ```
    #[must_use]
    pub fn of_float_functions() -> Self {
        let mut hasher = Hasher(Hasher::START);
        for step in 1..=1024 {
            // `x` runs from 1e-9 to 1e9, and `y` from −40 to 40. Neither gives a NaN.
            let ratio = f64::from(step) / f64::from(1025 - step);
            let x = ratio * ratio * ratio;
            let y = f64::from(step * 397 % 1025 - 512) / 12.7;
            let of_x = [float::cbrt_f64, float::ln_f64, float::log2_f64, float::log10_f64];
            let others = [float::exp_f64(y), float::pow_f64(x, y / 2.0)];
            for result in of_x.map(|function| function(x)).into_iter().chain(others) {
                hasher.bytes(&result.to_le_bytes());
            }
            let (x, y) = (x as f32, y as f32);
            let of_x = [float::cbrt_f32, float::ln_f32, float::log2_f32, float::log10_f32];
            let others = [float::exp_f32(y), float::pow_f32(x, y / 16.0)];
            for result in of_x.map(|function| function(x)).into_iter().chain(others) {
                hasher.bytes(&result.to_le_bytes());
            }
        }
        Self(hasher.0)
    }

    /// Combines two fingerprints. The order in which several are combined makes no difference.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// Returns the fingerprint as a number, for sending and saving.
    #[must_use]
    pub const fn to_u64(self) -> u64 {
        self.0
    }
}

/// Prints sixteen hexadecimal digits.
impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl fmt::Debug for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fingerprint({self})")
    }
}

#[doc(hidden)]
pub fn fingerprint(start: u64, parts: &mut [Fingerprint]) -> Fingerprint {
    let mut hasher = Hasher(start);
    parts.sort_unstable_by_key(|part| part.0);
    parts.iter().for_each(|part| hasher.bytes(&part.0.to_le_bytes()));
    Fingerprint(hasher.0)
}

#[doc(hidden)]
pub fn named_fingerprint(name: &str, values: &[Value]) -> Fingerprint {
    column_fingerprint(name, values, |value| value)
}

#[doc(hidden)]
pub fn column_fingerprint<Row: Copy>(
    name: &str,
    rows: &[Row],
    cell: fn(Row) -> Value,
) -> Fingerprint {
    let mut hasher = Hasher(Hasher::START);
    hasher.bytes(name.as_bytes());
    for value in rows.iter().copied().map(cell) {
        // A hasher cannot fail.
        _ = match value.0 {
            Repr::Single(_) | Repr::Double(_) if value.is_finite() => {
                write!(hasher, " {:x}", value.to_f64().to_bits())
            }
            Repr::Decimal(decimal) => write!(hasher, " {}e-6", decimal.millionths()),
            _ => write!(hasher, " {value}"),
        };
    }
    Fingerprint(hasher.0)
}
