use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use super::{FloatRange, Int, Interval, Ratio};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Precision {
    Single,
    Double,
    /// The block's `extern type`. Its constants are `f64`s, and nothing is folded in it.
    Custom,
}

impl Precision {
    /// The compiler keeps an `f32` in an `f64`. Doing `+ - * /` there and rounding again gives the
    /// `f32` result, because an `f64` has more than twice the digits.
    pub fn round(self, float: f64) -> f64 {
        match self {
            Self::Single => f64::from(float as f32),
            Self::Double | Self::Custom => float,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Single => "f32",
            Self::Double => "f64",
            Self::Custom => "Number",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    /// `order` is `None` where a float is NaN.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        match self {
            Self::Less => order.is_some_and(Ordering::is_lt),
            Self::AtMost => order.is_some_and(Ordering::is_le),
            Self::Equal => order.is_some_and(Ordering::is_eq),
            Self::Unequal => order.is_none_or(Ordering::is_ne),
            Self::AtLeast => order.is_some_and(Ordering::is_ge),
            Self::Greater => order.is_some_and(Ordering::is_gt),
        }
    }

    /// The same relation with the operands exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Equal | Self::Unequal => self,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
        }
    }

    /// What holds when this does not, NaN aside.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::Unequal,
            Self::Unequal => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
        }
    }

    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtLeast => ">=",
            Self::Greater => ">",
        }
    }
}

/// A constant. Equality is identity: a NaN equals itself, and −0 differs from +0.
#[derive(Clone, Debug)]
pub enum Value {
    Bool(bool),
    Exact(Ratio),
    Float(f64),
}

impl Value {
    pub fn exact(&self) -> Option<&Ratio> {
        match self {
            Self::Exact(exact) => Some(exact),
            _ => None,
        }
    }

    pub fn order(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Some(a.cmp(b)),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(b),
            _ => None,
        }
    }
}

impl From<Int> for Value {
    fn from(whole: Int) -> Self {
        Self::Exact(whole.into())
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Exact(a), Self::Exact(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(flag) => flag.hash(state),
            Self::Exact(exact) => exact.hash(state),
            Self::Float(float) => float.to_bits().hash(state),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(flag) => flag.fmt(f),
            Self::Exact(exact) => exact.fmt(f),
            Self::Float(float) => float.fmt(f),
        }
    }
}

/// All the values that something can take. A bool is 0 or 1.
#[derive(Clone, Debug)]
pub enum Range {
    Exact(Interval),
    Float(FloatRange),
    /// An enum, an array or a sheet.
    Opaque,
}

impl Range {
    /// The size of its longer end, if it is exact.
    pub fn bits(&self) -> u64 {
        let ends = self.exact().into_iter().flat_map(|exact| [&exact.lo, &exact.hi]);
        ends.filter_map(|end| Some(end.finite()?.bits())).max().unwrap_or(0)
    }

    pub fn of(value: &Value) -> Self {
        match value {
            Value::Bool(flag) => Self::of_truth(Some(*flag)),
            Value::Exact(exact) => Self::Exact(Interval::point(exact.clone())),
            Value::Float(float) => Self::Float(FloatRange::point(*float)),
        }
    }

    pub fn of_truth(truth: Option<bool>) -> Self {
        Self::Exact(match truth {
            Some(flag) => Interval::point(Ratio::whole(flag.into())),
            None => Interval::between(Ratio::ZERO, Ratio::ONE),
        })
    }

    /// For a bool, its value if it has only one.
    pub fn truth(&self) -> Option<bool> {
        self.exact()?.as_point().map(|point| !point.is_zero())
    }

    pub fn exact(&self) -> Option<&Interval> {
        match self {
            Self::Exact(interval) => Some(interval),
            _ => None,
        }
    }

    /// Everything from one to the other.
    pub fn hull(&self, other: &Self) -> Self {
        match self.union(other) {
            Self::Exact(interval) => Self::Exact(Interval::new(interval.lo, interval.hi)),
            range => range,
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Exact(a), Self::Exact(b)) => Self::Exact(a.union(b)),
            (Self::Float(a), Self::Float(b)) => Self::Float(a.union(*b)),
            _ => Self::Opaque,
        }
    }
}
