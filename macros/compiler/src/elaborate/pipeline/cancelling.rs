//! The warning for effects that undo each other under one condition.

use std::collections::BTreeMap;

use super::parts::Pipeline;
use crate::diagnostic::{Diagnostic, Lint, Span};
use crate::elaborate::context::Context;
use crate::model::{Contribution, NodeId, Op};
use crate::number::Ratio;
use crate::syntax::Step;

impl Context<'_> {
    pub fn warn_of_cancelling(&mut self, pipeline: &Pipeline) {
        let mut by_cause = BTreeMap::new();
        for &(span, position) in &pipeline.stage.written {
            let Contribution { holds, times, amounts, .. } =
                &pipeline.stage.contributions[position];
            if times.is_some() || self.graph.constant(*holds).is_none() {
                let (last, all): &mut (Span, Vec<_>) =
                    by_cause.entry((*holds, *times)).or_default();
                *last = span;
                all.extend(amounts);
            }
        }
        for (span, amounts) in by_cause.into_values() {
            let groups: [&[Step]; 4] = [
                &[Step::Flat],
                &[Step::AddPercent, Step::SubPercent],
                &[Step::Multiplier],
                &[Step::PostFlat],
            ];
            let cancels = |steps: &&[Step]| {
                let amounts = amounts
                    .iter()
                    .filter(|(step, _)| steps.contains(step))
                    .copied()
                    .collect::<Vec<_>>();
                amounts.len() > 1 && self.come_to_nothing(&amounts)
            };
            if let Some(steps) = groups.into_iter().find(cancels) {
                let (what, total) = match steps {
                    [Step::Multiplier] => ("multipliers", "multiply to 1"),
                    [Step::AddPercent, ..] => ("percentages", "add up to 0%"),
                    _ => ("amounts", "add up to 0"),
                };
                let message =
                    format!("the {what} under this condition {total}, so they change nothing");
                self.diagnostics.push(
                    Diagnostic::warning(Lint::CancellingEffects, span, message)
                        .help("check the signs and the conditions, or remove them"),
                );
            }
        }
    }

    fn come_to_nothing(&self, amounts: &[(Step, NodeId)]) -> bool {
        if amounts.iter().any(|(step, _)| *step == Step::Multiplier) {
            let product = |total, (_, amount): &(Step, NodeId)| {
                Some(&total * self.graph.exact_constant(*amount)?)
            };
            return amounts
                .iter()
                .try_fold(Ratio::ONE, product)
                .is_some_and(|total| total.is_one());
        }
        // The constants are totalled under `None`, and each other amount is counted by itself.
        let mut totals = BTreeMap::new();
        for &(step, amount) in amounts {
            let (key, weight) = match (self.graph.exact_constant(amount), &self.graph[amount].op) {
                (Some(constant), _) => (None, constant.clone()),
                (_, Op::Neg) => (Some(self.graph[amount].operands[0]), -&Ratio::ONE),
                _ => (Some(amount), Ratio::ONE),
            };
            let total = totals.entry(key).or_insert(Ratio::ZERO);
            *total = if step == Step::SubPercent { &*total - &weight } else { &*total + &weight };
        }
        totals.values().all(Ratio::is_zero)
    }
}
