//! Columns and files, from docs/tables.md, and the totals of groups, from docs/modifiers.md.

use std::ops::{Add, Mul};

use super::Frame;
use crate::data::{Column, File, Group, TARGETS};
use crate::exact::{Exact, Rounding};
use crate::input::Shape;
use crate::tree::{Rule, Term};
use crate::value::Value;

impl Frame<'_> {
    pub(super) fn column(&mut self, row: &Term, Column { heading, rows, .. }: &Column) -> Value {
        let row = &rows[self.value(row).to_i128() as usize];
        let mut items = row.iter().map(|cell| heading.ty.value(*cell));
        match heading.shape {
            Shape::One => items.next().unwrap_or(Value::Absent),
            _ => Value::List(items.collect()),
        }
    }

    pub(super) fn file(&mut self, rule: &Rule, file: &File) -> Value {
        let keys: Vec<_> = rule.params.iter().map(|param| self.read(param).to_i128()).collect();
        for row in file.rows.iter().take(8) {
            self.note(row, 0, keys.cmp(&row.0) as i128);
        }
        let row = file.rows.iter().find(|row| row.0 == keys);
        match row.and_then(|row| row.1.or(file.empty)) {
            Some(cell) => rule.result.value(cell),
            None => self.optional(&file.missing).unwrap_or(Value::Absent),
        }
    }

    pub(super) fn total(&mut self, store: &Term, group: &Group, key: &Term) -> Value {
        let keys = [self.value(key).to_i128(), group.keys.variants.len() as i128];
        let ((offset, unit), mut by_type) = (group.scale(), [vec![], vec![], vec![]]);
        for modifier in self.value(store).items() {
            let Value::Sheet(cells) = modifier else { unreachable!() };
            if TARGETS[cells[0] as usize] == group.index && keys.contains(&cells[1]) {
                by_type[cells[3] as usize].push(cells[2] - offset);
            }
        }
        let [mut counted, typed @ ..] = by_type;
        let neutral = if group.fold == "product" { unit } else { 0 };
        for amounts in typed {
            if ["max", "min"].contains(&group.fold) {
                counted.extend(amounts);
            } else {
                counted.extend(amounts.iter().filter(|amount| **amount >= neutral).max());
                counted.extend(amounts.iter().filter(|amount| **amount < neutral).min());
            }
        }
        counted.sort_unstable();
        let amount = |amount| group.ty.converted(&Value::Exact(Exact::ratio(amount, unit)));
        let amounts = counted.into_iter().map(amount).chain(group.start.map(Value::whole));
        let total = match group.fold {
            "sum" => Some(amounts.fold(Value::whole(0), Value::add)),
            "product" => Some(amounts.fold(Value::whole(1), Value::mul)),
            "max" => amounts.reduce(Value::max),
            _ => amounts.reduce(Value::min),
        };
        group.ty.value(group.ty.cell(&total.unwrap_or(Value::Absent), Some(Rounding::Nearest)))
    }
}
