//! A pipeline's statements, gathered by step and put together.

use std::collections::HashSet;

use super::parts::{Choice, Pipeline, Running};
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Context, Reported};
use crate::kinds::{Shape, Term};
use crate::model::{Contribution, Kind, Line, LineKind, NodeId, Op, Scalar};
use crate::syntax::{Effect, EffectKind, Expr, Name, Statement, StatementKind};

/// The unconditional `add_to`s and `subtract_from`s of a statement.
fn stored_values(statement: &StatementKind) -> impl Iterator<Item = (Span, Op, &Expr)> {
    let effects: &[Effect] = match statement {
        StatementKind::Trigger(trigger)
            if trigger.condition.is_none() && trigger.every.is_none() =>
        {
            &trigger.effects
        }
        _ => &[],
    };
    effects.iter().filter_map(|effect| match &effect.kind {
        EffectKind::AddTo(value) => Some((effect.span, Op::Add, value)),
        EffectKind::SubtractFrom(value) => Some((effect.span, Op::Sub, value)),
        _ => None,
    })
}

impl Context<'_> {
    pub fn pipeline(
        &mut self,
        statements: &[Statement],
        scalar: Scalar,
        span: Span,
    ) -> Built<NodeId> {
        if scalar == Scalar::Bool {
            return self.fail(
                Diagnostic::error(span, "a pipeline gives a number, but this rule returns `bool`")
                    .help("write the condition as `= formula;`"),
            );
        }
        let pipeline = self.gather(statements, false)?;
        if let (Some((_, span)), Scalar::Float(_)) = (pipeline.rounding, scalar) {
            return self.fail(
                Diagnostic::error(
                    span,
                    format!("`round` has no effect on a result of type `{scalar}`"),
                )
                .help("return an integer or a `Decimal`, or remove this statement"),
            );
        }
        let first_new = self.graph.nodes().next_idx();
        let zero = self.graph.whole(0);
        let base = self.last_that_holds(zero, &pipeline.bases);
        let steps = self.graph.run_steps(base, &pipeline.contributions, self.float_powers);
        self.note_float_powers(first_new, span);
        let [.., mut value] = steps;
        if let Some((op, stored)) = &pipeline.stored {
            value = self.graph.binary(op.clone(), stored.value, value);
        }
        value = self.last_that_holds(value, &pipeline.overrides);
        let mut finish = vec![value];
        for &Choice { holds, value: [lo, hi], .. } in &pipeline.clamps {
            let clamped = self.graph.clamp(value, lo, hi);
            value = self.graph.select(holds, clamped, value);
            finish.push(value);
        }
        let rounding = pipeline.rounding.map(|(rounding, _)| rounding);
        let otherwise = pipeline.stored.as_ref().map_or(zero, |(_, stored)| stored.value);
        let [met, unmet] =
            [value, otherwise].map(|value| self.graph.store(value, scalar, rounding));
        let result = self.where_required(&pipeline, met, unmet);

        let [yes, no] = [true, false].map(|flag| self.graph.flag(flag));
        let is_met = self.where_required(&pipeline, yes, no);
        self.note_pipeline(&pipeline, &Running { base, steps, finish }, is_met);
        for (value, when) in [(value, is_met), (otherwise, self.graph.not(is_met))] {
            self.note_store(value, scalar, rounding, when);
        }
        Ok(result)
    }

    fn where_required(&mut self, pipeline: &Pipeline, met: NodeId, unmet: NodeId) -> NodeId {
        let requirements = pipeline.requirements.iter();
        requirements.rfold(met, |met, &requirement| self.graph.select(requirement, met, unmet))
    }

    /// The statements of a breakpoint set.
    pub fn contributions(&mut self, statements: &[Statement]) -> Built<Vec<Contribution>> {
        Ok(self.gather(statements, true)?.contributions)
    }

    fn last_that_holds(&mut self, otherwise: NodeId, choices: &[Choice<NodeId>]) -> NodeId {
        let otherwise = self.graph.meeting(otherwise, choices.iter().map(|choice| choice.value));
        choices.iter().fold(otherwise, |earlier, choice| {
            self.graph.select(choice.holds, choice.value, earlier)
        })
    }

    /// A repeated multiplier or an applied set can bring a float power that no formula here shows.
    pub fn note_float_powers(&mut self, first_new: NodeId, span: Span) {
        if self.graph.nodes()[first_new..]
            .iter()
            .any(|node| node.op == Op::Pow && node.kind.is_float())
        {
            self.inexact_function(span, "a float power");
        }
    }

    /// A `require` narrows every other statement, wherever it stands, so there are three passes:
    /// the stored value, which is needed either way; the requirements; and the rest.
    fn gather(&mut self, statements: &[Statement], is_set: bool) -> Built<Pipeline> {
        let mut pipeline =
            Pipeline { is_set, lets: vec![None; statements.len()], ..Pipeline::default() };
        let pipeline_ref = &mut pipeline;
        let outcomes = self.enclosed(|cx| {
            [
                cx.pass_over(
                    statements,
                    pipeline_ref,
                    |kind| !is_set && stored_values(kind).next().is_some(),
                    Self::stored_value,
                ),
                cx.pass_over(
                    statements,
                    pipeline_ref,
                    |kind| matches!(kind, StatementKind::Require(_)),
                    Self::statement,
                ),
                cx.pass_over(
                    statements,
                    pipeline_ref,
                    |kind| !matches!(kind, StatementKind::Require(_)),
                    Self::statement,
                ),
            ]
        });
        outcomes.into_iter().collect::<Built<()>>()?;
        self.warn_of_cancelling(&pipeline);
        self.note_breakpoints(&pipeline.contributions);
        Ok(pipeline)
    }

    /// Builds the statements that are `wanted`, and the `let`s that they need.
    fn pass_over(
        &mut self,
        statements: &[Statement],
        pipeline: &mut Pipeline,
        wanted: impl Fn(&StatementKind) -> bool,
        build: fn(&mut Self, &Statement, &mut Pipeline) -> Built<()>,
    ) -> Built<()> {
        let has_lets =
            statements.iter().any(|statement| matches!(statement.kind, StatementKind::Let(..)));
        let mut names = HashSet::new();
        let mut is_needed = vec![false; statements.len()];
        for (position, statement) in statements.iter().enumerate().rev() {
            is_needed[position] = wanted(&statement.kind)
                || matches!(&statement.kind, StatementKind::Let(name, _) if names.contains(&loose(&name.text)));
            if is_needed[position] && has_lets {
                statement.kind.each_name(&mut |name, _| _ = names.insert(loose(&name.text)));
            }
        }
        let outer_locals = self.locals.len();
        let mut outcome = Ok(());
        for (position, statement) in
            statements.iter().enumerate().filter(|(position, _)| is_needed[*position])
        {
            if let StatementKind::Let(name, formula) = &statement.kind {
                let term = pipeline.lets[position]
                    .get_or_insert_with(|| self.named(name, formula))
                    .clone();
                outcome = term.as_ref().map(drop).map_err(|reported| *reported).and(outcome);
                self.locals.push((name.text.clone(), term));
            } else {
                outcome = build(self, statement, pipeline).and(outcome);
            }
        }
        self.locals.truncate(outer_locals);
        outcome
    }

    /// Behind a name, a value is no longer bare.
    fn named(&mut self, name: &Name, formula: &Expr) -> Built<Term> {
        let term = self.term(formula)?;
        if term.kind != Kind::Opaque {
            let line = Line::new(LineKind::Let, &name.text, format!("let {} = ", name.text));
            let when = Some(self.narrowing.path_condition());
            self.note_formula(Line { when, value: Some(term.node), ..line }, formula.span);
        }
        let shape = match term.shape {
            Shape::Literal | Shape::WholeQuotient(..) => Shape::Plain,
            Shape::Percentage { .. } => Shape::Percentage { is_bare: false },
            shape => shape,
        };
        Ok(Term { shape, ..term })
    }

    fn stored_value(&mut self, statement: &Statement, pipeline: &mut Pipeline) -> Built<()> {
        let mut outcome = Ok(());
        for (span, op, value) in stored_values(&statement.kind) {
            let built = match pipeline.stored_at.first() {
                None => self.number(value),
                Some(&first) => self.fail(
                    Diagnostic::error(span, "a pipeline takes one stored value at most")
                        .note(format!("it already has `{}`", self.text(first))),
                ),
            };
            pipeline.stored_at.push(span);
            let holds = self.graph.flag(true);
            let text = self.source.abridged(span);
            let choice = Choice { holds, value: (), label: None, text, steps: None };
            outcome =
                built.map(|value| pipeline.stored = Some((op, choice.of(value.node)))).and(outcome);
        }
        outcome
    }

    fn statement(&mut self, statement: &Statement, pipeline: &mut Pipeline) -> Built<()> {
        match &statement.kind {
            StatementKind::Require(_) | StatementKind::Round(_) | StatementKind::Modifiable(_)
                if pipeline.is_set =>
            {
                self.not_in_a_set(statement.span)
            }
            StatementKind::Require(condition) => {
                let condition = self.deciding_condition(condition, true);
                self.notes.script.lines.push(Line {
                    when: Some(self.narrowing.path_condition()),
                    times: condition.ok(),
                    ..Line::new(LineKind::Requirement, "", self.source.abridged(statement.span))
                });
                self.assume_built(condition, true);
                pipeline.requirements.push(condition?);
                Ok(())
            }
            StatementKind::Round(rounding) => {
                match pipeline.rounding.replace((*rounding, statement.span)) {
                    None => Ok(()),
                    Some((_, first)) => self.fail(
                        Diagnostic::error(statement.span, "a result is rounded once")
                            .note(format!("this pipeline already has `{}`", self.text(first))),
                    ),
                }
            }
            StatementKind::Trigger(trigger) => {
                let always = self.graph.flag(true);
                self.trigger(trigger, always, false, pipeline).map(drop)
            }
            StatementKind::First(arms) => self.tiers(arms, pipeline),
            StatementKind::Apply(name, arguments) => {
                self.apply(name, arguments, statement.span, pipeline)
            }
            StatementKind::Modifiable(arguments) => {
                self.modifiable(arguments, statement.span, pipeline)
            }
            StatementKind::Let(..) => Ok(()),
            StatementKind::Invalid => Err(Reported),
        }
    }
}
