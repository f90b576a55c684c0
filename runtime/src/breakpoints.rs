use crate::decimal::Decimal;
use crate::sealed::Generated;

/// The value of a [breakpoint set](crate::breakpoint), such as `tiers(20)`.
///
/// ```
/// use statblock::BreakpointSet;
///
/// statblock::breakpoint! {
///     fn tiers(level: i32) { veteran: when level >= 20 => multiplier 1.25; }
/// }
///
/// assert_eq!(tiers::next_breakpoint(1..=60, tiers), Some(20));
/// ```
pub trait BreakpointSet: Copy + Generated {
    /// Returns the first of `inputs` at which a breakpoint holds more or fewer times than it does
    /// at the start of them. Breakpoints without a label count too.
    ///
    /// `set` gives the set's value for an input, so any parameter or field can be the one that
    /// moves, in either direction. Each input is tried in turn, so give the range an end.
    ///
    /// ```
    /// use statblock::BreakpointSet;
    ///
    /// statblock::breakpoint! {
    ///     fn tiers(level: i32) {
    ///         veteran: when level >= 20 => multiplier 1.25;
    ///         flight: when level >= 30;
    ///     }
    /// }
    ///
    /// assert_eq!(tiers::next_breakpoint(21..=100, tiers), Some(30));
    /// assert_eq!(tiers::next_breakpoint((1..=21).rev(), tiers), Some(19));
    /// assert_eq!(tiers::next_breakpoint(30..=100, tiers), None);
    /// ```
    fn next_breakpoint<Input: Copy>(
        inputs: impl IntoIterator<Item = Input>,
        mut set: impl FnMut(Input) -> Self,
    ) -> Option<Input> {
        let mut inputs = inputs.into_iter();
        let start = set(inputs.next()?).__holding();
        inputs.find(|&input| set(input).__holding() != start)
    }

    /// Returns how many times each breakpoint holds.
    #[doc(hidden)]
    fn __holding(self) -> impl PartialEq;

    /// Returns each label, with how many times it holds.
    #[doc(hidden)]
    fn __labelled(self) -> impl Iterator<Item = (&'static str, u32)>;
}

/// A number that the breakpoint set `Set` can be applied to, as in `tiers(60).apply(100)`.
///
/// It is implemented for the integers up to 64 bits, `f32`, `f64` and [`Decimal`].
///
/// ```
/// statblock::breakpoint! {
///     fn tiers(level: i32) { when level >= 20 => multiplier 1.25; }
/// }
///
/// assert_eq!(tiers(20).apply(10), 12);
/// assert_eq!(tiers(20).apply(10.0), 12.5);
/// ```
#[diagnostic::on_unimplemented(
    message = "the breakpoint set `{Set}` cannot be applied to a base of type `{Self}`",
    note = "a set applies to an integer up to 64 bits, a `Decimal` or a float",
    note = "for an integer or a `Decimal`, its exact arithmetic must fit in 512 bits: give its \
            parameters ranges, or limit its steps with `up_to`"
)]
pub trait SetBase<Set>: Copy + sealed::Sealed {
    #[doc(hidden)]
    fn __apply(self, set: Set) -> Self;
}

/// A breakpoint set whose arithmetic fits a base of type `Number`.
#[doc(hidden)]
pub trait Applies<Number> {
    fn apply_to(self, base: Number) -> Number;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! whole_bases {
    ($($int:ty)*) => {$(
        impl sealed::Sealed for $int {}

        #[diagnostic::do_not_recommend]
        impl<Set: Applies<i128>> SetBase<Set> for $int {
            #[inline]
            fn __apply(self, set: Set) -> Self {
                set.apply_to(self.into()).clamp(Self::MIN.into(), Self::MAX.into()) as Self
            }
        }
    )*};
}

macro_rules! other_bases {
    ($($number:ty)*) => {$(
        impl sealed::Sealed for $number {}

        #[diagnostic::do_not_recommend]
        impl<Set: Applies<$number>> SetBase<Set> for $number {
            #[inline]
            fn __apply(self, set: Set) -> Self {
                set.apply_to(self)
            }
        }
    )*};
}

whole_bases!(i8 i16 i32 i64 u8 u16 u32 u64);
other_bases!(f32 f64 Decimal);
