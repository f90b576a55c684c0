//! Conditions that cannot go both ways, and tiers that hide each other.

use super::advice::inputs_behind;
use super::checks::Checker;
use super::solver::{Goal, MOST_STEPS, Solver};
use crate::diagnostic::{Diagnostic, Lint, Span, quoted_list};
use crate::model::{Check, NodeId};

/// The solver's steps for all the conditions of one rule.
const STEPS_FOR_WARNINGS: usize = 30_000;

impl Checker<'_> {
    fn adviser(&self) -> Solver<'_> {
        Solver { trusts_maximums: true, ..self.solver }
    }

    pub(super) fn fixed_condition(
        &self,
        check: &Check,
        may_always_hold: bool,
        parts: &[(Span, NodeId)],
    ) -> Option<Diagnostic> {
        // Each arm of a chain has all the earlier ones around it, so a long chain must share one
        // budget. That can only cost a warning, and ranges still see the whole chain.
        let most_steps = (STEPS_FOR_WARNINGS / self.def.notes.checks.len()).clamp(8, MOST_STEPS);
        let can_be = |node, holds| {
            Solver { most_steps, ..self.adviser() }
                .can_hold(&[(check.path_condition, true), (node, holds)])
        };
        let fixed = |&(span, node)| {
            if self.def.graph.constant(node).is_some() {
                return None;
            }
            let truth = [false, true]
                .into_iter()
                .find(|&truth| (!truth || !may_always_hold) && !can_be(node, !truth))?;
            Some((span, node, truth))
        };
        let (span, node, truth) =
            parts.iter().chain([&(check.span, check.node)]).find_map(fixed)?;
        // Whatever makes the place unreachable has its own warning.
        if !self.adviser().can_hold(&[(check.path_condition, true)]) {
            return None;
        }
        let text = self.text(span);
        let without_ranges = Solver { ranges: None, ..self.adviser() };
        if !truth && !without_ranges.can_hold(&[(node, true)]) {
            return Some(
                Diagnostic::warning(
                    Lint::Contradiction,
                    span,
                    format!("`{text}` contradicts itself, so it never holds"),
                )
                .help("check each comparison's direction, and whether `||` was meant"),
            );
        }
        let warning = if truth {
            Diagnostic::warning(Lint::AlwaysTrue, span, format!("`{text}` always holds"))
        } else {
            Diagnostic::warning(Lint::ImpossibleCondition, span, format!("`{text}` never holds"))
        };
        let reason = if !without_ranges.can_hold(&[(check.path_condition, true), (node, !truth)]) {
            if without_ranges.can_hold(&[(node, !truth)]) {
                "an enclosing or earlier condition settles it"
            } else {
                "it covers every case"
            }
            .into()
        } else {
            self.ranges_behind(node)
        };
        Some(
            warning.note(reason).help("change the threshold or the range, or remove the condition"),
        )
    }

    fn ranges_behind(&self, node: NodeId) -> String {
        const MOST_SHOWN: usize = 3;
        let mut facts = Vec::new();
        for (input, range) in inputs_behind(self.def, self.ranges, node) {
            let fact = format!("`{}` is {range}", self.text(input.span));
            if facts.len() < MOST_SHOWN && !facts.contains(&fact) {
                facts.push(fact);
            }
        }
        if facts.is_empty() { "the declared ranges settle it".into() } else { facts.join(", and ") }
    }

    pub(super) fn hidden_tier(
        &self,
        check: &Check,
        earlier: &[(Span, NodeId)],
    ) -> Option<Diagnostic> {
        let survives = |hiders: &[(Span, NodeId)]| {
            let unmet = hiders.iter().map(|&(_, node)| (node, false));
            self.adviser().can_hold(
                &unmet
                    .chain([(check.path_condition, true), (check.node, true)])
                    .collect::<Vec<Goal>>(),
            )
        };
        if survives(earlier) || !survives(&[]) {
            return None;
        }
        let hiders = earlier.chunks(1).find(|one| !survives(one)).unwrap_or(earlier);
        let names = quoted_list(hiders.iter().map(|(span, _)| self.text(*span)), "or");
        Some(
            Diagnostic::error(
                check.span,
                format!(
                    "this tier is never reached: whenever `{}` holds, so does the earlier {names}",
                    self.text(check.span)
                ),
            )
            .note("`first` takes only the first arm that holds")
            .help("put the highest tier first"),
        )
    }
}
