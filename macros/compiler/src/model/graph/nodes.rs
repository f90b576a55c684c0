//! A graph of operations, in which equal operations are one node and constants are folded.

use std::ops::Index;

use foldhash::HashMap;
use index_vec::{IndexVec, index_vec};

use super::ops::{Node, Op};
use super::semantics::{apply, steps_for};
use crate::budget::{Budget, STEPS_PER_NEW_NODE, STEPS_PER_NODE};
use crate::limits::COMPILE_TIME_STEPS;
use crate::model::ids::NodeId;
use crate::model::types::Kind;
use crate::number::{Ratio, Value};

#[derive(Clone, Default)]
pub struct Graph {
    nodes: IndexVec<NodeId, Node>,
    ids: HashMap<Node, NodeId>,
    /// The node under each node's `Assume`s, of which an `else if` chain stacks one for each arm.
    unassumed: IndexVec<NodeId, NodeId>,
    folding_steps: u64,
    budget: Budget,
    /// Whether arithmetic on floats is done in the user's number type, as in a rule that returns it.
    pub widens: bool,
}

impl Index<NodeId> for Graph {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl Graph {
    pub fn within(budget: &Budget) -> Self {
        Self { budget: budget.clone(), ..Self::default() }
    }

    pub fn nodes(&self) -> &IndexVec<NodeId, Node> {
        &self.nodes
    }

    pub fn find(&self, node: &Node) -> Option<NodeId> {
        self.ids.get(node).copied()
    }

    pub fn constant(&self, id: NodeId) -> Option<&Value> {
        match &self[id].op {
            Op::Const(value) => Some(value),
            _ => None,
        }
    }

    pub fn exact_constant(&self, id: NodeId) -> Option<&Ratio> {
        self.constant(id)?.exact()
    }

    pub fn truth(&self, id: NodeId) -> Option<bool> {
        match self.constant(id)? {
            Value::Bool(flag) => Some(*flag),
            _ => None,
        }
    }

    /// The node under any `Assume`s.
    pub fn unassumed(&self, id: NodeId) -> NodeId {
        self.unassumed[id]
    }

    /// Adds an operation, or finds it, or computes it if its operands are constants.
    pub fn add(&mut self, op: Op, operands: &[NodeId], kind: Kind) -> NodeId {
        self.budget.spend(STEPS_PER_NODE);
        if let Some(same) = self.identity(&op, operands) {
            return same;
        }
        let op_and_operands = match self.fold(&op, operands, kind) {
            Some(value) => (Op::Const(value), Vec::new()),
            None => (op, operands.to_vec()),
        };
        let kind = match &op_and_operands.0 {
            Op::Const(Value::Exact(exact)) if exact.is_whole() => Kind::Whole,
            _ => kind,
        };
        let node = Node { op: op_and_operands.0, operands: op_and_operands.1, kind };
        *self.ids.entry(node).or_insert_with_key(|node| {
            self.budget.spend(STEPS_PER_NEW_NODE);
            let id = self.nodes.next_idx();
            let is_assume = matches!(node.op, Op::Assume(_));
            self.unassumed.push(if is_assume { self.unassumed[node.operands[0]] } else { id });
            self.nodes.push(node.clone());
            id
        })
    }

    /// A constant that is too large is left as an operation, for lowering to refuse.
    fn fold(&mut self, op: &Op, operands: &[NodeId], kind: Kind) -> Option<Value> {
        let values: Vec<&Value> =
            operands.iter().map(|&id| self.constant(id)).collect::<Option<_>>()?;
        let steps = steps_for(op, &values);
        if steps > 100 && (self.folding_steps > COMPILE_TIME_STEPS || self.budget.is_spent()) {
            return None;
        }
        let value = apply(op, kind, &values);
        self.folding_steps += steps;
        self.budget.spend(steps);
        value
    }

    /// An existing node that the operation would only repeat.
    fn identity(&self, op: &Op, operands: &[NodeId]) -> Option<NodeId> {
        let is = |id, value| self.exact_constant(id) == Some(&value);
        match (op, operands) {
            (Op::Add | Op::Sub, &[a, b]) if is(b, Ratio::ZERO) => Some(a),
            (Op::Add, &[a, b]) if is(a, Ratio::ZERO) => Some(b),
            (Op::Mul | Op::Div, &[a, b]) if is(b, Ratio::ONE) => Some(a),
            (Op::Mul, &[a, b]) if is(a, Ratio::ONE) => Some(b),
            (Op::Round(_), &[a]) if self[a].kind == Kind::Whole => Some(a),
            (Op::Assume(_), &[a, _]) if self.constant(a).is_some() => Some(a),
            (Op::Not, &[a]) if self[a].op == Op::Not => Some(self[a].operands[0]),
            (Op::Select, &[condition, a, b]) => {
                match (self.truth(condition), self.truth(a), self.truth(b)) {
                    (Some(holds), ..) => Some(if holds { a } else { b }),
                    (_, Some(true), Some(false)) => Some(condition),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Whether each node is needed by one of `roots`, not looking below those that `is_leaf`.
    pub fn reachable(
        &self,
        roots: &[NodeId],
        is_leaf: impl Fn(NodeId) -> bool,
    ) -> IndexVec<NodeId, bool> {
        let mut needed = index_vec![false; self.nodes.len()];
        roots.iter().for_each(|&root| needed[root] = true);
        for id in self.nodes.indices().rev() {
            if needed[id] && !is_leaf(id) {
                self[id].operands.iter().for_each(|&operand| needed[operand] = true);
            }
        }
        needed
    }

    /// Copies what `roots` need from `other`, and renumbers `roots`. The copy is reached under
    /// `context`, and `replacement` gives the nodes that stand for some of `other`'s.
    pub fn import(
        &mut self,
        other: &Self,
        mut roots: Vec<&mut NodeId>,
        path_condition: NodeId,
        replacement: impl Fn(NodeId) -> Option<NodeId>,
    ) {
        let starts = roots.iter().map(|root| **root).collect::<Vec<_>>();
        let needed = other.reachable(&starts, |id| replacement(id).is_some());
        let mut copies = index_vec![path_condition; other.nodes.len()];
        for (id, node) in other.nodes.iter_enumerated().filter(|(id, _)| needed[*id]) {
            copies[id] = replacement(id).unwrap_or_else(|| {
                let mut operands =
                    node.operands.iter().map(|&operand| copies[operand]).collect::<Vec<_>>();
                match node.op {
                    Op::Counter(_) => return self.counter(&operands),
                    Op::Call(_) | Op::Foreign(_) => {
                        operands[0] = self.and(path_condition, operands[0])
                    }
                    _ => {}
                }
                self.rebuilt(other, node, &operands)
            });
        }
        roots.iter_mut().for_each(|root| **root = copies[**root]);
    }

    pub fn counter(&mut self, count: &[NodeId]) -> NodeId {
        self.add(Op::Counter(self.nodes.len()), count, Kind::Whole)
    }

    /// Whether each node changes with a counter of a loop that is around it.
    pub fn varies_in_loop(&self) -> IndexVec<NodeId, bool> {
        // The outermost counter that a node depends on tells when its last loop closes.
        let mut outermost = IndexVec::<NodeId, _>::new();
        for (id, node) in self.nodes.iter_enumerated() {
            let inherited = node.operands.iter().filter_map(|&operand| outermost[operand]).min();
            outermost.push(match node.op {
                Op::Counter(_) => inherited.or(Some(id)),
                Op::Fold(_) | Op::Map(_) | Op::Pick => {
                    inherited.filter(|&counter| counter < node.operands[0])
                }
                _ => inherited,
            });
        }
        outermost.iter().map(Option::is_some).collect()
    }
}
