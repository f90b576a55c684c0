use core::fmt;

#[cfg(feature = "tuning")]
use crate::tuning::cell::{Decode, TunableCell};

/// A value that designers can adjust, declared like `tunable CRIT: Decimal in 1..=5 = 1.5;`.
///
/// It is a constant, unless the `tuning` feature lets it change while the game runs.
///
/// ```
/// statblock::stat! {
///     tunable CRIT: statblock::Decimal in 1..=5 = 1.5;
///     fn critical(hit: i32) -> i32 = hit * CRIT;
/// }
///
/// assert_eq!((critical(10), CRIT.get().to_f64()), (15, 1.5));
/// ```
#[derive(Clone, Copy)]
pub struct Tunable<T> {
    #[cfg(not(feature = "tuning"))]
    value: T,
    #[cfg(feature = "tuning")]
    cell: (&'static TunableCell, fn(u64) -> T),
}

impl<T> Tunable<T> {
    /// Returns the tunable's current value.
    #[inline(always)]
    #[must_use]
    pub fn get(self) -> T {
        #[cfg(feature = "tuning")]
        return (self.cell.1)(self.cell.0.bits());
        #[cfg(not(feature = "tuning"))]
        return self.value;
    }
}

impl<T: Copy + fmt::Debug> fmt::Debug for Tunable<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Tunable").field(&self.get()).finish()
    }
}

#[cfg(not(feature = "tuning"))]
#[doc(hidden)]
pub const fn fixed_tunable<T>(value: T) -> Tunable<T> {
    Tunable { value }
}

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub const fn live_tunable<T: Decode>(cell: &'static TunableCell) -> Tunable<T> {
    Tunable { cell: (cell, T::decode) }
}
