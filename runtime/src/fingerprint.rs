//! Replays keep fingerprints, so how they are worked out must never change.

use core::fmt::{self, Write};

use crate::Value;
use crate::value::Repr;

/// Stands for some rules, their tables and their current tunables, so that lockstep peers and replays
/// can tell whether they play the same game.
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

/// FNV-1a.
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
    /// One for both. The order in which several are joined makes no difference.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    /// For sending and saving.
    #[must_use]
    pub const fn to_u64(self) -> u64 {
        self.0
    }
}

/// Sixteen hexadecimal digits.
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
    let mut hasher: Hasher = Hasher(start);
    parts.sort_unstable_by_key(|part| part.0);
    parts.iter().for_each(|part| hasher.bytes(&part.0.to_le_bytes()));
    Fingerprint(hasher.0)
}

#[doc(hidden)]
pub fn named_fingerprint(name: &str, values: &[Value]) -> Fingerprint {
    let mut hasher: Hasher = Hasher(Hasher::START);
    hasher.bytes(name.as_bytes());
    for value in values {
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
