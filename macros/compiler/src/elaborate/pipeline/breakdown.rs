//! The lines that explain a pipeline, and the rounding of any result.

use std::rc::Rc;

use super::parts::{Choice, Pipeline, Running, Stage};
use crate::elaborate::context::Context;
use crate::model::{Contribution, Line, LineKind, NodeId, Scalar, StatementText};
use crate::number::{Relation, Rounding};
use crate::syntax::{Caption, EffectKind, Expr, Step, Trigger};

pub fn labelled(kind: LineKind, label: Option<&Rc<str>>, text: &str) -> Line {
    match label {
        None => Line::new(kind, "", text),
        Some(label) if text.is_empty() => Line::new(kind, label, &**label),
        Some(label) => Line::new(kind, label, format!("{label}: {text}")),
    }
}

pub fn rounded(rounding: Rounding) -> &'static str {
    match rounding {
        Rounding::Trunc => "rounded toward zero",
        Rounding::Floor => "rounded down",
        Rounding::Ceil => "rounded up",
        Rounding::Nearest => "rounded to nearest",
        Rounding::HalfDown => "rounded to nearest, halves toward zero",
        Rounding::Even => "rounded to nearest, halves to even",
    }
}

impl Context<'_> {
    pub fn wording(&self, trigger: &Trigger) -> StatementText {
        let mut condition = Vec::new();
        let mut say =
            |before, formula: Option<&Expr>, after| {
                condition.extend(formula.map(|formula| {
                    format!("{before} {}{after}", self.source.abridged(formula.span))
                }));
            };
        say("when", trigger.condition.as_ref(), "");
        if let Some(every) = &trigger.every {
            say("every", Some(&every.interval), "");
            say("of", Some(&every.of), "");
            say("above", every.above.as_ref(), "");
            say("up_to", every.up_to.as_ref(), " times");
        }
        let effects =
            || trigger.effects.iter().map(|effect| (effect, self.source.abridged(effect.span)));
        StatementText {
            label: trigger.label.as_ref().map(|label| label.text.clone()),
            caption: trigger.caption.clone(),
            condition: condition.join(" "),
            effects: effects().map(|(_, text)| text).collect::<Vec<String>>().join(", "),
            amounts: effects()
                .filter_map(|(effect, text)| {
                    matches!(effect.kind, EffectKind::Step(..)).then_some(text)
                })
                .collect(),
        }
    }

    pub fn note_breakpoints(&mut self, contributions: &[Contribution]) {
        let wordings =
            contributions.iter().map(|each| &each.wording).filter(|each| each.is_breakpoint());
        self.notes.script.breakpoints.extend(wordings.cloned());
    }

    /// `is_met` holds where every requirement does.
    pub fn note_pipeline(&mut self, pipeline: &Pipeline, running: &Running, is_met: NodeId) {
        let mut lines = Vec::new();
        for each in pipeline.stage.contributions.iter().filter(|each| each.wording.is_breakpoint())
        {
            lines.push(Line {
                times: Some(self.graph.times(each)),
                beaten: Some(self.graph.not(each.is_open)),
                ..labelled(LineKind::Breakpoint, each.label(), &each.wording.condition)
                    .captioned(&each.wording.caption)
            });
        }
        let step_line = |name, step, before, value| Line {
            step,
            before,
            value: Some(value),
            ..Line::new(LineKind::Step, name, name)
        };
        lines.extend(
            pipeline.stage.start.is_none().then(|| step_line("base", None, None, running.base)),
        );
        lines.extend(self.choice_lines(&pipeline.stage.bases));
        let mut before = running.base;
        let Stage { start, is_last, overrides, clamps, .. } = &pipeline.stage;
        let (is_alone, stored) =
            (start.is_none() && *is_last, pipeline.stored.as_ref().filter(|_| *is_last));
        let finishes = is_alone || stored.is_some() || !overrides.is_empty() || !clamps.is_empty();
        for (step, value) in Step::ALL.into_iter().zip(running.steps) {
            let effects = self.effect_lines(pipeline, step);
            // With every step of every stage, the lines that matter would be lost.
            if is_alone || !effects.is_empty() {
                lines.push(step_line(step.keyword(), Some(step), Some(before), value));
            }
            lines.extend(effects);
            before = value;
        }
        lines.extend(
            running
                .finish
                .last()
                .filter(|_| finishes)
                .map(|&last| step_line("finish", None, Some(before), last)),
        );
        lines.extend(stored.map(|(_, stored)| Line {
            value: Some(stored.value),
            ..labelled(LineKind::Effect, None, &stored.text).captioned(&stored.caption)
        }));
        lines.extend(
            self.choice_lines(overrides).into_iter().map(|line| Line { is_override: true, ..line }),
        );
        for (clamp, values) in pipeline.stage.clamps.iter().zip(running.finish.windows(2)) {
            let line = labelled(LineKind::Clamp, clamp.label.as_ref(), &clamp.text)
                .captioned(&clamp.caption);
            lines.push(Line { before: Some(values[0]), value: Some(values[1]), ..line });
        }
        for line in &mut lines {
            line.when = Some(line.when.map_or(is_met, |when| self.graph.and(is_met, when)));
        }
        self.notes.script.lines.extend(lines);
    }

    fn effect_lines(&mut self, pipeline: &Pipeline, step: Step) -> Vec<Line> {
        let mut lines = Vec::new();
        for each in &pipeline.stage.contributions {
            for (position, &amount) in
                each.amounts.iter().enumerate().filter(|(_, (of, _))| *of == step)
            {
                let line = match each.wording.amounts.get(position) {
                    Some(text) => Line {
                        when: Some(self.graph.is_active(each)),
                        value: Some(self.graph.repeated(each, amount, self.float_powers)),
                        ..labelled(LineKind::Effect, each.label(), text)
                            .captioned(&each.wording.caption)
                    },
                    // Only `modifiable` has no words.
                    None => Line { read: Some((each.amounts[0].1, position)), ..Line::default() },
                };
                lines.push(Line { step: Some(step), ..line });
            }
        }
        lines
    }

    /// Each is beaten by any later one that holds.
    fn choice_lines(&mut self, choices: &[Choice<NodeId>]) -> Vec<Line> {
        let mut is_beaten = self.graph.flag(false);
        let mut lines = Vec::new();
        for choice in choices.iter().rev() {
            let line = match choice.steps {
                Some(steps) => Line { read: Some((steps, Step::ALL.len())), ..Line::default() },
                None => Line {
                    when: Some(choice.holds),
                    value: Some(choice.value),
                    ..labelled(LineKind::Effect, choice.label.as_ref(), &choice.text)
                        .captioned(&choice.caption)
                },
            };
            lines.push(Line { beaten: Some(is_beaten), ..line });
            is_beaten = self.graph.or(is_beaten, choice.holds);
        }
        lines.reverse();
        lines
    }

    pub fn note_store(
        &mut self,
        value: NodeId,
        scalar: Scalar,
        rounding: Option<(Rounding, &Caption)>,
        when: NodeId,
    ) {
        let (rounding, caption) = rounding.unzip();
        if self.graph[value].kind == scalar.kind() && scalar.limits().is_none() {
            return;
        }
        let is_nearest = scalar.kind().is_float()
            || scalar == Scalar::Decimal && self.graph[value].kind.is_float();
        let how = rounded(rounding.unwrap_or(if is_nearest {
            Rounding::Nearest
        } else {
            Rounding::Trunc
        }));
        let saturates = scalar.limits().map(|limits| {
            let [lo, hi] = limits.map(|limit| self.graph.exact(limit));
            let is_below = self.graph.compare(value, Relation::Less, lo);
            let is_above = self.graph.compare(value, Relation::Greater, hi);
            self.graph.or(is_below, is_above)
        });
        let line = |kind, text| Line {
            when: Some(when),
            before: Some(value),
            beaten: saturates,
            ..Line::new(kind, "", text)
        };
        self.notes.script.lines.extend([
            line(LineKind::Rounding, how.into()).captioned(caption.unwrap_or(&None)),
            line(LineKind::Saturation, format!("held to the range of {scalar}")),
        ]);
    }
}
