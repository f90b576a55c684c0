//! Finds the loop that a search of a progression need not start again for each input.

use super::code::{Code, Input, Operation, Statement, ValueId};
use super::schedule::needed;

/// Looks among these statements and in their branches, but not in other loops.
pub fn carried_loop(code: &Code, statements: &[Statement]) -> Option<ValueId> {
    statements.iter().find_map(|Statement { value, blocks }| {
        let instruction = &code.values[*value];
        match instruction.operation {
            Operation::Loop => {
                let is_read = needed(&code.values, &instruction.operands[1..]);
                let is_searched = |id: ValueId| {
                    is_read[id]
                        && code.values[id].operation == Operation::Input(Input::Parameter(0))
                };
                (!code.values.indices().any(is_searched)).then_some(*value)
            }
            Operation::Select | Operation::Switch => {
                blocks.iter().find_map(|block| carried_loop(code, block))
            }
            _ => None,
        }
    })
}
