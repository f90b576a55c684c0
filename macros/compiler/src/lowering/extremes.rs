//! `min` and `max`, and the comparisons and divisions that are cheaper for knowing about them.

use super::builder::{Bounds, Builder};
use super::code::{Instruction, Operation, Repr, ValueId};
use super::exact::Exact;
use crate::model::IntType;
use crate::number::{Int, Ratio, Relation, Rounding};

/// It is `value` where that has the relation `keeps` to `limit`, and `limit` elsewhere.
#[derive(Clone, Copy)]
pub struct Extreme {
    value: ValueId,
    keeps: Relation,
    limit: ValueId,
}

impl Builder {
    pub fn min(&mut self, a: ValueId, b: ValueId) -> ValueId {
        self.extreme(a, Relation::AtMost, b, |x, y| x.min(y).clone())
    }

    pub fn max(&mut self, a: ValueId, b: ValueId) -> ValueId {
        self.raised_quotient(a, b)
            .or_else(|| self.raised_quotient(b, a))
            .unwrap_or_else(|| self.extreme(a, Relation::AtLeast, b, |x, y| x.max(y).clone()))
    }

    pub fn clamp(&mut self, value: ValueId, bounds: &Bounds) -> ValueId {
        let lo = self.int(bounds.lo.clone());
        let hi = self.int(bounds.hi.clone());
        let raised = self.max(value, lo);
        self.min(raised, hi)
    }

    fn extreme(
        &mut self,
        value: ValueId,
        keeps: Relation,
        limit: ValueId,
        pick: fn(&Int, &Int) -> Int,
    ) -> ValueId {
        let keeps_limit = self.compare_as_given(limit, keeps, value);
        if self.truth(keeps_limit) == Some(true) {
            return limit;
        }
        let (x, y) = (self.bounds(value), self.bounds(limit));
        let both = x.hull(y);
        let bounds = Bounds::new(pick(&x.lo, &y.lo), pick(&x.hi, &y.hi));
        // Choosing in the type that was compared lets the optimiser see one `min` or `max`.
        let condition = self.compare_as_given(value, keeps, limit);
        let chosen = self.select_within(condition, value, limit, both);
        let extreme = self.narrow(chosen, &bounds);
        if self.truth(condition).is_none() && self.constant(extreme).is_none() && value != limit {
            self.extremes
                .extend([chosen, extreme].map(|made| (made, Extreme { value, keeps, limit })));
        }
        extreme
    }

    /// `max(top / divisor, least)` as `max(top, least × divisor) / divisor`, which has no sign to correct for.
    fn raised_quotient(&mut self, value: ValueId, least: ValueId) -> Option<ValueId> {
        let lo = self.constant(least)?.clone();
        let Bounds { lo: own_lo, hi } = self.bounds(value).clone();
        if lo.is_negative() || lo <= own_lo || lo >= hi {
            return None;
        }
        let source = self.uncast(value);
        let (quotient, cap) = match self.extremes.get(&source) {
            Some(&Extreme { value, keeps: Relation::AtMost, limit })
                if self.bounds(limit).lo >= lo =>
            {
                (self.uncast(value), Some(limit))
            }
            _ => (source, None),
        };
        let &(top, divisor) = self.signed_quotients.get(&quotient)?;
        let least_top = self.mul(least, divisor);
        let raised_top = self.max(top, least_top);
        let raised = self.divide(raised_top, divisor, Rounding::Floor);
        let capped = cap.map_or(raised, |cap| self.min(raised, cap));
        Some(self.narrow(capped, &Bounds::new(lo, hi)))
    }

    /// Looks past a limit on `a` that compares with `b` as everything beyond that limit does.
    pub fn compare(&mut self, mut a: ValueId, relation: Relation, b: ValueId) -> ValueId {
        loop {
            let outcome = self.compare_as_given(a, relation, b);
            let (None, Some(&Extreme { value, keeps, limit })) =
                (self.truth(outcome), self.extremes.get(&a))
            else {
                return outcome;
            };
            let (edge, other) = (self.bounds(limit), self.bounds(b));
            let is_idle = match (keeps, relation) {
                (Relation::AtLeast, Relation::AtMost | Relation::Greater) => edge.hi <= other.lo,
                (Relation::AtLeast, _) => edge.hi < other.lo,
                (_, Relation::AtLeast | Relation::Less) => edge.lo >= other.hi,
                _ => edge.lo > other.hi,
            };
            if !is_idle || self.bounds(value).repr() != self.values[a].repr {
                return outcome;
            }
            a = value;
        }
    }

    /// A pool compares with a percentage of its own positive maximum as it would if it were not clamped to that.
    pub fn compare_with_percentage(
        &mut self,
        pool: &Exact,
        relation: Relation,
        share: &Exact,
    ) -> Option<ValueId> {
        let &Extreme { value, keeps, limit } = self.extremes.get(&self.uncast(pool.numerator))?;
        let scale = &share.scale / &pool.scale;
        let is_share = keeps == Relation::AtMost
            && self.uncast(limit) == self.uncast(share.numerator)
            && self.bounds(share.numerator).lo.is_positive()
            && scale < Ratio::ONE
            && pool.factors.is_empty()
            && share.factors.is_empty();
        let rounding = match relation {
            Relation::AtMost | Relation::Greater if is_share => Rounding::Floor,
            Relation::Less | Relation::AtLeast if is_share => Rounding::Ceil,
            _ => return None,
        };
        let (top, bottom) = self.fraction(&Exact { scale, ..share.clone() });
        let threshold = self.divide(top, bottom, rounding);
        // Any other division would cost more than the clamp that it saves.
        let is_quick = matches!(
            self.values[threshold],
            Instruction {
                operation: Operation::ShiftRight(_),
                working: Repr::Int(IntType::U32),
                ..
            }
        );
        is_quick.then(|| self.compare(value, relation, threshold))
    }
}
