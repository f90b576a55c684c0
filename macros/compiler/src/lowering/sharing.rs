//! Computes a call once, however many ways lead to it.
//!
//! Stats that take only `&self` are shared by their entry point. Rules and stats with parameters
//! are shared here: whatever lies between a kernel and a def that it reaches twice is written into
//! the kernel, where equal calls become one value.

use std::collections::{HashMap, HashSet};

use index_vec::IndexVec;

use super::builder::Builder;
use super::code::{Code, Input, Kernel, Operation, Repr, Statement, ValueId};
use super::nodes::{Environment, Lowering};
use crate::model::{Def, DefId, Op, Program};

/// Past either of these, a kernel makes plain calls. Its callees still share within themselves.
const MOST_DEFS: usize = 128;
const MOST_INSTRUCTIONS: usize = 8192;
/// How deep calls are written into each other in loaded text, which has only a game's stack.
const MOST_LOADED_LEVELS: usize = 12;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Call {
    pub callee: DefId,
    /// The condition under which it may run.
    pub permission: ValueId,
    /// The value of each input of the callee's kernel.
    pub inputs: Vec<(Input, ValueId)>,
}

#[derive(Clone, Default)]
pub struct Sharing {
    written_out: HashSet<DefId>,
    results: HashMap<Call, ValueId>,
    depth: usize,
}

fn callees(def: &Def) -> HashSet<DefId> {
    def.graph
        .nodes()
        .iter()
        .filter_map(|node| if let Op::Call(callee) = node.op { Some(callee) } else { None })
        .collect()
}

/// Whether it is short and ends by multiplying by a constant, as a table of percentages does. Inside its
/// caller that constant may cancel, which keeps the arithmetic narrow.
fn has_scale_to_cancel(kernel: &Kernel) -> bool {
    const SHORT: usize = 24;
    const MOST_ITEMS: usize = 1024;
    let Code { values, body, result, .. } = &kernel.code;
    let mut last = &values[*result];
    while last.operation == Operation::Cast {
        last = &values[last.operands[0]];
    }
    let is_light = |statement: &Statement| match &values[statement.value].operation {
        Operation::Table(table) => table.items.len() <= MOST_ITEMS,
        Operation::Call(_) | Operation::Foreign(_) => false,
        _ => statement.blocks.iter().all(Vec::is_empty),
    };
    matches!((&last.operation, last.working), (Operation::Mul, Repr::Int(_)))
        && matches!(values[last.operands[1]].operation, Operation::Constant(_))
        && kernel.is_direct
        && kernel.wide.is_none()
        && body.len() <= SHORT
        && body.iter().all(is_light)
}

impl Sharing {
    pub fn plan(program: &Program, kernels: &IndexVec<DefId, Option<Kernel>>, root: DefId) -> Self {
        let mut callers = HashMap::new();
        let mut pending = vec![root];
        while let Some(caller) = pending.pop() {
            program.budget.search(program.defs[caller].graph.nodes().len());
            for callee in callees(&program.defs[caller]) {
                let known: &mut Vec<DefId> = callers.entry(callee).or_default();
                known.push(caller);
                if known.len() == 1
                    && kernels[callee].as_ref().is_some_and(|kernel| kernel.is_direct)
                {
                    pending.push(callee);
                }
            }
            if callers.len() > MOST_DEFS {
                return Self::default();
            }
        }
        let mut sharing = Self::default();
        pending.extend(callers.values().filter(|callers| callers.len() > 1).flatten());
        while let Some(def) = pending.pop() {
            if def != root && sharing.written_out.insert(def) {
                pending.extend(&callers[&def]);
            }
        }
        sharing
    }
}

impl Call {
    pub fn lower(self, builder: &mut Builder, environment: &mut Environment<'_>) -> ValueId {
        if let Some(&result) = environment.sharing.results.get(&self) {
            return result;
        }
        let is_scaled = environment.kernels[self.callee].as_ref().is_some_and(has_scale_to_cancel);
        let is_written_out = (is_scaled || environment.sharing.written_out.contains(&self.callee))
            && environment.program.defs[self.callee].roller().is_none()
            && builder.values.len() < MOST_INSTRUCTIONS
            && (environment.sharing.depth < MOST_LOADED_LEVELS || !environment.program.is_loaded);
        environment.sharing.depth += 1;
        let written = is_written_out
            .then(|| Lowering::run(builder, environment, self.callee, Some(&self)))
            .flatten();
        environment.sharing.depth -= 1;
        let result = written.unwrap_or_else(|| {
            let operands = [self.permission]
                .into_iter()
                .chain(self.inputs.iter().map(|(_, value)| *value))
                .collect::<Vec<_>>();
            builder.declared(
                Operation::Call(self.callee),
                operands,
                &environment.program.defs[self.callee].result,
            )
        });
        environment.sharing.results.insert(self, result);
        result
    }
}
