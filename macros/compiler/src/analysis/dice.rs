//! Proves that each die has sides, and not too many.

use super::advice::narrowing_advice;
use super::checks::Checker;
use crate::diagnostic::{Diagnostic, Span};
use crate::model::{Check, Kind, NodeId, Op};
use crate::number::{End, Interval, Ratio, Relation};

/// The pairs of values that one proof may look at.
const MOST_STEPS: usize = 2000;

impl Checker<'_> {
    pub(super) fn too_large(&self, check: &Check, most: i128, what: &str) -> Option<Diagnostic> {
        let past = Interval::new(End::At(Ratio::whole(most + 1)), End::Highest);
        self.reached(check, check.node, &past)?;
        let is_constant = self.def.graph.constant(check.node).is_some();
        let message = format!(
            "`{}` {} past the limit of {most} {what}",
            self.text(check.span),
            if is_constant { "is" } else { "can be" }
        );
        let advice = narrowing_advice(self.def, self.ranges, check.node, self.source);
        Some(
            advice
                .into_iter()
                .fold(Diagnostic::error(check.span, message), |error, (_, advice)| {
                    error.help(advice)
                }),
        )
    }

    pub(super) fn unusable_weights(&self, check: &Check) -> Option<Diagnostic> {
        let text = self.text(check.span);
        if self
            .reached(check, check.node, &Interval::new(End::Lowest, End::At(Ratio::ZERO)))
            .is_some()
        {
            return Some(
                Diagnostic::error(
                    check.span,
                    format!("`{text}` may be 0 for every variant, which leaves nothing to pick"),
                )
                .help(
                    "give one variant a weight that is always positive, such as a row for no drop",
                ),
            );
        }
        self.too_large(check, u32::MAX.into(), "for all the weights together")
    }

    /// The second of `between`, or the sides of a die whose low faces are rolled again.
    pub(super) fn not_above(
        &self,
        check: &Check,
        other: NodeId,
        written: Span,
        is_strict: bool,
    ) -> Option<Diagnostic> {
        let gap = Ratio::whole(is_strict.into());
        if self.is_above(check.node, other, &gap, &mut { MOST_STEPS })
            || !self.solver.can_hold(&[(check.path_condition, true)])
        {
            return None;
        }
        let (own, other) = (self.text(check.span), self.text(written));
        Some(if is_strict {
            Diagnostic::error(
                written,
                format!("`reroll: {other}` may leave a die of `{own}` sides no face"),
            )
            .help(format!("keep it below the number of sides, as `min({other}, {own} - 1)` does"))
        } else {
            Diagnostic::error(check.span, format!("`{own}` may be less than `{other}`"))
                .help(format!("give it a range that starts there, or write `max({other}, {own})`"))
        })
    }

    /// Whether `a - b` is surely at least `gap`. Ranges alone lose what two values have in common.
    fn is_above(&self, a: NodeId, b: NodeId, gap: &Ratio, steps: &mut usize) -> bool {
        let graph = &self.def.graph;
        let end = |node: NodeId, is_lowest: bool| {
            let range = self.ranges[node].exact()?;
            if is_lowest { range.lo.finite() } else { range.hi.finite() }
        };
        if end(a, true).zip(end(b, false)).is_some_and(|(least, most)| &(least - most) >= gap)
            || graph.unassumed(a) == graph.unassumed(b) && !gap.is_positive()
        {
            return true;
        }
        if let Some(((row, highs), (same, lows))) = self.by_row(a).zip(self.by_row(b))
            && graph.unassumed(row) == graph.unassumed(same)
        {
            return highs.iter().zip(&lows).all(|(high, low)| &(high - low) >= gap);
        }
        let Some(left) = steps.checked_sub(1) else { return false };
        *steps = left;
        [(a, true), (b, false)].into_iter().any(|(node, is_high)| {
            // Whether it holds with `part` in the place of `node`, where `node` is at least `extra` better.
            let mut with = |part, extra: Option<Ratio>| {
                let (a, b) = if is_high { (part, b) } else { (a, part) };
                extra.is_some_and(|extra| self.is_above(a, b, &(gap - &extra), steps))
            };
            let added = |term, is_added: bool| {
                let worst = end(term, is_added == is_high)?;
                Some(if is_added == is_high { worst.clone() } else { -worst })
            };
            let same = || Some(Ratio::ZERO);
            match (&graph[node].op, graph[node].operands.as_slice()) {
                (op @ (Op::Min | Op::Max), &[x, y]) if (*op == Op::Max) == is_high => {
                    with(x, same()) || with(y, same())
                }
                (Op::Min | Op::Max, &[x, y]) | (Op::Select, &[_, x, y]) => {
                    with(x, same()) && with(y, same())
                }
                (Op::Add, &[x, y]) => with(x, added(y, true)) || with(y, added(x, true)),
                (Op::Sub, &[x, y]) => with(x, added(y, false)),
                (Op::Mul, &[x, y]) => [(x, y), (y, x)].into_iter().any(|(part, factor)| {
                    let keeps = end(factor, is_high).is_some_and(|factor| {
                        if is_high { *factor >= Ratio::ONE } else { *factor <= Ratio::ONE }
                    });
                    keeps
                        && end(part, true).is_some_and(|least| !least.is_negative())
                        && with(part, same())
                }),
                (Op::Round(_), &[x]) if graph[if is_high { b } else { a }].kind == Kind::Whole => {
                    with(x, same())
                }
                (&Op::Assume(relation), &[value, bound]) => {
                    let extra = match if is_high { relation } else { relation.mirrored() } {
                        Relation::Greater
                            if graph[bound].kind.max(graph[value].kind) == Kind::Whole =>
                        {
                            Some(Ratio::ONE)
                        }
                        Relation::Greater | Relation::AtLeast | Relation::Equal => same(),
                        _ => None,
                    };
                    with(bound, extra) || with(value, same())
                }
                _ => false,
            }
        })
    }

    /// For a read of a column of numbers, its row and all its values.
    fn by_row(&self, node: NodeId) -> Option<(NodeId, Vec<Ratio>)> {
        let (node, program) = (&self.def.graph[node], self.solver.program);
        let values: Option<Vec<Ratio>> = match node.op {
            Op::Lookup(ref values) => values.iter().map(|value| value.exact().cloned()).collect(),
            Op::Foreign(id) => {
                let mut columns = program.enums.iter().flat_map(|known| &known.columns);
                let column = columns.find(|column| column.access == id)?;
                let (scalar, cells) = (column.ty.scalar()?, &column.data.as_ref()?.cells);
                cells.iter().map(|cell| cell.value(scalar)?.exact().cloned()).collect()
            }
            _ => None,
        };
        Some((*node.operands.last()?, values?))
    }
}
