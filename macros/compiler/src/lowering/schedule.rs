//! Drops what the result does not need, and decides where each value is computed.
//!
//! A choice is normally made without a branch, since a mispredicted one costs more than a few
//! wasted operations. It gets a branch only if an arm has enough work of its own.

use std::collections::HashMap;

use index_vec::{IndexVec, index_vec};

use super::code::{Code, Instruction, Operation, Repr, Statement, ValueId};

/// This is about the cost of a mispredicted branch.
const WORTH_A_BRANCH: usize = 24;
/// Deeper choices go without a branch, which bounds the nesting of the generated code.
const DEEPEST_BRANCH: usize = 48;

crate::ids::define_id!(RegionId);

/// The whole body.
const ROOT: RegionId = RegionId::new(0);

struct Region {
    parent: RegionId,
    depth: usize,
    /// The choice or loop that it belongs to.
    owner: ValueId,
    /// Its values, from the last to the first.
    values: Vec<ValueId>,
}

/// Each value goes in the innermost region that holds all its uses.
struct Placement {
    regions: IndexVec<RegionId, Region>,
    /// The regions that each value owns.
    blocks: IndexVec<ValueId, Vec<RegionId>>,
    homes: IndexVec<ValueId, Option<RegionId>>,
}

impl Placement {
    fn new(
        values: &IndexVec<ValueId, Instruction>,
        result: ValueId,
        branches: impl Fn(ValueId) -> bool,
    ) -> Self {
        let root = Region { parent: ROOT, depth: 0, owner: result, values: Vec::new() };
        let mut placement = Self {
            regions: index_vec![root],
            blocks: index_vec![Vec::new(); values.len()],
            homes: index_vec![None; values.len()],
        };
        placement.homes[result] = Some(ROOT);
        for (id, instruction) in values.iter_enumerated().rev() {
            let Some(home) = placement.homes[id] else { continue };
            placement.regions[home].values.push(id);
            let block_count = match instruction.operation {
                Operation::Loop | Operation::Map | Operation::Pick => 1,
                Operation::Switch => instruction.operands.len() - 1,
                Operation::Select
                    if placement.regions[home].depth < DEEPEST_BRANCH && branches(id) =>
                {
                    2
                }
                _ => 0,
            };
            for _ in 0..block_count {
                placement.blocks[id].push(placement.regions.next_idx());
                placement.regions.push(Region {
                    parent: home,
                    depth: placement.regions[home].depth + 1,
                    owner: id,
                    values: Vec::new(),
                });
            }
            for (position, &operand) in instruction.operands.iter().enumerate() {
                let block = match instruction.operation {
                    Operation::Select | Operation::Switch => position.checked_sub(1),
                    Operation::Loop => (position > 1 && position % 3 == 1).then_some(0),
                    Operation::Map | Operation::Pick => (position == 2).then_some(0),
                    _ => None,
                };
                let used_in = block
                    .and_then(|block| placement.blocks[id].get(block).copied())
                    .unwrap_or(home);
                placement.homes[operand] = Some(
                    placement.homes[operand]
                        .map_or(used_in, |other| placement.shared(other, used_in)),
                );
            }
        }
        placement
    }

    fn shared(&self, mut a: RegionId, mut b: RegionId) -> RegionId {
        while a != b {
            if self.regions[a].depth >= self.regions[b].depth {
                a = self.regions[a].parent;
            } else {
                b = self.regions[b].parent;
            }
        }
        a
    }

    fn statements(&self, region: RegionId) -> Vec<Statement> {
        let statement = |&value| Statement {
            value,
            blocks: self.blocks[value].iter().map(|&block| self.statements(block)).collect(),
        };
        self.regions[region].values.iter().rev().map(statement).collect()
    }
}

/// Whether `roots` need each value.
pub fn needed(
    values: &IndexVec<ValueId, Instruction>,
    roots: &[ValueId],
) -> IndexVec<ValueId, bool> {
    let mut is_live = index_vec![false; values.len()];
    roots.iter().for_each(|&root| is_live[root] = true);
    for (id, instruction) in values.iter_enumerated().rev() {
        if is_live[id] {
            instruction.operands.iter().for_each(|&operand| is_live[operand] = true);
        }
    }
    is_live
}

/// The values that `result` needs.
pub fn live(values: &IndexVec<ValueId, Instruction>, result: ValueId) -> Vec<ValueId> {
    let is_live = needed(values, &[result]);
    values.indices().filter(|&id| is_live[id]).collect()
}

/// Puts side by side the guards that wait for no other, ahead of all that they do not need. They can
/// then share one branch, and nothing has been computed that the cold path would have to keep.
pub fn guards_first(Code { values, body, .. }: &mut Code) {
    let mut is_guarded = index_vec![false; values.len()];
    let mut first = Vec::new();
    for (id, Instruction { operation, operands, .. }) in values.iter_enumerated() {
        let waits = operands.iter().any(|&operand| is_guarded[operand]);
        is_guarded[id] = waits || *operation == Operation::Guard;
        if is_guarded[id] && !waits && body.iter().any(|statement| statement.value == id) {
            first.push(id);
        }
    }
    let is_needed = needed(values, &first);
    body.sort_by_key(|statement| (!is_needed[statement.value], first.contains(&statement.value)));
}

/// The choice that a division's dividend comes from, if only constants are involved on the way. The
/// optimiser would move the division into the one arm that is not constant, and then branch, even for a `max`.
fn divided_choice(
    values: &IndexVec<ValueId, Instruction>,
    division: &Instruction,
) -> Option<ValueId> {
    let only_variable = |operands: &[ValueId]| {
        let mut variables = operands
            .iter()
            .filter(|&&operand| !matches!(values[operand].operation, Operation::Constant(_)));
        variables.next().copied().filter(|_| variables.next().is_none())
    };
    let mut value = match division.operation {
        Operation::Div | Operation::DivFloor => only_variable(&division.operands)?,
        _ => return None,
    };
    loop {
        let Instruction { operation, operands, repr: Repr::Int(_), .. } = &values[value] else {
            return None;
        };
        value = match operation {
            Operation::Select => return only_variable(&operands[1..]).and(Some(value)),
            Operation::Cast
            | Operation::Add
            | Operation::Sub
            | Operation::Mul
            | Operation::ShiftRight(_) => only_variable(operands)?,
            _ => return None,
        };
    }
}

pub fn schedule(
    mut values: IndexVec<ValueId, Instruction>,
    result: ValueId,
    cost: impl Fn(&Instruction, &IndexVec<ValueId, Instruction>) -> usize,
) -> Code {
    let trial = Placement::new(&values, result, |_| true);
    let mut deserves_branch = index_vec![false; values.len()];
    let mut inherited = index_vec![0; trial.regions.len()];
    for (id, region) in trial.regions.iter_enumerated().skip(1).rev() {
        // Only a costly operation counts in full: many cheap ones still vectorise.
        let own: usize = region
            .values
            .iter()
            .map(|&value| cost(&values[value], &values))
            .filter(|&cost| cost > 4)
            .sum();
        let total = own + inherited[id];
        deserves_branch[region.owner] |= total >= WORTH_A_BRANCH;
        inherited[region.parent] += total;
    }
    for id in values.indices() {
        if let Some(choice) = divided_choice(&values, &values[id])
            && !deserves_branch[choice]
        {
            values[choice].operation = Operation::Blend;
        }
    }
    let body = Placement::new(&values, result, |id| deserves_branch[id]).statements(ROOT);
    Code { values, body, result, states: HashMap::new(), sums: HashMap::new() }
}
