//! The lines of a rule's explanations, in terms of the cells that its trace records.

use statblock_signature::{self as signature, GroupRead, Operand};

use super::values::{shown, shown_as, text};
use crate::lowering::{Callee, Shown, Trace};
use crate::model::{Graph, Line, LineKind, NodeId, Piece, Program};
use crate::number::Value;
use crate::syntax::Step;

/// Gives `None` if the line can never appear.
pub fn line(
    line: &Line,
    graph: &Graph,
    trace: &Trace,
    program: &Program,
) -> Option<signature::Line<String>> {
    let is_missing =
        |node: Option<NodeId>| node.is_some_and(|node| !trace.shown.contains_key(&node));
    let is_always = |flag, node| matches!(trace.shown.get(&node), Some(Shown::Constant(Value::Bool(own))) if *own == flag);
    if is_missing(line.when)
        || is_missing(line.times)
        || line.when.is_some_and(|when| is_always(false, when))
    {
        return None;
    }
    let operand = |node| {
        Some(match trace.shown.get(&node)? {
            Shown::Cell(cell) => Operand::Cell(*cell),
            Shown::Constant(value) => Operand::Constant(shown(value)),
        })
    };
    let piece = |piece: &Piece| match piece {
        Piece::Text(words) => signature::Piece::Text(text(words)),
        Piece::Choice(position, texts) => {
            signature::Piece::Choice(operand(*position), texts.iter().map(text).collect())
        }
        Piece::Hole { value, when, name } => {
            signature::Piece::Hole(operand(*value), operand(*when), text(name))
        }
    };
    let read = |(total, offset)| {
        let read = trace.group_reads.iter().position(|(node, ..)| *node == total)?;
        let starts = trace.source_positions(program);
        Some(GroupRead { first: starts[read], count: starts[read + 1] - starts[read], offset })
    };
    let opens = |call| {
        let position = trace.group_reads.len() + trace.opened.get(&call)?;
        let (starts, stat) = (
            trace.source_positions(program),
            Callee::of(program, &graph[call].op)?.method(program),
        );
        Some(signature::Opens {
            first: starts[position],
            count: starts[position + 1] - starts[position],
            stat: text(stat.unwrap_or_default()),
        })
    };
    Some(signature::Line {
        kind: line.kind,
        key: text(&line.key),
        text: line.text.iter().map(piece).collect(),
        caption: line.caption.as_ref().map(text),
        step: text(line.step.map_or("", Step::keyword)),
        when: line.when.filter(|&when| !is_always(true, when)).and_then(operand),
        value: line.value.and_then(operand),
        before: line.before.and_then(operand),
        times: line.times.and_then(operand),
        beaten: line.beaten.filter(|&beaten| !is_always(false, beaten)).and_then(operand),
        read: line.read.and_then(read),
        opens: line.call.and_then(opens),
        shown: shown_as(&line.shown),
        id: line.id,
        parts: line.parts.iter().copied().collect(),
        used: line.used.filter(|&used| !is_always(true, used)).and_then(operand),
        is_override: line.is_override,
        site: line.site,
    })
}

/// The one line that explains a field, whose cell 0 is its stored value and cell 1 the value that is read.
pub fn field_line(name: &str) -> signature::Line<String> {
    signature::Line {
        kind: LineKind::Input,
        key: text(name),
        text: [signature::Piece::Text(text(name))].into_iter().collect(),
        value: Some(Operand::Cell(1)),
        before: Some(Operand::Cell(0)),
        ..Default::default()
    }
}
