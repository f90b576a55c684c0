//! Thresholds, steps and tiers: the statements that carry effects.

use super::parts::{Choice, Pipeline};
use crate::diagnostic::{Diagnostic, Span};
use crate::elaborate::context::{Built, Context};
use crate::kinds::{Shape, Term};
use crate::model::{Contribution, Kind, NodeId, Op, Question};
use crate::number::{Ratio, Rounding};
use crate::syntax::{Effect, EffectKind, Every, Expr, Name, Step, Trigger};

impl Context<'_> {
    /// `is_open` holds where no earlier tier has. Also returns whether the statement would take effect,
    /// leaving other tiers aside.
    pub fn trigger(
        &mut self,
        trigger: &Trigger,
        is_open: NodeId,
        tier: Option<usize>,
        pipeline: &mut Pipeline,
    ) -> (Built<()>, Built<NodeId>) {
        if let Some(label) = &trigger.label {
            self.label(label, pipeline);
        }
        self.enclosed(|cx| {
            let condition = match &trigger.condition {
                Some(condition) => cx.deciding_condition(condition, tier > Some(0)),
                None => Ok(cx.graph.flag(true)),
            };
            cx.assume_built(condition, true);
            let times = trigger.every.as_ref().map(|every| cx.times(every)).transpose();
            let holds = cx.graph.and(is_open, condition.unwrap_or(is_open));
            let mut contribution = Contribution {
                wording: cx.wording(trigger).into(),
                ..Contribution::new(is_open, holds, times.unwrap_or(None))
            };
            let is_active = cx.graph.is_active(&contribution);
            let alone = condition
                .and_then(|holds| Ok(cx.graph.is_active(&Contribution::new(holds, holds, times?))));
            // A tier of steps that is not taken draws nothing.
            if tier.is_some() && trigger.every.is_some() && cx.roller().is_some() {
                cx.assume_built(alone, true);
            }
            let effects = trigger
                .effects
                .iter()
                .map(|effect| cx.effect(effect, is_active, &mut contribution, pipeline))
                .collect::<Vec<_>>();
            pipeline.stage.written.push((trigger.span, pipeline.stage.contributions.len()));
            pipeline.stage.contributions.push(contribution);
            (effects.into_iter().collect::<Built<()>>().and(alone.map(drop)), alone)
        })
    }

    fn label(&mut self, label: &Name, pipeline: &mut Pipeline) {
        if pipeline.labels.contains(&label.text) {
            let message = format!("the label `{}` is used twice in this pipeline", label.text);
            self.diagnostics.push(
                Diagnostic::error(label.span, message)
                    .help("rename one, or join their effects with a comma"),
            );
        }
        pipeline.labels.push(label.text.clone());
    }

    pub fn tiers(&mut self, arms: &[Trigger], pipeline: &mut Pipeline) -> Built<()> {
        // Each condition as it would be alone, to tell a hidden arm from an impossible one.
        let alone = arms.iter().map(|arm| self.quietly(|cx| cx.activity(arm))).collect::<Vec<_>>();
        let mut earlier = Vec::new();
        for (arm, alone) in arms.iter().zip(alone) {
            let Ok(alone) = alone else { continue };
            let span = arm.condition.as_ref().map_or(arm.span, |condition| condition.span);
            self.check(span, alone, Question::IsNotHiddenBy(earlier.clone()));
            earlier.push((span, alone));
        }
        self.enclosed(|cx| {
            let mut outcome = Ok(());
            let mut is_open = cx.graph.flag(true);
            for (position, arm) in arms.iter().enumerate() {
                let (built, own) = cx.trigger(arm, is_open, Some(position), pipeline);
                outcome = built.and(outcome);
                cx.assume_built(own, false);
                let passed = cx.graph.not(own.unwrap_or(is_open));
                is_open = cx.graph.and(is_open, passed);
            }
            outcome
        })
    }

    /// Whether a statement would take effect, leaving other tiers aside.
    fn activity(&mut self, trigger: &Trigger) -> Built<NodeId> {
        let holds = match &trigger.condition {
            Some(condition) => self.condition(condition)?,
            None => self.graph.flag(true),
        };
        let times = self.enclosed(|cx| {
            cx.assume(holds, true);
            trigger.every.as_ref().map(|every| cx.times(every)).transpose()
        })?;
        Ok(self.graph.is_active(&Contribution::new(holds, holds, times)))
    }

    /// `max(0, floor((x − above) / interval))`, and at most `up_to`.
    fn times(&mut self, every: &Every) -> Built<NodeId> {
        let interval = self.number(&every.interval);
        let x = self.number(&every.of);
        let above = every.above.as_ref().map(|above| self.number(above)).transpose();
        let most = every
            .up_to
            .as_ref()
            .map(|most| self.whole_number(most, "a number of times"))
            .transpose();
        let (interval, x, above, most) = (interval?, x?, above?, most?);
        for (term, role) in
            [(Some(&interval), "the interval of `every`"), (most.as_ref(), "a number of times")]
        {
            if let Some(term) = term
                && self.graph.exact_constant(term.node).is_some_and(|value| !value.is_positive())
            {
                let message =
                    format!("{role} must be positive, but it is `{}`", self.text(term.span));
                return self.fail(Diagnostic::error(term.span, message));
            }
        }
        if interval.is_percentage() && (x.kind == Kind::Whole || matches!(x.shape, Shape::Pool(..)))
        {
            let (share, whole) = (self.text(interval.span), self.text(x.span));
            return self.fail(
                Diagnostic::error(
                    interval.span,
                    format!("`{share}` here is a plain number, not a share of anything"),
                )
                .help(format!("say what it is a share of: `every ({share} of cap) of {whole}`")),
            );
        }
        let distance = match above {
            Some(above) => {
                let start = Term { node: self.as_compared_with(&above, &x)?, ..above };
                self.combine(Op::Sub, &x, &start)
            }
            None => x,
        };
        let steps = self.rounded_quotient(&distance, &interval, Rounding::Floor);
        // The user's number type can count more steps than an integer can.
        let is_custom = self.graph[steps.node].kind == Kind::CUSTOM;
        let steps = if is_custom { steps.node } else { self.graph.truncated(steps.node) };
        let limited = self.graph.clamp(steps, None, most.map(|most| most.node));
        let zero = self.graph.whole(0);
        Ok(self.graph.binary(Op::Max, limited, zero))
    }

    fn effect(
        &mut self,
        effect: &Effect,
        is_active: NodeId,
        contribution: &mut Contribution,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        if pipeline.is_set && !matches!(effect.kind, EffectKind::Step(..)) {
            return self.not_in_a_set(effect.span);
        }
        let choice = Choice {
            holds: is_active,
            value: (),
            label: contribution.label().cloned(),
            caption: contribution.wording.caption.clone(),
            text: self.source.abridged(effect.span),
            steps: None,
        };
        match &effect.kind {
            EffectKind::Step(step, amount) => {
                let amount = self.step_amount(*step, amount)?;
                match step {
                    Step::Flat => pipeline.stage.dropped_early.extend(amount.dropped),
                    Step::PostFlat => pipeline.stage.dropped_late.extend(amount.dropped),
                    _ => self.magnify(amount.dropped, "used as a multiplier"),
                }
                // Dropping the fraction of each time's amount multiplies the loss.
                self.magnify(amount.dropped.filter(|_| contribution.times.is_some()), "multiplied");
                contribution.amounts.push((*step, amount.node));
            }
            EffectKind::Base(_) if pipeline.stage.start.is_some() => {
                return self.fail(
                    Diagnostic::error(effect.span, "only the first stage has a `base`")
                        .note("a later stage starts from the result of the one before it")
                        .help("to replace that result, write `override`"),
                );
            }
            EffectKind::Base(value) => {
                let value = self.returned(value, pipeline)?;
                pipeline.stage.dropped_early.extend(value.dropped);
                pipeline.stage.bases.push(choice.of(value.node));
            }
            EffectKind::Override(value) => {
                let value = self.returned(value, pipeline)?;
                pipeline.stage.dropped_late.extend(value.dropped);
                pipeline.stage.overrides.push(choice.of(value.node));
            }
            EffectKind::Clamp(range) => {
                let [lo, hi] = [&range.lo, &range.hi]
                    .map(|end| end.as_ref().map(|end| Ok(self.number(end)?.node)).transpose());
                pipeline.stage.clamps.push(choice.of(self.uncrossed([lo?, hi?], range.span)?));
            }
            EffectKind::AddTo(_) | EffectKind::SubtractFrom(_) if !pipeline.stage.is_last => {
                return self.fail(
                    Diagnostic::error(effect.span, "only the last stage can have a stored value")
                        .help("move this after the last `then`"),
                );
            }
            // An unconditional one is taken before the statements that `require` narrows.
            EffectKind::AddTo(_) | EffectKind::SubtractFrom(_)
                if pipeline.stored_at.contains(&effect.span) => {}
            EffectKind::AddTo(_) | EffectKind::SubtractFrom(_) => {
                return self.fail(
                    Diagnostic::error(effect.span, "a stored value cannot depend on a condition")
                        .help("give it a statement of its own, with `require` for the condition"),
                );
            }
        }
        Ok(())
    }

    pub fn not_in_a_set(&mut self, span: Span) -> Built<()> {
        // Of these, only `then` can have a label.
        let labelled = self.text(span).contains(": then");
        let keyword =
            if labelled { "then".into() } else { self.text(Span { last: span.first, ..span }) };
        self.fail(
            Diagnostic::error(span, format!("a breakpoint set cannot have `{keyword}`"))
                .note("a set only feeds `flat`, `add_percent`, `sub_percent`, `multiplier` and `post_flat`")
                .help("move this to the rule that applies the set"),
        )
    }

    fn returned(&mut self, value: &Expr, pipeline: &Pipeline) -> Built<Term> {
        let value = self.number(value)?;
        if self.float_powers && !pipeline.is_set {
            self.warn_of_quotient(&value, "used in a float result");
        }
        Ok(value)
    }

    fn step_amount(&mut self, step: Step, amount: &Expr) -> Built<Term> {
        let amount = self.number(amount)?;
        let (keyword, text) = (step.keyword(), self.text(amount.span));
        let constant = self.graph.exact_constant(amount.node).cloned();
        let is_percent_step = matches!(step, Step::AddPercent | Step::SubPercent);
        let error = match (&amount.shape, constant) {
            (Shape::Literal, Some(value)) if is_percent_step => {
                let hundredfold = &value * &Ratio::whole(100);
                let likely = if value.abs() < Ratio::ONE { &hundredfold } else { &value };
                Diagnostic::error(
                    amount.span,
                    format!("`{keyword} {text}` has no `%`, so it would mean {hundredfold}%"),
                )
                .help(format!("write `{keyword} {likely}%`"))
            }
            _ if is_percent_step && amount.kind == Kind::Whole => Diagnostic::error(
                amount.span,
                format!("`{text}` is a whole number, so each 1 of it would mean 100%"),
            )
            .help(format!(
                "if it counts percentage points, write `{keyword} {} * 1%`",
                self.source.grouped(amount.span)
            )),
            (Shape::Percentage { is_bare: true }, Some(value)) if step == Step::Multiplier => {
                let raised = &Ratio::ONE + &value;
                Diagnostic::error(
                    amount.span,
                    format!("`multiplier {text}` could mean × {value} or × {raised}"),
                )
                .help(format!("write `multiplier {value}` or `multiplier {raised}`"))
            }
            _ => {
                if step == Step::Multiplier {
                    self.warn_of_quotient(&amount, "used as a multiplier");
                }
                return Ok(amount);
            }
        };
        self.fail(error)
    }
}
