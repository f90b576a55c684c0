//! The seven steps: docs/pipelines.md.

use std::ops::{Add, Mul};

use super::Frame;
use crate::exact::Rounding;
use crate::tree::{Breakpoint, Effect, Every, Node, Stage, Statement};
use crate::types::Type;
use crate::value::{Kind, Value};

/// What an effect gives to a step. One that does not hold still has a kind.
struct Given {
    step: &'static str,
    kind: Kind,
    value: Option<Value>,
}

impl Frame<'_> {
    pub(super) fn pipeline(
        &mut self,
        statements: &[Statement],
        result: Type,
    ) -> (Value, Option<Rounding>) {
        let rounding = statements.iter().find_map(|statement| match statement {
            Statement::Round(rounding) => Some(*rounding),
            _ => None,
        });
        let is_met = self.is_met(statements);
        let mut given = Vec::new();
        self.gather(statements, is_met, result, &mut given);
        if is_met {
            let [.., finish] = self.steps(statements, &given);
            return (finish, rounding);
        }
        let stored = given.iter().find_map(|given| given.value.clone());
        (stored.unwrap_or(Value::whole(0)), rounding)
    }

    /// Earlier stages come first, since a later requirement may rely on theirs.
    pub(super) fn is_met(&mut self, statements: &[Statement]) -> bool {
        statements.iter().all(|statement| match statement {
            Statement::Then(earlier) if let Node::Stage(stage) = &earlier.node => {
                self.is_met(&stage.statements)
            }
            Statement::Require(condition) => self.holds(condition),
            _ => true,
        })
    }

    pub(super) fn stage(&mut self, stage: &Stage) -> Value {
        let [.., value] = self.running_values(&stage.statements, stage.result);
        let Some(rounding) = stage.rounding else { return value };
        let whole = self.round(stage, value, rounding);
        let becomes_exact = whole.kind().is_float() && !stage.result.kind().is_float();
        if becomes_exact { Type::Signed(64).converted(&whole) } else { whole }
    }

    /// Those of one stage, whose requirements are met.
    pub(super) fn running_values(&mut self, statements: &[Statement], result: Type) -> [Value; 7] {
        let mut given = Vec::new();
        self.gather(statements, true, result, &mut given);
        self.steps(statements, &given)
    }

    /// The value after each step.
    fn steps(&mut self, statements: &[Statement], given: &[Given]) -> [Value; 7] {
        let of = |step| given.iter().filter(move |given| given.step == step);
        let total = |step, neutral: i32, fold: fn(Value, Value) -> Value| {
            let amount = |given: &Given| {
                given.value.clone().unwrap_or(Value::whole(neutral)).meeting(given.kind)
            };
            of(step).map(amount).reduce(fold)
        };
        let sum = |step| total(step, 0, Value::add);
        let last = |step, otherwise: Value| {
            let kind = of(step).map(|given| given.kind).max().unwrap_or(Kind::Whole);
            let kind = kind.max(otherwise.kind());
            of(step).rev().find_map(|given| given.value.clone()).unwrap_or(otherwise).meeting(kind)
        };
        let [zero, one] = [0, 1].map(Value::whole);

        let base = last("base", zero.clone());
        let flat = sum("flat").into_iter().fold(base.clone(), Value::add);
        let raised = sum("add_percent").into_iter().fold(one, Value::add);
        let lowered = sum("sub_percent").into_iter().fold(raised.clone(), |left, less| left - less);
        let [added, subtracted] =
            [raised, lowered].map(|factor| flat.clone() * factor.max(zero.clone()));
        let multiplied =
            total("multiplier", 1, Value::mul).into_iter().fold(subtracted.clone(), Value::mul);
        let post_flat = sum("post_flat").into_iter().fold(multiplied.clone(), Value::add);
        let mut value = sum("add_to").into_iter().fold(post_flat.clone(), Value::add);
        value = sum("subtract_from").into_iter().fold(value, |value, stored| stored - value);
        value = last("override", value);
        for (index, bound) in given.iter().enumerate() {
            let hold = match bound.step {
                "at least" => Value::max,
                "at most" => Value::min,
                _ => continue,
            };
            value = value.meeting(bound.kind);
            if let Some(bound) = &bound.value {
                self.order(&statements[0], 100 + index, &value, bound);
                value = hold(value, bound.clone());
            }
        }
        [base, flat, added, subtracted, multiplied, post_flat, value]
    }

    /// Where a requirement is unmet, only a stored value is worked out.
    fn gather(
        &mut self,
        statements: &[Statement],
        is_met: bool,
        result: Type,
        given: &mut Vec<Given>,
    ) {
        for statement in statements {
            let totals = match statement {
                Statement::Then(earlier) if is_met => &[("base", earlier.clone())][..],
                Statement::Modifiable(totals) if is_met => totals,
                _ => &[],
            };
            for (step, total) in totals {
                let value = Some(self.value(total)).filter(|value| !value.is_absent());
                given.push(Given { step, kind: total.kind, value });
            }
            if let Statement::Apply(call) = statement {
                let mut set = if is_met { self.enter(call) } else { Self::new(self.sheet, &[]) };
                set.gather(call.rule.statements(), is_met, result, given);
                self.decisions.append(&mut set.decisions);
            }
            for (breakpoint, times) in self.breakpoints(statement, is_met) {
                for effect in &breakpoint.effects {
                    self.give(effect, breakpoint.every.is_some(), &times, result, given);
                }
            }
        }
    }

    fn give(
        &mut self,
        effect: &Effect,
        is_step: bool,
        times: &Value,
        result: Type,
        given: &mut Vec<Given>,
    ) {
        let holds = times.is_true();
        match effect {
            Effect::Amount(step, amount) => {
                let is_stored = ["add_to", "subtract_from"].contains(step);
                let is_power = is_step && *step == "multiplier";
                let becomes_float = is_power && amount.kind.is_exact() && result.kind().is_float();
                let kind = if becomes_float { Kind::Double } else { amount.kind };
                let value = (holds || is_stored).then(|| match self.value(amount) {
                    once if !is_step => once,
                    once if is_power && kind.is_float() => once.float_power(times.clone()),
                    once if is_power => once.exact_power(times.clone()),
                    once => once * times.clone(),
                });
                given.push(Given { step, kind, value });
            }
            Effect::Clamp(low, high) => {
                let kind = low.iter().chain(high).map(|end| end.kind).fold(Kind::Whole, Kind::max);
                for (step, bound) in [("at least", low), ("at most", high)] {
                    if let Some(bound) = bound {
                        let value = holds.then(|| self.value(bound));
                        given.push(Given { step, kind, value });
                    }
                }
            }
        }
    }

    /// A statement's breakpoints, and how many times each holds.
    pub(super) fn breakpoints<'s>(
        &mut self,
        statement: &'s Statement,
        mut is_open: bool,
    ) -> Vec<(&'s Breakpoint, Value)> {
        let arms = match statement {
            Statement::Breakpoint(breakpoint) => std::slice::from_ref(breakpoint),
            Statement::First(arms) => arms,
            _ => &[],
        };
        let count = |arm: &'s Breakpoint| {
            let holds = is_open && arm.when.as_ref().is_none_or(|when| self.holds(when));
            is_open &= !holds;
            match &arm.every {
                Some(every) if holds => (arm, self.count(every)),
                _ => (arm, Value::whole(holds)),
            }
        };
        arms.iter().map(count).collect()
    }

    pub fn count(&mut self, every: &Every) -> Value {
        let past = self.value(&every.of) - self.optional(&every.above).unwrap_or(Value::whole(0));
        let intervals = past / self.value(&every.interval);
        let mut count = self.round(every, intervals, Rounding::Floor);
        if count.kind().is_float() {
            count = Type::Signed(64).converted(&count);
        }
        self.note(every, 1, (count.to_i128() > 0).into());
        let most = self.optional(&every.up_to);
        if let Some(most) = &most {
            self.order(every, 2, &count, most);
        }
        count.held(Some(Value::whole(0)), most)
    }

    pub(super) fn times_of_label(&mut self, statements: &[Statement], label: &str) -> Value {
        let mut counts = statements.iter().flat_map(|statement| self.breakpoints(statement, true));
        counts.find(|(breakpoint, _)| breakpoint.label.as_deref() == Some(label)).unwrap().1
    }
}
