//! Runs a graph at compile time, within a budget.

use index_vec::{IndexVec, index_vec};

use super::graph::{Fold, Graph, Node, Op, apply, steps_for};
use super::ids::{DefId, NodeId};
use super::program::Program;
use super::types::Kind;
use crate::number::{Int, Value};

/// The evaluator recurses for calls and sums only, and this keeps that within any stack.
const DEEPEST: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It reads a sheet, an array, an `extern` or another block's rule.
    NeedsRunTime,
    OutOfSteps,
    /// A value is past the limit for compile-time numbers.
    TooLarge,
}

pub struct Evaluator<'a> {
    program: &'a Program,
    steps_left: u64,
    depth: usize,
}

struct Frame<'g> {
    graph: &'g Graph,
    arguments: &'g [Value],
    values: IndexVec<NodeId, Option<Value>>,
}

impl Frame<'_> {
    fn get(&self, node: NodeId) -> Option<&Value> {
        self.graph.constant(node).or(self.values[node].as_ref())
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(program: &'a Program, steps: u64) -> Self {
        Self { program, steps_left: steps, depth: 0 }
    }

    pub fn call(&mut self, def: DefId, arguments: &[Value]) -> Result<Value, Stop> {
        let program = self.program;
        self.evaluate(
            &program.defs[def].graph,
            program.defs[def].root.ok_or(Stop::NeedsRunTime)?,
            arguments,
        )
    }

    pub fn evaluate(
        &mut self,
        graph: &Graph,
        node: NodeId,
        arguments: &[Value],
    ) -> Result<Value, Stop> {
        self.spend(node.index() as u64 / 16)?;
        self.value(
            &mut Frame { graph, arguments, values: index_vec![None; node.index() + 1] },
            node,
        )
    }

    fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(Stop::OutOfSteps)?;
        self.program.budget.spend(steps);
        if self.program.budget.is_spent() { Err(Stop::OutOfSteps) } else { Ok(()) }
    }

    fn value(&mut self, frame: &mut Frame<'_>, root: NodeId) -> Result<Value, Stop> {
        if self.depth == DEEPEST {
            return Err(Stop::OutOfSteps);
        }
        self.depth += 1;
        let value = self.compute(frame, root);
        self.depth -= 1;
        value
    }

    /// Visits only what `root` needs, so a branch that is not taken cannot fail.
    fn compute(&mut self, frame: &mut Frame<'_>, root: NodeId) -> Result<Value, Stop> {
        let graph = frame.graph;
        let mut pending = vec![root];
        while let Some(&id) = pending.last() {
            if frame.get(id).is_some() {
                pending.pop();
                continue;
            }
            let node = &graph[id];
            let needed = match node.op {
                Op::Select => match frame.get(node.operands[0]) {
                    Some(Value::Bool(true)) => &node.operands[1..2],
                    Some(_) => &node.operands[2..],
                    None => &node.operands[..1],
                },
                Op::Switch => {
                    let position = frame
                        .get(node.operands[0])
                        .and_then(|chosen| chosen.exact()?.numerator().to_usize());
                    position
                        .and_then(|at| node.operands.get(at + 1..=at + 1))
                        .unwrap_or(&node.operands[..1])
                }
                Op::Assume(_) => &node.operands[..1],
                Op::Call(_) => &node.operands[1..],
                Op::Fold(_) => &graph[node.operands[0]].operands,
                Op::Member(_)
                | Op::Foreign(_)
                | Op::Element(_)
                | Op::Map(_)
                | Op::Counter(_)
                | Op::Lend(_)
                | Op::Pick => {
                    return Err(Stop::NeedsRunTime);
                }
                _ => &node.operands,
            };
            match needed.iter().find(|&&operand| frame.get(operand).is_none()) {
                Some(&operand) => pending.push(operand),
                None => frame.values[id] = Some(self.operation(frame, id, needed)?),
            }
        }
        frame.get(root).cloned().ok_or(Stop::NeedsRunTime)
    }

    fn operation(
        &mut self,
        frame: &mut Frame<'_>,
        id: NodeId,
        needed: &[NodeId],
    ) -> Result<Value, Stop> {
        let node = &frame.graph[id];
        let operands = needed.iter().filter_map(|&operand| frame.get(operand)).collect::<Vec<_>>();
        match (&node.op, operands.as_slice()) {
            (Op::Select | Op::Switch | Op::Assume(_), &[value]) => Ok(value.clone()),
            (Op::Parameter(index), _) => {
                frame.arguments.get(*index).cloned().ok_or(Stop::NeedsRunTime)
            }
            (Op::Call(def), _) => {
                self.call(*def, &operands.into_iter().cloned().collect::<Vec<Value>>())
            }
            (Op::Fold(fold), [Value::Exact(count)]) => {
                let count = count.numerator().to_usize().ok_or(Stop::OutOfSteps)?;
                self.fold(frame, node, *fold, count)
            }
            (op, operands) => self.arithmetic(op, node.kind, operands),
        }
    }

    fn arithmetic(&mut self, op: &Op, kind: Kind, operands: &[&Value]) -> Result<Value, Stop> {
        self.spend(steps_for(op, operands))?;
        apply(op, kind, operands).ok_or(Stop::TooLarge)
    }

    fn fold(
        &mut self,
        frame: &mut Frame<'_>,
        node: &Node,
        fold: Fold,
        count: usize,
    ) -> Result<Value, Stop> {
        let (counter, term) = (node.operands[0], node.operands[1]);
        let mut varying = vec![counter];
        for id in (counter.index() + 1..=term.index()).map(NodeId::new) {
            if frame.graph[id].operands.iter().any(|operand| varying.binary_search(operand).is_ok())
            {
                varying.push(id);
            }
        }
        self.spend(term.index().saturating_sub(counter.index()) as u64)?;
        let (op, start): (Op, Option<u8>) = match fold {
            Fold::Sum => (Op::Add, Some(0)),
            Fold::Product => (Op::Mul, Some(1)),
            Fold::Min => (Op::Min, None),
            Fold::Max => (Op::Max, None),
            Fold::Last => return Err(Stop::NeedsRunTime),
        };
        let first = start.unwrap_or(0);
        let mut total = if node.kind.is_float() {
            Value::Float(first.into())
        } else {
            Int::Small(first.into()).into()
        };
        for step in 0..count {
            self.spend(varying.len() as u64 / 4)?;
            varying.iter().for_each(|&id| frame.values[id] = None);
            frame.values[counter] = Some(Int::Small(step as i128).into());
            let value = self.value(frame, term)?;
            total = if step == 0 && start.is_none() {
                value
            } else {
                self.arithmetic(&op, node.kind, &[&total, &value])?
            };
        }
        Ok(total)
    }
}
