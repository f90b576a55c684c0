//! The oracle: it walks the tree and does what the manual says, with no analysis.

mod collections;
mod data;
mod draws;
mod faces;
mod fields;
mod formulas;
mod functions;
mod groups;
mod lines;
mod pipelines;
mod rolls;
pub mod trends;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

pub use faces::{Draw, Faces};
pub use fields::defaults;
pub use lines::Line;

use crate::input::Input;
use crate::tree::{Body, Call, Rule, Term};
use crate::types::Cell;
use crate::value::Value;

/// A place in the tree, by its address, and which of the choices made there.
pub type Site = (usize, usize);

/// Where two rows differ in the outcome at a site, a threshold lies between them.
pub type Decisions = Vec<(Site, i128)>;

/// A sheet's stored values, and the stats already worked out from them.
pub struct Stored<'a> {
    fields: &'a [Cell],
    stats: RefCell<HashMap<*const Rule, Cell>>,
}

impl<'a> Stored<'a> {
    pub fn new(fields: &'a [Cell]) -> Self {
        Self { fields, stats: RefCell::default() }
    }
}

/// One call of a rule.
pub struct Frame<'a> {
    sheet: &'a Stored<'a>,
    params: Vec<Cell>,
    /// What each enclosing series, fold or `match` has named.
    items: Vec<Value>,
    pub decisions: Decisions,
    pub faces: Faces,
    /// What each formula that draws gave when it was last reached.
    drawn: HashMap<*const Term, Value>,
}

impl<'a> Frame<'a> {
    pub fn new(sheet: &'a Stored<'a>, params: &[Cell]) -> Self {
        let (items, decisions, faces, drawn) = Default::default();
        Self { sheet, params: params.into(), items, decisions, faces, drawn }
    }

    pub fn result(&mut self, rule: &Rule) -> Cell {
        let (value, rounding) = match &rule.body {
            Body::Formula(formula) => (self.drawing(formula), None),
            Body::Pipeline(statements) => {
                if rule.roller.is_some() {
                    self.draw_statements(statements);
                }
                self.pipeline(statements, rule.result)
            }
            Body::Cells(cells, default) => {
                let cell = cells[self.params[0] as usize].as_ref().or(default.as_ref());
                (self.drawing(cell.unwrap()), None)
            }
            Body::File(file) => (self.file(rule, file), None),
        };
        let cell = rule.result.cell(&value, rounding);
        let (low, high) = rule.result.ends();
        for (choice, outcome) in
            [cell, (cell == low).into(), (cell == high).into()].iter().enumerate()
        {
            self.note(rule, choice, *outcome);
        }
        cell
    }

    fn call(&mut self, call: &Call) -> Value {
        let key = Rc::as_ptr(&call.rule);
        let known = self.sheet.stats.borrow().get(&key).copied();
        let cell = known.unwrap_or_else(|| self.result_on(self.sheet, call));
        if call.rule.is_derived() {
            self.sheet.stats.borrow_mut().insert(key, cell);
        }
        call.rule.result.value(cell)
    }

    /// The rule borrows the roller.
    fn result_on(&mut self, sheet: &Stored, call: &Call) -> Cell {
        let mut callee = Frame::new(sheet, &self.arguments(call));
        std::mem::swap(&mut self.faces, &mut callee.faces);
        let cell = callee.result(&call.rule);
        self.faces = callee.faces;
        cell
    }

    fn enter(&mut self, call: &Call) -> Self {
        Self::new(self.sheet, &self.arguments(call))
    }

    fn arguments(&mut self, call: &Call) -> Vec<Cell> {
        let given = call.rule.params.iter().zip(&call.arguments);
        given.flat_map(|(param, argument)| param.encode(&self.value(argument))).collect()
    }

    fn cells(&self, input: &Input) -> &[Cell] {
        let cells = if input.is_field { self.sheet.fields } else { &self.params };
        &cells[input.at..]
    }

    /// Its value before its range holds it.
    pub fn stored(&self, input: &Input) -> Value {
        input.decode(self.cells(input), |stored| stored)
    }

    pub fn read(&mut self, input: &Input) -> Value {
        let [low, high] = [&input.low, &input.high]
            .map(|bound| bound.as_ref().map(|bound| input.ty.converted(&self.value(bound))));
        let cells = self.cells(input);
        let value = input.decode(cells, |stored| stored.held(low.clone(), high.clone()));
        if let (true, Some(high)) = (input.is_pool() && input.is_plain(), &high) {
            let stored = input.ty.value(cells[0]);
            self.order(input, 0, &stored, high);
        }
        value
    }

    fn note<T>(&mut self, place: &T, choice: usize, outcome: i128) {
        self.decisions.push(((std::ptr::from_ref(place).addr(), choice), outcome));
    }

    /// Compares, and notes the outcome. `None` equals only itself.
    fn order<T>(
        &mut self,
        place: &T,
        choice: usize,
        left: &Value,
        right: &Value,
    ) -> Option<Ordering> {
        if left.is_absent() || right.is_absent() {
            return (left.is_absent() == right.is_absent()).then_some(Ordering::Equal);
        }
        let order = left.compare(right)?;
        self.note(place, choice, order as i128);
        Some(order)
    }
}
