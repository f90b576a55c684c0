//! Integer division by a positive divisor, in each way of rounding.

use super::builder::{Bounds, Builder};
use super::code::{Operation, Repr, ValueId};
use crate::model::{BackEnd, IntType};
use crate::number::{Int, Precision, Relation, Rounding};

/// The least shift, with its multiplier, that divides every number up to `most` by `divisor`
/// within so many bits.
fn multiply_and_shift(most: i128, divisor: i128, bits: u32) -> Option<(i128, u32)> {
    (0..bits).find_map(|shift| {
        let multiplier = ((1 << shift) + divisor - 1) / divisor;
        let excess = multiplier * divisor - (1 << shift);
        (excess * most < 1 << shift && multiplier * most < 1 << bits).then_some((multiplier, shift))
    })
}

impl Builder {
    pub fn divide(&mut self, top: ValueId, bottom: ValueId, rounding: Rounding) -> ValueId {
        if self.constant(bottom).is_some_and(Int::is_one) {
            return top;
        }
        let quotient = match rounding {
            Rounding::Trunc if self.may_be_negative(top) => {
                let size = self.abs(top);
                match self.without_dividing(size, bottom) {
                    Some(quotient) => self.with_sign_of(quotient, top),
                    None => self.quotient(Operation::Div, top, bottom),
                }
            }
            Rounding::Trunc | Rounding::Floor => self.divide_floor(top, bottom),
            Rounding::Ceil => {
                let almost = self.plus(bottom, &Int::Small(-1));
                let raised = self.add(top, almost);
                self.divide_floor(raised, bottom)
            }
            Rounding::HalfDown => self.divide_half_down(top, bottom),
            Rounding::Nearest | Rounding::Even => self.divide_nearest(top, bottom, rounding),
        };
        if matches!(rounding, Rounding::Trunc | Rounding::Floor)
            && matches!(self.values[top].repr, Repr::Int(_))
            && self.may_be_negative(top)
            && self.constant(bottom).is_some_and(Int::is_positive)
        {
            self.signed_quotients.insert(quotient, (top, bottom));
        }
        quotient
    }

    /// The largest rest that is not past a half is `bottom / 2`, so add what takes the next one over.
    fn divide_half_down(&mut self, top: ValueId, bottom: ValueId) -> ValueId {
        let almost = self.plus(bottom, &Int::Small(-1));
        let push = self.shift_right(almost, 1);
        let push = self.with_sign_of(push, top);
        let pushed = self.add(top, push);
        self.divide(pushed, bottom, Rounding::Trunc)
    }

    fn divide_nearest(&mut self, top: ValueId, bottom: ValueId, rounding: Rounding) -> ValueId {
        let two = Int::Small(2);
        let twice_top = self.times(top, &two);
        let twice_bottom = self.times(bottom, &two);
        if rounding == Rounding::Nearest {
            let half = self.with_sign_of(bottom, top);
            let pushed = self.add(twice_top, half);
            return self.divide(pushed, twice_bottom, Rounding::Trunc);
        }
        let pushed = self.add(twice_top, bottom);
        let up = self.divide_floor(pushed, twice_bottom);
        let undone = self.mul(up, twice_bottom);
        let is_tie = self.compare(undone, Relation::Equal, pushed);
        let two_value = self.small(2);
        let halved = self.divide_floor(up, two_value);
        let even = self.times(halved, &two);
        self.select(is_tie, even, up)
    }

    fn divide_floor(&mut self, top: ValueId, bottom: ValueId) -> ValueId {
        if let Some(quotient) = self.without_dividing(top, bottom) {
            return quotient;
        }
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
        let twos = divisor.trailing_zeros();
        if divisor >> twos == 1 {
            return self.shift_right(top, twos);
        }
        if lo.is_negative() {
            // Adding a multiple of the divisor makes it an unsigned division, which is quicker.
            let skipped = lo.div_floor(&Int::Small(divisor));
            let raised = self.plus(top, &(&skipped * &Int::Small(-divisor)));
            if !self.bounds(raised).fits(IntType::U32) {
                return self.quotient(Operation::DivFloor, top, bottom);
            }
            let quotient = self.divide_floor(raised, bottom);
            return self.plus(quotient, &skipped);
        }
        // A vector unit multiplies 32-bit lanes in one step, but needs several for their high halves.
        let bits = if self.back_end == BackEnd::Rust { 32 } else { 64 };
        let fits = |early| -> Option<(u32, (i128, u32))> {
            let most: i128 = hi.to_i128().filter(|most| *most < 1 << 32)?;
            Some((early, multiply_and_shift(most >> early, divisor >> early, bits)?))
        };
        let Some((early, (multiplier, shift))) = fits(0).or_else(|| fits(twos)) else {
            return self.quotient(Operation::Div, top, bottom);
        };
        let shifted = self.shift_right(top, early);
        let scaled = self.times(shifted, &Int::Small(multiplier));
        self.shift_right(scaled, shift)
    }

    /// The floor of a quotient, where an integer division would be a call or would not vectorise.
    fn without_dividing(&mut self, top: ValueId, bottom: ValueId) -> Option<ValueId> {
        match self.constant(bottom).cloned() {
            None if self.back_end == BackEnd::Interpreter => None,
            Some(divisor) => {
                self.twos_first(top, &divisor).or_else(|| self.by_reciprocal(top, &divisor))
            }
            None => self.through_floats(top, bottom),
        }
    }

    /// For 128 bits that fit in 64 once the divisor's twos are shifted out. A power of ten has many.
    fn twos_first(&mut self, top: ValueId, divisor: &Int) -> Option<ValueId> {
        let divisor = divisor.to_i128().filter(|divisor| *divisor > 0 && divisor % 2 == 0)?;
        if self.values[top].repr != Repr::Int(IntType::I128) {
            return None;
        }
        let twos = divisor.trailing_zeros();
        let shifted = self.shift_right(top, twos);
        let odd = self.small(divisor >> twos);
        let working = division_repr(&self.bounds(shifted).hull(self.bounds(odd)));
        (working != Repr::Int(IntType::I128)).then(|| self.divide_floor(shifted, odd))
    }

    /// Divides 128 bits by a constant. The leading 63, times a reciprocal, give the quotient or one less.
    fn by_reciprocal(&mut self, top: ValueId, divisor: &Int) -> Option<ValueId> {
        const MOST_BITS: u64 = 60;
        let Bounds { lo, hi } = self.bounds(top).clone();
        let is_long = hi.bits() > 64 && self.values[top].repr == Repr::Int(IntType::I128);
        let is_short = |most: Int| (1..=MOST_BITS).contains(&most.bits());
        if !is_long
            || lo.is_negative()
            || !divisor.is_positive()
            || !is_short(hi.div_floor(divisor))
        {
            return None;
        }
        let dropped = hi.bits() - 63;
        let scale = 62 + divisor.bits();
        let leading = self.shift_right(top, dropped as u32);
        let scaled = self.times(leading, &Int::power_of_two(scale).div_floor(divisor));
        let estimate = self.shift_right(scaled, (scale - dropped) as u32);
        let taken = self.times(estimate, divisor);
        let rest = self.within(
            Operation::Sub,
            &[top, taken],
            None,
            Bounds::of_size(&(divisor + divisor) - &Int::ONE, false),
        );
        let is_one_short = self.compare_to(rest, Relation::AtLeast, divisor.clone());
        let raised = self.plus(estimate, &Int::ONE);
        let quotient = self.select(is_one_short, raised, estimate);
        Some(self.narrow(quotient, &Bounds::new(lo.div_floor(divisor), hi.div_floor(divisor))))
    }

    /// Vector units divide only floats, and twice as many at once if the narrower ones are precise enough.
    fn through_floats(&mut self, top: ValueId, bottom: ValueId) -> Option<ValueId> {
        const SINGLE_BITS: u64 = 21;
        let divisors = self.divisors(bottom);
        let both = self.bounds(top).hull(self.bounds(bottom));
        if !both.fits(IntType::I32) {
            return None;
        }
        let precision =
            if both.size().bits() <= SINGLE_BITS { Precision::Single } else { Precision::Double };
        let int = if self.may_be_negative(top) { IntType::I32 } else { IntType::U32 };
        let bounds = self.bounds(top).corners(&divisors, Int::div_floor);
        Some(self.within(
            Operation::DivInLanes(precision),
            &[top, bottom],
            Some(Repr::Int(int)),
            bounds,
        ))
    }

    fn divisors(&self, bottom: ValueId) -> Bounds {
        let Bounds { lo, hi } = self.bounds(bottom);
        Bounds::new(lo.clone().max(Int::ONE), hi.clone().max(Int::ONE))
    }

    fn shift_right(&mut self, value: ValueId, shift: u32) -> ValueId {
        if shift == 0 {
            return value;
        }
        // The runtime's wide integer has no shift.
        if matches!(self.values[value].repr, Repr::Wide | Repr::TooWide) {
            let power = self.int(Int::power_of_two(shift.into()));
            return self.quotient(Operation::DivFloor, value, power);
        }
        let bounds = self.bounds(value);
        let shifted =
            bounds.corners(&Bounds::point(Int::power_of_two(shift.into())), Int::div_floor);
        let operation = Operation::ShiftRight(shift);
        let working = division_repr(bounds);
        self.within(operation, &[value], Some(working), shifted)
    }

    fn quotient(&mut self, operation: Operation, top: ValueId, bottom: ValueId) -> ValueId {
        let divisors = self.divisors(bottom);
        let bounds = match operation {
            Operation::DivFloor => self.bounds(top).corners(&divisors, Int::div_floor),
            _ => self.bounds(top).corners(&divisors, |a, b| a / b),
        };
        let working = division_repr(&self.bounds(top).hull(&divisors));
        self.within(operation, &[top, bottom], Some(working), bounds)
    }
}

/// Unsigned where it can be, which needs no correction for the sign.
fn division_repr(bounds: &Bounds) -> Repr {
    bounds.repr_among(&[IntType::U32, IntType::I32, IntType::U64, IntType::I64, IntType::I128])
}
