//! Makes random modules that are valid by construction.

mod blocks;
mod calls;
mod chains;
mod collections;
mod conditions;
mod curves;
mod defaults;
mod formulas;
mod functions;
mod groups;
mod inputs;
pub mod pipelines;
mod rivals;
mod rolls;
mod sheets;
mod stages;
mod stress;
mod tables;
mod tunables;

use std::rc::Rc;

use fastrand::Rng;

use crate::data::{Column, Group, Tunable};
use crate::evaluate::{Faces, Frame, Stored};
use crate::input::{Input, width};
use crate::rows::random_row;
use crate::tree::{Block, Body, Formula, Module, Role, Roller, Rule, Sheet};
use crate::types::{Enum, Type};
use crate::value::Kind;

/// What the formula being made may use.
#[derive(Default)]
struct Scope {
    role: Role,
    is_const: bool,
    returns_float: bool,
    takes_sheet: bool,
    roller: Option<Roller>,
    params: Vec<Rc<Input>>,
    is_optional: bool,
    divides_exactly: bool,
    /// `let`s, stages, counters and items.
    lets: Vec<Formula>,
    /// Names that a `let` shadows.
    hidden: Vec<String>,
    is_modifiable: bool,
    /// Whether the first stage has ended.
    is_past_base: bool,
    /// Names that an enclosing condition proves are not zero.
    nonzero: Vec<Formula>,
    /// How many series, folds and `match`es have named an item.
    series_depth: usize,
}

struct Generator<'a> {
    rng: &'a mut Rng,
    number: usize,
    is_text: bool,
    blocks: Vec<Block>,
    enums: Vec<&'static Enum>,
    columns: Vec<Rc<Column>>,
    tunables: Vec<Rc<Tunable>>,
    item: Option<Sheet>,
    /// Those of the latest sheet.
    fields: Vec<Rc<Input>>,
    groups: Vec<Rc<Group>>,
    /// Whether the hero has them all.
    has_all_fields: bool,
    rules: Vec<Rc<Rule>>,
    scope: Scope,
    names: usize,
}

/// Every other module has sheets, and now and then one past the 32 stats of a small sheet.
pub fn module(rng: &mut Rng, number: usize, is_text: bool) -> Module {
    let mut generator = Generator {
        rng,
        number,
        is_text,
        blocks: Vec::new(),
        enums: Vec::new(),
        columns: Vec::new(),
        tunables: Vec::new(),
        item: None,
        fields: Vec::new(),
        groups: Vec::new(),
        has_all_fields: false,
        rules: Vec::new(),
        scope: Scope::default(),
        names: 0,
    };
    generator.tables();
    generator.block("progression", Role::Progression, 2, false);
    generator.block("stat", Role::Free, 3, false);
    for probe in [Generator::tight_ranges, Generator::constant_divisions] {
        generator.begin(Role::Free, false);
        let made = probe(&mut generator);
        generator.finish_rule(Some(made));
    }
    generator.chain(false);
    generator.chain(true);
    generator.block("breakpoint", Role::Set, 2, false);
    let has_sheets = number.is_multiple_of(2) && !is_text;
    if has_sheets {
        generator.sheets(number % 16 == 2);
        generator.block("breakpoint", Role::Set, 1, true);
    }
    generator.block("stat", Role::Free, 5, has_sheets);
    let hero = has_sheets.then(|| generator.finish_sheet("Hero"));
    let Generator { blocks, enums, columns, tunables, item, rules, .. } = generator;
    let sheets = item.into_iter().chain(hero).collect();
    let name = format!("module_{number}");
    Module { name, is_text, blocks, enums, columns, tunables, sheets, rules }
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

    fn open(&mut self, name: &'static str) {
        let whole_text = self.blocks.first().filter(|_| self.is_text);
        let divides_exactly = whole_text.map(|first| first.divides_exactly);
        let divides_exactly = divides_exactly.unwrap_or_else(|| self.chance(12));
        self.blocks.push(Block { name, divides_exactly });
        self.offer_tunable();
    }

    fn begin(&mut self, role: Role, takes_sheet: bool) {
        let is_asked = role != Role::Constant && self.chance(15);
        let divides_exactly = is_asked || self.blocks[self.blocks.len() - 1].divides_exactly;
        self.scope = Scope { role, takes_sheet, divides_exactly, ..Scope::default() };
    }

    fn block(&mut self, name: &'static str, role: Role, count: usize, takes_sheet: bool) {
        self.open(name);
        self.maybe(30, Self::constant);
        for _ in 0..count {
            let takes_sheet = takes_sheet && self.chance(70);
            self.rule(role, takes_sheet);
        }
    }

    fn rule(&mut self, role: Role, takes_sheet: bool) {
        self.begin(role, takes_sheet);
        self.scope.is_const = !takes_sheet && self.chance(12);
        self.offer_roller();
        if role == Role::Progression {
            let first = self.domain();
            self.scope.params.push(first);
        }
        let stressed = match role {
            Role::Free if !takes_sheet && self.scope.roller.is_none() && self.chance(30) => {
                Some(self.stress())
            }
            Role::Progression if !self.scope.is_const && self.chance(10) => {
                self.past_run_time_width()
            }
            _ => None,
        };
        let count = match role {
            _ if stressed.is_some() => 0,
            Role::Progression => self.rng.usize(0..=1),
            Role::Stat if self.scope.roller.is_some() => self.rng.usize(0..=2),
            _ if takes_sheet => self.rng.usize(1..=2),
            _ => self.rng.usize(1..=4),
        };
        self.add_params(count);
        self.offer_rival(if role == Role::Stat { 100 } else { 50 });
        self.finish_rule(stressed);
    }

    fn add_params(&mut self, count: usize) {
        for _ in 0..count {
            let param = self.input(false);
            self.scope.params.push(param);
        }
    }

    fn finish_rule(&mut self, made: Option<(Type, Body)>) {
        let (result, body) = made.unwrap_or_else(|| self.body());
        let name = match self.scope.role {
            _ if self.scope.is_modifiable => self.groups[self.groups.len() - 1].name.clone(),
            Role::Constant => self.name("RATE").to_uppercase(),
            _ => self.name("rule"),
        };
        let Scope {
            role, is_const, divides_exactly, takes_sheet, roller, params, is_optional, ..
        } = std::mem::take(&mut self.scope);
        let block = self.blocks.len() - 1;
        self.rules.push(Rc::new(Rule {
            name,
            role,
            block,
            is_const,
            takes_sheet,
            roller,
            divides_exactly,
            params,
            result,
            is_optional,
            body,
        }));
    }

    fn body(&mut self) -> (Type, Body) {
        if self.scope.role == Role::Set {
            return (Type::Bool, Body::Pipeline(self.pipeline(Type::Signed(64))));
        }
        self.scope.returns_float = self.chance(22);
        if self.chance(if self.scope.roller.is_some() { 50 } else { 35 }) {
            let result = self.result_type(25.0);
            return (result, Body::Pipeline(self.pipeline(result)));
        }
        let depth = self.rng.u32(1..=3);
        self.scope.is_optional = self.chance(14);
        let is_optional = self.scope.is_optional;
        let made = |this: &mut Self, kind| match is_optional {
            true => this.optional(kind, depth),
            false if this.scope.roller.is_some() && this.chance(60) => {
                this.after_rolls(kind, depth.max(2))
            }
            false => this.formula(kind, depth),
        };
        if !self.scope.returns_float && self.chance(12) {
            let keys = self.any_enum();
            return (Type::Enum(keys), Body::Formula(made(self, Kind::Enum(keys))));
        }
        if !self.scope.returns_float && self.chance(10) {
            return (Type::Bool, Body::Formula(made(self, Kind::Bool)));
        }
        let kind = self.number_kind();
        let formula = made(self, kind);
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
        let sheet = Stored::new(fields);
        let mut frame = Frame::new(&sheet, params);
        frame.faces = Faces::new(self.rng.u64(..));
        ask(&mut frame)
    }
}
