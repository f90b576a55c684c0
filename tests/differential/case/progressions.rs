//! Lists, sums and searches a progression: docs/asking.md.

use std::cmp::Ordering;
use std::ops::Add;
use std::rc::Rc;

use fastrand::Rng;

use super::{Case, Expected};
use crate::evaluate::{Frame, Stored, trends};
use crate::rows::Row;
use crate::tree::Rule;
use crate::types::{Cell, NOTHING, Type};
use crate::value::{Kind, Value};

/// How many ranges of a progression are summed.
const TOTALS: usize = 12;

impl Case {
    /// Any further parameters have the values of the last row.
    pub(super) fn progression(&mut self, rng: &mut Rng, rule: &Rule, rows: &Rc<[Row]>) {
        let Some((low, high)) = trends::short_domain(rule) else { return };
        let last = rows.len() - 1;
        let domain: Rc<[Row]> = (low..=high).map(|x| [&[x], &rows[last][1..]].concat()).collect();
        let entry = |row: &Row| (row[0], Frame::new(&Stored::new(&[]), row).result(rule));
        let table: Vec<_> = domain.iter().map(entry).collect();
        let further: String =
            rule.params[1..].iter().map(|param| format!("{}[{last}], ", param.name)).collect();
        self.table(rule, &domain, &table, &further);
        if rule.result.kind() < Kind::Bool {
            self.totals(rng, rule, &domain, &table, &further);
            let asked = rows.iter().map(|row| [&row[..1], &rows[last][1..]].concat());
            self.queries(rule, &asked.collect(), &table, &further);
        }
    }

    fn table(&mut self, rule: &Rule, domain: &Rc<[Row]>, table: &[(Cell, Cell)], further: &str) {
        let (name, (inputs, results)) = (&rule.name, table.iter().copied().unzip());
        self.write(format!(
            "let (mut inputs, mut results) = (Vec::new(), Vec::new()); for (x, result) in {name}::table({further}) {{ inputs.push(x.cell()); results.push(result.cell()); }}"
        ));
        for (question, list, ty, cells) in [
            ("table-inputs", "inputs", rule.params[0].ty, inputs),
            ("table", "results", rule.result, results),
        ] {
            self.write(format!("print(\"{name} {question} {question}\", &|| {list}.clone());"));
            self.expected.push(Expected {
                rule: name.clone(),
                question: question.into(),
                ty,
                inputs: rule.params.clone(),
                rows: domain.clone(),
                cells,
                ..Expected::default()
            });
        }
    }

    /// The manual does not say what an input outside the domain adds, so each range is inside it.
    fn totals(
        &mut self,
        rng: &mut Rng,
        rule: &Rule,
        domain: &[Row],
        table: &[(Cell, Cell)],
        further: &str,
    ) {
        let mut spans = vec![(0, table.len() - 1)];
        spans.extend((1..TOTALS).map(|_| {
            let from = rng.usize(..table.len());
            (from, rng.usize(from..table.len()))
        }));
        let kind = rule.result.kind();
        let ty = if kind.is_float() { Type::F64 } else { rule.result };
        let total = |&(from, to): &(usize, usize)| {
            let results = table[from..=to].iter().map(|entry| rule.result.value(entry.1));
            let sum = results.fold(ty.value(0), Value::add);
            if kind == Kind::Whole { sum.to_i128() } else { ty.cell(&sum, None) }
        };
        let (name, cell) = (&rule.name, if kind == Kind::Whole { "" } else { ".cell()" });
        let ranges = Vec::from_iter(spans.iter().map(|span| table[span.0].0..=table[span.1].0));
        self.write(format!(
            "print(\"{name} total total\", &|| {{ let mut cells = Vec::new(); for range in {ranges:?} {{ cells.push({name}::total(range, {further}){cell}); }} cells }});"
        ));
        // A report shows both ends of the range.
        let row = |span: &(usize, usize)| [&domain[span.0][..1], &domain[span.1]].concat();
        self.expected.push(Expected {
            rule: name.clone(),
            question: "total".into(),
            ty,
            inputs: [&rule.params[..1], &rule.params].concat(),
            rows: spans.iter().map(row).collect(),
            cells: spans.iter().map(total).collect(),
            ..Expected::default()
        });
    }

    /// Asks a progression about the result of each row, and searches its domain for the answers.
    fn queries(&mut self, rule: &Rule, rows: &Rc<[Row]>, table: &[(Cell, Cell)], further: &str) {
        let (name, input) = (&rule.name, &rule.params[0]);
        let (low, high) = (table[0].0, table[table.len() - 1].0);
        let order = |a, b| trends::order(rule, a, b);
        let differ = |a, b| match order(a, b) {
            Some(order) => order.is_ne(),
            None => order(a, a).is_some() || order(b, b).is_some(),
        };
        for query in ["first_reaching", "last_within", "next_change"] {
            let answer = |row: &Row| {
                let (result, mut table) =
                    (table[(row[0].clamp(low, high) - low) as usize].1, table.iter());
                let found = match query {
                    "first_reaching" => {
                        table.find(|entry| order(entry.1, result).is_some_and(Ordering::is_ge))
                    }
                    "last_within" => {
                        table.rfind(|entry| order(entry.1, result).is_some_and(Ordering::is_le))
                    }
                    _ => table.find(|entry| entry.0 > row[0] && differ(entry.1, result)),
                };
                found.map_or(NOTHING, |entry| entry.0)
            };
            let x = format!("{}[row]", input.name);
            let argument =
                if query == "next_change" { x } else { format!("{name}({x}, {further})") };
            self.write(format!(
                "rows.each(\"{name} {query} {query}\", &|row| {name}::{query}({argument}, {further}).cell());"
            ));
            self.expected.push(Expected {
                rule: name.clone(),
                question: query.into(),
                ty: input.ty,
                inputs: rule.params.clone(),
                rows: rows.clone(),
                cells: rows.iter().map(answer).collect(),
                ..Expected::default()
            });
        }
    }
}
