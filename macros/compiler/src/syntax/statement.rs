//! The statements of a pipeline.

use super::ast::{
    Caption, Effect, EffectKind, Every, Expr, ExprKind, Name, Statement, StatementKind, Step,
    Trigger,
};
use super::parser::{Parse, Parser};
use crate::diagnostic::{Diagnostic, nearest, quoted_list};
use crate::limits::STATEMENTS;
use crate::number::Rounding;

const EFFECTS: [&str; 10] = [
    "base",
    "flat",
    "add_percent",
    "sub_percent",
    "multiplier",
    "post_flat",
    "add_to",
    "subtract_from",
    "override",
    "clamp",
];
const OTHER_STATEMENTS: [&str; 9] =
    ["when", "every", "first", "require", "apply", "let", "round", "modifiable", "then"];
const ROUNDINGS: [(&str, Rounding); 6] = [
    ("floor", Rounding::Floor),
    ("ceil", Rounding::Ceil),
    ("nearest", Rounding::Nearest),
    ("even", Rounding::Even),
    ("half_down", Rounding::HalfDown),
    ("trunc", Rounding::Trunc),
];

impl Parser<'_> {
    /// Everything up to the end. A statement with a mistake does not hide the next.
    pub fn statements(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut count = 0;
        while !self.at_end() {
            let caption = self.caption();
            let start = self.position;
            if self.eat(";") || self.at_end() {
                continue;
            }
            let kind = self.statement(&caption);
            count += if let StatementKind::First(arms) = &kind { arms.len() } else { 1 };
            if count > STATEMENTS {
                let message = format!("this pipeline is past the limit of {STATEMENTS} statements");
                self.errors.push(Diagnostic::error(self.since(start), message).help(
                    "use a table such as `thresholds(…)`, or move some statements to another rule",
                ));
                self.skip_until(|_| false);
                return vec![Statement {
                    span: self.since(start),
                    caption,
                    kind: StatementKind::Invalid,
                }];
            }
            statements.push(Statement { span: self.since(start), caption, kind });
        }
        statements
    }

    /// Whether a statement starts here that could not be Rust's, as a `let` could.
    pub fn starts_statement(&self) -> bool {
        let is_labelled = self.is_word_ahead(0) && self.is_ahead(1, ":");
        is_labelled || self.is_any(&EFFECTS) || self.is_any(&OTHER_STATEMENTS) && !self.is("let")
    }

    /// Reads up to a `;`, which the last statement may leave out.
    fn terminated<T>(&mut self, read: impl FnOnce(&mut Self) -> Parse<T>) -> Option<T> {
        let result = read(self).and_then(|value| {
            if self.at_end() || self.is(";") {
                Ok(value)
            } else {
                Err(self.expected_after_formula("`;`"))
            }
        });
        self.skip_until(|parser| parser.is(";"));
        self.recover(result)
    }

    fn statement(&mut self, caption: &Caption) -> StatementKind {
        if self.starts_let() {
            let Ok(name) = self.let_name() else { return StatementKind::Invalid };
            let value =
                self.terminated(|parser| parser.let_sign(&name).and_then(|()| parser.formula()));
            let invalid = Expr { span: name.span, kind: ExprKind::Invalid };
            return StatementKind::Let(name, value.unwrap_or(invalid));
        }
        if self.is("first") && self.is_ahead(1, "{") {
            self.skip();
            return self
                .inside("{", |parser| Ok(parser.tiers(caption)))
                .unwrap_or(StatementKind::Invalid);
        }
        self.terminated(|parser| parser.simple_statement(caption)).unwrap_or(StatementKind::Invalid)
    }

    /// An arm with no caption of its own takes that of the whole.
    fn tiers(&mut self, caption: &Caption) -> StatementKind {
        let mut arms = Vec::new();
        while !self.at_end() {
            let caption = self.caption().or_else(|| caption.clone());
            if !self.eat(";") && !self.at_end() {
                arms.push(self.terminated(|parser| parser.trigger(caption)));
            }
        }
        arms.into_iter().collect::<Option<_>>().map_or(StatementKind::Invalid, StatementKind::First)
    }

    fn simple_statement(&mut self, caption: &Caption) -> Parse<StatementKind> {
        let is_labelled = self.is_ahead(1, ":");
        Ok(if !is_labelled && self.eat("require") {
            StatementKind::Require(self.formula()?)
        } else if !is_labelled && self.eat("apply") {
            StatementKind::Apply(self.applied_name()?, self.arguments()?)
        } else if !is_labelled && self.eat("round") {
            StatementKind::Round(self.rounding()?)
        } else if !is_labelled && self.eat("modifiable") {
            let key = self.is("[").then(|| self.inside("[", Self::formula)).transpose()?;
            StatementKind::Modifiable(
                key,
                if self.is("(") { self.arguments()? } else { Vec::new() },
            )
        } else if self.is_ahead(if is_labelled { 2 } else { 0 }, "then") && self.peek(1).is_some() {
            let name = self.label()?;
            self.skip();
            StatementKind::Then(name, self.eat("round").then(|| self.rounding()).transpose()?)
        } else if self.is("let") && !is_labelled {
            self.skip();
            return Err(self.expected("a name"));
        } else {
            StatementKind::Trigger(Box::new(self.trigger(caption.clone())?))
        })
    }

    fn applied_name(&mut self) -> Parse<Name> {
        let start = self.position;
        let path = self.path("the name of a breakpoint set")?;
        if path.parents.is_empty() {
            return Ok(path.last);
        }
        let written = self.source.excerpt(self.since(start));
        Err(Diagnostic::error(self.since(start), "`apply` takes a name, not a path").help(format!(
            "add `use {written};` to this block, and write `apply {}(…)`",
            path.last.text
        )))
    }

    fn rounding(&mut self) -> Parse<Rounding> {
        let names = ROUNDINGS.map(|(name, _)| name);
        let found = ROUNDINGS.into_iter().find(|(name, _)| self.eat(name));
        found.map(|(_, rounding)| rounding).ok_or_else(|| self.expected(&quoted_list(names, "or")))
    }

    fn trigger(&mut self, caption: Caption) -> Parse<Trigger> {
        let start = self.position;
        let label = self.label()?;
        let condition = self.eat("when").then(|| self.formula()).transpose()?;
        let every = self.eat("every").then(|| self.every()).transpose()?;
        let is_conditional = condition.is_some() || every.is_some();
        let is_over = self.at_end() || self.is(";");
        let mut effects = Vec::new();
        if is_conditional && is_over && label.is_none() {
            return Err(Diagnostic::error(self.since(start), "this breakpoint has no effect")
                .help("add one, as in `=> flat 10`, or make it an unlock with a label: `name: when …;`"));
        }
        if !(is_conditional && is_over) {
            if is_conditional && !self.eat("=>") {
                return Err(self.expected_after_formula("`=>`"));
            }
            effects.push(self.effect(!is_conditional && label.is_none())?);
            while self.is(",") && self.is_word_ahead(1) {
                self.skip();
                effects.push(self.effect(false)?);
            }
        }
        Ok(Trigger { span: self.since(start), caption, label, condition, every, effects })
    }

    fn every(&mut self) -> Parse<Every> {
        let interval = self.interval()?;
        if !self.eat("of") {
            return Err(self.expected("`of`").help(
                "write `every 5 of strength`, with the interval in parentheses if it is a formula",
            ));
        }
        let of = self.formula()?;
        let above = self.eat("above").then(|| self.formula()).transpose()?;
        let up_to = self.eat("up_to").then(|| self.formula()).transpose()?;
        if up_to.is_some() {
            self.expect("times")?;
        }
        Ok(Every { interval, of, above, up_to })
    }

    fn effect(&mut self, starts_statement: bool) -> Parse<Effect> {
        let start = self.position;
        let kind = if let Some(step) = Step::ALL.into_iter().find(|step| self.eat(step.keyword())) {
            EffectKind::Step(step, self.formula()?)
        } else if self.eat("base") {
            EffectKind::Base(self.formula()?)
        } else if self.eat("add_to") {
            EffectKind::AddTo(self.formula()?)
        } else if self.eat("subtract_from") {
            EffectKind::SubtractFrom(self.formula()?)
        } else if self.eat("override") {
            EffectKind::Override(self.formula()?)
        } else if self.eat("clamp") {
            EffectKind::Clamp(self.closed_range()?)
        } else {
            return Err(self.unknown_effect(starts_statement));
        };
        Ok(Effect { span: self.since(start), kind })
    }

    fn unknown_effect(&self, starts_statement: bool) -> Diagnostic {
        let span = self.here();
        let word = self.source.excerpt(span);
        let others: &[&str] = if starts_statement { &OTHER_STATEMENTS } else { &[] };
        let error = self.expected(if starts_statement { "a statement" } else { "an effect" });
        match nearest(&word, EFFECTS.iter().chain(others).copied()) {
            _ if word == "if" => error.help("write a breakpoint as `when condition => effect;`"),
            _ if OTHER_STATEMENTS.contains(&word.as_str()) && !starts_statement => {
                error.help(format!("`{word}` cannot stand here; it starts a statement of its own"))
            }
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None if starts_statement => error
                .note("braces hold a pipeline, such as `{ base 10; when level >= 5 => flat 2; }`")
                .help("for a plain formula, write `= formula;` in place of the braces"),
            None => error.note(format!("the effects are {}", quoted_list(EFFECTS, "and"))),
        }
    }
}
