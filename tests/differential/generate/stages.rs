//! Whole pipelines, as one or more stages.

use super::Generator;
use super::pipelines::always;
use crate::exact::Rounding;
use crate::size::Size;
use crate::tree::{Breakpoint, Effect, Formula, Node, Role, Stage, Statement};
use crate::types::Type;
use crate::value::Kind;

const ROUNDINGS: [Rounding; 6] = [
    Rounding::Floor,
    Rounding::Ceil,
    Rounding::Nearest,
    Rounding::Even,
    Rounding::HalfDown,
    Rounding::TowardZero,
];

/// The widest kind among the amounts of these statements.
fn widest(statements: &[Statement], returns_float: bool) -> Kind {
    let of_effect = |arm: &Breakpoint, effect: &Effect| match effect {
        Effect::Amount("multiplier", amount)
            if arm.every.is_some() && amount.kind.is_exact() && returns_float =>
        {
            Kind::Double
        }
        Effect::Amount(_, amount) => amount.kind,
        Effect::Clamp(low, high) => low.iter().chain(high).map(|end| end.kind).max().unwrap(),
    };
    let of_arm = |arm: &Breakpoint| arm.effects.iter().map(|effect| of_effect(arm, effect)).max();
    let kinds = statements.iter().filter_map(|statement| match statement {
        Statement::Breakpoint(arm) => of_arm(arm),
        Statement::First(arms) => arms.iter().filter_map(of_arm).max(),
        Statement::Apply(call) => Some(widest(call.rule.statements(), returns_float)),
        Statement::Then(stage) => Some(stage.kind),
        Statement::Modifiable(totals) => Some(totals[0].1.kind),
        _ => None,
    });
    kinds.fold(Kind::Fraction, Kind::max)
}

impl Generator<'_> {
    pub(super) fn pipeline(&mut self, result: Type) -> Vec<Statement> {
        loop {
            (self.scope.lets, self.scope.nonzero) = (Vec::new(), Vec::new());
            self.scope.is_past_base = false;
            let statements = match self.scope.role {
                Role::Set => Some(self.statements(Vec::new(), &[], 4)),
                _ => self.stages(result),
            };
            if let Some(statements) = statements
                .filter(|statements| Size::of_pipeline(statements, Type::Signed(64)).fits())
            {
                return statements;
            }
        }
    }

    fn stages(&mut self, result: Type) -> Option<Vec<Statement>> {
        let count = self.pick(&[1, 1, 1, 2, 2, 3]);
        let mut stored = None;
        let modifiable = self.scope.is_modifiable.then(|| self.rng.usize(..count));
        let (mut required, mut statements) = (Vec::new(), Vec::new());
        for index in 0..count {
            let earlier = if index > 0 { Some(self.stage(statements, result)?) } else { None };
            let (mut opening, mut anywhere) = (self.opening(), Vec::new());
            // It is read when a requirement fails, so it is made before anything that relies on one.
            if index == 0 {
                stored = match self.scope.roller.is_some() && self.chance(15) {
                    true => Some(self.sure_roll(Kind::Whole, 0)),
                    false => self.maybe(20, |this| this.amount(0)),
                };
            }
            let proven = self.scope.nonzero.len();
            if let Some(condition) = self.requirement() {
                required.push(condition.clone());
                if self.scope.roller.is_some() && self.scope.nonzero.len() > proven {
                    // A roll may rely only on a requirement that is written before it.
                    let before = |this: &mut Self| this.statements(Vec::new(), &required, 2);
                    opening.extend(
                        self.maybe(60, |this| this.without_roller(before)).into_iter().flatten(),
                    );
                    opening.push(Statement::Require(condition));
                } else {
                    anywhere.push(Statement::Require(condition));
                }
            }
            if index == 0 && self.chance(90) {
                anywhere.push(always("base", self.amount(2)));
            }
            if modifiable == Some(index) {
                anywhere.push(self.modifiable());
            }
            if index + 1 == count {
                if stored.as_ref().is_some_and(|stored| !stored.draws) && required.is_empty() {
                    stored = Some(self.amount(1));
                }
                let step = self.pick(&["add_to", "subtract_from"]);
                anywhere.extend(stored.take().map(|stored| always(step, stored)));
                if result.kind().is_exact() && self.chance(40) {
                    anywhere.push(Statement::Round(self.pick(&ROUNDINGS)));
                }
            }
            statements = self.statements(anywhere, &required, 5 - count);
            statements.splice(..0, earlier.map(Statement::Then).into_iter().chain(opening));
        }
        Some(statements)
    }

    /// Some `let`s that roll, for all the rest of the stage to read.
    fn opening(&mut self) -> Vec<Statement> {
        let has_some = self.scope.roller.is_some() && self.chance(45);
        let statement = |local: &Formula| match &local.node {
            Node::Let(name, roll) => Statement::Let(name.clone(), roll.clone()),
            _ => unreachable!(),
        };
        if has_some { self.opening_rolls().iter().map(statement).collect() } else { Vec::new() }
    }

    fn requirement(&mut self) -> Option<Formula> {
        if self.chance(if self.scope.roller.is_some() { 35 } else { 12 }) {
            return Some(self.condition());
        }
        let guard =
            self.maybe(if self.scope.roller.is_some() { 30 } else { 12 }, Self::guard).flatten()?;
        self.scope.nonzero.push(guard.name);
        Some(guard.when_true)
    }

    /// Ends a stage, unless it is too wide.
    fn stage(&mut self, statements: Vec<Statement>, result: Type) -> Option<Formula> {
        let rounding = self.maybe(65, |this| this.pick(&ROUNDINGS));
        let name = self.maybe(50, |this| this.name("stage"));
        let kind = match widest(&statements, self.scope.returns_float) {
            kind if rounding.is_none() || kind.is_float() && self.scope.returns_float => kind,
            _ => Kind::Whole,
        };
        Size::of_pipeline(&statements, Type::Bool).fits().then_some(())?;
        let stage =
            Node::Stage(Stage { name: name.clone(), statements, rounding, result }).of_kind(kind);
        self.scope.lets.extend(name.map(|name| Node::Let(name, stage.clone()).of_kind(kind)));
        self.scope.is_past_base = true;
        Some(stage)
    }
}
