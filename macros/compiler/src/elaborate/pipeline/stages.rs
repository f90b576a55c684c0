//! Puts a pipeline together: each stage goes through the steps, and its result is the base of the next.

use super::breakdown::{labelled, rounded};
use super::parts::{Choice, Pipeline, Running, Stage};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context};
use crate::kinds::Term;
use crate::model::{Kind, Line, LineKind, NodeId, Op, Scalar};
use crate::number::Rounding;
use crate::syntax::{Statement, StatementKind, Step};

impl Context<'_> {
    pub fn pipeline(
        &mut self,
        statements: &[Statement],
        scalar: Scalar,
        span: Span,
    ) -> Built<NodeId> {
        let mut pipeline = Pipeline { lets: vec![None; statements.len()], ..Pipeline::default() };
        let value = self.enclosed(|cx| cx.stages(statements, &mut pipeline, span))?;
        if let (Some((_, span, _)), Scalar::Float(_)) = (&pipeline.rounding, scalar) {
            return self.fail(
                Diagnostic::error(
                    *span,
                    format!("`round` has no effect on a result of type `{scalar}`"),
                )
                .help("return an integer or a `Decimal`, or remove this statement"),
            );
        }
        let rounding =
            pipeline.rounding.as_ref().map(|(rounding, _, caption)| (*rounding, caption));
        let mode = rounding.map(|(rounding, _)| rounding);
        match scalar {
            Scalar::Int(_) => self.check_rounded_stage(&pipeline.stage, mode),
            _ => self.magnify_stage(&pipeline.stage, "returned as a fraction"),
        }
        let zero = self.graph.whole(0);
        let otherwise = pipeline.stored.as_ref().map_or(zero, |(_, stored)| stored.value);
        let [met, unmet] = [value, otherwise].map(|value| self.graph.store(value, scalar, mode));
        let result = self.where_required(&pipeline, met, unmet);
        let is_met = self.is_met(&pipeline);
        for (value, when) in [(value, is_met), (otherwise, self.graph.not(is_met))] {
            self.note_store(value, scalar, rounding, when);
        }
        Ok(result)
    }

    /// Returns the value of the last stage.
    fn stages(
        &mut self,
        statements: &[Statement],
        pipeline: &mut Pipeline,
        span: Span,
    ) -> Built<NodeId> {
        let is_end =
            |&position: &usize| matches!(statements[position].kind, StatementKind::Then(..));
        let ends = Vec::from_iter((0..statements.len()).filter(is_end));
        let last = ends.last().map_or(0, |end| end + 1);
        let can_fail = statements.iter().any(|each| matches!(each.kind, StatementKind::Require(_)));
        let mut outcome =
            if can_fail { self.gather_stored(statements, last, pipeline) } else { Ok(()) };
        let mut first = 0;
        for end in ends {
            outcome = self.gather(&statements[..end], first, pipeline).and(outcome);
            let value = self.run_stage(pipeline, span);
            let result = self.end_stage(&statements[end], value, pipeline);
            pipeline.lets[end] = Some(outcome.and(Ok(result)));
            first = end + 1;
        }
        pipeline.stage.is_last = true;
        if !can_fail {
            outcome = self.gather_stored(statements, last, pipeline).and(outcome);
        }
        self.gather(statements, first, pipeline).and(outcome)?;
        Ok(self.run_stage(pipeline, span))
    }

    fn run_stage(&mut self, pipeline: &Pipeline, span: Span) -> NodeId {
        let stage = &pipeline.stage;
        let first_new = self.graph.nodes().next_idx();
        let start = stage.start.unwrap_or_else(|| self.graph.whole(0));
        let base = self.last_that_holds(start, &stage.bases);
        let steps = self.graph.run_steps(base, &stage.contributions, self.float_powers);
        self.note_float_powers(first_new, span);
        let written = stage.contributions.iter().filter(|each| !each.wording.amounts.is_empty());
        if written
            .flat_map(|each| &each.amounts)
            .any(|(step, _)| !matches!(step, Step::Flat | Step::PostFlat))
        {
            stage
                .dropped_early
                .iter()
                .for_each(|&dropped| self.magnify(Some(dropped), "multiplied"));
        }
        let [.., mut value] = steps;
        if let Some((op, stored)) = pipeline.stored.as_ref().filter(|_| stage.is_last) {
            value = self.graph.binary(op.clone(), stored.value, value);
        }
        value = self.last_that_holds(value, &stage.overrides);
        let mut finish = vec![value];
        for &Choice { holds, value: [lo, hi], .. } in &stage.clamps {
            let clamped = self.graph.clamp(value, lo, hi);
            value = self.graph.select(holds, clamped, value);
            finish.push(value);
        }
        let is_met = self.is_met(pipeline);
        self.note_pipeline(pipeline, &Running { base, steps, finish }, is_met);
        value
    }

    /// Applies a `then` to the value of its stage, and starts the next one.
    fn end_stage(&mut self, then: &Statement, value: NodeId, pipeline: &mut Pipeline) -> Term {
        let (name, rounding) = match &then.kind {
            StatementKind::Then(name, rounding) => {
                (name.as_ref().map(|name| &name.text), *rounding)
            }
            _ => (None, None),
        };
        let result = rounding.map_or(value, |rounding| {
            let whole = self.graph.unary(Op::Round(rounding), value);
            // Later stages are exact again, unless the rule may need more than an integer holds.
            if self.float_powers { whole } else { self.graph.truncated(whole) }
        });
        let line = labelled(
            LineKind::Stage,
            name,
            &rounding.map_or("then".into(), |how| format!("then {}", rounded(how))),
        );
        let when = Some(self.is_met(pipeline));
        self.notes.script.lines.push(Line {
            when,
            before: Some(value),
            value: Some(result),
            ..line.captioned(&then.caption)
        });

        let ended = std::mem::replace(
            &mut pipeline.stage,
            Stage { start: Some(result), ..Stage::default() },
        );
        self.check_rounded_stage(&ended, rounding);
        if rounding.is_none() {
            pipeline.stage.dropped_early = [ended.dropped_early, ended.dropped_late].concat();
        }
        // Without a rounding it is a fraction whatever its amounts, so that `/` on it is exact.
        let kind = self.graph[result].kind;
        Term::plain(
            result,
            if rounding.is_some() { kind } else { kind.max(Kind::Fraction) },
            then.span,
        )
    }

    fn check_rounded_stage(&mut self, stage: &Stage, rounding: Option<Rounding>) {
        if rounding.is_some_and(|rounding| rounding != Rounding::Trunc) {
            self.magnify_stage(stage, "rounded");
        }
    }

    fn magnify_stage(&mut self, stage: &Stage, use_made: &str) {
        for &dropped in stage.dropped_early.iter().chain(&stage.dropped_late) {
            self.magnify(Some(dropped), use_made);
        }
    }

    fn is_met(&mut self, pipeline: &Pipeline) -> NodeId {
        let [yes, no] = [true, false].map(|flag| self.graph.flag(flag));
        self.where_required(pipeline, yes, no)
    }

    fn where_required(&mut self, pipeline: &Pipeline, met: NodeId, unmet: NodeId) -> NodeId {
        let requirements = pipeline.requirements.iter();
        requirements.rfold(met, |met, &requirement| self.graph.select(requirement, met, unmet))
    }

    fn last_that_holds(&mut self, otherwise: NodeId, choices: &[Choice<NodeId>]) -> NodeId {
        let otherwise = self.graph.meeting(otherwise, choices.iter().map(|choice| choice.value));
        choices.iter().fold(otherwise, |earlier, choice| {
            self.graph.select(choice.holds, choice.value, earlier)
        })
    }
}
