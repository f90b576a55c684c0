//! The oracle: it walks the tree and does what the manual says, with no analysis.

mod formulas;
mod functions;
mod pipelines;

use std::cell::RefCell;
use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use crate::tree::{Body, Call, Input, Node, Rule};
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
    counters: Vec<i128>,
    pub decisions: Decisions,
}

impl<'a> Frame<'a> {
    pub fn new(sheet: &'a Stored<'a>, params: &[Cell]) -> Self {
        Self { sheet, params: params.into(), counters: Vec::new(), decisions: Vec::new() }
    }

    pub fn result(&mut self, rule: &Rule) -> Cell {
        let (value, rounding) = match &rule.body {
            Body::Formula(formula) => (self.value(formula), None),
            Body::Pipeline(statements) => self.pipeline(statements, rule.result),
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
        let cell = known.unwrap_or_else(|| self.enter(call).result(&call.rule));
        if call.rule.is_derived() {
            self.sheet.stats.borrow_mut().insert(key, cell);
        }
        call.rule.result.value(cell)
    }

    fn enter(&mut self, call: &Call) -> Self {
        let mut params = Vec::new();
        for (param, argument) in call.rule.params.iter().zip(&call.arguments) {
            match &argument.node {
                Node::Read(array, None) if param.length.is_some() => {
                    let items = (0..array.width()).map(|index| self.read(array, index));
                    params.extend(items.map(|item| param.ty.cell(&item, None)));
                }
                _ => params.push(param.ty.cell(&self.value(argument), None)),
            }
        }
        Self::new(self.sheet, &params)
    }

    fn read(&mut self, input: &Input, index: usize) -> Value {
        let cells = if input.is_field { self.sheet.fields } else { &self.params };
        let stored = input.ty.value(cells[input.at + index]);
        let [low, high] = [&input.low, &input.high]
            .map(|bound| bound.as_ref().map(|bound| input.ty.converted(&self.value(bound))));
        if let (true, Some(high)) = (input.is_pool(), &high) {
            self.order(input, 0, &stored, high);
        }
        stored.held(low, high)
    }

    fn note<T>(&mut self, place: &T, choice: usize, outcome: i128) {
        self.decisions.push(((std::ptr::from_ref(place).addr(), choice), outcome));
    }

    /// Compares, and notes the outcome.
    fn order<T>(
        &mut self,
        place: &T,
        choice: usize,
        left: &Value,
        right: &Value,
    ) -> Option<Ordering> {
        let order = left.compare(right)?;
        self.note(place, choice, order as i128);
        Some(order)
    }
}
