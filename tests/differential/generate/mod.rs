//! Makes random modules that are valid by construction.

mod conditions;
mod curves;
mod formulas;
mod inputs;
pub mod pipelines;
mod stress;

use std::rc::Rc;

use fastrand::Rng;

use crate::evaluate::{Frame, Stored};
use crate::rows::random_row;
use crate::tree::{Body, Formula, Input, Module, Role, Rule, Sheet, width};
use crate::types::Type;
use crate::value::Kind;

/// What the formula being made may use.
#[derive(Default)]
struct Scope {
    role: Role,
    is_const: bool,
    returns_float: bool,
    takes_sheet: bool,
    params: Vec<Rc<Input>>,
    lets: Vec<Formula>,
    /// Names that an enclosing condition proves are not zero.
    nonzero: Vec<Formula>,
    series_depth: usize,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    number: usize,
    blocks: Vec<&'static str>,
    fields: Vec<Rc<Input>>,
    rules: Vec<Rc<Rule>>,
    scope: Scope,
    names: usize,
}

/// Every fourth module has a sheet, and now and then one past the 32 stats of a small sheet.
pub fn module(rng: &mut Rng, number: usize) -> Module {
    let mut generator = Generator {
        rng,
        number,
        blocks: Vec::new(),
        fields: Vec::new(),
        rules: Vec::new(),
        scope: Scope::default(),
        names: 0,
    };
    generator.block("progression", Role::Progression, 2, false);
    generator.block("stat", Role::Free, 3, false);
    for probe in [Generator::tight_ranges, Generator::constant_divisions] {
        let made = probe(&mut generator);
        generator.finish_rule(Some(made));
    }
    generator.block("breakpoint", Role::Set, 2, false);
    let sheet_block = number.is_multiple_of(4).then(|| generator.sheet(number.is_multiple_of(16)));
    if sheet_block.is_some() {
        generator.block("breakpoint", Role::Set, 1, true);
    }
    generator.block("stat", Role::Free, 5, sheet_block.is_some());
    let Generator { blocks, fields, rules, .. } = generator;
    let sheet = sheet_block.map(|block| Sheet { block, fields });
    Module { name: format!("module_{number}"), blocks, sheet, rules }
}

impl Generator<'_> {
    fn chance(&mut self, percent: u8) -> bool {
        self.rng.u8(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    fn pick_any<T: Clone>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let choices: Vec<_> = choices.into_iter().collect();
        (!choices.is_empty()).then(|| self.pick(&choices))
    }

    fn maybe<T>(&mut self, percent: u8, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(percent).then(|| make(self))
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}_{}x{}", self.number, self.names)
    }

    fn block(&mut self, name: &'static str, role: Role, count: usize, takes_sheet: bool) {
        self.blocks.push(name);
        for _ in 0..count {
            let takes_sheet = takes_sheet && self.chance(70);
            self.rule(role, takes_sheet);
        }
    }

    /// Fields come between stats, so that a bound can name a stat without making a cycle.
    fn sheet(&mut self, is_large: bool) -> usize {
        self.blocks.push("stat");
        for round in 0..3 {
            for _ in 0..if round == 0 { 4 } else { 2 } {
                self.scope = Scope { role: Role::Stat, takes_sheet: true, ..Scope::default() };
                let field = self.input(true);
                self.fields.push(field);
            }
            for _ in 0..if is_large { 12 } else { self.rng.usize(1..=3) } {
                self.derived_stat();
            }
            let role = self.pick(&[Role::Stat, Role::Stat, Role::Free]);
            self.rule(role, true);
        }
        self.blocks.len() - 1
    }

    fn derived_stat(&mut self) {
        self.scope = Scope { role: Role::Stat, takes_sheet: true, ..Scope::default() };
        self.finish_rule(None);
    }

    fn rule(&mut self, role: Role, takes_sheet: bool) {
        let is_const = !takes_sheet && self.chance(12);
        self.scope = Scope { role, takes_sheet, is_const, ..Scope::default() };
        if role == Role::Progression {
            let first = self.domain();
            self.scope.params.push(first);
        }
        let stressed = match role {
            Role::Free if !takes_sheet && self.chance(30) => Some(self.stress()),
            Role::Progression if !is_const && self.chance(10) => self.past_run_time_width(),
            _ => None,
        };
        let count = match role {
            _ if stressed.is_some() => 0,
            Role::Progression => self.rng.usize(0..=1),
            _ if takes_sheet => self.rng.usize(1..=2),
            _ => self.rng.usize(1..=4),
        };
        for _ in 0..count {
            let param = self.input(false);
            self.scope.params.push(param);
        }
        self.finish_rule(stressed);
    }

    fn finish_rule(&mut self, made: Option<(Type, Body)>) {
        let (result, body) = made.unwrap_or_else(|| self.body());
        let name = self.name("rule");
        let Scope { role, is_const, takes_sheet, params, .. } = std::mem::take(&mut self.scope);
        let block = self.blocks.len() - 1;
        self.rules.push(Rc::new(Rule {
            name,
            role,
            block,
            is_const,
            takes_sheet,
            params,
            result,
            body,
        }));
    }

    fn body(&mut self) -> (Type, Body) {
        if self.scope.role == Role::Set {
            return (Type::Bool, Body::Pipeline(self.pipeline(Type::Signed(64))));
        }
        self.scope.returns_float = self.chance(22);
        if self.chance(35) {
            let result = self.result_type(25.0);
            return (result, Body::Pipeline(self.pipeline(result)));
        }
        let depth = self.rng.u32(1..=3);
        if !self.scope.returns_float && self.chance(10) {
            return (Type::Bool, Body::Formula(self.formula(Kind::Bool, depth)));
        }
        let kind = self.number_kind();
        let formula = self.formula(kind, depth);
        (self.result_type(formula.size.magnitude()), Body::Formula(formula))
    }

    /// Seldom far too narrow, since a saturated result hides what came before it.
    fn result_type(&mut self, bits: f64) -> Type {
        match self.rng.u8(..10) {
            _ if self.scope.returns_float => self.pick(&[Type::F32, Type::F64]),
            0..=2 => self.pick(&Type::INTEGERS),
            3..=5 if bits < 60.0 => Type::Decimal,
            6 | 7 if bits < 40.0 => Type::Signed(32),
            _ => Type::Signed(64),
        }
    }

    /// Asks the oracle about the scope at random inputs.
    fn sample<T>(&mut self, ask: impl FnOnce(&mut Frame) -> T) -> T {
        let row = random_row(self.rng, self.fields.iter().chain(&self.scope.params));
        let (fields, params) = row.split_at(width(&self.fields));
        ask(&mut Frame::new(&Stored::new(fields), params))
    }
}
