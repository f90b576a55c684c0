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

        impl $assign_trait for Decimal {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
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
