use super::{End, Interval, Precision, Ratio, Relation};

/// The floats from `lo` to `hi`, and perhaps NaN. It does not tell the two zeros apart.
#[derive(Clone, Copy, Debug)]
pub struct FloatRange {
    pub lo: f64,
    pub hi: f64,
    pub nan: bool,
}

impl FloatRange {
    pub const ALL: Self = Self { lo: f64::NEG_INFINITY, hi: f64::INFINITY, nan: true };

    pub fn point(value: f64) -> Self {
        if value.is_nan() { Self::ALL } else { Self { lo: value, hi: value, nan: false } }
    }

    pub fn nearest_to(exact: &Interval, precision: Precision) -> Self {
        let float = |end: &End| -> f64 {
            match end {
                End::Lowest => f64::NEG_INFINITY,
                End::At(value) => value.to_float(precision),
                End::Highest => f64::INFINITY,
            }
        };
        Self { lo: float(&exact.lo), hi: float(&exact.hi), nan: false }
    }

    /// Its values as exact numbers, with NaN as 0.
    pub fn to_exact(self) -> Interval {
        let end = |float: f64, beyond| {
            Ratio::from_float(float.clamp(f64::MIN, f64::MAX))
                .filter(|_| float.is_finite() || (float > 0.0) != (beyond == End::Highest))
                .map_or(beyond, End::At)
        };
        let numbers = Interval::new(end(self.lo, End::Lowest), end(self.hi, End::Highest));
        if self.nan { numbers.union(&Interval::point(Ratio::ZERO)) } else { numbers }
    }

    pub fn union(self, other: Self) -> Self {
        Self { lo: self.lo.min(other.lo), hi: self.hi.max(other.hi), nan: self.nan || other.nan }
    }

    pub fn contains_zero(self) -> bool {
        self.lo <= 0.0 && 0.0 <= self.hi
    }

    fn is_finite(self) -> bool {
        self.lo.is_finite() && self.hi.is_finite()
    }

    /// The range after a function that never falls.
    pub fn map_rising(self, f: impl Fn(f64) -> f64) -> Self {
        Self { lo: f(self.lo), hi: f(self.hi), nan: self.nan }
    }

    pub(crate) fn neg(self) -> Self {
        Self { lo: -self.hi, hi: -self.lo, nan: self.nan }
    }

    pub fn abs(self) -> Self {
        Self { lo: self.lo.max(-self.hi).max(0.0), hi: self.hi.max(-self.lo), nan: self.nan }
    }

    /// Under a rounded operation that has its extremes at the corners, as `+ - * /` do.
    pub fn corners(self, other: Self, f: impl Fn(f64, f64) -> f64) -> Self {
        let corners = [
            f(self.lo, other.lo),
            f(self.lo, other.hi),
            f(self.hi, other.lo),
            f(self.hi, other.hi),
        ];
        let hull = corners.map(Self::point).into_iter().fold(Self::point(corners[0]), Self::union);
        // Zero times infinity is NaN, and the zero need not be at a corner.
        let inside_nan = f(0.0, f64::INFINITY).is_nan()
            && (!self.is_finite() && other.contains_zero()
                || !other.is_finite() && self.contains_zero());
        Self { nan: hull.nan || self.nan || other.nan || inside_nan, ..hull }
    }

    /// Ignoring NaN, as the language's `max` does.
    pub fn max(self, other: Self) -> Self {
        let mut lo = self.lo.max(other.lo);
        if self.nan {
            lo = lo.min(other.lo);
        }
        if other.nan {
            lo = lo.min(self.lo);
        }
        Self { lo, hi: self.hi.max(other.hi), nan: self.nan && other.nan }
    }

    pub fn min(self, other: Self) -> Self {
        self.neg().max(other.neg()).neg()
    }

    /// Whether `relation` holds for every pair of values, or for none.
    pub fn decides(self, relation: Relation, other: Self) -> Option<bool> {
        let may_hold = |relation| match relation {
            Relation::Less => self.lo < other.hi,
            Relation::AtMost => self.lo <= other.hi,
            Relation::Equal => self.lo <= other.hi && other.lo <= self.hi,
            Relation::Unequal => self.lo < other.hi || other.lo < self.hi,
            Relation::AtLeast => self.hi >= other.lo,
            Relation::Greater => self.hi > other.lo,
        };
        let on_nan = (self.nan || other.nan).then(|| relation.holds(None));
        match (may_hold(relation), may_hold(relation.negated())) {
            (false, _) if on_nan != Some(true) => Some(false),
            (_, false) if on_nan != Some(false) => Some(true),
            _ => None,
        }
    }
}
