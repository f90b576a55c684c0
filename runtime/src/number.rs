use core::fmt::Debug;

/// A number type of your own, for values past the 1e308 of an `f64`.
///
/// Name it in a block with `extern type Money;`, and use it there like a float. Rules make every
/// other operation out of these.
///
/// No method may panic, whatever it is given: a rule may compute a branch that it does not take.
/// [`Default`] must give zero.
///
/// ```
/// // A real game would wrap a big-number type here.
/// #[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
/// struct Money(f64);
///
/// impl statblock::Number for Money {
///     fn from_f64(value: f64) -> Self { Self(value) }
///     fn to_f64(self) -> f64 { self.0 }
///     fn plus(self, other: Self) -> Self { Self(self.0 + other.0) }
///     fn times(self, other: Self) -> Self { Self(self.0 * other.0) }
///     fn divided_by(self, divisor: Self) -> Self { Self(self.0 / divisor.0) }
///     fn pow(self, exponent: Self) -> Self { Self(self.0.powf(exponent.0)) }
///     fn log10(self) -> Self { Self(self.0.log10()) }
///     fn floor(self) -> Self { Self(self.0.floor()) }
/// }
///
/// statblock::stat! {
///     extern type Money;
///     fn with_interest(savings: Money) -> Money = savings * 1.5;
/// }
///
/// assert_eq!(with_interest(Money(200.0)), Money(300.0));
/// ```
pub trait Number: Copy + Default + PartialOrd + Debug {
    /// Returns the nearest number. `value` may be infinite or NaN.
    fn from_f64(value: f64) -> Self;

    /// Returns the nearest float, which may be infinite.
    fn to_f64(self) -> f64;

    /// Returns `self + other`.
    #[must_use]
    fn plus(self, other: Self) -> Self;

    /// Returns `self * other`.
    #[must_use]
    fn times(self, other: Self) -> Self;

    /// Returns `self / divisor`, where `divisor` may be zero.
    #[must_use]
    fn divided_by(self, divisor: Self) -> Self;

    /// Returns `self ^ exponent`.
    #[must_use]
    fn pow(self, exponent: Self) -> Self;

    /// Returns the logarithm to base 10.
    #[must_use]
    fn log10(self) -> Self;

    /// Returns the greatest whole number that is at most `self`.
    #[must_use]
    fn floor(self) -> Self;
}
