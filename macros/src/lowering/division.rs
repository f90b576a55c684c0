//! Integer division by a positive divisor, in each way of rounding.

use super::builder::{Bounds, Builder};
use super::code::{Operation, Repr, ValueId};
use crate::model::IntType;
use crate::number::{Int, Relation, Rounding};

/// The least shift, with its multiplier, that divides every number up to `most` by `divisor`
/// within 32 bits.
fn multiply_and_shift(most: i128, divisor: i128) -> Option<(i128, u32)> {
    (0..32).find_map(|shift: u32| {
        let multiplier: i128 = ((1 << shift) + divisor - 1) / divisor;
        let excess: i128 = multiplier * divisor - (1 << shift);
        (excess * most < 1 << shift && multiplier * most < 1 << 32).then_some((multiplier, shift))
    })
}

impl Builder {
    pub fn divide(&mut self, top: ValueId, bottom: ValueId, rounding: Rounding) -> ValueId {
        if self.constant(bottom).is_some_and(Int::is_one) {
            return top;
        }
        match rounding {
            Rounding::Trunc if self.may_be_negative(top) => {
                self.quotient(Operation::Div, top, bottom)
            }
            Rounding::Trunc | Rounding::Floor => self.divide_floor(top, bottom),
            Rounding::Ceil => {
                let almost: ValueId = self.plus(bottom, &Int::Small(-1));
                let raised: ValueId = self.add(top, almost);
                self.divide_floor(raised, bottom)
            }
            Rounding::Nearest | Rounding::Even => self.divide_nearest(top, bottom, rounding),
        }
    }

    fn divide_nearest(&mut self, top: ValueId, bottom: ValueId, rounding: Rounding) -> ValueId {
        let two: Int = Int::Small(2);
        let (twice_top, twice_bottom): (ValueId, ValueId) =
            (self.times(top, &two), self.times(bottom, &two));
        if rounding == Rounding::Nearest {
            let half: ValueId = self.with_sign_of(bottom, top);
            let pushed: ValueId = self.add(twice_top, half);
            return self.divide(pushed, twice_bottom, Rounding::Trunc);
        }
        let pushed: ValueId = self.add(twice_top, bottom);
        let up: ValueId = self.divide_floor(pushed, twice_bottom);
        let undone: ValueId = self.mul(up, twice_bottom);
        let is_tie: ValueId = self.compare(undone, Relation::Equal, pushed);
        let two_value: ValueId = self.small(2);
        let halved: ValueId = self.divide_floor(up, two_value);
        let even: ValueId = self.times(halved, &two);
        self.select(is_tie, even, up)
    }

    fn divide_floor(&mut self, top: ValueId, bottom: ValueId) -> ValueId {
        let Bounds { lo, hi } = self.bounds(top).clone();
        let (Some(&Int::Small(divisor @ 1..=0xffff_ffff)), Repr::Int(_)) =
            (self.constant(bottom), self.values[top].repr)
        else {
            return self.quotient(
                if lo.is_negative() { Operation::DivFloor } else { Operation::Div },
                top,
                bottom,
            );
        };
        let twos: u32 = divisor.trailing_zeros();
        if divisor >> twos == 1 {
            return self.shift_right(top, twos);
        }
        if lo.is_negative() {
            // Adding a multiple of the divisor makes it an unsigned division, which is quicker.
            let skipped: Int = lo.div_floor(&Int::Small(divisor));
            let raised: ValueId = self.plus(top, &(&skipped * &Int::Small(-divisor)));
            if !self.bounds(raised).fits(IntType::U32) {
                return self.quotient(Operation::DivFloor, top, bottom);
            }
            let quotient: ValueId = self.divide_floor(raised, bottom);
            return self.plus(quotient, &skipped);
        }
        // A vector unit multiplies 32-bit lanes in one step, but needs several for their high halves.
        let fits = |early: u32| -> Option<(u32, (i128, u32))> {
            let most: i128 = hi.to_i128().filter(|most| *most < 1 << 32)?;
            Some((early, multiply_and_shift(most >> early, divisor >> early)?))
        };
        let Some((early, (multiplier, shift))) = fits(0).or_else(|| fits(twos)) else {
            return self.quotient(Operation::Div, top, bottom);
        };
        let shifted: ValueId = self.shift_right(top, early);
        let scaled: ValueId = self.times(shifted, &Int::Small(multiplier));
        self.shift_right(scaled, shift)
    }

    fn shift_right(&mut self, value: ValueId, shift: u32) -> ValueId {
        if shift == 0 {
            return value;
        }
        let bounds: &Bounds = self.bounds(value);
        let shifted: Bounds =
            bounds.corners(&Bounds::point(Int::power_of_two(shift.into())), Int::div_floor);
        let (operation, working): (Operation, Repr) =
            (Operation::ShiftRight(shift), division_repr(bounds));
        self.within(operation, &[value], Some(working), shifted)
    }

    fn quotient(&mut self, operation: Operation, top: ValueId, bottom: ValueId) -> ValueId {
        let Bounds { lo, hi } = self.bounds(bottom);
        let divisors: Bounds = Bounds::new(lo.clone().max(Int::ONE), hi.clone().max(Int::ONE));
        let bounds: Bounds = match operation {
            Operation::DivFloor => self.bounds(top).corners(&divisors, Int::div_floor),
            _ => self.bounds(top).corners(&divisors, |a, b| a / b),
        };
        let working: Repr = division_repr(&self.bounds(top).hull(&divisors));
        self.within(operation, &[top, bottom], Some(working), bounds)
    }
}

/// Unsigned where it can be, which needs no correction for the sign.
fn division_repr(bounds: &Bounds) -> Repr {
    bounds.repr_among(&[IntType::U32, IntType::I32, IntType::U64, IntType::I64, IntType::I128])
}
