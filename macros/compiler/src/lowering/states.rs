//! Finds what a rule still needs of its earlier rolls at each later one.
//!
//! All the ways of reaching a roll with the same such values go on alike, so the search for odds joins them.

use std::collections::{BTreeSet, HashMap};

use index_vec::IndexVec;

use super::code::{
    Code, Constant, Instruction, Operation, Repr, RolledSum, State, Statement, ValueId,
};
use crate::model::{Program, Scalar, Type};
use crate::number::{Int, Precision};

type Live = BTreeSet<ValueId>;

struct Liveness<'a> {
    program: &'a Program,
    values: &'a IndexVec<ValueId, Instruction>,
    /// Whether each value can differ between two runs with the same inputs, or between two turns of a loop.
    varies: IndexVec<ValueId, bool>,
    /// An instruction that takes each lent roller.
    takers: HashMap<ValueId, ValueId>,
    states: HashMap<ValueId, State>,
    sums: HashMap<ValueId, RolledSum>,
}

/// Finds the code's sums of rolls, and the state at each of those and at each `Reach`, except where a value
/// in it has no short form.
pub fn find_states(program: &Program, code: &mut Code) {
    let (values, mut varies, mut takers) = (&code.values, IndexVec::new(), HashMap::new());
    for (id, Instruction { operation, operands, .. }) in values.iter_enumerated() {
        let starts = matches!(operation, Operation::Reach(_) | Operation::Variable(_));
        varies.push(starts || operands.iter().any(|&operand| varies[operand]));
        let is_lent =
            |operand: &&ValueId| matches!(values[**operand].operation, Operation::Reach(_));
        if *operation != Operation::Sequence {
            takers.extend(operands.iter().filter(is_lent).map(|&reach| (reach, id)));
        }
    }
    let (states, sums) = Default::default();
    let mut liveness = Liveness { program, values, varies, takers, states, sums };
    liveness.walk(&Vec::from_iter(&code.body), &mut Live::from([code.result]));
    (code.states, code.sums) = (liveness.states, liveness.sums);
}

impl Liveness<'_> {
    /// The values that an instruction reads, and does not just keep alive.
    fn reads(&self, value: ValueId) -> impl Iterator<Item = ValueId> + use<'_> {
        let Instruction { operation, operands, .. } = &self.values[value];
        let read = match operation {
            Operation::Reach(_) => &[],
            Operation::Sequence => &operands[..1],
            Operation::Final => &operands[1..],
            _ => &operands[..],
        };
        let is_roller =
            |operand: ValueId| matches!(self.values[operand].operation, Operation::Reach(_));
        read.iter().copied().filter(move |&operand| self.varies[operand] && !is_roller(operand))
    }

    /// Adds what a statement reads from outside itself.
    fn add_free(&self, statement: &Statement, live: &mut Live) {
        live.extend(self.reads(statement.value));
        for inner in statement.blocks.iter().flatten().rev() {
            live.remove(&inner.value);
            self.add_free(inner, live);
        }
        let Instruction { operation, operands, .. } = &self.values[statement.value];
        let declared = match operation {
            Operation::Loop => {
                [&operands[1]].into_iter().chain(operands[2..].iter().step_by(3)).collect()
            }
            Operation::Map | Operation::Pick => vec![&operands[1]],
            _ => Vec::new(),
        };
        declared.into_iter().for_each(|variable| _ = live.remove(variable));
    }

    /// Turns what is needed after a block into what is needed before it.
    fn walk(&mut self, block: &[&Statement], live: &mut Live) {
        for statement in block.iter().rev() {
            live.remove(&statement.value);
            let Instruction { operation, operands, .. } = &self.values[statement.value];
            match (operation, statement.blocks.as_slice()) {
                (Operation::Reach(_), _) => {
                    let state = self.state(statement.value, live);
                    self.states.extend(state.map(|state| (statement.value, state)));
                }
                (Operation::Loop, [body]) if let Some(sum) = self.rolled_sum(operands, body) => {
                    let (mut arguments, mut all) = (Live::new(), live.clone());
                    self.add_free(statement, &mut arguments);
                    self.add_free(statement, &mut all);
                    let state = self.state_of(&arguments, &all);
                    self.states.extend(state.map(|state| (statement.value, state)));
                    // A term is explored by itself, so it needs nothing of what follows.
                    let own =
                        Vec::from_iter(body.iter().filter(|inner| inner.value != sum.addition));
                    self.walk(
                        &own,
                        &mut self.reads(sum.addition).filter(|&read| read == sum.term).collect(),
                    );
                    self.sums.insert(statement.value, sum);
                }
                (Operation::Loop, [body]) => {
                    // The next turn needs all that this one did, with new totals.
                    let mut inside = live.clone();
                    self.add_free(statement, &mut inside);
                    let nexts = operands[2..].chunks(3).map(|total| total[2]);
                    inside.extend(nexts.chain([operands[1]]).filter(|&value| self.varies[value]));
                    self.walk(&Vec::from_iter(body), &mut inside);
                }
                _ => {}
            }
            self.add_free(statement, live);
        }
    }

    /// A loop that rolls, and only adds whole terms to one total that starts at 0.
    fn rolled_sum(&self, operands: &[ValueId], body: &[Statement]) -> Option<RolledSum> {
        // The second total only keeps the rolls in the loop.
        let &[_, _, total, first, addition, _, _, effects] = operands else { return None };
        let Instruction { operation, operands, working, repr } = &self.values[addition];
        let (Operation::Add, &[before, term], Repr::Int(int)) =
            (operation, operands.as_slice(), repr)
        else {
            return None;
        };
        let is_plain = before == total
            && working == repr
            && int.bits <= 64
            && self.values[first].operation == Operation::Constant(Constant::Int(Int::ZERO))
            && self.values[effects].operation == Operation::Sequence;
        let reach = self.first_reach(body).filter(|_| is_plain)?;
        Some(RolledSum { reach, total, addition, term })
    }

    fn first_reach(&self, block: &[Statement]) -> Option<ValueId> {
        block.iter().find_map(|statement| match self.values[statement.value].operation {
            Operation::Reach(_) => Some(statement.value),
            _ => statement.blocks.iter().find_map(|inner| self.first_reach(inner)),
        })
    }

    fn state(&self, reach: ValueId, live: &Live) -> Option<State> {
        let (mut arguments, mut seen) = (Live::new(), Live::new());
        let mut pending = Vec::from_iter(self.takers.get(&reach).copied());
        while let Some(value) = pending.pop() {
            for operand in self.reads(value).filter(|&operand| seen.insert(operand)) {
                if live.contains(&operand) {
                    _ = arguments.insert(operand)
                } else {
                    pending.push(operand)
                }
            }
        }
        self.state_of(&arguments, live)
    }

    fn state_of(&self, arguments: &Live, live: &Live) -> Option<State> {
        let (arguments, all) = (self.short_forms(arguments)?, self.short_forms(live)?);
        let values = arguments.iter().chain(all.difference(&arguments)).copied().collect();
        Some(State { values, arguments: arguments.len() })
    }

    /// The scalars that decide these values.
    fn short_forms(&self, values: &Live) -> Option<Live> {
        let (mut short, mut seen, mut pending) =
            (Live::new(), values.clone(), Vec::from_iter(values.clone()));
        while let Some(value) = pending.pop() {
            let Instruction { operation, operands, repr, .. } = &self.values[value];
            let result = match *operation {
                Operation::Call(def) => Some(&self.program.defs[def].result),
                Operation::Foreign(id) => Some(&self.program.foreigns[id].result),
                _ => None,
            };
            let is_short = match (repr, result) {
                (
                    Repr::Bool | Repr::Int(_) | Repr::Float(Precision::Single | Precision::Double),
                    _,
                ) => true,
                (_, Some(Type::Scalar(scalar) | Type::Optional(scalar))) => {
                    *scalar != Scalar::CUSTOM
                }
                _ => false,
            };
            let is_roller =
                |&operand: &ValueId| matches!(self.values[operand].operation, Operation::Reach(_));
            match operation {
                _ if is_short => _ = short.insert(value),
                // These are not decided by operands that are in scope.
                Operation::Select | Operation::Switch | Operation::Map | Operation::Variable(_) => {
                    return None;
                }
                _ if operands.iter().any(is_roller) => return None,
                _ => pending.extend(self.reads(value).filter(|&operand| seen.insert(operand))),
            }
        }
        Some(short)
    }
}
