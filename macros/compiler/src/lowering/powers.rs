//! Exact powers.

use super::builder::{Bounds, Builder};
use super::code::{Helper, Operation, Repr, ValueId};
use super::exact::Exact;
use super::tables::Position;
use crate::limits::RUN_TIME_BITS;
use crate::model::IntType;
use crate::number::{Int, Ratio, Relation, Rounding, Value};

/// Up to this exponent, multiplying out beats a loop and still vectorises.
const MULTIPLIED_OUT: i128 = 8;
const LONGEST_TABLE: i128 = 256;

/// The bounds of a product of `count` numbers, each within `factor`.
pub fn power_bounds(factor: &Bounds, count: &Bounds) -> Bounds {
    let size = factor
        .size()
        .max(Int::ONE)
        .pow(&count.hi, RUN_TIME_BITS + 1)
        .unwrap_or_else(Bounds::too_wide);
    let mut bounds = Bounds::of_size(size, factor.lo.is_negative());
    if factor.lo.is_positive() {
        bounds.lo = Int::ONE;
    }
    bounds
}

impl Builder {
    pub fn exact_pow(&mut self, base: &Exact, exponent: ValueId) -> Exact {
        let exponents = self.bounds(exponent).clone();
        if let Some(table) =
            self.as_constant(base).and_then(|base| table_of_powers(&base, &exponents))
        {
            let position = self.plus(exponent, &-&exponents.lo);
            return self.exact_lookup(&Position::Index(position), &table);
        }
        if self.constant(exponent).is_some() {
            let base =
                if exponents.lo.is_negative() { self.reciprocal(base) } else { base.clone() };
            let Some(scale) = base.scale.pow(&exponents.size(), 2 * RUN_TIME_BITS) else {
                return Exact::whole(self.too_wide());
            };
            let size = self.abs(exponent);
            let factors = self.product(&base.factors);
            let top = self.int_pow(base.numerator, size);
            let bottom = self.int_pow(factors, size);
            return self.exact(scale, top, vec![bottom]);
        }
        if base.factors.is_empty()
            && !exponents.lo.is_negative()
            && !base.scale.denominator().is_one()
        {
            return self.over_fixed_denominator(base, exponent, &exponents);
        }
        let inverse = self.reciprocal(base);
        let is_negative = self.compare_to(exponent, Relation::Less, Int::ZERO);
        let (top, bottom) = self.fraction(base);
        let (inverse_top, inverse_bottom) = self.fraction(&inverse);
        let size = self.abs(exponent);
        let [top, bottom] =
            [(inverse_top, top), (inverse_bottom, bottom)].map(|(inverted, upright)| {
                let part = self.select(is_negative, inverted, upright);
                self.int_pow(part, size)
            });
        self.exact(Ratio::ONE, top, vec![bottom])
    }

    /// `(a / q) ^ n` as `a^n × q^(most − n) / q^most`, so that sums of powers stay narrow.
    fn over_fixed_denominator(
        &mut self,
        base: &Exact,
        exponent: ValueId,
        exponents: &Bounds,
    ) -> Exact {
        let Some(denominator) = base.scale.denominator().pow(&exponents.hi, RUN_TIME_BITS) else {
            return Exact::whole(self.too_wide());
        };
        let (top, bottom) = self.fraction(base);
        let most = self.int(exponents.hi.clone());
        let rest = self.sub(most, exponent);
        let bounds = power_bounds(&self.bounds(top).hull(self.bounds(bottom)), exponents);
        let parts = [self.int_pow(top, exponent), self.int_pow(bottom, rest)];
        let numerator = self.within(Operation::Mul, &parts, None, bounds);
        self.exact(Ratio::new(&Int::ONE, &denominator), numerator, Vec::new())
    }

    /// The bounds here are loose, and analysis then narrows them.
    pub fn root_or_log(&mut self, helper: Helper, x: ValueId, by: ValueId) -> ValueId {
        let size = self.bounds(x).size();
        let bounds = match helper {
            Helper::Iroot => Bounds::of_size(size, self.may_be_negative(x)),
            _ => Bounds::of_size(Int::Small(size.bits().into()), false),
        };
        let working =
            self.bounds(x).hull(self.bounds(by)).repr_among(&[IntType::I64, IntType::I128]);
        self.within(Operation::Helper(helper), &[x, by], Some(working), bounds)
    }

    /// The exponent is not negative.
    fn int_pow(&mut self, base: ValueId, exponent: ValueId) -> ValueId {
        match self.constant(exponent) {
            _ if self.constant(base).is_some_and(Int::is_one) => return base,
            Some(Int::Small(0)) => return self.small(1),
            Some(&Int::Small(small @ 1..=MULTIPLIED_OUT)) => {
                let half = self.small(small / 2);
                let root = self.int_pow(base, half);
                let square = self.mul(root, root);
                return if small % 2 == 1 { self.mul(square, base) } else { square };
            }
            _ => {}
        }
        let bounds = power_bounds(self.bounds(base), self.bounds(exponent));
        let exponent =
            match self.bounds(exponent).fits(IntType::U32) || bounds.repr() == Repr::TooWide {
                true => exponent,
                false => self.same_parity(exponent),
            };
        self.within(Operation::IntPow, &[base, exponent], None, bounds)
    }

    /// A huge exponent can only be on −1, 0 or 1, where 2 or 3 does as well.
    fn same_parity(&mut self, exponent: ValueId) -> ValueId {
        let two = self.exact_constant(&Ratio::whole(2));
        let parity = self.exact_rem(&Exact::whole(exponent), &two, Rounding::Floor);
        let parity = self.integer(&parity);
        let parity = self.narrow(parity, &Bounds::new(Int::ZERO, Int::ONE));
        let small = self.plus(parity, &Int::Small(2));
        self.min(exponent, small)
    }
}

/// Every power that can be asked for, if they are few and a machine integer holds them.
fn table_of_powers(base: &Ratio, exponents: &Bounds) -> Option<Vec<Value>> {
    let (lo, hi) = (exponents.lo.to_i128()?, exponents.hi.to_i128()?);
    if hi.checked_sub(lo)? >= LONGEST_TABLE {
        return None;
    }
    (lo..=hi).map(|exponent| base.pow(&Int::Small(exponent), 126).map(Value::Exact)).collect()
}
