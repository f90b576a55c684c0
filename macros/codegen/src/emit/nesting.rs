//! Chooses the values that are written inside the one expression that reads them.
//!
//! Each `let` costs rustc time, and in a debug build it costs a store and a load.

use statblock_compiler::lowering::{Code, Operation, Repr, Statement, ValueId};

/// This keeps rustc's stack shallow.
const DEEPEST: u8 = 8;

/// Whether it is written as an expression that has each operand once, and is always computed whole.
fn is_plain(operation: &Operation) -> bool {
    use Operation::*;
    matches!(
        operation,
        Add | Sub
            | Mul
            | Div
            | DivInLanes(_)
            | ShiftRight(_)
            | Cast
            | Compare(_)
            | Not
            | ToMillionths
            | ToIndex
    )
}

struct Walk<'a> {
    code: &'a Code,
    uses: Vec<u32>,
    /// For a plain value, the block that it is in, and how deep its expression goes.
    places: Vec<Option<(usize, u8)>>,
    is_nested: Vec<bool>,
    blocks: usize,
}

impl Walk<'_> {
    fn count(&mut self, statements: &[Statement]) {
        for Statement { value, blocks } in statements {
            self.code.values[*value]
                .operands
                .iter()
                .for_each(|operand| self.uses[operand.index()] += 1);
            blocks.iter().for_each(|block| self.count(block));
        }
    }

    /// Nests a value if that is its only use, and returns the depth that it adds.
    fn take(&mut self, value: ValueId, block: usize) -> u8 {
        let is_free = |&(own, depth): &(usize, u8)| own == block && depth < DEEPEST;
        let place =
            self.places[value.index()].filter(is_free).filter(|_| self.uses[value.index()] == 1);
        self.is_nested[value.index()] = place.is_some();
        place.map_or(0, |(_, depth)| depth)
    }

    fn nest(&mut self, statements: &[Statement]) {
        let (block, code) = (self.blocks, self.code);
        self.blocks += 1;
        for Statement { value, blocks } in statements {
            let instruction = &code.values[*value];
            let is_renaming = instruction.operation == Operation::Cast
                && code.values[instruction.operands[0]].repr == instruction.repr;
            if is_renaming {
                // It has no `let` either way, so its operand is written at each of its own uses.
            } else if is_plain(&instruction.operation) && instruction.working != Repr::Wide {
                let deepest =
                    instruction.operands.iter().map(|&operand| self.take(operand, block)).max();
                self.places[value.index()] = Some((block, deepest.unwrap_or(0) + 1));
            } else if instruction.operation == Operation::Select {
                // An arm that was written inside the `if` might be left behind a branch.
                self.take(instruction.operands[0], block);
            }
            blocks.iter().for_each(|block| self.nest(block));
        }
    }
}

/// Whether each value is nested.
pub fn nested(code: &Code) -> Vec<bool> {
    let count = code.values.len();
    let (uses, places, is_nested) = (vec![0; count], vec![None; count], vec![false; count]);
    let mut walk = Walk { code, uses, places, is_nested, blocks: 0 };
    walk.count(&code.body);
    walk.uses[code.result.index()] += 1;
    walk.nest(&code.body);
    walk.take(code.result, 0);
    walk.is_nested
}
