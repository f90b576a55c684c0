//! Finds the names that a formula or statement uses.

use super::ast::{
    Argument, EffectKind, Expr, ExprKind, Name, Pattern, Range, StatementKind, Trigger,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Read,
    Called,
    /// It is not a name, but dice such as `1d6`.
    Rolled,
}

type Visit<'v, 'a> = &'v mut dyn FnMut(&'a Name, Use);

fn in_arguments<'a>(arguments: &'a [Argument], visit: Visit<'_, 'a>) {
    arguments.iter().for_each(|argument| argument.value.each_name(visit));
}

impl Range {
    fn each_name<'a>(&'a self, visit: Visit<'_, 'a>) {
        self.lo.iter().chain(&self.hi).for_each(|end| end.each_name(visit));
    }
}

impl Expr {
    pub fn each_name<'a>(&'a self, visit: Visit<'_, 'a>) {
        let mut parts: Vec<&'a Self> = Vec::new();
        match &self.kind {
            ExprKind::Name(name) => visit(name, Use::Read),
            ExprKind::Dice(_, token) => visit(token, Use::Rolled),
            ExprKind::Call(name, arguments) => {
                visit(name, Use::Called);
                in_arguments(arguments, visit);
            }
            ExprKind::Member(owner, _, arguments) => {
                parts.push(owner);
                in_arguments(arguments.as_deref().unwrap_or_default(), visit);
            }
            ExprKind::Parenthesised(a)
            | ExprKind::Negate(a)
            | ExprKind::Not(a)
            | ExprKind::Repeat(a)
            | ExprKind::Each(_, a) => {
                parts.push(a);
            }
            ExprKind::Index(a, b) | ExprKind::Compare(a, _, b) | ExprKind::Power(a, b) => {
                parts.extend([&**a, b]);
            }
            ExprKind::Chain(first, rest) => {
                parts.push(first);
                parts.extend(rest.iter().map(|(_, operand)| operand));
            }
            ExprKind::If(branches, otherwise) => {
                parts.extend(branches.iter().flat_map(|(condition, value)| [condition, value]));
                parts.push(otherwise);
            }
            ExprKind::Match(subject, arms) => {
                parts.push(subject);
                parts.extend(arms.iter().map(|arm| &arm.value));
                for pattern in arms.iter().flat_map(|arm| &arm.patterns) {
                    match pattern {
                        Pattern::Any => {}
                        Pattern::One(value) => parts.push(value),
                        Pattern::Range(range) => range.each_name(visit),
                    }
                }
            }
            ExprKind::Block(lets, value) => {
                parts.extend(lets.iter().map(|each| &each.value).chain([&**value]))
            }
            ExprKind::Table(rows) => {
                parts.extend(rows.iter().flat_map(|row| row.key.iter().chain([&row.value])));
            }
            ExprKind::Over(_, range) => range.each_name(visit),
            ExprKind::Number(..)
            | ExprKind::Bool(_)
            | ExprKind::Quoted(_)
            | ExprKind::Path(_)
            | ExprKind::Invalid => {}
        }
        parts.into_iter().for_each(|part| part.each_name(visit));
    }

    /// The formula without any parentheses around it.
    pub fn bare(&self) -> &Self {
        match &self.kind {
            ExprKind::Parenthesised(inner) => inner.bare(),
            _ => self,
        }
    }
}

impl Trigger {
    fn each_name<'a>(&'a self, visit: Visit<'_, 'a>) {
        let mut formulas = self.condition.iter().collect::<Vec<_>>();
        if let Some(every) = &self.every {
            formulas.extend(
                [&every.interval, &every.of].into_iter().chain(&every.above).chain(&every.up_to),
            );
        }
        for effect in &self.effects {
            match &effect.kind {
                EffectKind::Base(amount)
                | EffectKind::Step(_, amount)
                | EffectKind::AddTo(amount)
                | EffectKind::SubtractFrom(amount)
                | EffectKind::Override(amount) => formulas.push(amount),
                EffectKind::Clamp(range) => range.each_name(visit),
            }
        }
        formulas.into_iter().for_each(|formula| formula.each_name(visit));
    }
}

impl StatementKind {
    pub fn each_name<'a>(&'a self, visit: Visit<'_, 'a>) {
        match self {
            Self::Let(_, formula) | Self::Require(formula) => formula.each_name(visit),
            Self::Apply(name, arguments) => {
                visit(name, Use::Called);
                in_arguments(arguments, visit);
            }
            Self::Modifiable(key, arguments) => {
                key.iter().for_each(|key| key.each_name(visit));
                in_arguments(arguments, visit);
            }
            Self::First(arms) => arms.iter().for_each(|arm| arm.each_name(visit)),
            Self::Trigger(trigger) => trigger.each_name(visit),
            Self::Round(_) | Self::Then(..) | Self::Invalid => {}
        }
    }
}
