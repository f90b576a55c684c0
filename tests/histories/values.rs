//! The model's values, and how they round and compare.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_rational::BigRational as Ratio;
use num_traits::ToPrimitive;

use crate::layout::Kind;
use crate::model::{Name, Number, Test};

pub const MILLION: i64 = 1_000_000;

#[derive(Clone, Debug, PartialEq, PartialOrd)]
pub enum Val {
    None,
    Bool(bool),
    Exact(Ratio),
    Float(f64),
    Single(f32),
    Variant(Name),
}

pub type Values = BTreeMap<Name, Val>;

pub fn integer(number: impl Into<BigInt>) -> Ratio {
    Ratio::from_integer(number.into())
}

pub fn ratio(top: i64, bottom: i64) -> Ratio {
    // Reducing a fraction is most of a debug build's time, so whole numbers skip it.
    if top % bottom == 0 { integer(top / bottom) } else { Ratio::new(top.into(), bottom.into()) }
}

pub fn whole(number: i32) -> Val {
    Val::Exact(integer(number))
}

pub fn nearest_millionth(number: Ratio) -> Ratio {
    if number.is_integer() {
        number
    } else {
        (number * integer(MILLION)).round() / integer(MILLION)
    }
}

/// Rounds toward zero and saturates, as an `i32` or a `Decimal` does.
pub fn fitted(number: Ratio, kind: Kind) -> Val {
    let (unit, low, high) = match kind {
        Kind::Whole => (1, i32::MIN.into(), i32::MAX.into()),
        _ => (MILLION, i64::MIN, i64::MAX),
    };
    let units = (number.numer() * unit / number.denom()).clamp(low.into(), high.into());
    Val::Exact(ratio(units.to_i64().unwrap(), unit))
}

impl Val {
    /// A float is rounded to the nearest millionth, as it is for `times`.
    pub fn exact(&self) -> Ratio {
        match self {
            Val::Exact(number) => number.clone(),
            _ => nearest_millionth(Ratio::from_float(self.float()).unwrap()),
        }
    }

    pub fn float(&self) -> f64 {
        match self {
            Val::Exact(number) => number.to_f64().unwrap(),
            Val::Float(number) => *number,
            Val::Single(number) => (*number).into(),
            _ => panic!("{self:?} is not a number"),
        }
    }

    /// The number in this value's own type.
    pub fn like(&self, Number(number, _): Number) -> Val {
        match self {
            Val::Float(_) => Val::Float(number as f64 / 1000.0),
            Val::Single(_) => Val::Single(number as f32 / 1000.0),
            _ => Val::Exact(ratio(number, 1000)),
        }
    }

    /// `None` and NaN are the values that nothing can read.
    pub fn is_absent(&self) -> bool {
        *self == Val::None || self.partial_cmp(self).is_none()
    }

    pub fn passes(&self, test: Test) -> bool {
        let (symbol, other) = match test {
            Test::Is(wanted) => ("==", Val::Bool(wanted)),
            Test::Variant(symbol, name) => (symbol, Val::Variant(name)),
            Test::Compare(symbol, bound) => (symbol, self.like(bound)),
        };
        !self.is_absent()
            && match self.partial_cmp(&other).unwrap() {
                Ordering::Less => ["<", "<=", "!="].contains(&symbol),
                Ordering::Equal => ["<=", "==", ">="].contains(&symbol),
                Ordering::Greater => [">", ">=", "!="].contains(&symbol),
            }
    }
}
