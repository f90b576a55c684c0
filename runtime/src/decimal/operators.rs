use core::iter::Sum;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::{Decimal, MILLION};

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, |$a:ident, $b:ident| $millionths:expr) => {
        impl $trait for Decimal {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b): (i128, i128) = (self.0.into(), other.0.into());
                Self::saturating($millionths)
            }
        }

        operator!(@borrowed $trait $method: Decimal, &Decimal; &Decimal, Decimal; &Decimal, &Decimal);
        operator!(@assigned $method $assign_trait $assign: Decimal, &Decimal);
    };
    (@borrowed $trait:ident $method:ident: $($left:ty, $right:ty);+) => {$(
        impl $trait<$right> for $left {
            type Output = Decimal;

            #[inline]
            fn $method(self, other: $right) -> Decimal {
                Decimal(self.0).$method(Decimal(other.0))
            }
        }
    )+};
    (@assigned $method:ident $assign_trait:ident $assign:ident: $($right:ty),+) => {$(
        impl $assign_trait<$right> for Decimal {
            #[inline]
            fn $assign(&mut self, other: $right) {
                *self = (*self).$method(other);
            }
        }
    )+};
}

const SCALE: i128 = MILLION as i128;

operator!(Add add, AddAssign add_assign, |a, b| a + b);
operator!(Sub sub, SubAssign sub_assign, |a, b| a - b);
operator!(Mul mul, MulAssign mul_assign, |a, b| a * b / SCALE);
operator!(Div div, DivAssign div_assign, |a, b| a * SCALE / b);
operator!(Rem rem, RemAssign rem_assign, |a, b| a % b);

impl Neg for Decimal {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

/// Saturates once, at the end, so the order of the terms does not matter.
impl Sum for Decimal {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        Self::saturating(terms.map(|term| i128::from(term.0)).sum())
    }
}

impl<'a> Sum<&'a Self> for Decimal {
    fn sum<I: Iterator<Item = &'a Self>>(terms: I) -> Self {
        terms.copied().sum()
    }
}
