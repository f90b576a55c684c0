//! Traces a value back to the inputs that the user could give a range.

use index_vec::{IndexVec, index_vec};

use crate::diagnostic::Span;
use crate::model::{Def, InputUse, NodeId, Op};
use crate::number::{Interval, Range};
use crate::syntax::Source;

/// The exact inputs that `node` is computed from.
pub fn inputs_behind<'a>(
    def: &'a Def,
    ranges: &'a IndexVec<NodeId, Range>,
    node: NodeId,
) -> Vec<(&'a InputUse, &'a Interval)> {
    let mut is_input = index_vec![false; ranges.len()];
    def.notes.inputs.iter().for_each(|input| is_input[input.node] = true);
    let is_behind = def.graph.reachable(&[node], |id| is_input[id]);
    let exact = |input: &'a InputUse| Some((input, ranges[input.node].exact()?));
    def.notes.inputs.iter().filter(|input| is_behind[input.node]).filter_map(exact).collect()
}

/// Names the input that does most to make `node` large: an exponent or a number of terms if there
/// is one, and otherwise the widest. Returns where it is read, and what to do.
pub fn narrowing_advice(
    def: &Def,
    ranges: &IndexVec<NodeId, Range>,
    node: NodeId,
    source: &Source,
) -> Option<(Span, String)> {
    let driver = match def.graph[node].op {
        Op::Pow => Some(def.graph[node].operands[1]),
        Op::Fold(_) => Some(def.graph[node].operands[0]),
        _ => None,
    };
    let widest = |node| {
        let size = |(_, range): &(&InputUse, &Interval)| range.abs().hi;
        inputs_behind(def, ranges, node).into_iter().rev().max_by_key(size)
    };
    let (input, range) = driver.and_then(widest).or_else(|| widest(node))?;
    let name = source.excerpt(input.span);
    let is_unranged = input.scalar.limits().is_some_and(|[_, max]| range.contains(&max));
    let advice = match (input.takes_range, is_unranged) {
        (true, true) => format!("give `{name}` a range, as in `{} in 0..=100`", input.scalar),
        (true, false) => format!("narrow the range of `{name}`, which is {range}"),
        (false, _) => {
            format!("`{name}` is {range}: narrow its inputs, or write `clamp({name}, lo, hi)`")
        }
    };
    Some((input.span, advice))
}
