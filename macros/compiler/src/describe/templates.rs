//! A set's statements, as a signature has them.

use statblock_signature as signature;

use super::values::{breakpoint, number, text};
use crate::model::{Contribution, DefId, KINDS, Node, NodeId, Op, Template, plain_ops};

pub fn template(template: &Template, links: &[DefId]) -> signature::Template<String> {
    let plain = plain_ops();
    let node = |node: &Node| signature::Node {
        kind: KINDS.iter().position(|kind| *kind == node.kind).unwrap_or_default(),
        operands: node.operands.iter().map(|operand| operand.index()).collect(),
        op: match &node.op {
            Op::Const(value) => signature::Op::Const(number(value)),
            Op::Rank(keys) => signature::Op::Rank(keys.iter().map(number).collect()),
            Op::Lookup(values) => signature::Op::Lookup(values.iter().map(number).collect()),
            Op::Parameter(position) => signature::Op::Parameter(*position),
            Op::Call(def) => signature::Op::Link(links.binary_search(def).unwrap_or(links.len())),
            Op::FloatToInt(int) => signature::Op::FloatToInt(text(int)),
            Op::Counter(_) => signature::Op::Counter,
            op => signature::Op::Plain(
                plain.iter().position(|known| known == op).unwrap_or(plain.len()),
            ),
        },
    };
    signature::Template {
        nodes: template.graph.nodes().iter().map(node).collect(),
        statements: template.contributions.iter().map(statement).collect(),
    }
}

fn statement(statement: &Contribution) -> signature::Statement<String> {
    let amounts = statement.amounts.iter().zip(&statement.wording.amounts);
    signature::Statement {
        text: breakpoint(&statement.wording),
        is_open: statement.is_open.index(),
        holds: statement.holds.index(),
        times: statement.times.map(NodeId::index),
        amounts: amounts
            .map(|((step, node), written)| signature::Amount {
                step: text(step.keyword()),
                text: text(written),
                node: node.index(),
            })
            .collect(),
    }
}
