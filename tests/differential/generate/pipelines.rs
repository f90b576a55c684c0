//! Pipelines and breakpoint sets.

use super::Generator;

use crate::tree::{
    Breakpoint, Effect, Every, Formula, Node, Role, Statement, arithmetic, fraction, function,
    percent, test, whole,
};

use crate::value::Kind;

const STEPS: [&str; 5] = ["flat", "add_percent", "sub_percent", "multiplier", "post_flat"];

pub fn always(step: &'static str, amount: Formula) -> Statement {
    Statement::Breakpoint(Breakpoint {
        effects: vec![Effect::Amount(step, amount)],
        ..Breakpoint::default()
    })
}

/// Whether a multiplier is raised to a power.
fn compounds(statements: &[Statement]) -> bool {
    statements.iter().any(|statement| match statement {
        Statement::Breakpoint(Breakpoint { every: Some(_), effects, .. }) => {
            effects.iter().any(|effect| matches!(effect, Effect::Amount("multiplier", _)))
        }
        Statement::Apply(call) => compounds(call.rule.statements()),
        _ => false,
    })
}

impl Generator<'_> {
    /// The statements of one stage, with those of `anywhere` among them.
    pub(super) fn statements(
        &mut self,
        anywhere: Vec<Statement>,
        required: &[Formula],
        most: usize,
    ) -> Vec<Statement> {
        let mut statements = Vec::new();
        for _ in 0..self.rng.usize(1..=most) {
            statements.extend(match self.rng.u8(..20) {
                0..=2 => self.binding(),
                3..=5 => self.tiers(required).into_iter().collect(),
                6 | 7 if self.scope.roller.is_some() => self.tiers(required).into_iter().collect(),
                6..=9 => self.application().into_iter().collect(),
                _ => vec![Statement::Breakpoint(self.breakpoint())],
            });
        }
        for statement in anywhere {
            statements.insert(self.rng.usize(..=statements.len()), statement);
        }
        if statements.is_empty() {
            statements.push(Statement::Breakpoint(self.breakpoint()));
        }
        statements
    }

    fn application(&mut self) -> Option<Statement> {
        let set = self.callable(|rule| rule.role == Role::Set)?;
        let call = self.call(&set, 1)?;
        let is_clear = !compounds(set.statements())
            || set.params.iter().zip(&call.arguments).all(|(param, given)| {
                given.kind == Kind::Hero || param.is_plain() && self.varies(given)
            });
        is_clear.then_some(Statement::Apply(call))
    }

    fn binding(&mut self) -> Vec<Statement> {
        let kind = if self.chance(15) { Kind::Bool } else { self.number_kind() };
        let (name, formula) = (self.name("kept"), self.formula(kind, 2));
        let kept = Node::Let(name.clone(), formula.clone()).of_kind(kind);
        self.scope.lets.push(kept.clone());
        let reader = (kind != Kind::Bool).then(|| always("flat", kept));
        [Statement::Let(name, formula)].into_iter().chain(reader).collect()
    }

    pub(super) fn amount(&mut self, most_depth: u32) -> Formula {
        let (kind, depth) = (self.number_kind(), self.rng.u32(..=most_depth));
        self.operand(kind, depth)
    }

    fn label(&mut self) -> Option<String> {
        self.maybe(50, |this| this.name("label"))
    }

    fn breakpoint(&mut self) -> Breakpoint {
        let label = self.label();
        if let Some(guard) = self.maybe(8, Self::guard).flatten() {
            let kind = self.exact_kind();
            let effects = vec![Effect::Amount("flat", self.guarded(&guard.name, kind, 1))];
            return Breakpoint { label, when: Some(guard.when_true), every: None, effects };
        }
        let every = self.maybe(30, Self::every);
        let when = self.maybe(if every.is_some() { 25 } else { 65 }, Self::condition);
        let is_unlock = label.is_some() && when.is_some() && every.is_none() && self.chance(15);
        let count = if is_unlock { 0 } else { self.pick(&[1, 1, 2]) };
        let effects = (0..count).map(|_| self.effect(every.as_ref())).collect();
        Breakpoint {
            label: label.filter(|_| when.is_some() || every.is_some()),
            when,
            every,
            effects,
        }
    }

    fn every(&mut self) -> Every {
        let (kind, depth) = (self.number_kind(), self.rng.u32(..=1));
        let of = self.formula(kind, depth);
        let interval = match self.rng.u8(..10) {
            0 => fraction(self.rng.i128(1..=99), 1),
            1 | 2 => function("max", Kind::Whole, [self.formula(Kind::Whole, 0), whole(1)]),
            _ => whole(self.positive()),
        };
        let above = self.maybe(50, |this| this.threshold(&of));
        let up_to = self.maybe(60, |this| {
            if this.chance(85) { whole(this.rng.i128(1..=6)) } else { this.small(1, 4) }
        });
        Every { interval, of, above, up_to }
    }

    fn effect(&mut self, every: Option<&Every>) -> Effect {
        if self.scope.roller.is_some() && self.chance(50) {
            return self.rolled_effect(every.is_some());
        }
        if every.is_none() && self.scope.role != Role::Set {
            match self.rng.u8(..20) {
                0 if !self.scope.is_past_base => return Effect::Amount("base", self.amount(1)),
                1 => return Effect::Amount("override", self.amount(1)),
                2..=4 => {
                    let kind = self.number_kind();
                    let (low, high) = self.bounds(kind, 0);
                    let (has_low, has_high) =
                        self.pick(&[(true, true), (true, false), (false, true)]);
                    return Effect::Clamp(has_low.then_some(low), has_high.then_some(high));
                }
                _ => {}
            }
        }
        let step = self.pick(&STEPS);
        let amount = match (step, every) {
            ("add_percent" | "sub_percent", _) if self.chance(70) => self.percentage(),
            ("add_percent" | "sub_percent", _) => arithmetic(self.amount(0), "*", percent(10)),
            // It would be a float power, which is not `const`, or too wide to be exact.
            ("multiplier", Some(every))
                if self.scope.is_const || every.up_to.is_none() && !self.scope.returns_float =>
            {
                return self.effect(Some(every));
            }
            ("multiplier", Some(every)) if !self.varies(&every.of) => {
                return self.effect(Some(every));
            }
            ("multiplier", _) if self.chance(70) => fraction(self.rng.i128(-20..=250), 2),
            _ => self.amount(1),
        };
        Effect::Amount(step, amount)
    }

    /// An arm stays only if some input reaches it, so the compiler has no right to refuse one.
    fn tiers(&mut self, required: &[Formula]) -> Option<Statement> {
        let count = self.rng.usize(2..=4);
        let conditions: Vec<_> = match self.plain_name(Kind::Whole).filter(|_| self.rng.bool()) {
            Some(name) => {
                let keys = self.keys(&name, count, 100).into_iter().rev();
                keys.map(|key| test(name.clone(), ">=", whole(key))).collect()
            }
            None => (0..count).map(|_| self.condition()).collect(),
        };
        // The manual does not say whether a tier with a count of 0 gives way to the next.
        let mut last = (self.scope.roller.is_some() && self.chance(40)).then(|| self.every());
        let mut is_reached = vec![false; count];
        for _ in 0..24 {
            let taken = self.sample(|frame| {
                required.iter().all(|required| frame.holds(required)).then_some(())?;
                let arm = conditions.iter().position(|condition| frame.holds(condition))?;
                let every = last.as_ref().filter(|_| arm + 1 == count);
                every.is_none_or(|every| frame.count(every).is_true()).then_some(arm)
            });
            taken.into_iter().for_each(|arm| is_reached[arm] = true);
        }
        let reached = conditions.into_iter().enumerate().filter(|arm| is_reached[arm.0]);
        let arms: Vec<_> = reached
            .map(|(arm, when)| {
                let every = last.take_if(|_| arm + 1 == count);
                let effects = vec![self.effect(every.as_ref())];
                Breakpoint { label: self.label(), when: Some(when), every, effects }
            })
            .collect();
        (!arms.is_empty()).then_some(Statement::First(arms))
    }
}
