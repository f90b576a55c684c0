use core::fmt;
use core::marker::PhantomData;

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

/// A guard from [`pin_tunables`].
#[must_use = "tunables are pinned only until this is dropped"]
pub struct PinnedTunables {
    #[cfg(feature = "tuning")]
    _pinned: crate::tuning::pin::Pinned,
    /// It stays on its thread in every build, so that a program compiles with and without `tuning`.
    _thread: PhantomData<*const ()>,
}

/// Keeps every tunable and tunable column as it is until the guard is dropped.
///
/// With the `tuning` feature, each call of a rule that reads one takes a lock. Calls on a thread
/// that has this guard take none, and they all see the same values. A change waits for the guard,
/// or fails if it is made on the guard's own thread. Without the feature, this does nothing.
///
/// ```
/// statblock::stat! {
///     tunable TAX: statblock::Decimal in 0..=1 = 10%;
///     fn taxed(price: i32) -> i32 = price * (1 + TAX);
/// }
///
/// let _pinned = statblock::pin_tunables();
/// assert_eq!([100, 250].map(taxed), [110, 275]);
/// ```
#[inline]
pub fn pin_tunables() -> PinnedTunables {
    PinnedTunables {
        #[cfg(feature = "tuning")]
        _pinned: crate::tuning::pin::pin(),
        _thread: PhantomData,
    }
}

impl fmt::Debug for PinnedTunables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PinnedTunables").finish_non_exhaustive()
    }
}

/// For a crate that cannot tell whether the game has turned `tuning` on.
#[doc(hidden)]
#[inline]
pub fn tuning_generation() -> u64 {
    #[cfg(feature = "tuning")]
    return crate::tuning::generation();
    #[cfg(not(feature = "tuning"))]
    return 0;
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
