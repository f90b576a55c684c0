//! The formulas that stand inside another.

use crate::tree::{Breakpoint, Effect, Every, Formula, Node, Roll, Statement, Term};

impl Node {
    /// In written order, but for named arguments. A name has no parts, whatever it stands for.
    pub fn parts(&self) -> Vec<&Formula> {
        match self {
            Self::Literal(..)
            | Self::Read(_)
            | Self::Let(..)
            | Self::Counter(_)
            | Self::Item(..)
            | Self::Stage(_)
            | Self::Own
            | Self::Tunable(_)
            | Self::Variants(_)
            | Self::ExternConst => Vec::new(),
            Self::Column(only, _)
            | Self::Unary(_, only)
            | Self::Share(_, only)
            | Self::Average(only) => vec![only],
            Self::Index(left, right)
            | Self::Member(left, right)
            | Self::Stepped(_, left, right)
            | Self::Binary(_, left, right) => vec![left, right],
            Self::Block(lets, result) => {
                let values = lets.iter().map(|local| match &local.node {
                    Self::Let(_, value) => value,
                    _ => unreachable!(),
                });
                values.chain([result]).collect()
            }
            Self::Fold(fold) => [&fold.over, &fold.term].into_iter().chain(&fold.empty).collect(),
            Self::Total(total) => total.key.iter().collect(),
            Self::Optional(held) => held.iter().collect(),
            Self::Unwrap(unwrap) => {
                let special = unwrap.special.iter().map(|arm| &arm.1);
                [&unwrap.subject, &unwrap.some, &unwrap.none].into_iter().chain(special).collect()
            }
            Self::Method(subject, _, given) => [subject].into_iter().chain(given).collect(),
            Self::If(condition, then, otherwise) => vec![condition, then, otherwise],
            Self::Match(subject, arms) => {
                [subject].into_iter().chain(arms.iter().map(|arm| &arm.1)).collect()
            }
            Self::Function(_, arguments) => arguments.iter().collect(),
            Self::Curve(_, arguments) => arguments.iter().map(|named| &named.1).collect(),
            Self::Table(table) => {
                let values = table.rows.iter().map(|row| &row.1);
                [&table.x].into_iter().chain(values).chain(&table.below).collect()
            }
            Self::Series(series) => vec![&series.from, &series.to, &series.term],
            Self::Call(call) | Self::Asked(call, ..) => call.arguments.iter().collect(),
            Self::Roll(roll) => roll.parts(),
        }
    }
}

impl Term {
    /// Itself, and every formula inside it.
    pub fn all(&self) -> Vec<&Self> {
        let parts = self.node.parts().into_iter().flat_map(|part| part.all());
        [self].into_iter().chain(parts).collect()
    }
}

impl Statement {
    /// Those of an earlier stage too, but not those of a set that it applies.
    pub fn parts(&self) -> Vec<&Formula> {
        match self {
            Self::Let(_, only) | Self::Require(only) => vec![only],
            Self::Breakpoint(breakpoint) => breakpoint.parts(),
            Self::First(arms) => arms.iter().flat_map(Breakpoint::parts).collect(),
            Self::Apply(call) => call.arguments.iter().collect(),
            Self::Then(earlier) if let Node::Stage(stage) = &earlier.node => {
                stage.statements.iter().flat_map(Self::parts).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Every {
    pub fn parts(&self) -> impl Iterator<Item = &Formula> {
        [&self.interval, &self.of].into_iter().chain(&self.above).chain(&self.up_to)
    }
}

impl Breakpoint {
    /// Those of its effects.
    pub fn amounts(&self) -> impl Iterator<Item = &Formula> {
        self.effects.iter().flat_map(|effect| match effect {
            Effect::Amount(_, amount) => vec![amount],
            Effect::Clamp(low, high) => low.iter().chain(high).collect(),
        })
    }

    pub fn parts(&self) -> Vec<&Formula> {
        let every = self.every.iter().flat_map(Every::parts);
        self.when.iter().chain(every).chain(self.amounts()).collect()
    }
}

impl Roll {
    pub fn parts(&self) -> Vec<&Formula> {
        match self {
            Self::Literal(_) => Vec::new(),
            Self::Dice(count, sides, options) => {
                [count, sides].into_iter().chain(options.iter().map(|named| &named.1)).collect()
            }
            Self::Between(low, high) => vec![low, high],
            Self::Chance(only) | Self::Pick(_, _, only) | Self::Value(only) => vec![only],
        }
    }
}
