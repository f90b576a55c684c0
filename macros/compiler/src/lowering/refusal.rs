//! The error for a def whose exact arithmetic is too wide to compile.

use index_vec::IndexVec;

use super::kernel::{Attempt, Job};
use crate::analysis::narrowing_advice;
use crate::diagnostic::Diagnostic;
use crate::limits::{COMPILE_TIME_BITS, COMPILE_TIME_STEPS, ROWS, RUN_TIME_BITS};
use crate::model::{Def, Kind, NodeId, Role, Stop};
use crate::number::{End, Range};
use crate::syntax::Source;

/// Whether the node reads no input, and is too wide all the same.
fn is_huge_constant(def: &Def, ranges: &IndexVec<NodeId, Range>, node: NodeId) -> bool {
    let is_huge = |end: &End| end.finite().is_none_or(|end| end.bits() > RUN_TIME_BITS);
    let is_behind = def.graph.reachable(&[node], |_| false);
    ranges[node].exact().is_some_and(|range| is_huge(&range.lo) || is_huge(&range.hi))
        && def.notes.inputs.iter().all(|input| !is_behind[input.node])
        && def
            .graph
            .nodes()
            .iter_enumerated()
            .all(|(id, node)| !is_behind[id] || node.kind != Kind::Opaque)
}

impl Job<'_> {
    pub fn too_wide(
        &self,
        attempt: &Attempt,
        ranges: &IndexVec<NodeId, Range>,
        stop: Option<Stop>,
        source: &Source,
    ) -> Diagnostic {
        let def = self.def();
        let is_constant = attempt.too_wide_nodes().next().is_some_and(|first| {
            let mut parts = def.graph[first].operands.iter().chain([&first]);
            parts.any(|&part| is_huge_constant(def, ranges, part))
        });
        let suspects = attempt.too_wide_nodes().take(if is_constant { 0 } else { 8 });
        let advice =
            suspects.into_iter().find_map(|node| narrowing_advice(def, ranges, node, source));
        let subject = match def.role {
            Role::SetPart(_) | Role::Capture | Role::Link => "this set",
            _ => "this rule",
        };
        let message = format!(
            "the exact arithmetic of {subject} can be past the limit of {RUN_TIME_BITS} bits"
        );
        let mut error =
            Diagnostic::error(advice.as_ref().map_or(def.name.span, |(span, _)| *span), message);
        error = match (stop, &def.role) {
            (Some(Stop::NeedsRunTime), _) => {
                error.note("it cannot be worked out at compile time, because it reads an `extern` or another block's rule")
            }
            (Some(Stop::OutOfSteps), _) => {
                error.note(format!("working it out at compile time is past the limit of {COMPILE_TIME_STEPS} steps"))
            }
            (Some(Stop::TooLarge), _) => {
                error.note(format!("working it out at compile time is past the limit of {COMPILE_TIME_BITS} bits"))
            }
            (None, Role::Progression(_)) => {
                error.note(format!("a progression whose whole parameters have at most {ROWS} values together may go further"))
            }
            (None, _) if is_constant => error.note("a constant in it is that large by itself"),
            (None, _) if advice.is_none() => {
                error.note(format!("a constant may reach {COMPILE_TIME_BITS} bits on the way, but no more"))
            }
            (None, _) => error,
        };
        match advice {
            Some((_, advice)) => {
                error.help(advice).help("or give up exactness, with `float(…)` around an operand")
            }
            None if is_constant => {
                error.help("make the constant smaller, or give up exactness with `float(…)` around one of its numbers")
            }
            None => error.help("give its inputs narrower ranges, or give up exactness with `float(…)` around an operand"),
        }
    }
}
