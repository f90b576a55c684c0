//! The three kinds of number, and how they mix: docs/numbers.md.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};
use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::exact::{Exact, Rounding};
use crate::types::{Cell, Enum};

/// Two numbers mix to the greater kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Whole,
    Fraction,
    Single,
    Double,
    Bool,
    Enum(&'static Enum),
    /// Its value is its cell.
    Dice,
    /// A stored sheet.
    Item,
    /// A second hero, beside the rule's own.
    Hero,
    /// No formula has this kind.
    Opaque,
}

impl Kind {
    pub fn is_exact(self) -> bool {
        self <= Self::Fraction
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Single | Self::Double)
    }
}

/// A bool is the exact 0 or 1, and a variant is its index.
#[derive(Clone, Debug)]
pub enum Value {
    Exact(Exact),
    Single(f32),
    Double(f64),
    /// An empty `Option`. A full one is just its value.
    Absent,
    List(Rc<[Value]>),
    /// The cells of its fields, as they are stored.
    Sheet(Rc<[Cell]>),
}

impl Value {
    pub fn whole(whole: impl Into<BigInt>) -> Self {
        Self::Exact(Exact::whole(whole))
    }

    pub fn kind(&self) -> Kind {
        match self {
            Self::Exact(_) => Kind::Fraction,
            Self::Single(_) => Kind::Single,
            Self::Double(_) => Kind::Double,
            _ => Kind::Opaque,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    /// Anything but a list is its own only item.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { std::slice::from_ref(self) }
    }

    pub fn to_f64(&self) -> f64 {
        match self {
            Self::Exact(exact) => exact.to_f64(),
            Self::Single(float) => f64::from(*float),
            Self::Double(float) => *float,
            _ => unreachable!("{self:?} is not a number"),
        }
    }

    pub fn to_f32(&self) -> f32 {
        if let Self::Exact(exact) = self { exact.to_f32() } else { self.to_f64() as f32 }
    }

    /// What it becomes on meeting a number of that kind.
    pub fn meeting(self, kind: Kind) -> Self {
        match kind.max(self.kind()) {
            Kind::Single => Self::Single(self.to_f32()),
            Kind::Double => Self::Double(self.to_f64()),
            _ => self,
        }
    }

    pub fn is_nan(&self) -> bool {
        self.kind().is_float() && self.to_f64().is_nan()
    }

    pub fn is_true(&self) -> bool {
        self.to_i128() != 0
    }

    /// NaN is 0, and an infinity is past the end of every type.
    pub fn to_exact(&self) -> Exact {
        match self {
            Self::Exact(exact) => exact.clone(),
            _ if self.is_nan() => Exact::whole(0),
            _ => Exact::of_finite(self.to_f64().clamp(-1e30, 1e30)),
        }
    }

    /// Toward zero, saturating.
    pub fn to_i128(&self) -> i128 {
        saturated(self.to_exact().rounded(Rounding::TowardZero), i128::MIN, i128::MAX)
    }

    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other, self.kind().max(other.kind())) {
            (Self::Exact(left), Self::Exact(right), _) => Some(left.compare(right)),
            (_, _, Kind::Single) => self.to_f32().partial_cmp(&other.to_f32()),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }

    pub fn min(self, other: Self) -> Self {
        self.extreme(other, Ordering::Less)
    }

    pub fn max(self, other: Self) -> Self {
        self.extreme(other, Ordering::Greater)
    }

    /// Ignores NaN, and puts −0 below +0.
    fn extreme(self, other: Self, side: Ordering) -> Self {
        let kind = self.kind().max(other.kind());
        let (left, right) = (self.meeting(kind), other.meeting(kind));
        let keeps_left = match left.compare(&right) {
            None => right.is_nan(),
            Some(_) if kind.is_float() => left.to_f64().total_cmp(&right.to_f64()) == side,
            Some(order) => order == side,
        };
        if keeps_left { left } else { right }
    }

    /// Where the bounds cross, the upper wins.
    pub fn held(self, low: Option<Self>, high: Option<Self>) -> Self {
        high.into_iter().fold(low.into_iter().fold(self, Self::max), Self::min)
    }

    pub fn rounded(self, rounding: Rounding) -> Self {
        let of_float = match rounding {
            Rounding::TowardZero => f64::trunc,
            Rounding::Floor => f64::floor,
            Rounding::Ceil => f64::ceil,
            Rounding::Nearest => f64::round,
            Rounding::Even => f64::round_ties_even,
            Rounding::HalfDown => {
                |x: f64| if x.fract().abs() == 0.5 { x.trunc() } else { x.round() }
            }
        };
        match self {
            Self::Exact(exact) => Self::whole(exact.rounded(rounding)),
            Self::Single(float) => Self::Single(of_float(float.into()) as f32),
            _ => Self::Double(of_float(self.to_f64())),
        }
    }

    pub fn float_power(self, exponent: Self) -> Self {
        match self.kind().max(exponent.kind()) {
            Kind::Single => Self::Single(libm::powf(self.to_f32(), exponent.to_f32())),
            _ => Self::Double(libm::pow(self.to_f64(), exponent.to_f64())),
        }
    }

    /// It is its true result, as near as a float comes, where that is whole.
    pub fn constant_power(self, exponent: Self) -> Self {
        let power = self.clone().float_power(exponent.clone());
        let is_in_reach = (1e-9..1e30).contains(&self.to_f64());
        let whole =
            is_in_reach.then(|| self.to_exact().whole_power(&exponent.to_exact())).flatten();
        whole.map(|whole| Self::Exact(whole).meeting(power.kind())).unwrap_or(power)
    }

    pub fn exact_power(self, exponent: Self) -> Self {
        Self::Exact(self.to_exact().pow(exponent.to_i128().try_into().unwrap()))
    }
}

pub fn saturated(whole: BigInt, low: i128, high: i128) -> i128 {
    whole.clamp(low.into(), high.into()).to_i128().unwrap()
}

macro_rules! operators {
    ($($name:ident $method:ident,)*) => {$(
        impl $name for Value {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                match (self.kind().max(other.kind()), self, other) {
                    (_, Self::Exact(left), Self::Exact(right)) => Self::Exact(left.$method(right)),
                    (Kind::Single, left, right) => Self::Single(left.to_f32().$method(right.to_f32())),
                    (_, left, right) => Self::Double(left.to_f64().$method(right.to_f64())),
                }
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div,);

impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Exact(exact) => Self::Exact(-exact),
            Self::Single(float) => Self::Single(-float),
            _ => Self::Double(-self.to_f64()),
        }
    }
}
