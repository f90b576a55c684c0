//! Chooses instructions for arithmetic on words. One instruction often does the work of the one that
//! gave its operand too, which is then dropped unless something else reads it.

use statblock_compiler::number::Relation;

use super::assembler::Operand::{Constant, Register};
use super::assembler::{Assembler, ONE, Operand, Step, ZERO};
use crate::machine::{Instruction, Op};

const LEAST: u64 = i64::MIN as u64;
const GREATEST: u64 = i64::MAX as u64;

/// A condition as a subject, and the first and the span of the words for which it holds.
#[derive(Clone, Copy)]
pub struct Test(Operand, [u64; 2]);

impl Test {
    pub fn negated(self) -> (Operand, [u64; 2]) {
        let Self(subject, [first, span]) = self;
        (subject, [first.wrapping_add(span).wrapping_add(1), (!span).wrapping_sub(1)])
    }
}

/// Puts a constant second.
fn ordered(a: Operand, b: Operand) -> (Operand, Operand) {
    if let Constant(_) = a { (b, a) } else { (a, b) }
}

impl Assembler<'_> {
    pub fn test(&self, condition: Operand) -> Test {
        match self.definition(condition) {
            Some((Op::Within, [subject, ..], [first, span, ..])) => Test(subject, [first, span]),
            _ => Test(condition, [1, u64::MAX - 1]),
        }
    }

    pub fn not(&mut self, condition: Operand) -> Operand {
        let (subject, words) = self.test(condition).negated();
        self.add(Op::Within, &[subject], &words)
    }

    pub fn sum(&mut self, a: Operand, b: Operand) -> Operand {
        if let (a, Constant(term)) = ordered(a, b) {
            return match self.definition(a) {
                _ if term == 0 => a,
                Some((Op::AddConstant, [x, ..], [k, ..])) => {
                    self.sum(x, Constant(k.wrapping_add(term)))
                }
                Some((Op::Scale, [x, ..], [k, l, ..])) => {
                    self.add(Op::Scale, &[x], &[k, l.wrapping_add(term)])
                }
                Some((op @ (Op::Add | Op::AddThree), reads, [k, ..])) => {
                    self.add(op, &reads[..op.arity()], &[k.wrapping_add(term)])
                }
                Some((op @ (Op::SelectConstant | Op::AddSelected), reads, [k, l, m, n])) => {
                    let constants = [k, l, m.wrapping_add(term), n.wrapping_add(term)];
                    self.add(op, &reads[..op.arity()], &constants)
                }
                _ => self.add(Op::AddConstant, &[a], &[term]),
            };
        }
        for (a, b) in [(b, a), (a, b)] {
            match self.definition(a) {
                Some((Op::SelectConstant, [x, ..], constants)) => {
                    return self.add(Op::AddSelected, &[x, b], &constants);
                }
                Some((Op::Scale, [x, ..], [k, 0, ..])) => {
                    return self.add(Op::ScaleAdd, &[x, b], &[k]);
                }
                Some((Op::Multiply, [x, y, _], _)) => {
                    return self.add(Op::MultiplyAdd, &[x, y, b], &[]);
                }
                Some((Op::Table, [x, ..], constants)) => {
                    return self.add(Op::AddTable, &[x, b], &constants);
                }
                Some((Op::Quotient, [x, ..], constants)) => {
                    return self.add(Op::AddQuotient, &[x, b], &constants);
                }
                _ => {}
            }
        }
        for (a, b) in [(b, a), (a, b)] {
            match self.definition(a) {
                Some((Op::AddConstant, [x, ..], [k, ..])) => {
                    return self.add(Op::Add, &[x, b], &[k]);
                }
                Some((Op::Add, [x, y, _], [k, ..])) => {
                    return self.add(Op::AddThree, &[x, y, b], &[k]);
                }
                Some((Op::NarrowScaleShift, [x, ..], [k, l, ..])) => {
                    return self.add(Op::AddQuotient, &[x, b], &[k, l, LEAST, GREATEST]);
                }
                _ => {}
            }
        }
        self.add(Op::Add, &[a, b], &[])
    }

    pub fn difference(&mut self, a: Operand, b: Operand) -> Operand {
        match (a, b) {
            (_, Constant(term)) => self.sum(a, Constant(term.wrapping_neg())),
            (Constant(start), _) => self.add(Op::Scale, &[b], &[u64::MAX, start]),
            _ => self.add(Op::Subtract, &[a, b], &[]),
        }
    }

    pub fn product(&mut self, a: Operand, b: Operand) -> Operand {
        if let (a, Constant(factor)) = ordered(a, b) {
            let times = |word: u64| word.wrapping_mul(factor);
            return match self.definition(a) {
                Some((Op::Scale, [x, ..], [k, l, ..])) => {
                    self.add(Op::Scale, &[x], &[times(k), times(l)])
                }
                Some((Op::AddConstant, [x, ..], [k, ..])) => {
                    self.add(Op::Scale, &[x], &[factor, times(k)])
                }
                _ => self.add(Op::Scale, &[a], &[factor, 0]),
            };
        }
        for (a, b) in [(b, a), (a, b)] {
            if let Some((Op::SelectConstant, [x, ..], constants)) = self.definition(a) {
                return self.add(Op::MultiplySelected, &[x, b], &constants);
            }
        }
        self.add(Op::Multiply, &[a, b], &[])
    }

    /// `bits` is the width of the number, which has no sign.
    pub fn shifted_without_sign(&mut self, a: Operand, shift: u32, bits: u32) -> Operand {
        match self.definition(a) {
            _ if shift >= 64 => ZERO,
            // A product of 32 bits comes from the low 32 bits of its factors.
            Some((Op::Scale, [x, ..], [k, 0, ..])) if bits <= 32 && k >> 32 == 0 => {
                match self.definition(x) {
                    Some((Op::Clamp, [x, ..], [m, n, ..])) => {
                        self.add(Op::Quotient, &[x], &[k, shift.into(), m, n])
                    }
                    _ => self.add(Op::NarrowScaleShift, &[x], &[k, shift.into()]),
                }
            }
            Some((Op::Scale, [x, ..], [k, 0, ..])) => {
                self.add(Op::ScaleShift, &[x], &[k, shift.into()])
            }
            _ if bits < 64 => self.add(Op::ShiftRight, &[a], &[shift.into()]),
            _ => self.add(Op::ScaleShift, &[a], &[1, shift.into()]),
        }
    }

    /// `a` must be an `i32`. The factor is too great by less than one part in 2^31, which no such number shows.
    pub fn signed_quotient(&mut self, a: Operand, divisor: u32) -> Operand {
        let shift = 31 + u64::from(divisor).next_power_of_two().ilog2();
        self.add(
            Op::SignedQuotient,
            &[a],
            &[(1_u64 << shift).div_ceil(divisor.into()), shift.into()],
        )
    }

    pub fn comparison(
        &mut self,
        a: Operand,
        relation: Relation,
        b: Operand,
        is_signed: bool,
    ) -> Operand {
        let (least, greatest) = if is_signed { (LEAST, GREATEST) } else { (0, u64::MAX) };
        match (relation, a, b) {
            (_, Constant(_), Register(_)) => self.comparison(b, relation.mirrored(), a, is_signed),
            (Relation::AtLeast, _, Constant(bound)) if bound == least => ONE,
            (Relation::AtMost, _, Constant(bound)) if bound == greatest => ONE,
            (Relation::AtLeast, _, Constant(bound)) => {
                self.add(Op::Within, &[a], &[bound, greatest.wrapping_sub(bound)])
            }
            (Relation::AtMost, _, Constant(bound)) => {
                self.add(Op::Within, &[a], &[least, bound.wrapping_sub(least)])
            }
            (Relation::Equal, _, Constant(bound)) => self.add(Op::Within, &[a], &[bound, 0]),
            (_, _, Constant(_)) | (Relation::Unequal, ..) => {
                let opposite = self.comparison(a, relation.negated(), b, is_signed);
                self.not(opposite)
            }
            (Relation::Equal, ..) => self.add(Op::Equal, &[a, b], &[]),
            (Relation::AtLeast | Relation::Greater, ..) => {
                self.comparison(b, relation.mirrored(), a, is_signed)
            }
            _ if !is_signed => {
                let [a, b] = [a, b].map(|word| self.sum(word, Constant(LEAST)));
                self.comparison(a, relation, b, true)
            }
            (Relation::AtMost, ..) => self.add(Op::AtMost, &[a, b], &[]),
            (Relation::Less, ..) => self.add(Op::Less, &[a, b], &[]),
        }
    }

    fn clamped(&mut self, a: Operand, lo: u64, hi: u64) -> Operand {
        match self.definition(a) {
            Some((Op::Clamp, [x, ..], [k, l, ..])) => {
                let ends = [k, l].map(|end| (end as i64).max(lo as i64).min(hi as i64) as u64);
                self.add(Op::Clamp, &[x], &ends)
            }
            _ => self.add(Op::Clamp, &[a], &[lo, hi]),
        }
    }

    fn least(&mut self, a: Operand, b: Operand) -> Operand {
        match self.definition(a) {
            Some((Op::Clamp, [x, ..], [k, GREATEST, ..])) => self.add(Op::ClampTo, &[x, b], &[k]),
            _ => self.add(Op::Min, &[a, b], &[]),
        }
    }

    pub fn choice(&mut self, condition: Operand, a: Operand, b: Operand) -> Operand {
        match (condition, self.definition(condition)) {
            (Constant(holds), _) => return if holds != 0 { a } else { b },
            (_, Some((Op::AtMost | Op::Less, [x, y, _], _))) if [x, y] == [a, b] => {
                return self.least(a, b);
            }
            (_, Some((Op::AtMost | Op::Less, [x, y, _], _))) if [x, y] == [b, a] => {
                return self.add(Op::Max, &[a, b], &[]);
            }
            _ => {}
        }
        let test = self.test(condition);
        let (Test(x, [k, l]), a, b) = match (a, b, test.negated()) {
            (Constant(_), Register(_), (subject, words)) => (Test(subject, words), b, a),
            _ => (test, a, b),
        };
        let last = k.wrapping_add(l);
        match (a, b) {
            _ if a == b => a,
            (_, Constant(end))
                if a == x
                    && last == GREATEST
                    && (end == k || end == k.wrapping_sub(1))
                    && end != GREATEST =>
            {
                self.clamped(x, end, GREATEST)
            }
            (_, Constant(end))
                if a == x
                    && k == LEAST
                    && (end == last || end == last.wrapping_add(1))
                    && end != LEAST =>
            {
                self.clamped(x, LEAST, end)
            }
            (Constant(m), Constant(n)) => self.add(Op::SelectConstant, &[x], &[k, l, m, n]),
            (_, Constant(m)) => self.add(Op::SelectOrConstant, &[x, a], &[k, l, m]),
            _ => self.add(Op::Select, &[x, a, b], &[k, l]),
        }
    }

    /// Reads the table at `start` in the pool, at a position that is clamped to its last.
    pub fn table_item(&mut self, mut position: Operand, start: u64, last: u64) -> Operand {
        let (mut start, mut ends) = (start, [0, last as i64]);
        if let Some((Op::AddConstant, [x, ..], [k, ..])) = self.definition(position)
            && let [Some(lo), Some(hi)] = ends.map(|end| end.checked_sub(k as i64))
        {
            (position, start, ends) = (x, start.wrapping_add(k), [lo, hi]);
        }
        if let Some((Op::Clamp, [x, ..], [k, l, ..])) = self.definition(position) {
            (position, ends) = (x, [k, l].map(|end| (end as i64).clamp(ends[0], ends[1])));
        }
        self.add(Op::Table, &[position], &[start, ends[0] as u64, ends[1] as u64])
    }

    /// Runs last, so that nothing else has to know of two kinds of product.
    pub fn narrow_products(&mut self) {
        for step in &mut self.steps {
            let Step::Plain(Instruction { op, reads, constants, .. }) = step else { continue };
            let [a, b, _] = reads.map(|read| self.narrow.contains(&read));
            let [k, _, m, n] = constants.map(|word| i32::try_from(word as i64).is_ok());
            *op = match *op {
                Op::Multiply if a && b => Op::NarrowMultiply,
                Op::MultiplyAdd if a && b => Op::NarrowMultiplyAdd,
                Op::Scale if a && k => Op::NarrowScale,
                Op::ScaleAdd if a && k => Op::NarrowScaleAdd,
                Op::MultiplySelected if b && m && n => Op::NarrowMultiplySelected,
                other => other,
            };
        }
    }

    pub fn double_sum(&mut self, a: Operand, b: Operand) -> Operand {
        if let (a, Constant(term)) = ordered(a, b) {
            return self.add(Op::DoubleAddConstant, &[a], &[term]);
        }
        for (a, b) in [(b, a), (a, b)] {
            match self.definition(a) {
                Some((Op::DoubleMultiply, [x, y, _], _)) => {
                    return self.add(Op::DoubleMultiplyAdd, &[x, y, b], &[]);
                }
                Some((Op::DoubleScale, [x, ..], [k, ..])) => {
                    return self.add(Op::DoubleScaleAdd, &[x, b], &[k]);
                }
                _ => {}
            }
        }
        self.add(Op::DoubleAdd, &[a, b], &[])
    }

    pub fn double_product(&mut self, a: Operand, b: Operand) -> Operand {
        match ordered(a, b) {
            (a, Constant(factor)) => self.add(Op::DoubleScale, &[a], &[factor]),
            _ => self.add(Op::DoubleMultiply, &[a, b], &[]),
        }
    }
}
