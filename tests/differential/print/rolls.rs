//! Writes rolls.

use super::Printer;
use super::formulas::{BRANCH, counter};
use crate::tree::{Formula, Node, Roll, Statement};
use crate::value::Kind;

impl Printer<'_> {
    pub(super) fn roll(&mut self, roll: &Roll) -> String {
        self.note(if self.is_in_string { "roll-string" } else { "roll-bare" });
        if roll.parts().iter().any(|part| part.draws) {
            self.note("roll-in-roll");
        }
        let (name, arguments) = match roll {
            Roll::Literal(pool) => {
                let plain = if pool.sides.is_some() { "NdS" } else { "dF" };
                self.note(pool.choice.map_or(plain, |choice| choice.0));
                return pool.to_string();
            }
            Roll::Dice(count, sides, options) => {
                let mut arguments = vec![self.operand(count, BRANCH), self.operand(sides, BRANCH)];
                for (name, option) in options {
                    self.note(name);
                    arguments.push(format!("{name}: {}", self.operand(option, BRANCH)));
                }
                ("dice", arguments)
            }
            Roll::Between(low, high) => {
                ("between", [low, high].map(|end| self.operand(end, BRANCH)).into())
            }
            Roll::Chance(share) => ("chance", vec![self.operand(share, BRANCH)]),
            Roll::Pick(keys, depth, weight) => {
                self.import_kind(Kind::Enum(keys));
                let over = format!("{} in {}", counter(*depth), keys.name);
                ("pick", vec![over, self.operand(weight, 1)])
            }
            Roll::Value(dice) => return self.of_dice("roll", dice),
        };
        self.function(name, arguments)
    }

    /// `roll` or `average`.
    pub(super) fn of_dice(&mut self, name: &str, dice: &Formula) -> String {
        let source = match dice.node {
            Node::Literal(..) => "literal",
            Node::Column(..) => "column",
            _ => "name",
        };
        self.note(format!("{name}-{source}"));
        let dice = self.operand(dice, BRANCH);
        self.function(name, vec![dice])
    }

    /// Notes a place in which something draws.
    pub(super) fn note_draws<'f>(
        &mut self,
        place: &str,
        parts: impl IntoIterator<Item = &'f Formula>,
    ) {
        if parts.into_iter().any(|part| part.draws) {
            self.note(format!("roll-in-{place}"));
        }
    }

    pub(super) fn note_statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Let(_, value) => self.note_draws("let", [value]),
            Statement::Require(condition) => self.note_draws("require", [condition]),
            Statement::Apply(call) => self.note_draws("apply", &call.arguments),
            Statement::Breakpoint(arm) if arm.every.is_some() => {
                self.note_draws("every-amount", arm.amounts())
            }
            Statement::First(arms) => {
                for arm in arms {
                    self.note_draws(
                        if arm.every.is_some() { "every-tier" } else { "tier" },
                        arm.amounts(),
                    );
                }
            }
            Statement::Then(earlier) if let Node::Stage(stage) = &earlier.node => {
                for statement in &stage.statements {
                    if let Statement::Breakpoint(arm) = statement {
                        self.note_draws("stage", arm.amounts());
                    }
                }
            }
            _ => {}
        }
    }

    /// Notes the parts of a formula that draw only if control reaches them, or in an order of their own.
    pub(super) fn note_control(&mut self, formula: &Formula) {
        let parts = formula.node.parts();
        match &formula.node {
            Node::Binary(symbol @ ("&&" | "||"), _, right) => self.note_draws(symbol, [right]),
            Node::If(..) => self.note_draws("if", parts.into_iter().skip(1)),
            Node::Match(..) => self.note_draws("match", parts.into_iter().skip(1)),
            Node::Unwrap(_) => self.note_draws("match-option", parts.into_iter().skip(1)),
            Node::Table(_) => self.note_draws("table", parts.into_iter().skip(1)),
            Node::Method(_, "unwrap_or", other) => self.note_draws("fallback", other),
            Node::Series(series) => self.note_draws("series", [&series.term]),
            Node::Fold(fold) => self.note_draws("fold", [&fold.term]),
            Node::Block(..) => self.note_draws("local", parts.into_iter().rev().skip(1)),
            Node::Call(_) => self.note_draws("argument", parts),
            Node::Curve(..) => self.note_draws("curve", parts),
            _ if formula.kind.is_exact() && formula.size.magnitude() > 128.0 => {
                self.note_draws("wide", parts)
            }
            _ => {}
        }
    }
}
