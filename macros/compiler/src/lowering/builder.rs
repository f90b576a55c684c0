//! Adds integer instructions, each in the narrowest type that its range allows.

use std::cmp::Ordering;

use foldhash::HashMap;
use index_vec::IndexVec;

use super::code::{Constant, Instruction, Operation, Repr, ValueId};
use super::extremes::Extreme;
use crate::budget::{Budget, STEPS_PER_NODE};
use crate::limits::RUN_TIME_BITS;
use crate::model::{BackEnd, IntType, NodeId, Program};
use crate::number::{Int, Relation};

/// The integer types, narrowest first. Signed comes first because vector instructions compare signed numbers.
const WIDTHS: [IntType; 5] =
    [IntType::I32, IntType::U32, IntType::I64, IntType::U64, IntType::I128];

/// The least and greatest values of an integer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub lo: Int,
    pub hi: Int,
}

impl Bounds {
    pub fn new(lo: Int, hi: Int) -> Self {
        Self { lo, hi }
    }

    pub fn point(value: Int) -> Self {
        Self { lo: value.clone(), hi: value }
    }

    pub fn of_type(int: IntType) -> Self {
        Self::new(int.min(), int.max())
    }

    /// The bounds from zero up to `size`, and down to `-size` too if it `may_be_negative`.
    pub fn of_size(size: Int, may_be_negative: bool) -> Self {
        Self::new(if may_be_negative { -&size } else { Int::ZERO }, size)
    }

    pub fn too_wide() -> Int {
        Int::power_of_two(RUN_TIME_BITS + 1)
    }

    pub fn size(&self) -> Int {
        self.lo.abs().max(self.hi.abs())
    }

    pub fn hull(&self, other: &Self) -> Self {
        Self::new((&self.lo).min(&other.lo).clone(), (&self.hi).max(&other.hi).clone())
    }

    /// Of the results of `f`, which has its extremes at the corners.
    pub fn corners(&self, other: &Self, f: impl Fn(&Int, &Int) -> Int) -> Self {
        let (a, b) = (f(&self.lo, &other.lo), f(&self.lo, &other.hi));
        let (c, d) = (f(&self.hi, &other.lo), f(&self.hi, &other.hi));
        Self::new((&a).min(&b).min(&c).min(&d).clone(), a.max(b).max(c).max(d))
    }

    pub fn fits(&self, int: IntType) -> bool {
        int.min() <= self.lo && self.hi <= int.max()
    }

    pub fn repr_among(&self, widths: &[IntType]) -> Repr {
        match widths.iter().find(|int| self.fits(**int)) {
            Some(int) => Repr::Int(*int),
            None if self.size() <= Int::power_of_two(RUN_TIME_BITS) => Repr::Wide,
            None => Repr::TooWide,
        }
    }

    pub fn repr(&self) -> Repr {
        self.repr_among(&WIDTHS)
    }
}

#[derive(Default)]
pub struct Builder {
    pub back_end: BackEnd,
    pub budget: Budget,
    pub values: IndexVec<ValueId, Instruction>,
    /// The node that each value was made for.
    pub origins: IndexVec<ValueId, Option<NodeId>>,
    pub current_node: Option<NodeId>,
    /// Zero for what is not an integer.
    bounds: IndexVec<ValueId, Bounds>,
    /// Bounds are part of the key: one operation may be known to be narrower inside a branch.
    known: HashMap<(Instruction, Bounds), ValueId>,
    /// What the next loop must do in each turn, beside its totals.
    pub turn_effects: Vec<ValueId>,
    pub last_loop: Option<ValueId>,
    /// How each `min` and `max` was made.
    pub extremes: HashMap<ValueId, Extreme>,
    /// For a floored or truncated quotient of a number that may be negative, that and its constant divisor.
    pub signed_quotients: HashMap<ValueId, (ValueId, ValueId)>,
}

impl Builder {
    pub fn of(program: &Program) -> Self {
        Self { back_end: program.back_end, budget: program.budget.clone(), ..Self::default() }
    }

    pub fn push(&mut self, instruction: Instruction, bounds: Bounds) -> ValueId {
        self.budget.spend(STEPS_PER_NODE);
        // The limit keeps range arithmetic quick once a rule is beyond saving.
        let bounds = match instruction.repr {
            Repr::TooWide => Bounds::of_size(Bounds::too_wide(), bounds.lo.is_negative()),
            _ => bounds,
        };
        *self.known.entry((instruction, bounds)).or_insert_with_key(|(instruction, bounds)| {
            self.values.push(instruction.clone());
            self.bounds.push(bounds.clone());
            self.origins.push(self.current_node);
            self.values.last_idx()
        })
    }

    /// An instruction whose result is not an integer.
    pub fn other(
        &mut self,
        operation: Operation,
        operands: &[ValueId],
        working: Repr,
        repr: Repr,
    ) -> ValueId {
        self.push(
            Instruction { operation, operands: operands.to_vec(), working, repr },
            Bounds::point(Int::ZERO),
        )
    }

    /// An integer instruction, or the constant that its bounds leave.
    pub fn within(
        &mut self,
        operation: Operation,
        operands: &[ValueId],
        working: Option<Repr>,
        bounds: Bounds,
    ) -> ValueId {
        if bounds.lo == bounds.hi && working != Some(Repr::TooWide) {
            return self.int(bounds.lo);
        }
        let repr = bounds.repr();
        self.push(
            Instruction {
                operation,
                operands: operands.to_vec(),
                working: working.unwrap_or(repr),
                repr,
            },
            bounds,
        )
    }

    pub fn int(&mut self, value: Int) -> ValueId {
        let bounds = Bounds::point(value.clone());
        let operation = Operation::Constant(Constant::Int(value));
        let repr = bounds.repr();
        self.push(Instruction { operation, operands: Vec::new(), working: repr, repr }, bounds)
    }

    pub fn small(&mut self, value: i128) -> ValueId {
        self.int(Int::Small(value))
    }

    pub fn flag(&mut self, value: bool) -> ValueId {
        self.other(Operation::Constant(Constant::Bool(value)), &[], Repr::Bool, Repr::Bool)
    }

    pub fn too_wide(&mut self) -> ValueId {
        self.int(Bounds::too_wide())
    }

    pub fn bounds(&self, value: ValueId) -> &Bounds {
        &self.bounds[value]
    }

    pub fn constant(&self, value: ValueId) -> Option<&Int> {
        match (&self.values[value].operation, self.values[value].repr) {
            (Operation::Constant(Constant::Int(int)), Repr::Int(_) | Repr::Wide) => Some(int),
            _ => None,
        }
    }

    pub fn truth(&self, value: ValueId) -> Option<bool> {
        match self.values[value].operation {
            Operation::Constant(Constant::Bool(flag)) => Some(flag),
            _ => None,
        }
    }

    pub fn may_be_negative(&self, value: ValueId) -> bool {
        self.bounds[value].lo.is_negative()
    }

    /// The same value, known for some other reason to be within `bounds`.
    pub fn narrow(&mut self, value: ValueId, bounds: &Bounds) -> ValueId {
        let own = &self.bounds[value];
        let both =
            Bounds::new((&own.lo).max(&bounds.lo).clone(), (&own.hi).min(&bounds.hi).clone());
        if both == *own || both.lo > both.hi || self.values[value].repr == Repr::TooWide {
            return value;
        }
        self.within(Operation::Cast, &[value], None, both)
    }

    /// The value in exactly this type, which it is known to fit.
    pub fn cast(&mut self, value: ValueId, int: IntType) -> ValueId {
        let repr = Repr::Int(int);
        if self.values[value].repr == repr {
            return value;
        }
        self.push(
            Instruction { operation: Operation::Cast, operands: vec![value], working: repr, repr },
            self.bounds[value].clone(),
        )
    }

    /// The same integer, before any narrowing.
    pub fn uncast(&self, mut value: ValueId) -> ValueId {
        while let Instruction { operation: Operation::Cast, operands, .. } = &self.values[value]
            && !matches!(self.values[operands[0]].repr, Repr::Float(_))
        {
            value = operands[0];
        }
        value
    }

    fn is(&self, value: ValueId, constant: i128) -> bool {
        self.constant(value) == Some(&Int::Small(constant))
    }

    pub fn add(&mut self, a: ValueId, b: ValueId) -> ValueId {
        if self.is(a, 0) || self.is(b, 0) {
            return if self.is(a, 0) { b } else { a };
        }
        let (x, y) = (&self.bounds[a], &self.bounds[b]);
        self.within(Operation::Add, &[a, b], None, Bounds::new(&x.lo + &y.lo, &x.hi + &y.hi))
    }

    pub fn sub(&mut self, a: ValueId, b: ValueId) -> ValueId {
        if self.is(b, 0) {
            return a;
        }
        let (x, y) = (&self.bounds[a], &self.bounds[b]);
        self.within(Operation::Sub, &[a, b], None, Bounds::new(&x.lo - &y.hi, &x.hi - &y.lo))
    }

    pub fn neg(&mut self, a: ValueId) -> ValueId {
        let zero = self.small(0);
        self.sub(zero, a)
    }

    pub fn mul(&mut self, a: ValueId, b: ValueId) -> ValueId {
        if self.is(a, 1) || self.is(b, 1) {
            return if self.is(a, 1) { b } else { a };
        }
        for (choice, factor) in [(a, b), (b, a)] {
            if let (Operation::Select, &[condition, x, y]) =
                (&self.values[choice].operation, self.values[choice].operands.as_slice())
                && [x, y, factor].iter().all(|&value| self.constant(value).is_some())
            {
                let (x, y) = (self.mul(x, factor), self.mul(y, factor));
                return self.select(condition, x, y);
            }
        }
        let mut bounds = self.bounds[a].corners(&self.bounds[b], |x, y| x * y);
        if a == b {
            bounds.lo = bounds.lo.max(Int::ZERO);
        }
        self.within(Operation::Mul, &[a, b], None, bounds)
    }

    pub fn times(&mut self, a: ValueId, factor: &Int) -> ValueId {
        if factor.is_one() {
            return a;
        }
        let factor = self.int(factor.clone());
        self.mul(a, factor)
    }

    pub fn plus(&mut self, a: ValueId, term: &Int) -> ValueId {
        let term = self.int(term.clone());
        self.add(a, term)
    }

    pub fn product(&mut self, factors: &[ValueId]) -> ValueId {
        let one = self.small(1);
        factors.iter().fold(one, |total, &factor| self.mul(total, factor))
    }

    pub fn compare_as_given(&mut self, a: ValueId, relation: Relation, b: ValueId) -> ValueId {
        let (x, y) = (&self.bounds[a], &self.bounds[b]);
        let working = x.hull(y).repr();
        let (least, most) = (x.lo.cmp(&y.hi), x.hi.cmp(&y.lo));
        let mut outcomes = [least, Ordering::Equal.clamp(least, most), most]
            .into_iter()
            .map(|order| relation.holds(Some(order)));
        match outcomes.next() {
            Some(first) if working != Repr::TooWide && outcomes.all(|other| other == first) => {
                self.flag(first)
            }
            _ => self.other(Operation::Compare(relation), &[a, b], working, Repr::Bool),
        }
    }

    pub fn compare_to(&mut self, a: ValueId, relation: Relation, constant: Int) -> ValueId {
        let constant = self.int(constant);
        self.compare(a, relation, constant)
    }

    pub fn select(&mut self, condition: ValueId, a: ValueId, b: ValueId) -> ValueId {
        self.select_within(condition, a, b, self.bounds[a].hull(&self.bounds[b]))
    }

    pub fn select_within(
        &mut self,
        condition: ValueId,
        a: ValueId,
        b: ValueId,
        bounds: Bounds,
    ) -> ValueId {
        match (self.truth(condition), self.values[a].repr) {
            (Some(false), _) => b,
            (Some(true), _) => a,
            _ if a == b => a,
            (_, repr @ (Repr::Bool | Repr::Float(_))) => {
                self.other(Operation::Select, &[condition, a, b], repr, repr)
            }
            _ => self.within(Operation::Select, &[condition, a, b], None, bounds),
        }
    }

    /// `value`, negated where `sign` is negative.
    pub fn with_sign_of(&mut self, value: ValueId, sign: ValueId) -> ValueId {
        let is_negative = self.compare_to(sign, Relation::Less, Int::ZERO);
        let negated = self.neg(value);
        self.select(is_negative, negated, value)
    }

    pub fn abs(&mut self, value: ValueId) -> ValueId {
        let size = Bounds::of_size(self.bounds[value].size(), false);
        let magnitude = self.with_sign_of(value, value);
        self.narrow(magnitude, &size)
    }

    pub fn isqrt(&mut self, value: ValueId) -> ValueId {
        let zero = self.small(0);
        let value = self.max(value, zero);
        let Bounds { lo, hi } = &self.bounds[value];
        let working = self.bounds[value].repr_among(&[IntType::I32, IntType::I64, IntType::I128]);
        self.within(Operation::Isqrt, &[value], Some(working), Bounds::new(lo.isqrt(), hi.isqrt()))
    }
}
