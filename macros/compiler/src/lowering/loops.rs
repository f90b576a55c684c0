//! The folds over a counter, such as `sum` and `product`.

use super::builder::{Bounds, Builder};
use super::code::{Instruction, Operation, Repr, ValueId};
use super::exact::Exact;
use super::powers::power_bounds;
use crate::model::{Fold, IntType, Op};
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
        let int =
            if last < IntType::U32.max() || count.is_none() { IntType::U32 } else { IntType::U64 };
        self.variable(Repr::Int(int), Bounds::new(Int::ZERO, last.max(Int::ZERO)))
    }

    /// A total that nothing reads, which keeps a loop's rolls in its body.
    fn total_of_effects(&mut self) -> Option<Total> {
        let effects = Some(std::mem::take(&mut self.turn_effects)).filter(|all| !all.is_empty())?;
        let (variable, no) =
            (self.variable(Repr::Bool, Bounds::point(Int::ZERO)), self.flag(false));
        let operands = [&[no], effects.as_slice()].concat();
        Some([variable, no, self.other(Operation::Sequence, &operands, Repr::Bool, Repr::Bool)])
    }

    /// Runs the loop, and returns the last value of each total.
    fn finish(&mut self, count: ValueId, counter: ValueId, totals: &[Total]) -> Vec<ValueId> {
        // In an arm that is not taken the count could be anything, and must not take for ever.
        let word = self.values[counter].repr;
        let most = self.bounds(count).hi.clone().min(IntType::U64.max());
        let most = self.int(most);
        let is_sane =
            self.other(Operation::Compare(Relation::AtMost), &[count, most], word, Repr::Bool);
        let count = self.other(Operation::Select, &[is_sane, count, most], word, word);
        let operands = [count, counter]
            .into_iter()
            .chain(totals.iter().flatten().copied())
            .chain(self.total_of_effects().into_iter().flatten())
            .collect::<Vec<_>>();
        let run = self.other(Operation::Loop, &operands, Repr::Other, Repr::Other);
        self.last_loop = Some(run);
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

    /// Folds floats, or takes the last of some bools.
    pub fn plain_fold(
        &mut self,
        fold: Fold,
        count: ValueId,
        counter: ValueId,
        term: ValueId,
    ) -> ValueId {
        let repr = self.values[term].repr;
        let variable = self.variable(repr, Bounds::point(Int::ZERO));
        let first = if repr == Repr::Bool {
            self.flag(false)
        } else {
            self.float(f64::from(u8::from(fold == Fold::Product)), repr)
        };
        let next = match fold {
            Fold::Sum => self.other(Operation::Add, &[variable, term], repr, repr),
            Fold::Product => self.other(Operation::Mul, &[variable, term], repr, repr),
            Fold::Last => term,
            Fold::Min | Fold::Max => {
                let extreme = self.float_operation(
                    if fold == Fold::Min { &Op::Min } else { &Op::Max },
                    &[variable, term],
                    repr,
                );
                let is_first = self.compare_to(counter, Relation::Equal, Int::ZERO);
                self.select(is_first, term, extreme)
            }
        };
        self.finish(count, counter, &[[variable, first, next]])[0]
    }

    /// The least, the greatest or the last term.
    pub fn exact_choice(
        &mut self,
        fold: Fold,
        count: ValueId,
        counter: ValueId,
        term: &Exact,
    ) -> Exact {
        let parts = [term.numerator, self.product(&term.factors)];
        let parts = &parts[..if term.factors.is_empty() { 1 } else { 2 }];
        let kept = Vec::from_iter(
            parts
                .iter()
                .map(|&part| self.variable(self.bounds(part).repr(), self.bounds(part).clone())),
        );
        let relation = if fold == Fold::Min { Relation::Less } else { Relation::Greater };
        let is_taken = match (fold, parts) {
            (Fold::Last, _) => self.flag(true),
            (_, &[top, bottom]) => {
                let (new, old) = (self.mul(top, kept[1]), self.mul(kept[0], bottom));
                let (is_better, yes) = (self.compare(new, relation, old), self.flag(true));
                let is_first = self.compare_to(counter, Relation::Equal, Int::ZERO);
                self.select(is_first, yes, is_better)
            }
            _ => self.compare(parts[0], relation, kept[0]),
        };
        // Each starts at the end that any term is as good as.
        let total = |(&part, &variable): (&ValueId, &ValueId)| {
            let Bounds { lo, hi } = self.bounds(part).clone();
            [
                variable,
                self.int(if fold == Fold::Min { hi } else { lo }),
                self.select(is_taken, part, variable),
            ]
        };
        let totals = Vec::from_iter(parts.iter().zip(&kept).map(total));
        let last = self.finish(count, counter, &totals);
        self.exact(term.scale.clone(), last[0], last[1..].to_vec())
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
        self.budget.search(value.index().saturating_sub(counter.index()));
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
