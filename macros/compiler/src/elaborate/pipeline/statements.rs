//! A pipeline's statements, gathered by step and put together.

use std::collections::HashSet;

use super::parts::{Choice, Pipeline};
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Context, Reported};
use crate::model::{Contribution, Line, LineKind, NodeId, Op};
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

fn declared_name(statement: &StatementKind) -> Option<&Name> {
    match statement {
        StatementKind::Let(name, _) | StatementKind::Then(Some(name), _) => Some(name),
        _ => None,
    }
}

impl Context<'_> {
    /// The statements of a breakpoint set.
    pub fn contributions(&mut self, statements: &[Statement]) -> Built<Vec<Contribution>> {
        let mut pipeline =
            Pipeline { is_set: true, lets: vec![None; statements.len()], ..Pipeline::default() };
        self.enclosed(|cx| cx.gather(statements, 0, &mut pipeline))?;
        Ok(pipeline.stage.contributions)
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

    /// Builds the stored value first, because it is needed whether or not the requirements hold.
    pub(super) fn gather_stored(
        &mut self,
        statements: &[Statement],
        first: usize,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        self.pass_over(
            statements,
            first,
            pipeline,
            |kind| stored_values(kind).next().is_some(),
            Self::stored_value,
        )
    }

    /// Builds the stage from `first` on. A `require` narrows the rest of it wherever it stands, so those come first.
    pub(super) fn gather(
        &mut self,
        statements: &[Statement],
        first: usize,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        let is_requirement = |kind: &StatementKind| matches!(kind, StatementKind::Require(_));
        let required = self.pass_over(statements, first, pipeline, is_requirement, Self::statement);
        let rest = self.pass_over(
            statements,
            first,
            pipeline,
            |kind| !is_requirement(kind),
            Self::statement,
        );
        required.and(rest)?;
        self.warn_of_cancelling(pipeline);
        self.note_breakpoints(&pipeline.stage.contributions);
        Ok(())
    }

    /// Builds the statements from `first` on that are `wanted`, and the `let`s that they need.
    fn pass_over(
        &mut self,
        statements: &[Statement],
        first: usize,
        pipeline: &mut Pipeline,
        wanted: impl Fn(&StatementKind) -> bool,
        build: fn(&mut Self, &Statement, &mut Pipeline) -> Built<()>,
    ) -> Built<()> {
        let has_lets = statements.iter().any(|statement| declared_name(&statement.kind).is_some());
        let mut names = HashSet::new();
        let mut is_needed = vec![false; statements.len()];
        for (position, statement) in statements.iter().enumerate().rev() {
            is_needed[position] = position >= first && wanted(&statement.kind)
                || declared_name(&statement.kind)
                    .is_some_and(|name| names.contains(&loose(&name.text)));
            if is_needed[position] && has_lets {
                statement.kind.each_name(&mut |name, _| _ = names.insert(loose(&name.text)));
            }
        }
        let outer_locals = self.locals.len();
        let mut outcome = Ok(());
        for (position, statement) in
            statements.iter().enumerate().filter(|(position, _)| is_needed[*position])
        {
            if let Some(name) = declared_name(&statement.kind)
                .filter(|_| position < first || matches!(statement.kind, StatementKind::Let(..)))
            {
                let term = match (&statement.kind, &pipeline.lets[position]) {
                    (_, Some(term)) => term.clone(),
                    (StatementKind::Let(_, formula), None) => pipeline.lets[position]
                        .insert(self.named(name, formula, &statement.caption))
                        .clone(),
                    _ => self.fail(
                        Diagnostic::error(
                            name.span,
                            format!("the stored value cannot read `{}`", name.text),
                        )
                        .note(
                            "it is the result where a `require` fails, and then no stage has one",
                        ),
                    ),
                };
                outcome = term.as_ref().map(drop).map_err(|reported| *reported).and(outcome);
                self.locals.push((name.text.clone(), term));
            } else {
                outcome = build(self, statement, pipeline).and(outcome);
            }
        }
        self.locals.truncate(outer_locals);
        outcome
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
            let choice = Choice {
                holds,
                value: (),
                label: None,
                caption: statement.caption.clone(),
                text,
                steps: None,
            };
            outcome =
                built.map(|value| pipeline.stored = Some((op, choice.of(value.node)))).and(outcome);
        }
        outcome
    }

    fn statement(&mut self, statement: &Statement, pipeline: &mut Pipeline) -> Built<()> {
        match &statement.kind {
            StatementKind::Require(_)
            | StatementKind::Round(_)
            | StatementKind::Modifiable(..)
            | StatementKind::Then(..)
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
                        .captioned(&statement.caption)
                });
                self.assume_built(condition, true);
                pipeline.requirements.push(condition?);
                Ok(())
            }
            StatementKind::Round(_) if !pipeline.stage.is_last => self.fail(
                Diagnostic::error(
                    statement.span,
                    "`round` is for the result, so it stands in the last stage",
                )
                .help(format!(
                    "to round this stage, end it with `then {};`",
                    self.text(statement.span)
                )),
            ),
            StatementKind::Round(rounding) => {
                match pipeline.rounding.replace((
                    *rounding,
                    statement.span,
                    statement.caption.clone(),
                )) {
                    None => Ok(()),
                    Some((_, first, _)) => self.fail(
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
                self.apply(name, arguments, statement, pipeline)
            }
            StatementKind::Modifiable(key, arguments) => {
                self.modifiable(key.as_ref(), arguments, statement.span, pipeline)
            }
            StatementKind::Let(..) | StatementKind::Then(..) => Ok(()),
            StatementKind::Invalid => Err(Reported),
        }
    }
}
