//! Keeps a def's rolls, in their order, among values that are otherwise free to move or vanish.

use std::collections::HashMap;

use index_vec::IndexVec;

use super::code::{Operation, Repr, ValueId};
use super::nodes::Lowering;
use crate::model::{Def, IntType, Node, NodeId, Op, Scalar, Type};

/// The rolls of a def, each after the lending of its roller, and each loop after the rolls in it.
#[derive(Default)]
pub struct Effects {
    /// Each has the counter of the innermost loop around it.
    ordered: Vec<(NodeId, Option<NodeId>)>,
    /// Each node's position among those, from 1.
    positions: HashMap<NodeId, usize>,
    /// The instruction of each one that has been lowered, whatever its range says of its value.
    pub values: HashMap<NodeId, ValueId>,
}

impl Effects {
    pub fn of(def: &Def) -> Self {
        let (graph, rolls, mut ordered) = (&def.graph, &def.notes.rolls, Vec::new());
        for (site, roll) in rolls.iter().enumerate() {
            let loops = roll.loops(graph);
            ordered.extend([roll.lent, roll.node].map(|node| (node, loops.last().copied())));
            let next = rolls.get(site + 1).map_or(&[][..], |next| next.loops(graph));
            let ended = loops.iter().enumerate().filter(|(_, counter)| !next.contains(counter));
            for (depth, counter) in ended.rev() {
                let closes =
                    |node: &Node| matches!(node.op, Op::Fold(_)) && node.operands[0] == *counter;
                let outer = loops[..depth].last().copied();
                ordered.extend(graph.nodes().position(closes).map(|fold| (fold, outer)));
            }
        }
        let positions = ordered.iter().map(|(node, _)| *node).zip(1..).collect();
        Self { ordered, positions, values: HashMap::new() }
    }

    pub fn nodes(&self) -> impl Iterator<Item = NodeId> {
        self.ordered.iter().map(|(node, _)| *node)
    }

    /// The arms of a formula column's `Switch` are among them, though only it is kept by itself.
    pub fn includes(&self, def: &Def, node: NodeId) -> bool {
        let is_lent = |&operand: &NodeId| matches!(def.graph[operand].op, Op::Lend(_));
        !self.ordered.is_empty()
            && (self.positions.contains_key(&node) || def.graph[node].operands.iter().any(is_lent))
    }

    /// For each node, the position of the last effect that it waits for, or 0.
    ///
    /// In that order each value is computed as soon as it can be, so that little is kept from one roll to the
    /// next, and each guard comes before any roll that the cold path would repeat.
    pub fn ranks(&self, def: &Def) -> IndexVec<NodeId, usize> {
        let mut ranks = IndexVec::new();
        for (id, node) in def.graph.nodes().iter_enumerated() {
            let own = self.positions.get(&id).copied().unwrap_or(0);
            ranks.push(node.operands.iter().map(|&operand| ranks[operand]).fold(own, usize::max));
        }
        ranks
    }

    /// Whether each node rests on an effect in a loop that has not ended by then.
    ///
    /// An inner loop that rolls may have one total in every turn of the outer, but cannot be run outside it.
    pub fn confined(&self, def: &Def) -> IndexVec<NodeId, bool> {
        let mut open = IndexVec::<NodeId, Vec<NodeId>>::new();
        for (id, node) in def.graph.nodes().iter_enumerated() {
            let own = self.positions.get(&id).and_then(|position| self.ordered[position - 1].1);
            let inherited = node.operands.iter().flat_map(|&operand| open[operand].clone());
            let mut counters = Vec::from_iter(inherited.chain(own));
            counters.retain(|&each| !matches!(node.op, Op::Fold(_)) || node.operands[0] != each);
            counters.sort_unstable();
            counters.dedup();
            open.push(counters);
        }
        open.iter().map(|counters| !counters.is_empty()).collect()
    }

    /// The effects that stand directly in the loop of this counter, or in no loop.
    pub fn within(&self, counter: Option<NodeId>) -> Vec<ValueId> {
        let own = self.ordered.iter().filter(|(_, around)| *around == counter);
        own.filter_map(|(node, _)| self.values.get(node).copied()).collect()
    }
}

impl Lowering<'_, '_> {
    /// A lending of the roller or a `pick`, if the node is one.
    pub fn on_roller(&mut self, id: NodeId, node: &Node) -> Option<(ValueId, Type)> {
        Some(match (&node.op, node.operands.as_slice()) {
            (Op::Lend(_), operands) => {
                let site = self.def.notes.rolls.iter().position(|roll| roll.lent == id)?;
                let operands = Vec::from_iter(operands.iter().map(|&operand| self.plain(operand)));
                let reach =
                    self.builder.other(Operation::Reach(site), &operands, Repr::Other, Repr::Other);
                (reach, Type::Roller)
            }
            (Op::Pick, &[counter, weight, permission, lent]) => {
                let ((count, counter), ty) =
                    (self.loop_of(counter), Type::Scalar(Scalar::Int(IntType::U32)));
                let weight = self.in_type(weight, &ty);
                let operands =
                    vec![count, counter, weight, self.plain(permission), self.plain(lent)];
                (self.builder.declared(Operation::Pick, operands, &ty), ty)
            }
            _ => return None,
        })
    }
}
