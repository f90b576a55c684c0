use std::fmt;

use super::{Int, Ratio, Relation, Rounding};

/// Ends with longer parts than this are moved outward, to keep range arithmetic quick.
const END_BITS: u64 = 1024;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Lowest,
    At(Ratio),
    Highest,
}

use End::{At, Highest, Lowest};

const ZERO: End = At(Ratio::ZERO);

impl End {
    pub fn finite(&self) -> Option<&Ratio> {
        match self {
            At(value) => Some(value),
            _ => None,
        }
    }

    fn map(&self, f: impl FnOnce(&Ratio) -> Ratio) -> Self {
        self.finite().map_or_else(|| self.clone(), |value| At(f(value)))
    }

    fn neg(&self) -> Self {
        match self {
            Lowest => Highest,
            At(value) => At(-value),
            Highest => Lowest,
        }
    }

    /// This is only ever used on two lower or two upper ends.
    fn add(&self, other: &Self) -> Self {
        match (self, other) {
            (At(a), At(b)) => At(a + b),
            (At(_), infinite) | (infinite, _) => infinite.clone(),
        }
    }

    fn mul(&self, other: &Self) -> Self {
        match (self, other) {
            (At(a), At(b)) => At(a * b),
            _ if *self == ZERO || *other == ZERO => ZERO,
            _ if (*self < ZERO) == (*other < ZERO) => Highest,
            _ => Lowest,
        }
    }

    /// A power of an end that is not negative, moved the way of `rounding` if it is too long.
    fn pow(&self, exponent: &Self, rounding: Rounding) -> Self {
        let one = At(Ratio::ONE);
        if *exponent == ZERO || *self == one {
            return one;
        }
        if let (At(base), At(exponent)) = (self, exponent)
            && let Some(power) = base.pow(&exponent.round(Rounding::Trunc), END_BITS * 4)
        {
            return At(power);
        }
        match (*self > one, rounding) {
            (true, Rounding::Ceil) => Highest,
            (false, Rounding::Floor) => ZERO,
            _ => one,
        }
    }

    /// A short end at or beyond this one, in the direction of `rounding`.
    fn shortened(self, rounding: Rounding) -> Self {
        let At(value) = &self else { return self };
        if value.bits() <= END_BITS {
            return self;
        }
        let whole = value.round(rounding);
        let limit = Int::power_of_two(END_BITS - 1);
        match (whole.bits() > END_BITS, whole.is_negative(), rounding) {
            (false, ..) => At(whole.into()),
            (true, true, Rounding::Floor) => Lowest,
            (true, false, Rounding::Ceil) => Highest,
            (true, true, _) => At((-&limit).into()),
            (true, false, _) => At(limit.into()),
        }
    }
}

/// The exact values from `lo` to `hi`, less at most one. A hole at an end makes that end open.
#[derive(Clone, Debug)]
pub struct Interval {
    pub lo: End,
    pub hi: End,
    pub hole: Option<Ratio>,
}

impl Interval {
    pub const ALL: Self = Self { lo: Lowest, hi: Highest, hole: None };

    pub fn new(lo: End, hi: End) -> Self {
        Self { lo: lo.shortened(Rounding::Floor), hi: hi.shortened(Rounding::Ceil), hole: None }
    }

    pub fn between(lo: Ratio, hi: Ratio) -> Self {
        Self::new(At(lo), At(hi))
    }

    pub fn point(value: Ratio) -> Self {
        Self { lo: At(value.clone()), hi: At(value), hole: None }
    }

    pub fn as_point(&self) -> Option<&Ratio> {
        self.lo.finite().filter(|_| self.lo == self.hi)
    }

    pub fn is_empty(&self) -> bool {
        self.lo > self.hi || self.hole.is_some() && self.as_point() == self.hole.as_ref()
    }

    pub fn contains(&self, value: &Ratio) -> bool {
        let end = At(value.clone());
        self.lo <= end && end <= self.hi && self.hole.as_ref() != Some(value)
    }

    pub fn contains_zero(&self) -> bool {
        self.contains(&Ratio::ZERO)
    }

    pub fn may_be_negative(&self) -> bool {
        self.lo < ZERO
    }

    pub fn may_be_positive(&self) -> bool {
        self.hi > ZERO
    }

    /// There is room for one hole. Zero is the one that divisors need, so it is never given up.
    fn without(mut self, value: Ratio) -> Self {
        let keeps_zero = self.hole == Some(Ratio::ZERO) && self.lo <= ZERO && ZERO <= self.hi;
        if self.contains(&value) && !keeps_zero {
            self.hole = Some(value);
        }
        self
    }

    fn without_zero_if(self, never_zero: bool) -> Self {
        if never_zero { self.without(Ratio::ZERO) } else { self }
    }

    fn is_open_at(&self, end: &End) -> bool {
        self.hole.is_some() && self.hole.as_ref() == end.finite()
    }

    /// Just the whole numbers in it.
    pub fn wholes(&self) -> Self {
        let inward = |end: &End, rounding, step| {
            end.map(|value| {
                let whole: Ratio = value.round(rounding).into();
                if self.hole.as_ref() == Some(&whole) {
                    &whole + &Ratio::whole(step)
                } else {
                    whole
                }
            })
        };
        Self {
            lo: inward(&self.lo, Rounding::Ceil, 1),
            hi: inward(&self.hi, Rounding::Floor, -1),
            hole: self.hole.clone(),
        }
    }

    pub fn union(&self, other: &Self) -> Self {
        let hull = Self::new((&self.lo).min(&other.lo).clone(), (&self.hi).max(&other.hi).clone());
        hull.without_zero_if(!self.contains_zero() && !other.contains_zero())
    }

    /// Those of its values that can stand in `relation` to one of `other`.
    pub fn narrowed(&self, relation: Relation, other: &Self) -> Self {
        let mut kept = self.clone();
        if matches!(relation, Relation::Less | Relation::AtMost | Relation::Equal) {
            kept.hi = kept.hi.min(other.hi.clone());
        }
        if matches!(relation, Relation::Greater | Relation::AtLeast | Relation::Equal) {
            kept.lo = kept.lo.max(other.lo.clone());
        }
        let left_out = match relation {
            Relation::Less => other.hi.finite(),
            Relation::Greater => other.lo.finite(),
            Relation::Unequal => other.as_point(),
            Relation::Equal => other.hole.as_ref(),
            Relation::AtMost | Relation::AtLeast => None,
        };
        left_out.into_iter().cloned().fold(kept, Self::without)
    }

    /// Whether `relation` holds for every pair of values, or for none.
    pub fn decides(&self, relation: Relation, other: &Self) -> Option<bool> {
        if self.narrowed(relation, other).is_empty() {
            Some(false)
        } else if self.narrowed(relation.negated(), other).is_empty() {
            Some(true)
        } else {
            None
        }
    }

    pub fn neg(&self) -> Self {
        Self { lo: self.hi.neg(), hi: self.lo.neg(), hole: self.hole.as_ref().map(|hole| -hole) }
    }

    pub fn add(&self, other: &Self) -> Self {
        let sum = Self::new(self.lo.add(&other.lo), self.hi.add(&other.hi));
        if self.hole.is_none() && other.hole.is_none() {
            return sum;
        }
        let hole = match (&self.hole, other.as_point(), &other.hole, self.as_point()) {
            (Some(hole), Some(shift), ..) | (.., Some(hole), Some(shift)) => Some(hole + shift),
            _ if self.is_open_at(&self.lo) || other.is_open_at(&other.lo) => {
                sum.lo.finite().cloned()
            }
            _ if self.is_open_at(&self.hi) || other.is_open_at(&other.hi) => {
                sum.hi.finite().cloned()
            }
            _ => None,
        };
        Self { hole, ..sum }
    }

    pub fn mul(&self, other: &Self) -> Self {
        let product = if self.may_be_negative() || other.may_be_negative() {
            let (a, b) = (self.lo.mul(&other.lo), self.lo.mul(&other.hi));
            let (c, d) = (self.hi.mul(&other.lo), self.hi.mul(&other.hi));
            Self::new((&a).min(&b).min(&c).min(&d).clone(), a.max(b).max(c).max(d))
        } else {
            Self::new(self.lo.mul(&other.lo), self.hi.mul(&other.hi))
        };
        product.without_zero_if(!self.contains_zero() && !other.contains_zero())
    }

    /// The reciprocals of its values other than zero. No whole one is nearer to zero than 1.
    pub fn reciprocal(&self, is_whole: bool) -> Self {
        let steepest = if is_whole { At(Ratio::ONE) } else { Highest };
        let of_positives = |side: &Self| {
            let least = side.hi.finite().map_or(ZERO, |hi| At(hi.reciprocal()));
            let most =
                if side.lo > ZERO { side.lo.map(Ratio::reciprocal) } else { steepest.clone() };
            Self::new(least, most)
        };
        match (self.may_be_negative(), self.may_be_positive()) {
            (false, false) => Self::point(Ratio::ZERO),
            (false, true) => of_positives(self),
            (true, false) => of_positives(&self.neg()).neg(),
            (true, true) => of_positives(self).union(&of_positives(&self.neg()).neg()),
        }
        .without_zero_if(self.as_point() != Some(&Ratio::ZERO))
    }

    pub fn abs(&self) -> Self {
        let lo = self.lo.clone().max(self.hi.neg()).max(ZERO);
        Self::new(lo, self.hi.clone().max(self.lo.neg())).without_zero_if(!self.contains_zero())
    }

    pub fn min(&self, other: &Self) -> Self {
        self.neg().max(&other.neg()).neg()
    }

    pub fn max(&self, other: &Self) -> Self {
        let gives_zero =
            |a: &Self, b: &Self| a.contains_zero() && (b.may_be_negative() || b.contains_zero());
        Self::new((&self.lo).max(&other.lo).clone(), (&self.hi).max(&other.hi).clone())
            .without_zero_if(!gives_zero(self, other) && !gives_zero(other, self))
    }

    /// The range after a function that never falls.
    pub fn map_rising(&self, f: impl Fn(&Ratio) -> Ratio) -> Self {
        Self::new(self.lo.map(&f), self.hi.map(&f))
    }

    /// Raises it to whole powers.
    pub fn pow(&self, exponents: &Self) -> Self {
        if exponents.may_be_negative() {
            let zero = Self::point(Ratio::ZERO);
            let inverse = self.reciprocal(false).pow(&exponents.min(&zero).neg());
            return if exponents.may_be_positive() {
                inverse.union(&self.pow(&exponents.max(&zero)))
            } else {
                inverse
            };
        }
        let size = self.abs();
        let extremes = |base: &End, rounding| {
            [base.pow(&exponents.lo, rounding), base.pow(&exponents.hi, rounding)]
        };
        let [a, b] = extremes(&size.lo, Rounding::Floor);
        let [c, d] = extremes(&size.hi, Rounding::Ceil);
        let sizes = Self::new(a.min(b), c.max(d));
        let is_even = exponents.as_point().map(|exponent| (exponent / &Ratio::whole(2)).is_whole());
        match is_even {
            _ if !self.may_be_negative() => sizes,
            Some(true) => sizes,
            Some(false) if !self.may_be_positive() => sizes.neg(),
            _ => sizes.union(&sizes.neg()),
        }
        .without_zero_if(!self.contains_zero())
    }
}

impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.lo, &self.hi) {
            (At(lo), At(hi)) if lo == hi => write!(f, "always {lo}"),
            (At(lo), At(hi)) => write!(f, "in {lo}..={hi}"),
            (At(lo), _) => write!(f, "at least {lo}"),
            (_, At(hi)) => write!(f, "at most {hi}"),
            _ => f.write_str("unbounded"),
        }
    }
}
