//! Columns and files: docs/tables.md.

use super::Frame;
use crate::data::{Column, File};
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
}
