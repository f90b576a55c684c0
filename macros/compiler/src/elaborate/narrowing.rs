//! What enclosing conditions say about values.

use foldhash::HashMap;

use crate::model::{Graph, NodeId, Op};
use crate::number::Relation;

#[derive(Clone)]
pub struct Narrowing {
    /// The conditions so far, each joined with those before it.
    path_conditions: Vec<NodeId>,
    /// Each narrowed value, with its `Assume`s around it.
    narrowed: HashMap<NodeId, NodeId>,
    /// What each `Assume` was made from, to avoid walking down long chains.
    origins: HashMap<NodeId, NodeId>,
    undo: Vec<(NodeId, Option<NodeId>)>,
}

/// A state of [`Narrowing`] to go back to.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize, usize);

impl Narrowing {
    pub fn new(always: NodeId) -> Self {
        Self {
            path_conditions: vec![always],
            narrowed: HashMap::default(),
            origins: HashMap::default(),
            undo: Vec::new(),
        }
    }

    pub fn path_conditions(&self) -> &[NodeId] {
        &self.path_conditions
    }

    pub fn path_condition(&self) -> NodeId {
        self.path_conditions[self.path_conditions.len() - 1]
    }

    pub fn mark(&self) -> Checkpoint {
        Checkpoint(self.path_conditions.len(), self.undo.len())
    }

    pub fn restore(&mut self, Checkpoint(path_conditions, undo): Checkpoint) {
        self.path_conditions.truncate(path_conditions);
        for (value, earlier) in self.undo.drain(undo..).rev() {
            match earlier {
                Some(earlier) => self.narrowed.insert(value, earlier),
                None => self.narrowed.remove(&value),
            };
        }
    }

    fn origin(&self, graph: &Graph, node: NodeId) -> NodeId {
        match graph[node].op {
            Op::Assume(_) => self.origins.get(&node).copied().unwrap_or(node),
            _ => node,
        }
    }

    pub fn narrowed(&self, graph: &Graph, node: NodeId) -> NodeId {
        if self.narrowed.is_empty() {
            return node;
        }
        self.narrowed.get(&self.origin(graph, node)).copied().unwrap_or(node)
    }

    pub fn relate(&mut self, graph: &mut Graph, value: NodeId, relation: Relation, bound: NodeId) {
        if graph.constant(value).is_some() || !graph[value].kind.is_exact() {
            return;
        }
        let origin = self.origin(graph, value);
        let assumed = graph.assume(self.narrowed(graph, value), relation, bound);
        self.origins.insert(assumed, origin);
        self.undo.push((origin, self.narrowed.insert(origin, assumed)));
    }

    /// From here until a restore, `condition` is known to be `holds`.
    pub fn assume(&mut self, graph: &mut Graph, condition: NodeId, holds: bool) {
        /// Named conditions can share parts, so the walk needs an end.
        const MOST_PARTS: usize = 512;
        let fact = if holds { condition } else { graph.not(condition) };
        let path_condition = graph.and(self.path_condition(), fact);
        self.path_conditions.push(path_condition);

        let mut facts = vec![(condition, holds)];
        for _ in 0..MOST_PARTS {
            let Some((node, holds)) = facts.pop() else { break };
            match (&graph[node].op, graph[node].operands.as_slice()) {
                (Op::Not, &[inner]) => facts.push((inner, !holds)),
                (Op::Select, &[a, b, no]) if holds && graph.truth(no) == Some(false) => {
                    facts.extend([(b, true), (a, true)]);
                }
                (Op::Select, &[a, yes, b]) if !holds && graph.truth(yes) == Some(true) => {
                    facts.extend([(b, false), (a, false)]);
                }
                (&Op::Compare(relation), &[a, b]) => {
                    let relation = if holds { relation } else { relation.negated() };
                    self.relate(graph, a, relation, b);
                    self.relate(graph, b, relation.mirrored(), a);
                }
                _ => {}
            }
        }
    }
}
