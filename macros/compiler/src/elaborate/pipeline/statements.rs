//! A pipeline's statements, gathered by step and put together.

use std::collections::HashSet;

use super::parts::{Choice, Pipeline};
use crate::diagnostic::{Diagnostic, Span, loose};
use crate::elaborate::context::{Built, Context, Reported};
use crate::model::{Contribution, Line, LineKind, NodeId, Op};
use crate::syntax::{Effect, EffectKind, Expr, Name, Statement, StatementKind};

/// How much of a statement one pass over a pipeline builds.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Nothing,
    /// Only the `let`s that it reads.
    Lets,
    Whole,
}

impl Need {
    fn of(is_wanted: bool) -> Self {
        if is_wanted { Self::Whole } else { Self::Nothing }
    }
}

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
            |_, _, kind| Need::of(stored_values(kind).next().is_some()),
            Self::stored_value,
        )
    }

    /// Builds the stage from `first` on. A `require` narrows the rest of it wherever it stands, so those come
    /// first. A roll is made even if a later one fails, so it and what it reads are not narrowed by that.
    pub(super) fn gather(
        &mut self,
        statements: &[Statement],
        first: usize,
        pipeline: &mut Pipeline,
    ) -> Built<()> {
        let is_requirement = |kind: &StatementKind| matches!(kind, StatementKind::Require(_));
        let last = statements.iter().rposition(|statement| is_requirement(&statement.kind));
        let early = |cx: &Self, position, kind: &StatementKind| match kind {
            _ if is_requirement(kind) => Need::Whole,
            // No `require` is left to fail, so what this reads may rely on them all.
            _ if Some(position) > last => Need::Nothing,
            StatementKind::Let(..) => Need::of(cx.may_roll(kind)),
            _ if cx.may_roll(kind) => Need::Lets,
            _ => Need::Nothing,
        };
        let required = self.pass_over(statements, first, pipeline, early, Self::statement);
        let rest = self.pass_over(
            statements,
            first,
            pipeline,
            |_, _, kind| Need::of(!is_requirement(kind)),
            Self::statement,
        );
        required.and(rest)?;
        self.warn_of_cancelling(pipeline);
        self.note_breakpoints(&pipeline.stage.contributions);
        Ok(())
    }

    /// Builds what is needed of the statements from `first` on, and the `let`s that those read.
    fn pass_over(
        &mut self,
        statements: &[Statement],
        first: usize,
        pipeline: &mut Pipeline,
        need: impl Fn(&Self, usize, &StatementKind) -> Need,
        build: fn(&mut Self, &Statement, &mut Pipeline) -> Built<()>,
    ) -> Built<()> {
        let has_lets = statements.iter().any(|statement| declared_name(&statement.kind).is_some());
        let mut names = HashSet::new();
        let mut is_needed = vec![false; statements.len()];
        for (position, statement) in statements.iter().enumerate().rev() {
            let need = if position >= first {
                need(self, position, &statement.kind)
            } else {
                Need::Nothing
            };
            is_needed[position] = need == Need::Whole
                || declared_name(&statement.kind)
                    .is_some_and(|name| names.contains(&loose(&name.text)));
            if (is_needed[position] || need == Need::Lets) && has_lets {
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
                outcome = self.in_place(position, statement, pipeline, build).and(outcome);
            }
        }
        self.locals.truncate(outer_locals);
        outcome
    }

    /// Builds a statement. If it rolls, it only knows of the `require`s before it.
    fn in_place(
        &mut self,
        position: usize,
        statement: &Statement,
        pipeline: &mut Pipeline,
        build: fn(&mut Self, &Statement, &mut Pipeline) -> Built<()>,
    ) -> Built<()> {
        let next = pipeline.before_requirements.iter().find(|(at, _)| *at > position);
        if let Some((_, earlier)) = next.filter(|_| self.may_roll(&statement.kind)) {
            let later = std::mem::replace(&mut self.narrowing, earlier.clone());
            let outcome = build(self, statement, pipeline);
            self.narrowing = later;
            return outcome;
        }
        if matches!(statement.kind, StatementKind::Require(_)) && self.roller().is_some() {
            pipeline.before_requirements.push((position, self.narrowing.clone()));
        }
        build(self, statement, pipeline)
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
                self.trigger(trigger, always, None, pipeline).0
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
