use crate::__private::Applies;
use crate::Decimal;

/// A step of the pipeline
/// `(base + flat) × max(0, 1 + add_percent − sub_percent) × multiplier + post_flat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Step {
    /// Added to the base.
    Flat,
    /// Percentages that add up. 0.15 is 15%.
    AddPercent,
    /// Percentages that are taken off. 0.15 is 15%.
    SubPercent,
    /// Factors that compound.
    Multiplier,
    /// Added after the multipliers.
    PostFlat,
    /// Replaces the result. Of several, the greatest counts.
    Override,
}

impl Step {
    /// Every step, in order.
    pub const ALL: &'static [Self] = &[
        Self::Flat,
        Self::AddPercent,
        Self::SubPercent,
        Self::Multiplier,
        Self::PostFlat,
        Self::Override,
    ];

    /// Its word in a pipeline, such as `add_percent`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::AddPercent => "add_percent",
            Self::SubPercent => "sub_percent",
            Self::Multiplier => "multiplier",
            Self::PostFlat => "post_flat",
            Self::Override => "override",
        }
    }
}

impl core::fmt::Display for Step {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(self.name())
    }
}

/// A number that the breakpoint set `Set` can be applied to, as in `tiers(60).apply(100)`.
///
/// It is implemented for the integers up to 64 bits, `f32`, `f64` and [`Decimal`].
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
