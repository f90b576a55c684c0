//! Finds which inputs each line of an explanation comes from, so that a tooltip can list them under it.

use std::collections::{BTreeSet, HashMap, HashSet};

use index_vec::IndexVec;

use crate::model::{Graph, Line, LineKind, Node, NodeId, Op};

/// The nodes that one line's search looks at.
const SEARCHED: usize = 4096;

/// The operands that a value is made of, without those that only say where it is reached.
fn made_of(node: &Node) -> &[NodeId] {
    match (&node.op, node.operands.as_slice()) {
        (Op::Call(_) | Op::Foreign(_), [_, arguments @ ..]) => arguments,
        (Op::Lend(_), [value, ..]) | (Op::Pick, [.., value]) | (Op::Assume(..), [value, ..]) => {
            std::slice::from_ref(value)
        }
        (_, all) => all,
    }
}

/// Gives each input and captioned `let` an id, and each line the ids of its parts.
pub fn link_parts(graph: &Graph, lines: &mut [Line]) {
    let mut varies = IndexVec::<NodeId, bool>::new();
    for node in graph.nodes() {
        varies.push(
            matches!(node.op, Op::Parameter(_))
                || made_of(node).iter().any(|&operand| varies[operand]),
        );
    }
    // A search stops at these. One with no id is a constant, or an earlier stage.
    let mut known = HashMap::<NodeId, Vec<usize>>::new();
    for (line, id) in lines.iter_mut().zip(1..) {
        let is_part = matches!(line.kind, LineKind::Input | LineKind::Roll)
            || line.kind == LineKind::Let && line.caption.is_some();
        line.id = if is_part { id } else { 0 };
        for node in line
            .value
            .iter()
            .chain(&line.computed_from)
            .filter(|_| is_part || line.kind == LineKind::Stage)
        {
            known.entry(*node).or_default().extend((is_part && varies[*node]).then_some(id));
        }
    }
    for line in lines.iter_mut().filter(|line| {
        matches!(line.kind, LineKind::Effect | LineKind::Formula)
            || line.kind == LineKind::Let && line.id > 0
    }) {
        let (mut parts, mut seen, mut pending) =
            (BTreeSet::new(), HashSet::new(), Vec::from_iter(line.value));
        while let Some(node) = pending.pop().filter(|_| seen.len() < SEARCHED) {
            // A `let` can only be made of what comes before it.
            let earlier =
                known.get(&node).map(|ids| ids.iter().rfind(|&&id| line.id == 0 || id < line.id));
            match earlier {
                Some(Some(&id)) => _ = parts.insert(id),
                Some(None) if Some(node) != line.value => {}
                _ => pending
                    .extend(made_of(&graph[node]).iter().filter(|&&operand| seen.insert(operand))),
            }
        }
        line.parts = parts.into_iter().collect();
    }
}
