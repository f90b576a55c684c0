//! Tables: compare-and-add when short, indexed when dense, and searched otherwise.

use std::rc::Rc;

use super::builder::{Bounds, Builder};
use super::code::{Constant, Operation, Repr, Table, ValueId};
use super::exact::Exact;
use crate::model::{BackEnd, IntType};
use crate::number::{Int, Ratio, Relation, Value};

/// Up to this many steps, compare-and-add beats a load, and it vectorises.
const SHORT: usize = 8;
/// Up to this many inputs, a row for each beats a search.
const DENSE: usize = 1024;
/// Below this many inputs, one load is quicker in the interpreter than even a few steps.
const SMALL: i128 = 128;

const fn int(signed: bool, bits: u32) -> IntType {
    IntType { signed, bits }
}

const ITEM_WIDTHS: [IntType; 9] = [
    int(false, 8),
    int(true, 8),
    int(false, 16),
    int(true, 16),
    IntType::I32,
    IntType::U32,
    IntType::I64,
    IntType::U64,
    IntType::I128,
];

/// Where in a table to read.
pub enum Position<'k> {
    Index(ValueId),
    /// At the number of these keys that an integer has reached.
    Rank(ValueId, &'k [Value]),
}

fn bounds_of(items: &[Int]) -> Bounds {
    let [lo, hi] = [items.iter().min(), items.iter().max()];
    Bounds::new(lo.cloned().unwrap_or(Int::ZERO), hi.cloned().unwrap_or(Int::ZERO))
}

impl Builder {
    pub fn exact_lookup(&mut self, position: &Position<'_>, values: &[Value]) -> Exact {
        let values = values.iter().filter_map(Value::exact).collect::<Vec<_>>();
        let longest = values.iter().map(|value| value.denominator().bits()).max().unwrap_or(0);
        let mut nonzero = values.iter().filter(|value| !value.is_zero());
        let first = nonzero.next().map_or(Ratio::ONE, |value| value.abs());
        // Unrelated denominators have a huge common multiple, and are better off in their own table.
        let unit = nonzero.try_fold(first, |unit, value| {
            Some(unit.common_unit(value))
                .filter(|unit| unit.denominator().bits() <= longest.max(40))
        });
        let mut column = |part: &dyn Fn(&Ratio) -> Int| {
            self.int_lookup(position, &values.iter().map(|value| part(value)).collect::<Vec<Int>>())
        };
        let (numerator, factors) = match &unit {
            Some(unit) => (column(&|value| (value / unit).numerator().clone()), Vec::new()),
            None => (
                column(&|value| value.numerator().clone()),
                vec![column(&|value| value.denominator().clone())],
            ),
        };
        self.exact(unit.unwrap_or(Ratio::ONE), numerator, factors)
    }

    pub fn int_lookup(&mut self, position: &Position<'_>, items: &[Int]) -> ValueId {
        let (x, keys): (ValueId, Vec<Int>) = match position {
            Position::Index(index) => (*index, (1..items.len() as i128).map(Int::Small).collect()),
            Position::Rank(x, keys) => (
                *x,
                keys.iter().filter_map(Value::exact).map(|key| key.numerator().clone()).collect(),
            ),
        };
        // Keep only the steps that `x` can cross and that change the item.
        let Bounds { lo, hi } = self.bounds(x).clone();
        let passed = keys.partition_point(|key| *key <= lo);
        let (mut steps, mut reached) = (Vec::new(), items[passed..=passed].to_vec());
        for (key, item) in
            keys.into_iter().zip(&items[1..]).skip(passed).take_while(|(key, _)| *key <= hi)
        {
            if reached.last() != Some(item) {
                steps.push(key);
                reached.push(item.clone());
            }
        }
        self.budget.search(items.len());
        let is_small = |first: &Int, last| last - first < Int::Small(SMALL);
        let value = match (steps.first(), steps.last()) {
            (Some(first), Some(last))
                if steps.len() > SHORT
                    || self.back_end == BackEnd::Interpreter
                        && steps.len() > 2
                        && is_small(first, last) =>
            {
                let span = Bounds::new(first - &Int::ONE, last.clone());
                match (&span.hi - &span.lo)
                    .to_usize()
                    .filter(|rows| *rows <= DENSE.max(2 * steps.len()))
                {
                    Some(rows) => self.indexed(x, &span, rows, &steps, &reached),
                    None => self.searched(x, &span, &steps, &reached),
                }
            }
            _ => self.compare_and_add(x, &steps, &reached),
        };
        self.narrow(value, &bounds_of(&reached))
    }

    fn compare_and_add(&mut self, x: ValueId, steps: &[Int], items: &[Int]) -> ValueId {
        let (mut total, zero) = (self.int(items[0].clone()), self.small(0));
        for (key, pair) in steps.iter().zip(items.windows(2)) {
            let is_reached = self.compare_to(x, Relation::AtLeast, key.clone());
            let change = self.int(&pair[1] - &pair[0]);
            let gain = self.select(is_reached, change, zero);
            total = self.add(total, gain);
        }
        total
    }

    fn indexed(
        &mut self,
        x: ValueId,
        span: &Bounds,
        last_row: usize,
        steps: &[Int],
        items: &[Int],
    ) -> ValueId {
        let item_at = |row| {
            let input = &span.lo + &Int::Small(row as i128);
            items[steps.partition_point(|key| *key <= input)].clone()
        };
        self.budget.search(4 * last_row);
        let clamped = self.clamp(x, span);
        let row = self.plus(clamped, &-&span.lo);
        self.int_table(row, (0..=last_row).map(item_at).collect())
    }

    fn searched(&mut self, x: ValueId, span: &Bounds, steps: &[Int], items: &[Int]) -> ValueId {
        let repr = span.repr_among(&[IntType::I32, IntType::I64, IntType::I128]);
        let clamped = self.clamp(x, span);
        let row = self.search(
            clamped,
            Table { repr, items: steps.iter().cloned().map(Constant::Int).collect() },
        );
        self.int_table(row, items.to_vec())
    }

    fn search(&mut self, x: ValueId, keys: Table) -> ValueId {
        let working = keys.repr;
        let rows = Bounds::of_size(Int::Small(keys.items.len() as i128), false);
        self.within(Operation::Search(Rc::new(keys)), &[x], Some(working), rows)
    }

    pub fn int_table(&mut self, row: ValueId, items: Vec<Int>) -> ValueId {
        if let [first, second, ..] = items.as_slice()
            && let rise = second - first
            && items.windows(2).all(|pair| &pair[1] - &pair[0] == rise)
        {
            let gain = self.times(row, &rise);
            return self.plus(gain, first);
        }
        let bounds = bounds_of(&items);
        let table = Table {
            repr: bounds.repr_among(&ITEM_WIDTHS),
            items: items.into_iter().map(Constant::Int).collect(),
        };
        let working = table.repr;
        self.within(Operation::Table(Rc::new(table)), &[row], Some(working), bounds)
    }

    /// A table of floats or bools.
    pub fn plain_table(&mut self, row: ValueId, values: &[Value], repr: Repr) -> ValueId {
        let table = Table { repr, items: values.iter().map(Constant::of).collect() };
        self.other(Operation::Table(Rc::new(table)), &[row], repr, repr)
    }

    pub fn float_rank(&mut self, x: ValueId, keys: &[Value]) -> ValueId {
        let repr = self.values[x].repr;
        if keys.len() > SHORT {
            return self.search(x, Table { repr, items: keys.iter().map(Constant::of).collect() });
        }
        let (zero, one) = (self.small(0), self.small(1));
        keys.iter().fold(zero, |total, key| {
            let key = self.other(Operation::Constant(Constant::of(key)), &[], repr, repr);
            let is_reached =
                self.other(Operation::Compare(Relation::AtLeast), &[x, key], repr, Repr::Bool);
            let gain = self.select(is_reached, one, zero);
            self.add(total, gain)
        })
    }
}

impl Constant {
    /// An exact value must be whole.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Exact(whole) => Self::Int(whole.numerator().clone()),
            Value::Float(float) => Self::Float(float.to_bits()),
        }
    }
}
