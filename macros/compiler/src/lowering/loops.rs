//! `sum` and `product`.

use super::builder::{Bounds, Builder};
use super::code::{Instruction, Operation, Repr, ValueId};
use super::exact::Exact;
use super::powers::power_bounds;
use crate::model::{Fold, IntType};
use crate::number::{Int, Ratio, Relation};

/// A running total: its variable, its first value and its next one.
type Total = [ValueId; 3];

impl Builder {
    fn variable(&mut self, repr: Repr, bounds: Bounds) -> ValueId {
        let operation = Operation::Variable(self.values.len());
        self.push(Instruction { operation, operands: Vec::new(), working: repr, repr }, bounds)
    }

    /// Counts up to `count`, or through an array.
    pub fn counter(&mut self, count: Option<ValueId>) -> ValueId {
        let last = count.map_or(IntType::U32.max(), |count| &self.bounds(count).hi - &Int::ONE);
        self.variable(Repr::Int(IntType::U32), Bounds::new(Int::ZERO, last.max(Int::ZERO)))
    }

    /// Runs the loop, and returns the last value of each total.
    fn finish(&mut self, count: ValueId, counter: ValueId, totals: &[Total]) -> Vec<ValueId> {
        // In an arm that is not taken the count could be anything, and must not take for ever.
        let word = Repr::Int(IntType::U32);
        let most = self.bounds(count).hi.clone().min(IntType::U32.max());
        let most = self.int(most);
        let is_sane =
            self.other(Operation::Compare(Relation::AtMost), &[count, most], word, Repr::Bool);
        let count = self.other(Operation::Select, &[is_sane, count, most], word, word);
        let operands = [count, counter]
            .into_iter()
            .chain(totals.iter().flatten().copied())
            .collect::<Vec<_>>();
        let run = self.other(Operation::Loop, &operands, Repr::Other, Repr::Other);
        let last = |&[variable, ..]: &Total| {
            let repr = self.values[variable].repr;
            self.push(
                Instruction {
                    operation: Operation::Final,
                    operands: vec![run, variable],
                    working: repr,
                    repr,
                },
                self.bounds(variable).clone(),
            )
        };
        totals.iter().map(last).collect()
    }

    fn int_total(
        &mut self,
        first: i128,
        bounds: &Bounds,
        next: impl FnOnce(&mut Self, ValueId) -> (Operation, [ValueId; 2]),
    ) -> Total {
        let variable = self.variable(bounds.repr(), bounds.clone());
        let (operation, operands) = next(self, variable);
        [variable, self.small(first), self.within(operation, &operands, None, bounds.clone())]
    }

    fn running_product(&mut self, factor: ValueId, counts: &Bounds) -> Total {
        let bounds = power_bounds(self.bounds(factor), counts);
        self.int_total(1, &bounds, |_, total| (Operation::Mul, [total, factor]))
    }

    pub fn float_fold(
        &mut self,
        fold: Fold,
        count: ValueId,
        counter: ValueId,
        term: ValueId,
    ) -> ValueId {
        let repr = self.values[term].repr;
        let (operation, first) =
            if fold == Fold::Sum { (Operation::Add, 0.0) } else { (Operation::Mul, 1.0) };
        let variable = self.variable(repr, Bounds::point(Int::ZERO));
        let total = [
            variable,
            self.float(first, repr),
            self.other(operation, &[variable, term], repr, repr),
        ];
        self.finish(count, counter, &[total])[0]
    }

    pub fn exact_product(&mut self, count: ValueId, counter: ValueId, term: &Exact) -> Exact {
        let counts = self.bounds(count).clone();
        let (top, bottom) = self.fraction(term);
        let mut totals = vec![self.running_product(top, &counts)];
        if !self.constant(bottom).is_some_and(Int::is_one) {
            totals.push(self.running_product(bottom, &counts));
        }
        let last = self.finish(count, counter, &totals);
        self.exact(Ratio::ONE, last[0], last[1..].to_vec())
    }

    pub fn exact_sum(&mut self, count: ValueId, counter: ValueId, term: &Exact) -> Exact {
        let counts = Bounds::of_size(self.bounds(count).hi.clone(), false);
        let sums = self.bounds(term.numerator).corners(&counts, |a, b| a * b);
        let (varying, fixed): (Vec<ValueId>, Vec<ValueId>) =
            term.factors.iter().partition(|&&factor| self.depends_on(factor, counter));
        let mut factors =
            fixed.into_iter().map(|factor| self.unless_empty(count, factor)).collect::<Vec<_>>();
        let totals = if varying.is_empty() {
            vec![self.int_total(0, &sums, |_, total| (Operation::Add, [total, term.numerator]))]
        } else {
            let under = self.product(&varying);
            let bottom = self.running_product(under, &counts);
            let bounds = sums.corners(self.bounds(bottom[0]), |a, b| a * b);
            let top = self.int_total(0, &bounds, |builder, total| {
                let parts = [[total, under], [term.numerator, bottom[0]]];
                (
                    Operation::Add,
                    parts.map(|part| builder.within(Operation::Mul, &part, None, bounds.clone())),
                )
            });
            vec![top, bottom]
        };
        let last = self.finish(count, counter, &totals);
        factors.extend(&last[1..]);
        self.exact(term.scale.clone(), last[0], factors)
    }

    /// With no terms, what the ranges say about a term's factor need not hold.
    fn unless_empty(&mut self, count: ValueId, factor: ValueId) -> ValueId {
        let has_terms = self.compare_to(count, Relation::Greater, Int::ZERO);
        let one = self.small(1);
        self.select(has_terms, factor, one)
    }

    fn depends_on(&self, value: ValueId, counter: ValueId) -> bool {
        let mut dependents = vec![counter];
        for id in (counter.index() + 1..=value.index()).map(ValueId::new) {
            if self.values[id]
                .operands
                .iter()
                .any(|operand| dependents.binary_search(operand).is_ok())
            {
                dependents.push(id);
            }
        }
        dependents.last() == Some(&value)
    }
}
